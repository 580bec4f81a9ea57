"""Tries a failing program again in other set-ups: another way in, another way out, or as if at a console."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, Protocol, TypeVar

from grader.engine.case import Observation
from grader.engine.runner import Runner
from grader.programs.executable import BuildFailure
from grader.programs.habits import console
from grader.results import Verdict
from grader.sources.program import Program
from grader.support.messages import Message

NAME_WE_CAN_GIVE = re.compile(r"(?!.*\.\.)(?:\./)?(?P<name>[^/\0]{1,200}(?:/[^/\0]{1,200}){0,4})")  # of a file
_MOST_HANGS = 6
# A set-up is first tried on one small case, on which a right program needs next to no time.
_FIRST_TIME_SHARE = 0.125

AnyRunner = TypeVar("AnyRunner", bound=Runner[Any])


@dataclass(frozen=True)
class Alternative(Generic[AnyRunner]):
    """A set-up, the cases that can show whether it `works`, and what is then said of the program."""

    runner: AnyRunner
    probes: Sequence[Any]
    works: Callable[[Sequence[Any]], bool]  # it gets the observations of the probes
    notes: tuple[Message, ...]
    is_flawless: bool = False  # it must work on every probe, so the first alone can rule it out


class Alternatives:
    """Tries all the alternatives of one program, under one budget."""

    def __init__(self) -> None:
        self._hangs = 0

    def first_that_works(self, alternatives: Iterable[Alternative[AnyRunner]]) -> Alternative[AnyRunner] | None:
        hangs_before = self._hangs
        for alternative in alternatives:
            if self._works(alternative):
                return alternative
            # No one list of alternatives may spend more than half, or the later ones would never be tried.
            if self._hangs >= min(_MOST_HANGS, hangs_before + _MOST_HANGS // 2):
                break
        return None

    def doubt(self, alternatives: Iterable[Alternative[AnyRunner]]) -> Message | None:
        """Gives the reason for review of the first that works, for alternatives that earn only a person's look."""
        found = self.first_that_works(alternatives)
        return found.notes[0] if found else None

    def _works(self, alternative: Alternative[AnyRunner]) -> bool:
        runner, probes = alternative.runner, alternative.probes
        if not probes:
            return False
        [first] = self._counted(replace(runner, time_share=_FIRST_TIME_SHARE).observe(probes[:1]))
        if not (first.finished and first.run.output.strip()):
            return False
        if alternative.is_flawless and not alternative.works([first]):
            return False
        return alternative.works([first, *self._counted(runner.observe(probes[1:]))])

    def _counted(self, observations: Sequence[Observation[Any]]) -> Sequence[Observation[Any]]:
        self._hangs += sum(observation.verdict is Verdict.TIME_LIMIT for observation in observations)
        return observations


class _Tried(Protocol):
    @property
    def share_right(self) -> float: ...


_Trial = TypeVar("_Trial", bound=_Tried)


def as_written_or_typed(program: Program, attempt: Callable[[Program], _Trial | BuildFailure]) -> _Trial | BuildFailure:
    """Gives the attempt as written, or as if at a console when that does better. Either earns full credit."""

    @cache
    def tried(at_console: bool) -> _Trial | BuildFailure:
        return attempt(replace(program, at_console=at_console))

    def share_right(way: Program) -> float:
        trial = tried(way.at_console)
        return 0 if isinstance(trial, BuildFailure) else trial.share_right

    return tried(console.best_way(program, share_right).at_console)
