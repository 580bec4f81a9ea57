"""What a task adds to the build and the runs of each of its programs."""

import posixpath
from dataclasses import dataclass

Files = tuple[tuple[str, bytes], ...]  # by path; a tuple, so that a program can be a key
_SHORTEST_SECRET = 8  # bytes; a shorter line, such as a brace, is in every file


@dataclass(frozen=True)
class Make:
    """A build with a Makefile. `folder` is the student's folder in which it runs."""

    target: str | None
    runs: tuple[str, ...]
    folder: str = ""


@dataclass(frozen=True)
class Recipe:
    """`input_files` are the names under which a case may put its input in the working folder."""

    input_files: tuple[str, ...] = ()
    files: Files = ()  # no source, and beside the program in its build and in every run
    flags: tuple[tuple[str, tuple[str, ...]], ...] = ()  # by language
    make: Make | None = None
    class_path: tuple[str, ...] = ()
    uses_packages: bool = False  # installed Python packages can be imported
    secrets: tuple[bytes, ...] = ()  # the texts of the course's files that students must not see

    def flags_for(self, language: str) -> tuple[str, ...]:
        return dict(self.flags).get(language, ())

    def without_secrets(self, log: bytes) -> bytes:
        """Drops each line that quotes a secret file, as compilers and tracebacks do."""
        if not self.secrets:
            return log
        quotable = {line.strip() for text in self.secrets for line in text.splitlines()}
        quotable = {line for line in quotable if len(line) >= _SHORTEST_SECRET}
        lines = log.splitlines(keepends=True)
        return b"".join(line for line in lines if quotable.isdisjoint([line.strip(), line.partition(b"|")[2].strip()]))


def is_makefile(path: str, *, whole: bool = False) -> bool:
    """Whether `make` reads this file: by itself if it must be `whole`, or else also when another includes it."""
    name = posixpath.basename(path).lower()
    return name in ("makefile", "gnumakefile") or (
        not whole and (name.endswith((".mk", ".mak", ".make")) or name.startswith("makefile."))
    )
