"""Picks from a program's runs what the pages and `check` will show."""

from collections.abc import Sequence

from grader.record import Drawing, Evidence, Example, Frame, Replay, Transcript
from grader.results import Case, Verdict
from grader.tasks.exact import shown_text, transcript
from grader.tasks.maze.answers import Answer, route_in
from grader.tasks.maze.delivery import typed_rows
from grader.tasks.maze.description.keys import Description
from grader.tasks.maze.judging.verdicts import Observation
from grader.tasks.maze.running.feeding import probes_among
from grader.tasks.maze.running.runner import Runner
from grader.tasks.maze.running.shrink import SMALLEST
from grader.tasks.maze.suite.problem import Problem
from reference.maze import ENTRANCE, EXIT, Cell
from reference.views import MARKED

_REPLAYS, _REPLAY_CELLS = 3, 4000
_EXTRA_FRAMES = 20  # of a search that goes on after the right one has ended
_FEW_STEPS, _ENOUGH_STEPS = 4, 8
_MOST_TYPED_CELLS, _MOST_DRAWN_CELLS = 200, 100 * 100
_MILDNESS = {Verdict.OTHER_ORDER: 1, Verdict.WRONG_FORMAT: 2}


def mildness(observation: Observation) -> int:
    return _MILDNESS.get(observation.verdict, 0)


def example_of(observation: Observation, case: Case) -> Example:
    problem, maze = observation.problem, observation.problem.maze
    is_typed = problem.cells <= _MOST_TYPED_CELLS or (problem.name == SMALLEST and problem.cells <= _MOST_DRAWN_CELLS)
    again = "/".join(typed_rows(problem.description.input, maze)) if is_typed else problem.name
    drawing = _drawing(problem) if problem.cells <= _MOST_DRAWN_CELLS else None
    due, printed = shown_text(observation.expected or problem.expected), shown_text(observation.printed)
    return Example(drawing, case, due, printed, again)


def evidence_of(runner: Runner, observations: Sequence[Observation], example: Example | None) -> Evidence:
    description = observations[0].problem.description
    drawable = [each for each in observations if each.problem.cells <= _MOST_DRAWN_CELLS]
    failed = [each for each in drawable if each.verdict is not Verdict.PASSED]
    playable = [each for each in drawable if not each.problem.hidden and _has_frames(description)]
    telling = [each for each in playable if each.verdict is not Verdict.PASSED]
    telling.sort(key=lambda each: (mildness(each), _length(each.problem.answer, each.problem) < _FEW_STEPS))
    shown = telling[:_REPLAYS] or [each for each in playable if _length(each.answer, each.problem) > _ENOUGH_STEPS][:1]
    return Evidence(
        mazes={each.problem.name: _drawing(each.problem) for each in (*failed, *shown)},
        replays=list(map(_replay, shown)),
        example=example,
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


def _length(answer: Answer, problem: Problem) -> int:
    return len(answer.steps or route_in(answer, problem.description, problem.maze))


def _drawing(problem: Problem) -> Drawing:
    maze, symbols = problem.maze, problem.description.input.symbols
    entrance, exit = symbols.entrance or ENTRANCE, symbols.exit or EXIT
    return Drawing(maze.grid, maze.entrance, maze.exit, (entrance, exit))


def _transcript(runner: Runner, observations: Sequence[Observation]) -> Transcript:
    public = [each for each in observations if not each.problem.hidden]
    telling = probes_among([each.problem for each in public])
    shown = next((each for each in public if each.problem in telling), public[0])
    given = runner.embedded.literal(shown.problem.maze) if runner.embedded else runner.form.text(shown.problem)
    return transcript(shown.problem.name, given, shown.run)


def _replay(observation: Observation) -> Replay:
    problem = observation.problem
    theirs, ours = (_frames(each, problem) for each in (observation.answer, problem.answer))
    if observation.expected:  # their route is as right as ours
        ours = theirs
    reference = _affordable(ours)
    shown = _affordable(theirs)[: len(reference) + _EXTRA_FRAMES]
    return Replay(problem.name, shown, reference, cut=len(shown) < len(theirs) or len(reference) < len(ours))


def _frames(answer: Answer, problem: Problem) -> list[Frame]:
    if not problem.description.step_views:
        return [Frame(cell) for cell in route_in(answer, problem.description, problem.maze)]
    before = [problem.maze.grid, *(step.grid for step in answer.steps)]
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
