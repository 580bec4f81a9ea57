"""Picks from a program's runs what the pages and `check` will show."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.engine.exact import shown_text, transcript
from grader.engine.shrink import SMALLEST
from grader.engine.trial import mildness
from grader.exercises.maze.answers import Answer, route_in
from grader.exercises.maze.delivery import typed_rows
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.judging.verdicts import MazeObservation
from grader.exercises.maze.running.feeding import probes_among
from grader.exercises.maze.running.runner import MazeRunner
from grader.exercises.maze.suite.case import MazeCase
from grader.record import Drawing, Evidence, Example, Frame, Replay, Transcript
from grader.results import CaseResult, Verdict
from reference.maze import ENTRANCE, EXIT, Cell
from reference.views import MARKED

_REPLAYS, _REPLAY_CELLS = 3, 4000
_EXTRA_FRAMES = 20  # of a search that goes on after the right one has ended
_FEW_STEPS, _ENOUGH_STEPS = 4, 8
_MOST_TYPED_CELLS, _MOST_DRAWN_CELLS = 200, 100 * 100


def example_of(observation: MazeObservation, result: CaseResult) -> Example:
    case, maze = observation.case, observation.case.maze
    is_typed = case.cells <= _MOST_TYPED_CELLS or (case.name == SMALLEST and case.cells <= _MOST_DRAWN_CELLS)
    again = "/".join(typed_rows(case.description.input, maze)) if is_typed else case.name
    drawing = _drawing(case) if case.cells <= _MOST_DRAWN_CELLS else None
    due, printed = shown_text(observation.expected or case.expected), shown_text(observation.printed)
    return Example(drawing, result, due, printed, again)


def with_mazes(evidence: Evidence, runner: MazeRunner, observations: Sequence[MazeObservation]) -> Evidence:
    description = observations[0].case.description
    drawable = [each for each in observations if each.case.cells <= _MOST_DRAWN_CELLS]
    failed = [each for each in drawable if each.verdict is not Verdict.PASSED]
    playable = [each for each in drawable if not each.case.hidden and _has_frames(description)]
    telling = [each for each in playable if each.verdict is not Verdict.PASSED]
    telling.sort(key=lambda each: (mildness(each), _length(each.case.answer, each.case) < _FEW_STEPS))
    shown = telling[:_REPLAYS] or [each for each in playable if _length(each.answer, each.case) > _ENOUGH_STEPS][:1]
    return replace(
        evidence,
        mazes={each.case.name: _drawing(each.case) for each in (*failed, *shown)},
        replays=list(map(_replay, shown)),
        transcript=_transcript(runner, observations),
        origin=description.output.count_from,
        frames=_kind_of_frames(description),
    )


def _has_frames(description: Description) -> bool:
    return bool(description.step_views or description.route_view)


def _kind_of_frames(description: Description) -> str:
    if not description.step_views:
        return "path"
    if "waiting" not in description.step_views:
        return "visits"
    return "queue" if description.search.kind == "queue" else "stack"


def _length(answer: Answer, case: MazeCase) -> int:
    return len(answer.steps or route_in(answer, case.description, case.maze))


def _drawing(case: MazeCase) -> Drawing:
    maze, symbols = case.maze, case.description.input.symbols
    entrance, exit = symbols.entrance or ENTRANCE, symbols.exit or EXIT
    return Drawing(maze.grid, maze.entrance, maze.exit, (entrance, exit))


def _transcript(runner: MazeRunner, observations: Sequence[MazeObservation]) -> Transcript:
    public = [each for each in observations if not each.case.hidden]
    telling = probes_among([each.case for each in public])
    shown = next((each for each in public if each.case in telling), public[0])
    given = runner.embedded.literal(shown.case.maze) if runner.embedded else runner.form.text(shown.case)
    return transcript(shown.case.name, given, shown.run)


def _replay(observation: MazeObservation) -> Replay:
    case = observation.case
    theirs, ours = (_frames(each, case) for each in (observation.answer, case.answer))
    if observation.expected:  # their route is as right as ours
        ours = theirs
    reference = _affordable(ours)
    shown = _affordable(theirs)[: len(reference) + _EXTRA_FRAMES]
    return Replay(case.name, shown, reference, cut=len(shown) < len(theirs) or len(reference) < len(ours))


def _frames(answer: Answer, case: MazeCase) -> list[Frame]:
    if not case.description.step_views:
        return [Frame(cell) for cell in route_in(answer, case.description, case.maze)]
    before = [case.maze.grid, *(step.grid for step in answer.steps)]
    return [
        Frame(step.cell or _newly_marked(grid, step.grid), step.waiting)
        for grid, step in zip(before, answer.steps, strict=False)
    ]


def _newly_marked(before: tuple[str, ...], after: tuple[str, ...]) -> Cell | None:
    for row, (was, now) in enumerate(zip(before, after, strict=False)):
        for col, signs in enumerate(zip(was, now, strict=False) if was != now else ()):
            if signs[0] != signs[1] == MARKED:
                return row, col
    return None


def _affordable(frames: list[Frame]) -> list[Frame]:
    room = _REPLAY_CELLS
    for count, frame in enumerate(frames):
        room -= 1 + len(frame.waiting)
        if room < 0:
            return frames[:count]
    return frames
