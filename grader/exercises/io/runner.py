"""Gives a test to a program, through the task's channels or through others that its source shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from grader.engine.alternatives import NAME_WE_CAN_GIVE
from grader.engine.exact import is_exact
from grader.engine.runner import Command, Runner
from grader.exercises.io.case import IoCase
from grader.programs.analysis.inputs import Inputs
from grader.support.messages import Message, message

_INPUT_FILE, _OUTPUT_FILE = "input.txt", "output.txt"  # for a program that is told which files to use


class Channels(NamedTuple):
    """Where a test's input goes besides standard input, and where its answer is."""

    input_file: str | None = None
    output_file: str | None = None
    may_print: bool = False  # a run that leaves that file empty has printed its answer
    added_arguments: tuple[str, ...] = ()
    typed: bytes | None = None  # standard input, in place of the test's


@dataclass(frozen=True)
class IoRunner(Runner[IoCase]):
    channels: Channels

    def command(self, case: IoCase) -> Command:
        channels = self.channels
        files = dict.fromkeys(self.spellings_of(channels.input_file), case.input) if channels.input_file else {}
        files |= {spelling: data for name, data in case.files.items() for spelling in self.spellings_of(name)}
        return Command(
            case.input if channels.typed is None else channels.typed,
            (*case.arguments, *channels.added_arguments),
            files,
            answer_file=channels.output_file and self.spellings_of(channels.output_file)[0],
            may_print=channels.may_print,
        )

    def is_surely_right(self, case: IoCase, output: bytes) -> bool:
        return case.status is None and case.answer is not None and is_exact(output, case.answer, strict=False)


class _Change(NamedTuple):
    """One difference from the task's channels, with the sentence that tells the student of it."""

    note: Message | None
    fields: dict[str, Any]


def near_channels(due: Channels, inputs: Inputs, case: IoCase) -> Iterator[tuple[Channels, tuple[Message, ...]]]:
    """Yields the other channels that a source makes likely, the nearest first. `case` stands for all the tests."""
    for way_out, way_in in product(_ways_out(due, inputs), _ways_in(due, inputs, case)):
        if notes := tuple(change.note for change in (way_out, way_in) if change.note):
            yield due._replace(**way_out.fields | way_in.fields), notes


def _ways_in(due: Channels, inputs: Inputs, case: IoCase) -> Iterator[_Change]:
    yield _Change(None, {})
    where = {"due_word": "channel.file" if due.input_file else "channel.stdin", "file": due.input_file or ""}
    given = {name.lower() for name in (*case.files, due.input_file or "")}
    others = [name for name in inputs.files_read if name.lower().removeprefix("./") not in given]
    if len(others) == 1 and (usable := NAME_WE_CAN_GIVE.fullmatch(others[0])):
        yield _Change(message("near.input-file", opened=others[0], **where), {"input_file": usable["name"]})
    if inputs.computes_file_name and inputs.uses_arguments and not case.arguments:
        note = message("near.input-argument", **where)
        yield _Change(note, {"input_file": _INPUT_FILE, "added_arguments": (_INPUT_FILE,)})
        both = {"input_file": _INPUT_FILE, "output_file": _OUTPUT_FILE, "added_arguments": (_INPUT_FILE, _OUTPUT_FILE)}
        yield _Change(note, both)
    if inputs.computes_file_name and inputs.reads_stdin:
        typed = {"input_file": _INPUT_FILE, "typed": f"{_INPUT_FILE}\n".encode()}
        yield _Change(message("near.input-name", **where), typed)


def _ways_out(due: Channels, inputs: Inputs) -> Iterator[_Change]:
    yield _Change(None, {})
    file = due.output_file
    if file:
        yield _Change(message("near.prints", file=file), {"output_file": None})
    written = [name for name in inputs.files_written if name.lower() != (file or "").lower()]
    if len(written) == 1 and (usable := NAME_WE_CAN_GIVE.fullmatch(written[0])):
        note = message("near.writes-other" if file else "near.writes", written=written[0], file=file or "")
        yield _Change(note, {"output_file": usable["name"], "may_print": not file})
