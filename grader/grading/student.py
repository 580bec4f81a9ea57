"""Grades one student in one sandbox."""

import logging
import traceback
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor

from msgspec import Struct
from msgspec.structs import replace

from grader.engine.evidence_rule import reason_for_review, took_its_input
from grader.engine.task import Task
from grader.engine.trial import AnyTrial
from grader.grading import ways
from grader.grading.finding import find_programs, find_unnamed
from grader.grading.placing import is_unsure, place
from grader.grading.similarity.features import fingerprints
from grader.grading.suite import Suite
from grader.languages.toolchain import Toolchain
from grader.lms.download.handin import may_be_needed
from grader.lms.submission import Handin
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure
from grader.programs.finding.hints import is_named_for
from grader.programs.rules.checking import BY_RUNS, check_rules
from grader.record import Evidence, Record
from grader.results import RuleFinding, TaskResult, Verdict
from grader.sandbox.interface import Backend
from grader.sandbox.session import Sandbox
from grader.sources.loading import other_readings
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.errors import GraderFault
from grader.support.messages import Message, message
from grader.support.roles import Role

_MOST_TASKS_AT_ONCE = 2
_log = logging.getLogger(__name__)


class Detail(Struct, frozen=True):
    """Asks for one case in full: the one that is named or typed, or else the smallest that fails."""

    case: str | None = None
    is_for_staff: bool = False  # then it is shown even of a program that awaits review


class Grader(Struct, frozen=True):
    """Everything that is the same for every student."""

    suite: Suite
    backend: Backend
    toolchain: Toolchain
    detail: Detail | None = None
    is_thorough: bool = False  # a rule is put to the experiment even if it costs nothing
    splits_tasks: bool = False  # the tasks run side by side, in a sandbox each
    locates: bool = False  # `grade_and_locate` looks for near misses even if no score depends on them
    is_awaited: bool = False  # a student waits at a terminal, and the result is no grade


class _Graded(Struct):
    """One task of one student."""

    result: TaskResult | None
    evidence: Evidence
    reason: Message | None = None

    @property
    def public_failures(self) -> int:
        cases = self.result.cases if self.result else []
        return sum(case.verdict is not Verdict.PASSED for case in cases if not case.hidden)


def grade_student(grader: Grader, handin: Handin, pins: Mapping[str, str]) -> Record:
    """It never raises: a fault of ours, even a bug, leaves this student alone without a score."""
    if handin.problem:
        return Record("needs_review", reasons=[handin.problem])
    try:
        graded = _grade_as_meant(grader, handin, pins)
    except Exception as error:
        return not_graded(error)
    reasons = [each.reason for each in graded.values() if each.reason]
    results = {name: each.result for name, each in graded.items() if each.result}
    evidence = {name: each.evidence for name, each in graded.items()}
    return Record("needs_review" if reasons else "graded", results, evidence, reasons)


def not_graded(error: BaseException) -> Record:
    """The record of a student whom this error kept from being graded. A bug is logged."""
    if isinstance(error, GraderFault | OSError):
        return Record("not_graded", reasons=[message("fault.cause", cause=error)])
    _log.error("a student could not be graded", exc_info=error)
    reason = message("fault.cause", cause=f"a bug in mazegrade ({error!r})")
    return Record("not_graded", reasons=[reason], traceback="".join(traceback.format_exception(error)))


