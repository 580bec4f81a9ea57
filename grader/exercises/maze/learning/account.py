"""Puts what was learnt into words, and into a settings file."""

from collections.abc import Iterator

from grader.engine.setting_up import listed, table_text
from grader.exercises.maze.delivery import typed_rows
from grader.exercises.maze.description.keys import Description, Input
from grader.exercises.maze.judging.verdicts import MazeObservation
from grader.exercises.maze.learning.findings import Learnt
from grader.exercises.maze.learning.tables import as_table
from grader.exercises.maze.suite.files import broken_promise
from grader.results import Verdict
from reference.search import Search

_KINDS = {"queue": "a queue", "stack": "a stack that takes all neighbours at once", "backtrack": "backtracking"}
_CONDUCT = {
    Verdict.TIME_LIMIT: "does not end",
    Verdict.OUTPUT_LIMIT: "does not end",
    Verdict.MEMORY_LIMIT: "does not end",
    Verdict.CRASHED: "crashes",
}


def summary(learnt: Learnt) -> list[str]:
    """Lines of text, under three headings."""
    sections = {"Established": _established(learnt), "Not seen": _unseen(learnt), "Assumed": _assumed(learnt)}
    return listed({heading: list(sentences) for heading, sentences in sections.items()})


def channel_words(given: Input) -> str:
    places = {
        "stdin": "is read from standard input",
        "file": f"is read from {given.file}",
        "argument": "is read from the file that the argument names",
        "source": "is held in the source",
    }
    return places[given.channels[0]]


def _established(learnt: Learnt) -> Iterator[str]:
    given, search, output = learnt.description.input, learnt.description.search, learnt.description.output
    yield f"The maze {channel_words(given)}."
    if not given.final_newline:
        yield "The input has no line end after its last line, as in the sample. With one, no description held."
    if output.accept == "shortest":
        yield "The solution prints a shortest path, but not that of a plain queue, so every shortest path counts."
    elif learnt.description.order_matters and not learnt.is_cramped:
        yield from _search_as_seen(search, learnt.unseen_keys)
    if search.slots:
        yield f"The solution loses a cell when {search.slots - 1} wait. If that is a fault, mend it and learn again."
    exactness = "byte for byte" if learnt.is_byte_exact else "but for blanks and line ends, so leave `strict` off"
    yield f"These settings predict its output on {learnt.confirmed} mazes, {exactness}."
    if observation := learnt.limits.get("always_solvable"):
        conduct = _CONDUCT.get(observation.verdict, "prints nothing that could be predicted")
        yield f"The solution {conduct} when there is no path, as in {_shown(observation)}."
    for key in "smallest", "square", "largest":
        if observation := learnt.limits.get(key):
            maze = observation.case.maze
            conduct = _CONDUCT.get(observation.verdict, "prints something else")
            yield f"It {conduct} on a maze of {size_words(maze.rows, maze.cols)}."


def _search_as_seen(search: Search, unseen_keys: list[str]) -> Iterator[str]:
    kind, order = _KINDS[search.kind], " ".join(search.directions)
    is_kind_seen, is_order_seen = "kind" not in unseen_keys, "directions" not in unseen_keys
    if is_kind_seen and is_order_seen:
        yield f"The search is {kind}, in the order {order}."
    elif is_kind_seen:
        yield f"The search is {kind}."
    elif is_order_seen:
        yield f"The directions are tried in the order {order}."


def _unseen(learnt: Learnt) -> Iterator[str]:
    description = learnt.description
    yield "The largest size that students are promised."
    if not description.input.is_given:
        size = size_words(learnt.sample.rows, learnt.sample.cols)
        yield f"Mazes with other ends, or of another size than its own {size}."
    if learnt.is_cramped:
        yield "Whether it moves up or left: its maze is too small to show. Check the search, or give it a larger maze."
    if _could_take_other_paths(description):
        yield f"Whether other {'shortest ' if description.search.kind == 'queue' else ''}paths count."
    # How cells are marked never shows in a path, so then it is not worth a word.
    keys = [key for key in learnt.unseen_keys if not (description.shows_only_route and key.startswith("marks_"))]
    keys = [key for key in keys if key != "parent" or description.route_view]
    if "directions" in keys and description.order_matters:
        keys.remove("directions")
        order = " ".join(description.search.directions)
        yield f"The whole order of search.directions: {order} fits every run, and so does an order with two swapped."
    if keys and description.order_matters:
        yield f"{', '.join(f'search.{key}' for key in keys)}: no run told this value from another."


def _assumed(learnt: Learnt) -> Iterator[str]:
    description, given = learnt.description, learnt.description.input
    smallest, largest = size_words(*given.smallest), size_words(*given.largest)
    if given.is_given:
        shape = "square, and " if given.square else ""
        yield f"Mazes are {shape}from {smallest} to {largest}, the largest size confirmed."
    else:
        yield f"A student's own maze is at most {largest}. Add to input.from if students may read theirs."
    if given.always_solvable:
        yield "Every maze has a path. To test the other case, remove input.always_solvable and set output.not_found."
    else:
        yield "Some mazes have no path, and output.not_found is due. If yours all have one, set input.always_solvable."
    if _could_take_other_paths(description):
        other = "shortest" if description.search.kind == "queue" else "legal"
        yield f'Only this search\'s path earns full marks. With output.accept = "{other}", any {other} one does.'
    if given.is_given and (broken := broken_promise(description, learnt.sample)):
        yield f"The sample is not among the mazes promised: {broken}."


def _could_take_other_paths(description: Description) -> bool:
    return bool(description.output.accept == "exact" and description.route_view and description.shows_only_route)


def size_words(rows: int, cols: int) -> str:
    return f"{rows} x {cols}"


def _shown(observation: MazeObservation) -> str:
    return "/".join(typed_rows(observation.case.description.input, observation.case.maze))


def tables_text(name: str, description: Description) -> str:
    return "\n".join(table_text(["task", name, part], table) for part, table in as_table(description).items())
