"""Runs sequences of calls, many to a process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from grader.engine.case import Case
from grader.engine.runner import Command, Runner
from grader.exercises.structure.dialects.dialect import BEGIN, RESULTS, SCRIPT
from grader.exercises.structure.interface import MOST_INPUTS, Calls
from grader.sandbox.interface import Run

TIME_SHARE = 0.25  # of the time limit, for one sequence
_OUTPUT_BYTES = 16 << 20  # students print as they go
_SEQUENCE = b".\n"  # in the results, before each sequence


@dataclass(frozen=True, eq=False)
class CallsCase(Case):
    """Some sequences, with the solution's results. Only those of the `judged` operations count, if any are named."""

    name: str
    group: str
    hidden: bool
    sequences: Sequence[Calls]
    due: Sequence[Sequence[str]] = ()
    judged: tuple[int, ...] = ()

    @cached_property
    def scripts(self) -> list[bytes]:
        return list(map(_script, self.sequences))

    @cached_property
    def input(self) -> bytes:
        return b"".join(self.scripts)

    @cached_property
    def expected(self) -> bytes:
        return b"".join(_SEQUENCE + "".join(f"{line}\n" for line in lines).encode() for lines in self.due)

    @property
    def output_limit(self) -> int:
        return _OUTPUT_BYTES

    @property
    def is_huge(self) -> bool:
        return False


class Trace(NamedTuple):
    """One sequence's results. With an `ending`, the process ended in the call after the last of them."""

    text: bytes
    ending: Run | None = None

    @property
    def lines(self) -> list[str]:
        return self.text.decode(errors="replace").split("\n")[:-1]


@dataclass(frozen=True)
class CallsRunner(Runner[CallsCase]):
    """With `is_isolated`, each sequence has a process of its own."""

    is_isolated: bool
    time_share: float = field(default=TIME_SHARE, kw_only=True)

    def command(self, case: CallsCase) -> Command:
        is_careful = len(case.scripts) == 1  # then each line is written at once, so a crash shows its call
        return Command(files={SCRIPT: b"%d\n" % is_careful + case.input}, answer_file=RESULTS)

    def run(self, cases: Sequence[CallsCase]) -> list[Run]:
        """Gives each case one run, whose output has the results of its sequences up to any that ends the process."""
        traces = self.traces(cases)
        return [_as_run([*traces[case], *self._at_exit[-1:]]) for case in cases]

    def traces(self, cases: Sequence[CallsCase]) -> Mapping[CallsCase, list[Trace]]:
        """Runs the sequences of each case, up to one that ends the process even when it is alone."""
        found: dict[CallsCase, list[Trace]] = {case: [] for case in cases}
        waiting = [(case, place) for case in cases for place in range(len(case.sequences))]
        self._at_exit.clear()
        while waiting:
            done = self._alone(waiting) if self.is_isolated else self._together(waiting)
            for (case, _), trace in zip(waiting, done, strict=False):
                if not (found[case] and found[case][-1].ending):
                    found[case].append(trace)
            waiting = [
                (case, place) for case, place in waiting[len(done) :] if not (found[case] and found[case][-1].ending)
            ]
        return found

    def each(self, sequences: Sequence[Calls]) -> list[Trace]:
        """Runs every one of these sequences, however the others end."""
        cases = [CallsCase("", "", False, [calls]) for calls in sequences]
        return [traces[0] for traces in self.traces(cases).values()]

    def alone(self, calls: Calls) -> Trace:
        return replace(self, is_isolated=True).each([calls])[0]

    @cached_property
    def _at_exit(self) -> list[Trace]:
        """What the processes that ended well said as they did, such as a report of leaks."""
        return []

    def _alone(self, waiting: list[tuple[CallsCase, int]]) -> list[Trace]:
        """Runs the first few, all of one case, so that a program that hangs is soon spared the rest."""
        own = [
            case.sequences[place] for case, place in waiting[: 1 if not waiting[0][1] else 8] if case is waiting[0][0]
        ]
        runs = Runner.run(self, [CallsCase("", "", False, [calls]) for calls in own])
        self._at_exit.extend(Trace(b"", run) for run in runs if b"LeakSanitizer" in run.errors)
        return [_trace(calls, run.output.removeprefix(_SEQUENCE), run) for calls, run in zip(own, runs, strict=True)]

    def _together(self, waiting: list[tuple[CallsCase, int]]) -> list[Trace]:
        """Runs as many as one process gets through. The one that it ends in is run again alone."""
        batch = CallsCase("", "", False, [case.sequences[place] for case, place in waiting])
        vars(batch)["scripts"] = [case.scripts[place] for case, place in waiting]
        [run] = Runner.run(self, [batch])
        texts = (b"\n" + run.output).split(b"\n" + _SEQUENCE)[1:]
        texts = [text + b"\n" for text in texts[:-1]] + texts[-1:]
        traces = [_trace(calls, text, run) for calls, text in zip(batch.sequences, texts, strict=False)]
        whole = traces[: next((place for place, trace in enumerate(traces) if trace.ending), len(traces))]
        if len(whole) == len(waiting):
            self._at_exit.append(Trace(b"", structs.replace(run, status=0, limit="")))
            return whole
        return traces if len(waiting) == 1 and traces else [*whole, self.alone(batch.sequences[len(whole)])]


def _script(calls: Calls) -> bytes:
    return b"".join(b"%d %d %d %d\n" % (*call, *(0,) * MOST_INPUTS)[:4] for call in ((BEGIN,), *calls))


def _trace(calls: Calls, text: bytes, run: Run) -> Trace:
    text = text[: text.rfind(b"\n") + 1]
    return Trace(text) if text.count(b"\n") >= len(calls) else Trace(text, run)


def _as_run(traces: list[Trace]) -> Run:
    """Joins a case's traces. The last may be only the way in which its process ended."""
    ending = next((trace.ending for trace in traces if trace.ending), Run(b"", b"", 0))
    return structs.replace(ending, output=b"".join(_SEQUENCE + trace.text for trace in traces if trace.text))