class _Runs:
    """One student's runs, each made once. A later run has a new sandbox, which no hidden case has entered."""

    def __init__(self, grader: Grader, first: Mapping[str, Program]) -> None:
        self._grader = grader
        graded = _side_by_side(grader, first) if grader.splits_tasks else _in_one_sandbox(grader, first)
        self._graded = {(name, program): graded[name] for name, program in first.items()}

    def graded(self, task: str, program: Program) -> _Graded:
        program = self._equipped(task, program)
        if (task, program) not in self._graded:
            self._graded[task, program] = _in_one_sandbox(self._grader, {task: program})[task]
        return self._graded[task, program]

    def _equipped(self, task: str, program: Program) -> Program:
        """Gives a program that was found for another task, or for none, this task's way to build."""
        wanted = self._grader.suite.course.wanted[task]
        return program.with_recipe(wanted.recipe) if wanted.takes_any_program else program

    def __call__(self, task: str, program: Program) -> ways.Run:
        graded = self.graded(task, program)
        assert graded.result
        return ways.Run(graded.result, is_final=not graded.reason)

    def best(self, task: str, program: Program, start: str) -> _Graded | None:
        """The run of the program's best way. None if it turns out to be another task's."""
        way, doubt = ways.best_way(task, program, self)
        if not way:
            return None
        graded = self.graded(task, way)
        evidence = replace(graded.evidence, start=start, way=[program, *program.other_ways].index(way))
        graded = replace(graded, evidence=evidence)
        return self.doubted(graded, doubt) if doubt else graded

    def doubted(self, graded: _Graded, doubt: Message) -> _Graded:
        """For review. A reason that it had already becomes a note."""
        if not graded.result:
            return replace(graded, reason=doubt)
        result = graded.result
        if graded.reason and graded.reason != doubt:
            result = replace(result, notes=[*result.notes, graded.reason])
        if self._grader.detail and self._grader.detail.is_for_staff:
            return _Graded(result, graded.evidence, doubt)
        return _awaiting(result, graded.evidence, doubt, took_input=True)


def _grade_as_meant(grader: Grader, handin: Handin, pins: Mapping[str, str]) -> dict[str, _Graded]:
    """Grades each task. Of files that fit two encodings, the reading that passes more public cases counts."""
    graded = _grade(grader, handin, pins)
    if all(task.public_failures == 0 for task in graded.values()):
        return graded
    for files in other_readings(handin.sources, grader.suite.course.encoding):
        for name, task in _grade(grader, replace(handin, sources=files), pins).items():
            if task.result and task.result.cases and task.public_failures < graded[name].public_failures:
                graded[name] = task
    return graded


def _grade(grader: Grader, handin: Handin, pins: Mapping[str, str]) -> dict[str, _Graded]:
    course = grader.suite.course
    discovered = find_programs(course, handin, pins)
    found = {name: discovered.programs[name] for name in course.tasks}
    runs = _Runs(grader, {name: program for name, program in found.items() if isinstance(program, Program)})
    undriven = {name: program for name, program in found.items() if course.wanted[name].takes_any_program}
    placing = place(find_unnamed(course, discovered, pins), undriven, runs)
    placed = find_programs(course, handin, {**pins, **placing.starts}).programs if placing.starts else found
    graded: dict[str, _Graded] = {}
    for name in course.tasks:
        program = placed[name] or placing.doubts.get(name)
        outcome = None
        if isinstance(program, Program):
            outcome = runs.best(name, program, start="" if program == found[name] else program.path)
        elif program:
            shown = _texts(source for source in discovered.sources if source.path in program.files)
            outcome = _Graded(None, Evidence(shown), program.reason)
            if is_unsure(program) and (likeliest := placing.likeliest.get(name)):
                run = runs.doubted(runs.graded(name, likeliest), program.reason)
                evidence = replace(run.evidence, sources=run.evidence.sources | shown, start=likeliest.path)
                outcome = replace(run, evidence=evidence)
        graded[name] = _with_links(outcome or _missing(name, discovered.untouched), handin, runs)
    return graded


def _with_links(graded: _Graded, handin: Handin, runs: _Runs) -> _Graded:
    """A link that was not followed is only noted, unless the task lacks a right program that the link might make."""
    if not handin.links:
        return graded
    note, result = message("intake.links", files=", ".join(handin.links[:10])), graded.result
    is_right = result and result.cases and ways.Run(result, is_final=True).is_right
    if not is_right and may_be_needed(handin):
        return runs.doubted(graded, note) if result and result.cases else _Graded(None, graded.evidence, note)
    return replace(graded, result=replace(result, notes=[*result.notes, note])) if result else graded


def _side_by_side(grader: Grader, programs: Mapping[str, Program]) -> dict[str, _Graded]:
    pool = ThreadPoolExecutor(_MOST_TASKS_AT_ONCE)
    runs = {name: pool.submit(_in_one_sandbox, grader, {name: program}) for name, program in programs.items()}
    pool.shutdown(wait=False)  # Ctrl-C must not wait for them; closing the backend ends them
    return {name: run.result()[name] for name, run in runs.items()}


