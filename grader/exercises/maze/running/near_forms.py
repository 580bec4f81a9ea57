"""Ways of getting a maze in, or the answer out, that are near to the task's. A program may be right in one of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from msgspec import structs

from grader.engine.alternatives import NAME_WE_CAN_GIVE, Alternative
from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.judging.verdicts import MazeObservation, share_credited
from grader.exercises.maze.running.feeding import probes_among
from grader.exercises.maze.running.runner import Form, MazeRunner
from grader.programs.analysis.inputs import Inputs, inputs_of
from grader.support.messages import Message, message

_RIGHT_SHARE = 0.75
_SIZE_LINE = re.compile(r"^.*\{(?:rows|cols)\b.*\n(?=(?s:.*)\{grid)", re.M)


class Change(NamedTuple):
    """One difference from the task's form, with the sentence that tells the student of it."""

    note: Message | None = None
    given: dict[str, object] = {}  # noqa: RUF012
    form: dict[str, object] = {}  # noqa: RUF012


def near_forms(runner: MazeRunner, as_run: Sequence[MazeObservation]) -> Iterator[Alternative[MazeRunner]]:
    """Yields the forms that the source makes likely, the nearest first."""
    description, inputs = as_run[0].case.description, inputs_of(runner.program)
    channels = [] if runner.embedded else list(_channels(description.input, inputs))
    layouts = [] if runner.embedded or not inputs.reads else list(_texts(description.input))
    seen = {observation.case: observation for observation in as_run}
    probes = probes_among(list(seen))

    def works(observations: Sequence[MazeObservation]) -> bool:
        before = seen[probes[0]]
        if before.finished and observations[0].run.output == before.run.output:
            return False
        return share_credited(description, observations) >= _RIGHT_SHARE

    for place, channel, layout in product(_answer_places(description, inputs), channels or [Change()], [(), *layouts]):
        changes = place, channel, *layout
        if notes := tuple(change.note for change in changes if change.note):
            yield Alternative(replace(runner, form=_combined(description, changes)), probes, works, notes)


def _combined(description: Description, changes: Sequence[Change]) -> Form:
    form = Form.of(description)
    for change in changes:
        form = form._replace(given=structs.replace(form.given, **change.given), **change.form)  # type: ignore[arg-type]
    return form


def _channels(given: Input, inputs: Inputs) -> Iterator[Change]:
    """Where the program may look for its maze. It keeps the task's channels too, for a menu or a pause."""
    due = {"due_word": f"channel.{next(iter(sorted(given.channels, key='source'.__eq__)))}", "file": given.file}
    other_files = [
        name for name in inputs.files_read if name.lower() != given.file.lower() or "file" not in given.channels
    ]
    if not other_files or inputs.reads_stdin:
        yield Change()
    if len(other_files) == 1 and (usable := NAME_WE_CAN_GIVE.fullmatch(other_files[0])):
        note = message("near.file", opened=other_files[0], **due)
        yield Change(note, {"channels": (*given.channels, "file"), "file": usable["name"]})
    if inputs.uses_arguments and "argument" not in given.channels:
        yield Change(message("near.argument", **due), {"channels": (*given.channels, "argument")})
    if inputs.reads_stdin and "stdin" not in given.channels:
        yield Change(message("near.stdin", **due), {"channels": (*given.channels, "stdin")})
    if inputs.reads_stdin and inputs.computes_file_name:
        yield Change(message("near.typed-name", **due), {"channels": ("file",)}, {"typed_first": f"{given.file}\n"})


def _texts(given: Input) -> Iterator[tuple[Change, ...]]:
    """The other texts for a maze. The last line end matters most to a program that counts the rows itself."""
    layouts = list(_layouts(given))
    yield from ((layout,) for layout in layouts)
    note = message("near.no-final-newline" if given.final_newline else "near.final-newline")
    ending = Change(note, {"final_newline": not given.final_newline})
    yield (ending,)
    for layout in layouts:
        if not _SIZE_LINE.search(str(layout.given.get("text", given.text))):
            yield layout, ending


def _layouts(given: Input) -> Iterator[Change]:
    bare = _SIZE_LINE.sub("", given.text)
    if bare != given.text:
        yield Change(message("near.no-size"), {"text": bare})
    else:
        yield Change(message("near.size"), {"text": "{rows} {cols}\n" + given.text})
    if given.ends == "corners" and not given.border:
        yield Change(message("near.border"), form={"ring": "counted"})
        yield Change(message("near.border"), form={"ring": "uncounted"})
        if bare != given.text:
            yield Change(message("near.border-no-size"), {"text": bare}, {"ring": "counted"})
    symbols = given.symbols.by_sign().values()
    if given.separator and all(len(symbol) == 1 for symbol in symbols):
        yield Change(message("near.unparted"), {"separator": ""})
        if bare != given.text:
            yield Change(message("near.unparted-no-size"), {"separator": "", "text": bare})
    elif not given.separator and " " not in symbols:
        yield Change(message("near.parted"), {"separator": " "})
    if "{rows} {cols}" in given.text:
        yield Change(message("near.size-lines"), {"text": given.text.replace("{rows} {cols}", "{rows}\n{cols}")})


def _answer_places(description: Description, inputs: Inputs) -> Iterator[Change]:
    due = description.output.to
    yield Change()
    if due:
        yield Change(message("near.prints", file=due), form={"answer_file": None})
    written = [name for name in inputs.files_written if name != due]
    if len(written) == 1 and (usable := NAME_WE_CAN_GIVE.fullmatch(written[0])):
        note = message("near.writes-other" if due else "near.writes", written=written[0], file=due or "")
        yield Change(note, form={"answer_file": usable["name"], "may_print": not due})
