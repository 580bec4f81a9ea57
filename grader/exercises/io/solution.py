"""The course's own solution, which must pass the outputs that are given, and says what is right where none is."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from grader.engine.own_programs import built
from grader.engine.store import Store, digest, program_digest
from grader.exercises.io.case import IoCase
from grader.exercises.io.marking import IoObservation, Marking
from grader.exercises.io.runner import Channels, IoRunner
from grader.exercises.io.streams import fault_in_streams
from grader.programs.analysis.inputs import inputs_of
from grader.programs.build import Builder
from grader.programs.habits import console
from grader.results import Verdict
from grader.sources.program import Program
from grader.support.errors import InputError
from grader.support.text import printable, visible

_QUOTED_BYTES = 600


@dataclass(frozen=True)
class Solution:
    """`conditions` holds all else that its runs depend on."""

    program: Program
    channels: Channels
    marking: Marking
    store: Store
    conditions: object

    def solved(self, cases: Sequence[IoCase], builder: Callable[[], Builder]) -> list[IoCase]:
        """Gives the cases with their answers, once the solution has passed the given ones and repeated its own."""
        program = program_digest(self.program)
        keys = {case: (program, self.conditions, case_digest(case)) for case in cases}
        outputs = {case: output for case, key in keys.items() if (output := self.store.get(key)) is not None}
        fresh = [case for case in cases if case not in outputs]
        if given := [case for case in fresh if case.answer is not None]:
            self._pass_given(given, builder())
            outputs.update(dict.fromkeys(given, b""))  # only the proof needs keeping
        if unsolved := [case for case in fresh if case.answer is None]:
            outputs.update(zip(unsolved, self._outputs(unsolved, builder()), strict=True))
        for case in fresh:
            self.store.put(keys[case], outputs[case])
        return [replace(case, answer=outputs[case]) if case.answer is None else case for case in cases]

    def ignores_its_input(self, solved: Sequence[IoCase]) -> bool:
        """Whether it prints one text for different inputs, or looks for its only input in another place."""
        if (
            len({(case.answer, case.errors, case.status) for case in solved}) > 1
            or solved[0].status
            or solved[0].errors
        ):
            return False
        if len({case.given for case in solved}) > 1:
            return True
        inputs = inputs_of(self.program)
        has_a_file = self.channels.input_file or solved[0].files or self.program.recipe.files
        return inputs.reads and not (inputs.reads_stdin or has_a_file)

    def _pass_given(self, cases: list[IoCase], builder: Builder) -> None:
        """Raises InputError unless it passes each twice, as written or at a console, as a student's program may."""
        try:
            self._printed(self.program, cases, builder)
        except InputError:
            typed = replace(self.program, at_console=True)
            if not console.notes(typed):
                raise
            self._printed(typed, cases, builder)

    def _outputs(self, cases: list[IoCase], builder: Builder) -> list[bytes]:
        outputs = self._printed(self.program, cases, builder)
        typed = replace(self.program, at_console=True)
        for habit in console.notes(typed)[:1]:
            for case, one, other in zip(cases, outputs, self._printed(typed, cases, builder), strict=True):
                if not (self.marking.checker or self.marking.exactness.accepts(other, one)):
                    raise InputError(
                        f"it prints one thing when {case.name}.in is typed at a Windows console and another when it "
                        f"comes from a file. See {habit.values['place']}"
                    )
        return outputs

    def _printed(self, program: Program, cases: list[IoCase], builder: Builder) -> list[bytes]:
        """Runs it twice on each test, one at a time, to stop at the first failure."""
        runner = IoRunner(builder, program, built(builder, program), self.channels)
        outputs = [self._output(runner, case) for case in cases]
        if inputs_of(program).uses_clock:
            time.sleep(1)  # the usual seed is the time in seconds
        for case, first in zip(cases, outputs, strict=True):
            if self.marking.checker:  # it may give another right answer
                self._output(runner, replace(case, answer=first))
            elif not self.marking.exactness.accepts(self._output(runner, case), first):
                raise InputError(
                    f"it prints two different outputs in two runs on {case.name}.in, so neither can be the right one. "
                    "Look for random numbers, the time, or an address"
                )
        return outputs

    def _output(self, runner: IoRunner, case: IoCase) -> bytes:
        [observation] = self.marking.run(runner, [case])
        if cause := self._failure(observation) if case.answer is None else self._mismatch(runner, observation):
            errors = printable(observation.run.errors[-_QUOTED_BYTES:].decode(errors="replace"))
            raise InputError(f"it fails on {case.name}.in. {cause}\n{errors}".strip())
        return observation.run.output.replace(b"\r\n", b"\n") if case.answer is None else case.answer

    def _mismatch(self, runner: IoRunner, unmarked: IoObservation) -> str | None:
        """Says why the run does not pass its test."""
        [observation] = self.marking.marked(runner.builder, [unmarked])
        case = observation.case
        if observation.verdict is Verdict.PASSED:
            return None
        if observation.reason:
            return f"{observation.reason.text().strip()} {observation.for_staff}".strip()
        lines = [f"Its output is not {case.name}.out. That file must hold what is printed, and not what is typed."]
        if difference := self.marking.exactness.difference(observation.run.output, case.expected):
            for whose, line in ("the file", difference.expected), ("the output", difference.actual):
                lines.append(f"  line {difference.line} of {whose}: {'(none)' if line is None else visible(line)}")
        return "\n".join(lines)

    def _failure(self, observation: IoObservation) -> str | None:
        """Says why a run cannot give the answer. An exit status alone is no reason, since `void main` returns any."""
        case, run = observation.case, observation.run
        if observation.reason:
            return observation.reason.text()
        if fault := fault_in_streams(case, run, self.marking.exactness.strict):
            return fault[1].text()
        if run.status and case.status is None and case.errors is None and (run.errors or not run.output):
            return f"It ended with status {run.status}. If that is right, say so in a .status or a .out file."
        return None


def case_digest(case: IoCase) -> str:
    parts = case.input, case.answer, *case.files.values()
    hashes = [None if part is None else digest(part) for part in parts]
    return digest(repr((hashes, list(case.files), case.arguments, case.errors, case.status)).encode())