def _in_one_sandbox(grader: Grader, programs: Mapping[str, Program]) -> dict[str, _Graded]:
    with Sandbox(grader.backend) as sandbox:
        limits = grader.suite.course.limits
        builder = Builder(sandbox, grader.toolchain, limits, not grader.detail, grader.is_awaited)
        return _run(grader, builder, programs)


def _run(grader: Grader, builder: Builder, programs: Mapping[str, Program]) -> dict[str, _Graded]:
    course, seed = grader.suite
    graded: dict[str, _Graded] = {}
    trials: dict[str, tuple[Program, AnyTrial]] = {}
    for name, program in programs.items():
        task = course.tasks[name].task
        trial = task.judge(program, builder, seed, course.strict)
        if isinstance(trial, BuildFailure):
            graded[name] = _of(program, _unbuilt(trial, task, seed))
        else:
            trials[name] = program, trial
    for name, (_, trial) in trials.items():
        if grader.detail:
            trial.explain(grader.detail.case)
        trial.settle(list(course.tasks[name].rules.shares))
    rules = {name: _rules(grader, name, program, trial) for name, (program, trial) in trials.items()}
    # A program can carry data between runs, so all that a student will see is settled before this line.
    for name, (program, trial) in trials.items():
        result, evidence, conduct = trial.finish()
        evidence = replace(evidence, rules=rules[name])
        reason = reason_for_review(name, program, result, conduct)
        is_withheld = not (grader.detail and grader.detail.is_for_staff)
        outcome = _Graded(result, evidence, reason)
        if reason and is_withheld:
            outcome = _awaiting(result, evidence, reason, took_its_input(program, conduct))
        graded[name] = _of(program, outcome)
    return graded


def _rules(grader: Grader, task: str, program: Program, trial: AnyTrial) -> dict[str, RuleFinding]:
    rules = grader.suite.course.tasks[task].rules
    found = check_rules(program, rules, trial.workload, grader.is_thorough)
    for rule in (rule for rule in rules.shares if rule in BY_RUNS):
        try:
            found[rule] = replace(trial.rule(rule), rule=rule)
        except GraderFault:
            if rules.shares[rule]:
                raise
            found[rule] = RuleFinding(
                rule, "undecided", program.written[0].path, 1, message("doubt.fault"), is_final=False
            )
    return found


def _missing(task: str, untouched: list[str]) -> _Graded:
    starters = [message("note.untouched", file=path) for path in untouched if is_named_for(path, task)]
    return _Graded(TaskResult(notes=starters[:1] or [message("note.missing", task=task)]), Evidence())


def _unbuilt(failure: BuildFailure, task: Task, seed: str | None) -> _Graded:
    result = TaskResult(
        cases=[case.result(Verdict.COMPILE_ERROR, failure.reason) for case in task.cases(seed)],
        build_command=failure.command,
        build_log=failure.log,
        build_errors=failure.errors,
        needs_review=failure.lacks is not None,
    )
    return _Graded(result, Evidence(), failure.lacks)


def _awaiting(result: TaskResult, evidence: Evidence, reason: Message, took_input: bool) -> _Graded:
    """The verdicts stay, for the score as run. What we would say of them may be untrue, so it goes."""
    notes = [note for note in result.notes if not note.has_role(Role.FROM_VERDICTS)]
    if evidence.transcript and not took_input:
        evidence = replace(evidence, transcript=replace(evidence.transcript, input=""))
        notes.append(message("note.input-unused"))
    as_run = replace(
        result,
        diagnosis=None,
        mistakes=[],
        cases=[replace(case, wrong_step=None, site=None) for case in result.cases],
        notes=notes,
        needs_review=True,
    )
    return _Graded(as_run, replace(evidence, replays=[], example=None), reason)


def _of(program: Program, graded: _Graded) -> _Graded:
    """Adds the program's own files."""
    assert graded.result
    texts = _texts(program.written)
    garbled = [message("note.garbled", file=each.path) for each in program.written if each.is_garbled]
    result = replace(
        graded.result, files=list(texts), language=program.language.name, notes=graded.result.notes + garbled
    )
    evidence = replace(graded.evidence, sources=texts, fingerprints=fingerprints(program.written))
    return _Graded(result, evidence, graded.reason)


def _texts(sources: Iterable[Source]) -> dict[str, str]:
    return {source.path: source.text for source in sources}
