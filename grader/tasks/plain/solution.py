"""The course's own solution, which must pass the outputs that are given, and says what is right where none is."""

import hashlib
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader import __version__
from grader.programs import console
from grader.programs.build import Builder, BuildFailure
from grader.programs.discovery import discover
from grader.programs.inputs import inputs_of
from grader.programs.languages import SOURCE_ENDINGS
from grader.programs.loading import read_sources
from grader.programs.program import Program
from grader.results import Verdict
from grader.support.errors import InputError
from grader.support.output_folder import write_atomically
from grader.support.text import printable, visible
from grader.tasks.plain.inputs import Problem
from grader.tasks.plain.runner import Observation, Runner
from grader.tasks.plain.settings import PlainSettings
from grader.tasks.plain.trial import compared
from grader.tasks.plain.verdicts import Exactness

_QUOTED_BYTES = 600


def read_solution(task: str, path: Path, encoding: str) -> Program:
    """A folder, or a file with the neighbours that it includes or imports."""
    if not path.exists():
        raise InputError(f"{path} does not exist")
    folder, paths = (path, path.rglob("*")) if path.is_dir() else (path.parent, path.parent.iterdir())
    files = {
        each.relative_to(folder).as_posix(): each.read_bytes()
        for each in paths
        if each.name.lower().endswith(SOURCE_ENDINGS) and each.is_file()
    }
    pins = {} if path.is_dir() else {task: path.name}
    found = discover(read_sources(files, encoding), [], [task], pins, {})[task]
    if not isinstance(found, Program):
        raise InputError(f"{path} is not one C, C++, Java or Python program. Name the file that it starts in")
    return found


def proved(
    solution: Program,
    problems: Sequence[Problem],
    settings: PlainSettings,
    exactness: Exactness,
    builder: Callable[[], Builder],
) -> list[Problem]:
    """Gives the problems with their outputs, once the solution has passed the given ones and repeated its own.

    What has been proved is kept by content, so that `builder` is seldom called.
    """
    files = {problem: settings.store / _key(solution, problem, settings) for problem in problems}
    outputs = {problem: output for problem, file in files.items() if (output := _stored(file)) is not None}
    fresh = [problem for problem in problems if problem not in outputs]
    if given := [problem for problem in fresh if problem.expected is not None]:
        _pass_given(solution, given, exactness, builder())
        outputs.update(dict.fromkeys(given, b""))  # only the proof needs keeping
    if unsolved := [problem for problem in fresh if problem.expected is None]:
        outputs.update(zip(unsolved, _outputs(solution, unsolved, exactness, builder()), strict=True))
    with suppress(OSError):  # in a folder that cannot be written to, they are worked out each time
        for problem in fresh:
            _keep(files[problem], outputs[problem])
    return [
        replace(problem, expected=outputs[problem]) if problem.expected is None else problem for problem in problems
    ]


def ignores_its_input(solution: Program, solved: Sequence[Problem]) -> bool:
    """Whether it prints one text for different inputs, or looks for its only input in another place."""
    if len({problem.answer for problem in solved}) > 1:
        return False
    if len({problem.input for problem in solved}) > 1:
        return True
    inputs = inputs_of(solution)
    return not inputs.reads_stdin and bool(inputs.files_read or inputs.computes_file_name)


def _pass_given(solution: Program, problems: list[Problem], exactness: Exactness, builder: Builder) -> None:
    """Raises InputError unless it passes each twice, as written or at a console, as a student's program may."""
    try:
        _printed(solution, problems, exactness, builder)
    except InputError:
        typed = replace(solution, at_console=True)
        if not console.notes(typed):
            raise
        _printed(typed, problems, exactness, builder)


def _outputs(solution: Program, problems: list[Problem], exactness: Exactness, builder: Builder) -> list[bytes]:
    outputs = _printed(solution, problems, exactness, builder)
    typed = replace(solution, at_console=True)
    for habit in console.notes(typed)[:1]:
        at_console = _printed(typed, problems, exactness, builder)
        for problem, one, other in zip(problems, outputs, at_console, strict=True):
            if not exactness.accepts(other, one):
                raise InputError(
                    f"it prints one thing when {problem.name}.in is typed at a Windows console and another when it "
                    f"comes from a file. See {habit.values['place']}"
                )
    return outputs


def _printed(solution: Program, problems: list[Problem], exactness: Exactness, builder: Builder) -> list[bytes]:
    """Runs it twice on each input, one at a time, to stop at the first failure."""
    built = builder.build_surely(solution)
    if isinstance(built, BuildFailure):
        raise InputError(f"it does not build:\n{built.log.strip()}")
    runner = Runner(builder, solution, built)
    outputs = [_output(runner, problem, exactness) for problem in problems]
    if inputs_of(solution).uses_clock:
        time.sleep(1)  # the usual seed is the time in seconds
    for problem, first in zip(problems, outputs, strict=True):
        if not exactness.accepts(_output(runner, problem, exactness), first):
            raise InputError(
                f"it prints two different outputs in two runs on {problem.name}.in, so neither can be the right one. "
                "Look for random numbers, the time, or an address"
            )
    return outputs


def _output(runner: Runner, problem: Problem, exactness: Exactness) -> bytes:
    [look] = runner.look([problem]) if problem.expected is None else compared(runner, [problem], exactness)
    if cause := _failure(look) if problem.expected is None else _mismatch(look, exactness):
        errors = printable(look.run.errors[-_QUOTED_BYTES:].decode(errors="replace"))
        raise InputError(f"it fails on {problem.name}.in. {cause}\n{errors}".strip())
    return look.run.output.replace(b"\r\n", b"\n") if problem.expected is None else problem.expected


def _mismatch(look: Observation, exactness: Exactness) -> str | None:
    """Why the run does not pass its .out file."""
    if look.verdict is Verdict.PASSED:
        return None
    if look.reason:
        return look.reason.text()
    lines = [f"Its output is not {look.problem.name}.out. That file must hold what is printed, and not what is typed."]
    if difference := exactness.difference(look.run.output, look.problem.answer):
        for whose, line in ("the file", difference.expected), ("the output", difference.actual):
            lines.append(f"  line {difference.line} of {whose}: {'(none)' if line is None else visible(line)}")
    return "\n".join(lines)


def _failure(look: Observation) -> str | None:
    """An exit status alone is no failure, since `void main` returns rubbish."""
    run = look.run
    if look.reason:
        return look.reason.text()
    if run.status and (run.errors or not run.output):
        return f"It ended with status {run.status}. If its output is right, save that as the .out file."
    return None


def _key(solution: Program, problem: Problem, settings: PlainSettings) -> str:
    sources = [(source.path, source.data) for source in solution.sources]
    given = None if problem.expected is None else _checksum(problem.expected)
    conditions = __version__, sources, given, settings.strict, settings.tolerance, settings.limits
    return hashlib.sha256(repr(conditions).encode() + problem.input).hexdigest()


def _stored(file: Path) -> bytes | None:
    """An output that is missing or damaged is simply not there."""
    with suppress(OSError):
        checksum, _, output = file.read_bytes().partition(b"\n")
        if checksum == _checksum(output):
            return output
    return None


def _keep(file: Path, output: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    (file.parent / ".gitignore").write_bytes(b"*\n")
    write_atomically(file, [_checksum(output), b"\n", output])


def _checksum(output: bytes) -> bytes:
    return hashlib.sha256(output).hexdigest().encode()
