"""Reruns a program in a build that names the line at which it crashes."""

from collections.abc import Sequence
from typing import Generic

from grader.engine.case import AnyCase, Observation
from grader.engine.runner import Runner
from grader.languages.attempt import BuildMode
from grader.programs.crashes import crash_site
from grader.results import Site, Verdict
from grader.support.errors import GraderFault

_SANITIZED_RUNS = 4
_SUSPECT = (Verdict.CRASHED, Verdict.WRONG_ANSWER, Verdict.OUTPUT_LIMIT, Verdict.TIME_LIMIT)


def is_suspect(observation: Observation[AnyCase]) -> bool:
    """Whether a memory error could be behind it."""
    return observation.verdict in _SUSPECT and observation.run.limit != "sandbox"


class Reruns(Generic[AnyCase]):
    """They only explain. When a part of them fails, `is_complete` says so, and no verdict changes."""

    def __init__(self, runner: Runner[AnyCase]) -> None:
        self.runner = runner
        self._sanitized: Runner[AnyCase] | None = None
        self._sites: dict[AnyCase, Site | None] = {}
        self.is_complete = True

    def sanitize(self, suspects: Sequence[Observation[AnyCase]]) -> None:
        """Rerun a few in a build that reports memory errors: crashes first, then one of each group."""
        if not (self.runner.executable.language.sanitizes and suspects):
            return
        first_of_group = {each.case.group: each.case for each in reversed(suspects)}.values()
        ranked = sorted(
            suspects, key=lambda each: (each.verdict is not Verdict.CRASHED, each.case not in first_of_group)
        )
        slow = [each.case for each in ranked if each.verdict is Verdict.TIME_LIMIT]
        self._find_sites([each.case for each in ranked if each.case not in slow[1:]][:_SANITIZED_RUNS])

    def sanitize_too(self, case: AnyCase) -> None:
        """One more, if the sanitizers have found something on the others."""
        if any(self._sites.values()) and case not in self._sites:
            self._find_sites([case])

    def _find_sites(self, cases: list[AnyCase]) -> None:
        try:
            self._sanitized = self._sanitized or self.runner.built_as(BuildMode.SANITIZE)
            runs = self._sanitized.run(cases) if self._sanitized else []
        except GraderFault:
            runs = []
        for case, run in zip(cases, runs, strict=False):
            assert self._sanitized
            self._sites[case] = crash_site(run.errors, self._sanitized.executable.origins)
        if not runs:
            self.is_complete = False

    def site(self, observation: Observation[AnyCase]) -> Site | None:
        if observation.case in self._sites or observation.verdict is not Verdict.CRASHED:
            return self._sites.get(observation.case)
        return crash_site(observation.run.errors, self.runner.executable.origins)
