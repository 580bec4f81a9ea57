"""Runs the solution as its author would: unchanged, on the sample as it was typed."""

from collections.abc import Sequence

from grader.exercises.maze.description.keys import Input
from grader.exercises.maze.learning.obstacles import DoesNotRun
from grader.languages.attempt import BuildMode
from grader.programs.analysis.inputs import inputs_of
from grader.programs.build import Builder
from grader.programs.crashes import OPTIONS, crash_site
from grader.programs.endings import bad_ending
from grader.programs.executable import Executable
from grader.results import Site, Verdict
from grader.sandbox.interface import Run
from grader.sources.program import Program

_MOST_OUTPUT = 16 << 20
_KEY_PRESSES = b"\n" * 4000  # for a solution that pauses


def failure_as_it_is(variants: Sequence[Program], sample: str | None, builder: Builder) -> DoesNotRun | None:
    """How the first of these forms of the solution fails, if none of them ends well."""
    failures = [_failure(program, sample, builder) for program in variants]
    return failures[0] if all(failures) else None


def _failure(program: Program, sample: str | None, builder: Builder) -> DoesNotRun | None:
    built = builder.build(program)
    if not isinstance(built, Executable):
        return None
    run = _run(program, built, sample, builder, {})
    ending = bad_ending(run, built.language)
    if not ending:
        return None
    verdict, reason = ending
    site = crash_site(run.errors, built.origins)
    if verdict is Verdict.CRASHED and built.language.sanitizes:
        site = _sanitized_site(program, sample, builder)
    return DoesNotRun(sample is not None, run, reason, site)


def _sanitized_site(program: Program, sample: str | None, builder: Builder) -> Site | None:
    built = builder.build(program, mode=BuildMode.SANITIZE)
    if not isinstance(built, Executable):
        return None
    return crash_site(_run(program, built, sample, builder, OPTIONS[BuildMode.SANITIZE]).errors, built.origins)


def _file_names(program: Program) -> list[str]:
    """The files that hold the sample. The last is the one that an argument names."""
    as_argument = [Input().file] if inputs_of(program).uses_arguments else []
    return [*(name for name in program.recipe.input_files if name not in as_argument), *as_argument]


def _run(program: Program, built: Executable, sample: str | None, builder: Builder, env: dict[str, str]) -> Run:
    facts, text = inputs_of(program), (sample or "").encode()
    names = _file_names(program) if sample is not None else []
    stdin = text if facts.reads_stdin or (sample and not names) else _KEY_PRESSES
    arguments = names[-1:] if facts.uses_arguments else []
    job = builder.job(built, stdin, _MOST_OUTPUT, dict.fromkeys(names, text), env, arguments)
    return builder.sandbox.run(built.files, [job])[0]
