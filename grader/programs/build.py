"""Builds a program in the sandbox, and tells the student's errors from the machine's."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from grader.languages.attempt import Attempt, BuildMode, FailedBuild
from grader.languages.c_family.building import mode_flags
from grader.languages.c_family.compilers import Compiler
from grader.languages.families import FAMILIES
from grader.languages.java.building import class_path
from grader.languages.releases import release
from grader.languages.toolchain import Toolchain
from grader.programs import making
from grader.programs.executable import BuildFailure, Executable, failure_of
from grader.programs.habits import console
from grader.programs.limits import RunLimits
from grader.programs.preparing import attempts
from grader.sandbox.interface import Backend, Job, Limits, Run
from grader.sandbox.session import Sandbox
from grader.sources.languages import HEADER_ENDINGS, Language
from grader.sources.program import Program
from grader.sources.recipe import Make, Recipe
from grader.sources.source import Source
from grader.support.errors import GraderFault
from grader.support.messages import Message, message
from grader.support.text import printable

BUILD_MEMORY_MB = 1024
_TOOL_LIMITS = Limits(cpu=60, wall=60, memory=BUILD_MEMORY_MB << 20, output=1 << 20)
_DEFINED_TWICE = re.compile(r"multiple definition|duplicate (?:symbol|class)")
_EVERY_FILE = ("",)
_ONLY_FOR_BUILDS = (".o", *HEADER_ENDINGS)


class Builder(Struct, frozen=True):
    """A sandbox with what is needed to build and run programs in it."""

    sandbox: Sandbox
    toolchain: Toolchain
    limits: RunLimits
    has_many_programs: bool = False  # to run, so a tool that saves each a little is worth building
    is_awaited: bool = False  # a student waits at a terminal, and the result is no grade

    def apart(self) -> "Builder":
        """Gives a builder for the course's own programs, in a sandbox that no student's program has touched."""
        return replace(self, sandbox=self.sandbox.apart)

    def build(
        self,
        program: Program,
        *,
        mode: BuildMode = BuildMode.PLAIN,
        is_final: Callable[[BuildFailure], bool] = lambda failure: False,
    ) -> Executable | BuildFailure:
        """Tries each way to read the program, unless a failure `is_final`. The fewest errors are the student's."""
        if program.language.name not in self.toolchain:
            raise GraderFault(f"{program.language.version[0]} is not installed")
        failures = []
        for attempt in attempts(program, self.toolchain):
            if mode is BuildMode.SWITCHED and not attempt.is_faithful:
                continue
            built = self._build(attempt, program.recipe, mode)
            if isinstance(built, Executable):
                return replace(built, notes=console.notes(program))
            if attempt.is_faithful or built.lacks:
                failures.append(built)
            if built.reason or built.lacks or is_final(built):
                break
        failure = min(failures, key=lambda each: (each.reason is not None, each.error_count))
        if failure.reason or failure.lacks or mode is BuildMode.SWITCHED:
            return replace(failure, lacks=failure.reason or failure.lacks)
        # An older standard may hide what the newest one, which is tried last, still lacks.
        newest = [other for other in failures[-1:] if other != failure and other.error_count <= failure.error_count]
        causes = (self._lacking(program, other) for other in (failure, *newest))
        return replace(failure, lacks=next(filter(None, causes), None))

    def build_surely(self, program: Program) -> Executable | BuildFailure:
        """Builds the program. A failure is believed only once a right program has built here."""
        built = self.build(program)
        if isinstance(built, Executable):
            return built
        self.prove(program.language)
        # If it names no line, the machine may have stumbled.
        return built if built.errors or built.reason else self.build(program)

    def build_again(self, program: Program, mode: BuildMode) -> Executable | BuildFailure:
        """Builds in another mode a program that has built. The gold linker saves a third of a sanitized build."""
        recipe, is_sanitized = program.recipe, mode in (BuildMode.CHECK, BuildMode.SANITIZE)
        if is_sanitized and program.language.sanitizes and not recipe.make and _has_gold(self.sandbox.backend):
            built = self._build(next(attempts(program, self.toolchain)), recipe, mode, ["-fuse-ld=gold"])
            if isinstance(built, Executable):
                return replace(built, notes=console.notes(program))
        return self.build(program, mode=mode)

    def rebuild(self, program: Program, *, mode: BuildMode = BuildMode.PLAIN) -> Executable | BuildFailure:
        """Builds a program that has built before and is changed a little. A script's syntax is not checked again."""
        if program.language.built or program.recipe.make:
            return self.build(program, mode=mode)
        attempt, recipe = next(attempts(program, self.toolchain)), program.recipe
        files = dict(recipe.files) | attempt.files
        return Executable(attempt.language, files, attempt.entry, [], attempt.origins, console.notes(program), recipe)

    def remarks(self, program: Program, flags: Sequence[str]) -> tuple[str, Attempt]:
        """Gives what the compiler says with these flags, in the first way in which it builds, or else the plainest."""
        said = []
        for attempt in attempts(program, self.toolchain):
            run = self._run_build(attempt.files, self._command(attempt, program.recipe, BuildMode.PLAIN, flags), ())
            said.append(((run.output + run.errors).decode(errors="replace"), attempt))
            if run.limit or not run.status:
                return said[-1]
        return said[0]

    def job(
        self,
        executable: Executable,
        stdin: bytes,
        output: int,
        files: dict[str, bytes],
        env: dict[str, str],
        arguments: Sequence[str] = (),
        collect: Sequence[str] = (),
    ) -> Job:
        """Gives one run. `arguments` go on the command line, and `collect` names the files to bring back."""
        language, limits, recipe = executable.language, self.limits, executable.recipe
        values = {
            "{entry}": executable.entry,
            "{classes}": class_path(["classes", *recipe.class_path], self.toolchain[language.name]),
            "-Xmx{memory}m": f"-Xmx{limits.memory_mb}m",
        }
        allowed = Limits(
            cpu=limits.cpu_seconds * language.cpu_factor + language.extra_cpu_seconds,
            wall=limits.wall_seconds,
            memory=(limits.memory_mb + language.extra_memory_mb) << 20,
            output=output,
        )
        argv = executable.starts_with or tuple(values.get(word, word) for word in language.run)
        packages = {"PYTHONPATH": self.sandbox.backend.python_packages} if recipe.uses_packages else {}
        return Job((*argv, *arguments), allowed, stdin, files, {"PYTHONHASHSEED": "0"} | packages | env, tuple(collect))

    def prove(self, language: Language) -> None:
        """Raises GraderFault unless a program that is known to be right builds and runs here."""
        source = Source("Proof" + language.endings[0], language.proof.encode())
        built = self.build(Program(language, (source,), (source.path,)))
        if isinstance(built, BuildFailure):
            cause = built.reason.text() if built.reason else built.log.strip()[:300]
            raise GraderFault(f"a correct {language.name} program does not build here: {cause}")
        [run] = self.sandbox.run(built.files, [self.job(built, b"41\n", 4096, {}, {})])
        if run.output != b"42" or run.limit:
            cause = f"{run.limit} limit" if run.limit else (run.errors + run.output).decode(errors="replace")[:300]
            raise GraderFault(f"a correct {language.name} program does not run here: {printable(cause)}")

    def _build(
        self, attempt: Attempt, recipe: Recipe, mode: BuildMode, flags: Sequence[str] = ()
    ) -> Executable | BuildFailure:
        if recipe.make:
            return self._make(attempt, recipe, recipe.make, mode)
        language, beside = attempt.language, dict(recipe.files)
        argv = self._command(attempt, recipe, mode, flags)
        run = self._run_build(beside | attempt.files, argv, language.built)
        command = [word for word in argv if "\n" not in word]
        if run.status or run.limit:
            return failure_of(run, command, attempt, recipe)
        beside = {name: data for name, data in beside.items() if not name.endswith(_ONLY_FOR_BUILDS)}
        files = beside | (run.files if language.built else attempt.files)
        return Executable(language, files, attempt.entry, command, attempt.origins, recipe=recipe)

    def _make(self, attempt: Attempt, recipe: Recipe, make: Make, mode: BuildMode) -> Executable | BuildFailure:
        language, command = attempt.language, making.make_command(make)
        flags = mode_flags(Compiler.of(self.toolchain[language.name]), mode) if language.sanitizes else []
        flags += [] if mode is BuildMode.PLAIN else ["-w", "-O0"]
        files, argv = making.make_job(attempt, make, [*recipe.flags_for(language.name), *flags])
        run = self._run_build(dict(recipe.files) | files, argv, _EVERY_FILE)
        if run.status or run.limit:
            failure = failure_of(run, command, attempt, recipe)
            return replace(failure, lacks=making.lack_in(failure))
        if not (starts_with := making.run_command(make, run.files)):
            lacks = message("review.not-made", file=make.runs[0])
            return replace(failure_of(run, command, attempt, recipe), lacks=lacks)
        return Executable(language, making.made(run.files), "", command, attempt.origins, (), recipe, starts_with)

    def _command(self, attempt: Attempt, recipe: Recipe, mode: BuildMode, flags: Sequence[str]) -> list[str]:
        name = attempt.language.name
        return FAMILIES[name].command(attempt, recipe, self.toolchain[name], mode, flags)

    def _run_build(self, files: dict[str, bytes], argv: list[str], collect: tuple[str, ...]) -> Run:
        seconds = self.limits.compile_seconds
        limits = Limits(cpu=seconds, wall=seconds, memory=BUILD_MEMORY_MB << 20, output=1 << 20)
        return self.sandbox.run(files, [Job(tuple(argv), limits, collect=collect, is_build=True)])[0]

    def _lacking(self, program: Program, failure: BuildFailure) -> Message | None:
        """Says why the student's own compiler may have accepted a program that ours did not."""
        if program.driven and _DEFINED_TWICE.search(failure.log):  # it may build in the student's own test
            return message("lacks.driver", place=program.driven[0].path)
        name = program.language.name
        failed = FailedBuild(program, failure.errors, failure.log, release(name, self.toolchain[name]), self._run_tool)
        found = FAMILIES[name].lack_in_build(failed)
        if not found and program.sources[0].guessed_language:  # it may be a report with code in it
            return message("lacks.unlabelled", place=program.path)
        return found

    def _run_tool(self, files: dict[str, bytes], argv: list[str]) -> str:
        """Runs a program of ours in the sandbox, and returns what it prints."""
        [run] = self.sandbox.run(files, [Job(tuple(argv), _TOOL_LIMITS, is_build=True)])
        if run.status or run.limit:
            raise GraderFault(f"{argv[0]} does not run here: {printable(run.errors[:300].decode(errors='replace'))}")
        return run.output.decode(errors="replace")


@lru_cache(maxsize=1)
def _has_gold(backend: Backend) -> bool:
    if backend.system != "Linux" or backend.name == "docker":  # the image has none, and asking takes a container
        return False
    with Sandbox(backend) as sandbox:
        [run] = sandbox.run({}, [Job(("sh", "-c", "command -v ld.gold"), _TOOL_LIMITS, is_build=True)])
    return bool(run.output)
