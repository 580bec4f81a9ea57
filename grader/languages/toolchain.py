"""The compilers that a sandbox has."""

import os
import shutil
from pathlib import Path

from msgspec.structs import replace

from grader.sandbox.interface import Backend
from grader.sandbox.session import KNOWN_GOOD, Sandbox, last_line
from grader.sources.languages import LANGUAGES
from grader.support.errors import GraderFault

Toolchain = dict[str, str]  # a version line for each language that is installed
_ON = ", on "  # in a version line, before the name of any system but Linux


def probe(backend: Backend) -> Toolchain:
    """It is the sandbox's self-test too: it raises GraderFault unless commands really run there."""
    versions = {}
    with Sandbox(backend) as sandbox:
        [python] = sandbox.run({}, [KNOWN_GOOD])
        if python.status:
            cause = last_line(python.errors) or f"status {python.status}"
            raise GraderFault(f"Python does not start in it ({cause})")
        for language in LANGUAGES.values():
            try:
                run = sandbox.run({}, [replace(KNOWN_GOOD, argv=language.version)])[0]
            except GraderFault:
                sandbox.run({}, [KNOWN_GOOD])  # the command is missing only if the sandbox is well
                continue
            if not run.status:
                line = (run.output + run.errors).decode(errors="replace").splitlines()[0]
                versions[language.name] = line if backend.system == "Linux" else f"{line}{_ON}{backend.system}"
    return versions


def system_of(version_line: str) -> str:
    _, found, system = version_line.rpartition(_ON)
    return system if found else "Linux"


def java_homes() -> list[Path]:
    """The JDK on the user's path, which is often installed outside the system's folders."""
    javac = shutil.which("javac")
    homes = [Path(os.path.realpath(javac)).parents[1]] if javac else []
    return [home for home in homes if (home / "release").is_file()]
