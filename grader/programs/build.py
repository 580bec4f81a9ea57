"""Builds a program in the sandbox, and tells the student's errors from the machine's."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from grader.programs import console, dialects, lacks, portability, unset_variables
from grader.programs.compilers import Compiler
from grader.programs.languages import CPP, C, Language
from grader.programs.limits import RunLimits
from grader.programs.program import Program
from grader.programs.releases import release
from grader.programs.source import Source
from grader.programs.toolchain import Toolchain
from grader.results import Site
from grader.sandbox.interface import Job, Limits, Run
from grader.sandbox.session import Sandbox
from grader.support.errors import GraderFault
from grader.support.messages import Message, message
from grader.support.text import printable

BUILD_MEMORY_MB = 1024
_TOOL_LIMITS = Limits(cpu=60, wall=60, memory=BUILD_MEMORY_MB << 20, output=1 << 20)
_LOG_CHARACTERS, _MAX_ERRORS = 4000, 10
_ERROR = re.compile(r"^(?:\./)?(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.+)", re.M)
_DEFINED_TWICE = re.compile(r"multiple definition|duplicate (?:symbol|class)")


class BuildMode(Enum):
    """Only `PLAIN` decides a score. The others differ from it in C and C++ alone."""

    PLAIN = auto()  # a local variable that is never set is zero
    SANITIZE = auto()  # as `PLAIN`, and a memory error stops the program with a report
    GUARD = auto()  # the same with no report and no look inside printf, which is quicker
    EXPOSE = auto()  # a local variable that is never set holds a pattern, as in Visual Studio's debug build
    SWITCHED = auto()  # as `PLAIN`, for code that we have rewritten: errors are terse, and no other language is tried


class Executable(Struct, frozen=True):
    language: Language
    files: dict[str, bytes]
    entry: str
    command: list[str]
    origins: dict[str, str]  # each source's name in the sandbox, and its path in the submission
    notes: tuple[Message, ...] = ()  # for the student: habits that were helped along


class BuildFailure(Struct, frozen=True):
    command: list[str]
    log: str
    errors: list[Site]
    reason: Message | None = None
    lacks: Message | None = None  # what we lack, if the student's own compiler would probably have accepted it
    error_count: int = 0  # `errors` holds only the first few
    whole_log: str = ""


class Builder(Struct, frozen=True):
    """A sandbox with what is needed to build and run programs in it."""

    sandbox: Sandbox
    toolchain: Toolchain
    limits: RunLimits

    def build(
        self,
        program: Program,
        *,
        mode: BuildMode = BuildMode.PLAIN,
        is_final: Callable[[BuildFailure], bool] = lambda failure: False,
    ) -> Executable | BuildFailure:
        """Try each way to read the program, unless a failure `is_final`. The fewest errors are the student's."""
        if program.language.name not in self.toolchain:
            raise GraderFault(f"{program.language.version[0]} is not installed")
        failures = []
        for attempt in self._attempts(program):
            if mode is BuildMode.SWITCHED and not attempt.is_faithful:
                continue
            built = self._compile(attempt, mode)
            if isinstance(built, Executable):
                return replace(built, notes=console.notes(program))
            if attempt.is_faithful:
                failures.append(built)
            if built.reason or is_final(built):
                break
        failure = min(failures, key=lambda each: (each.reason is not None, each.error_count))
        if failure.reason or mode is BuildMode.SWITCHED:
            return replace(failure, lacks=failure.reason)
        # An older standard may hide what the newest one, which is tried last, still lacks.
        newest = [other for other in failures[-1:] if other != failure and other.error_count <= failure.error_count]
        causes = (self._lacking(program, other) for other in (failure, *newest))
        return replace(failure, lacks=next(filter(None, causes), None))

    def build_surely(self, program: Program) -> Executable | BuildFailure:
        """A failure is believed only once a right program has built here."""
        built = self.build(program)
        if isinstance(built, Executable):
            return built
        self.prove(program.language)
        # If it names no line, the machine may have stumbled.
        return built if built.errors or built.reason else self.build(program)

    def rebuild(self, program: Program, *, mode: BuildMode = BuildMode.PLAIN) -> Executable | BuildFailure:
        """For a program that has built before, and now holds another maze."""
        if program.language.built:
            return self.build(program, mode=mode)
        attempt = next(dialects.attempts(program))
        return Executable(attempt.language, attempt.files, attempt.entry, [], attempt.origins, console.notes(program))

    def unset_variables(self, program: Program) -> list[Site]:
        """Where the compiler thinks that a variable may be read before it is set. It costs a build."""
        compiler = self._compiler(program.language)
        if not compiler:
            return []
        for attempt in self._attempts(program):
            argv = [word for word in self._command(attempt, compiler.unset_variable_flags()) if word != "-w"]
            run = self._run_compiler(attempt, argv, collect=())
            if run.limit or not run.status:
                return unset_variables.sites((run.output + run.errors).decode(errors="replace"), attempt.origins)
        return []

    def remarks(self, program: Program, flags: Sequence[str]) -> tuple[str, dict[str, str]]:
        """What the compiler says with these flags, and the path in the submission of each file that it names."""
        attempt = next(self._attempts(program))
        run = self._run_compiler(attempt, self._command(attempt, flags), collect=())
        return (run.output + run.errors).decode(errors="replace"), attempt.origins

    def _lacking(self, program: Program, failure: BuildFailure) -> Message | None:
        if program.driven and _DEFINED_TWICE.search(failure.log):  # it may build in the student's own test
            return message("lacks.driver", place=program.driven[0].path)
        our_release = release(program.language.name, self.toolchain[program.language.name])
        found = lacks.in_build(program, failure.errors, failure.log, our_release, self._run_tool)
        if not found and program.sources[0].guessed_language:  # it may be a report with code in it
            return message("lacks.unlabelled", place=program.path)
        return found

    def _run_tool(self, files: dict[str, bytes], argv: list[str]) -> str:
        """Runs a program of ours in the sandbox, and returns what it prints."""
        [run] = self.sandbox.run(files, [Job(tuple(argv), _TOOL_LIMITS, is_build=True)])
        if run.status or run.limit:
            raise GraderFault(f"{argv[0]} does not run here: {printable(run.errors[:300].decode(errors='replace'))}")
        return run.output.decode(errors="replace")

    def _compiler(self, language: Language) -> Compiler | None:
        return Compiler.of(self.toolchain[language.name]) if language in (C, CPP) else None

    def _attempts(self, program: Program) -> Iterator[dialects.Attempt]:
        for attempt in dialects.attempts(program):
            if attempt.language.name in self.toolchain:
                compiler = self._compiler(attempt.language)
                yield portability.fitted(attempt, compiler) if compiler else attempt

    def _command(self, attempt: dialects.Attempt, extra: Sequence[str]) -> list[str]:
        compiler = self._compiler(attempt.language)
        flags = [*(compiler.usual_flags(attempt.language) if compiler else ()), *attempt.flags, *extra]
        words = _expanded(attempt.language.build, flags + [f"./{unit}" for unit in attempt.units])
        return list(map(compiler.spelling, words) if compiler else words)

    def _mode_flags(self, language: Language, mode: BuildMode) -> list[str]:
        compiler = self._compiler(language)
        if not compiler:
            return []
        is_watched = mode in (BuildMode.SANITIZE, BuildMode.GUARD)
        flags = compiler.sanitizing_flags(reports=mode is BuildMode.SANITIZE) if is_watched else []
        if mode is BuildMode.SWITCHED:
            flags.append(compiler.terse_flag)
        return flags + compiler.filling_flags("pattern" if mode is BuildMode.EXPOSE else "zero")

    def _run_compiler(self, attempt: dialects.Attempt, argv: list[str], collect: tuple[str, ...]) -> Run:
        seconds = self.limits.compile_seconds
        limits = Limits(cpu=seconds, wall=seconds, memory=BUILD_MEMORY_MB << 20, output=1 << 20)
        return self.sandbox.run(attempt.files, [Job(tuple(argv), limits, collect=collect, is_build=True)])[0]

    def _compile(self, attempt: dialects.Attempt, mode: BuildMode) -> Executable | BuildFailure:
        language = attempt.language
        argv = self._command(attempt, self._mode_flags(language, mode))
        run = self._run_compiler(attempt, argv, language.built)
        command = [word for word in argv if "\n" not in word]
        if run.status or run.limit:
            return _failure(run, command, attempt.origins)
        files = run.files if language.built else attempt.files
        return Executable(language, files, attempt.entry, command, attempt.origins)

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
        """`arguments` go on the program's command line. `collect` names the files to bring back from the run."""
        language, limits = executable.language, self.limits
        values = {"{entry}": executable.entry, "-Xmx{memory}m": f"-Xmx{limits.memory_mb}m"}
        allowed = Limits(
            cpu=limits.cpu_seconds * language.cpu_factor + language.extra_cpu_seconds,
            wall=limits.wall_seconds,
            memory=(limits.memory_mb + language.extra_memory_mb) << 20,
            output=output,
        )
        argv = tuple(values.get(word, word) for word in language.run)
        return Job((*argv, *arguments), allowed, stdin, files, {"PYTHONHASHSEED": "0"} | env, tuple(collect))

    def prove(self, language: Language) -> None:
        """Raise GraderFault unless a program that is known to be right builds and runs here."""
        source = Source("Proof" + language.endings[0], language.proof.encode())
        built = self.build(Program(language, (source,), (source.path,)))
        if isinstance(built, BuildFailure):
            cause = built.reason.text() if built.reason else built.log.strip()[:300]
            raise GraderFault(f"a correct {language.name} program does not build here: {cause}")
        [run] = self.sandbox.run(built.files, [self.job(built, b"41\n", 4096, {}, {})])
        if run.output != b"42" or run.limit:
            cause = f"{run.limit} limit" if run.limit else (run.errors + run.output).decode(errors="replace")[:300]
            raise GraderFault(f"a correct {language.name} program does not run here: {printable(cause)}")


def _expanded(template: tuple[str, ...], units: list[str]) -> Iterator[str]:
    for word in template:
        yield from units if word == "{units}" else [word]


def _failure(run: Run, command: list[str], origins: dict[str, str]) -> BuildFailure:
    log = (run.errors + run.output).decode(errors="replace").replace("\r\n", "\n")
    for name, origin in origins.items():
        log = re.sub(rf"(?m)(^|from )(?:\./)?{re.escape(name)}(?=:)", r"\g<1>" + origin.replace("\\", r"\\"), log)
    error_count = len(_ERROR.findall(log))
    whole_log, log = log, printable(log[:_LOG_CHARACTERS].expandtabs())
    errors = [Site(file, int(line), cause) for file, line, cause in _ERROR.findall(log) if file in origins.values()]
    reason = message("case.build-limit") if run.limit else None
    return BuildFailure(command, log, errors[:_MAX_ERRORS], reason, error_count=error_count, whole_log=whole_log)
