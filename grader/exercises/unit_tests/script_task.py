"""A task that is any script which reports on the student's files."""

import posixpath
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from grader.engine.findings import Conduct, Findings
from grader.engine.oracle import unbuilt
from grader.engine.own_programs import blaming
from grader.engine.runner import Runner
from grader.exercises.unit_tests import reports
from grader.exercises.unit_tests.finding import root_of
from grader.exercises.unit_tests.listing import Listed, Listing, UnitCase
from grader.exercises.unit_tests.reports import Outcome
from grader.exercises.unit_tests.task import ListedTask, needed_by
from grader.exercises.unit_tests.trial import ReportedTrial
from grader.exercises.unit_tests.verdicts import UnitObservation, observed
from grader.programs.build import BUILD_MEMORY_MB, Builder
from grader.programs.finding.given import Given
from grader.programs.rules.checking import NO_WARNINGS
from grader.programs.rules.findings import KEPT
from grader.results import CaseResult, RuleFinding, Verdict
from grader.sandbox.interface import Job, Limits, Run
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.errors import InputError
from grader.support.messages import Message, message
from grader.support.text import printable

_READERS = {".json": reports.read_gradescope, ".xml": reports.read_junit, ".tap": reports.read_tap}
_OUTPUT_BYTES, _QUOTED_BYTES = 8 << 20, 1200
_WHOLE_RUN = 10  # times the limit of one run, on top of that of a build


@dataclass(frozen=True)
class ScriptRunner(Runner[UnitCase]):
    """`root` is the student's folder in which the script runs. `channel` is the file that it reports in, if any."""

    script: str
    given: Given
    root: str
    channel: str | None = None
    is_mixed: bool = False

    def job(self, case: UnitCase | None = None) -> Job:
        limits = self.builder.limits
        seconds = limits.compile_seconds + _WHOLE_RUN * limits.cpu_seconds
        memory = max(BUILD_MEMORY_MB, limits.memory_mb) << 20
        allowed = Limits(seconds, _WHOLE_RUN * limits.wall_seconds, memory, _OUTPUT_BYTES)
        env = {"PYTHONHASHSEED": "0", "PYTHONDONTWRITEBYTECODE": "1"}
        env |= {"PYTHONPATH": self.builder.sandbox.backend.python_packages} if self.program.recipe.uses_packages else {}
        argv = "sh", "-c", 'sh -c "$0"; exit 0', self.script  # a script ends with an error when a test fails
        if self.channel is None:
            return Job(argv, allowed, env=env, collect=tuple(_READERS), is_build=True)
        return Job(argv, allowed, env=env, collect=(self.channel,) if self.channel else ())

    def files(self, with_hidden: bool) -> dict[str, bytes]:
        own = {posixpath.relpath(f"/{each.path}", f"/{self.root}"): each.data for each in self.program.sources}
        secrets = () if with_hidden else self.program.recipe.secrets
        given = {place: self.given.files[path] for path, place in self.given.places.items()}
        return own | {place: data for place, data in given.items() if data not in secrets}

    def reported(self, with_hidden: bool) -> tuple[dict[str, list[Outcome]], Run]:
        """Runs the script. Gives the outcomes by the file that they are in, where the output has no name."""
        files = self.files(with_hidden)
        [run] = self.builder.sandbox.run(files, [self.job()])
        shown = self.program.recipe.without_secrets(run.output[-4000:] + run.errors)
        shown = b"" if self.is_mixed and not with_hidden else shown
        return outcomes_by_channel(run, files), structs.replace(run, output=b"", errors=shown, files={})


def outcomes_by_channel(run: Run, laid: dict[str, bytes]) -> dict[str, list[Outcome]]:
    written = {name: data for name, data in sorted(run.files.items()) if data != laid.get(name)}
    found = {name: _READERS[posixpath.splitext(name)[1]](data) for name, data in written.items()}
    found[""] = next(filter(None, (read(run.output) for read in _READERS.values())), [])
    return {name: _numbered(outcomes) for name, outcomes in found.items() if outcomes}


def _numbered(outcomes: list[Outcome]) -> list[Outcome]:
    """Tells tests of one name apart."""
    counts: Counter[str] = Counter()
    numbered = []
    for outcome in outcomes:
        counts[outcome.name] += 1
        count = counts[outcome.name]
        numbered.append(outcome._replace(name=f"{outcome.name} ({count})") if count > 1 else outcome)
    return numbered


def _outcome_of(test: Listed, outcomes: list[Outcome], known: set[str]) -> Outcome | None:
    """A result that comes more often than for the solution was forged, so the worst of them counts."""
    extra = [each for each in outcomes if each.name not in known and each.name.startswith(test.id)]
    own = [each for each in outcomes if each.name == test.id]
    failed = [each for each in (*own, *extra) if each.status != "passed"]
    is_repeated = any(each.name.startswith(f"{test.id} (") for each in extra)
    return next(iter(failed if is_repeated or not own else own), own[0] if own else None)


