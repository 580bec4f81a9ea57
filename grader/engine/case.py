"""One test, as data, and one run on it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from grader.results import CaseResult, Verdict
from grader.sandbox.interface import Run
from grader.support.messages import Message

RIGHT = (Verdict.PASSED, Verdict.WRONG_FORMAT)
CREDITED = (*RIGHT, Verdict.OTHER_ORDER)
FINISHED = (*CREDITED, Verdict.WRONG_ANSWER)
_HUGE_BYTES = 1 << 20


class Case:
    """What a run is given, and what is expected of it. A kind of task adds what else it knows."""

    name: str
    if TYPE_CHECKING:  # a kind may store these, or work them out when they are first needed

        @property
        def group(self) -> str: ...
        @property
        def hidden(self) -> bool: ...
        @property
        def input(self) -> bytes: ...
        @property
        def expected(self) -> bytes: ...

    arguments: tuple[str, ...] = ()
    files: Mapping[str, bytes] = {}

    @property
    def size(self) -> int:
        return len(self.input) + len(self.expected)

    @property
    def is_huge(self) -> bool:
        """Whether it is run only to be judged, and never to explain anything."""
        return self.size > _HUGE_BYTES

    @property
    def has_path(self) -> bool:
        """Whether it takes work to get it right. Giving up at once is right for a maze with no path."""
        return True

    @property
    def time_factor(self) -> float:
        """How many time limits it gets."""
        return 1

    @property
    def output_limit(self) -> int:
        return 4 * len(self.expected) + (64 << 10)

    def result(self, verdict: Verdict, reason: Message | None = None) -> CaseResult:
        return CaseResult(self.name, self.group, self.hidden, self.has_path, verdict, reason=reason)


AnyCase = TypeVar("AnyCase", bound=Case)


@dataclass(frozen=True)
class Observation(Generic[AnyCase]):
    """One run on one case, with its verdict. One that finished stands as a wrong answer until it is checked."""

    case: AnyCase
    run: Run
    verdict: Verdict
    reason: Message | None = None

    @property
    def finished(self) -> bool:
        return self.verdict in FINISHED

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


AnyObservation = TypeVar("AnyObservation", bound=Observation[Any])