class ScriptTrial(ReportedTrial):
    """The public tests run without the hidden given files. If there are such files, a second run has them."""

    runner: ScriptRunner
    _silence: Message | None = None  # says which run reported no test

    def run(self, cases: Sequence[UnitCase]) -> list[UnitObservation]:
        if not cases:
            return []
        runner = self.runner
        by_channel, run = runner.reported(with_hidden=cases[0].hidden)
        outcomes, known = by_channel.get(runner.channel or "", []), {case.test.id for case in self.cases}
        if not self._silence and known.isdisjoint(each.name for each in outcomes):
            self._silence = message(
                "review.no-hidden-report" if cases[0].hidden else "review.no-report", task=self.task
            )
        found = [(case, _outcome_of(case.test, outcomes, known)) for case in cases]
        observations = (observed(case, outcome, run, runner.program.language, {}) for case, outcome in found)
        # The one run has all the tests, so its limit may have been reached in another.
        stopped = message("test.command-stopped")
        return [each.but(reason=stopped) if each.verdict is Verdict.TIME_LIMIT else each for each in observations]

    def described(self, observation: UnitObservation) -> CaseResult:
        """Gives the staff the log that a student must not see."""
        result = observation.result()
        if not (result.hidden and self._silence):
            return result
        log = printable(observation.run.errors[-_QUOTED_BYTES:].decode(errors="replace"))
        return structs.replace(result, for_staff=f"{result.for_staff}\n{log}")

    def suspects(self) -> list[UnitObservation]:
        return []

    def settle(self, rules: Sequence[str]) -> None:
        """The script makes its own builds, so there is no other to try."""

    def rule(self, name: str) -> RuleFinding:
        doubt = RuleFinding("", "undecided", self.runner.program.written[0].path, 1, message("doubt.script"))
        return doubt if self.runner.program.language.sanitizes or name == NO_WARNINGS else KEPT

    def concluded(self, findings: Findings, observations: list[UnitObservation]) -> Findings:
        return findings._replace(conduct=Conduct(self._silence))


class ScriptTask(ListedTask):
    def judge(self, program: Program, builder: Builder, seed: str | None, strict: bool) -> ScriptTrial:
        assert self._listing
        runner = replace(self._runner(program, builder, self._listing.channel), is_mixed=self._listing.is_mixed)
        return ScriptTrial(self.name, runner, self.cases(seed))

    def handout(self, seed: str | None) -> dict[str, bytes]:
        assert self._listing
        if self._listing.is_mixed and not seed:
            with blaming(self.name, "command"):
                raise InputError(
                    "it runs tests with a hidden `visibility` from files that students would get. "
                    "Move those tests into a given file with `hidden` in its name"
                )
        return super().handout(seed)

    def _listed(self, solution: Program, builder: Builder) -> Listing:
        runner = self._runner(solution, builder, None)
        by_channel, run = runner.reported(with_hidden=True)
        if not by_channel:
            said = printable(run.errors[-_QUOTED_BYTES:].decode(errors="replace"))
            cause = f"it passed the {run.limit} limit" if run.limit else "it prints no TAP, and writes no report"
            raise InputError(f"the command reports nothing for it: {cause}.\n{said}".strip())
        channel, outcomes = max(by_channel.items(), key=lambda pair: (len(pair[1]), bool(pair[0])))
        if failed := next((each for each in outcomes if each.status == "failed"), None):
            raise InputError(f"it fails {failed.name}. {printable(failed.said[:_QUOTED_BYTES])}".strip())
        runner = replace(runner, channel=channel)
        again, public = (runner.reported(with_hidden)[0].get(channel, []) for with_hidden in (True, False))
        if [each.name for each in again] != [each.name for each in outcomes]:
            raise InputError("the command gives its tests other names in a second run. Take times and numbers out")
        shown = {each.name for each in public if each.status == "passed" and not each.is_hidden}
        tests = [
            Listed(each.name, each.name, hidden=each.name not in shown, weight=each.weight)
            for each in outcomes
            if each.status == "passed"
        ]
        if not any(test.weight for test in tests):
            raise InputError("every test that the command reports is skipped, or is worth nothing")
        is_mixed = any(each.is_hidden and each.status == "passed" for each in public)
        return Listing(self.shape, tests, channel, is_mixed=is_mixed)

    def _program(self, own: list[Source], sources: list[Source]) -> Program:
        """The script gets every source in the student's folder."""
        root = root_of(self.shape, own[0])
        files = [*own, *(each for each in sources if each not in own and each.path.startswith(f"{root}/".lstrip("/")))]
        files = [source for source in files if source.path.startswith(f"{root}/".lstrip("/"))]
        written = tuple(source for source in needed_by(own, files) if source in files)
        return Program(own[0].language, tuple(files), (), driven=written, recipe=self.wanted.recipe)

    def _runner(self, program: Program, builder: Builder, channel: str | None) -> ScriptRunner:
        script, root = self._settings.table["command"], root_of(self.shape, program.written[0])
        return ScriptRunner(builder, program, unbuilt(program), script, self.wanted.given, root, channel)

    @property
    def _tests(self) -> object:
        return self._settings.table["command"]
