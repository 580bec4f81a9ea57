"""What the readers are told of a task's own words and signs."""

from grader.exercises.maze.description.keys import Description, phrases_in
from grader.exercises.maze.reading.parsed import Wording
from reference.views import SIGN_NAMES


def wording_of(description: Description) -> Wording:
    output = description.output
    found, not_found = (with_letters(phrases_in(each)) for each in (output.found, output.not_found))
    lists_path = bool(description.result_views & {"path", "path_backwards"})
    before_waiting = output.step.partition("{waiting")[0].rpartition("}")[2].rpartition("\n")[2]
    signs = {sign: getattr(output.symbols, name) for sign, name in SIGN_NAMES.items()}
    return Wording(
        found=() if lists_path else tuple(each for each in found if each not in not_found),
        not_found=tuple(each for each in not_found if each not in found),
        headings=found if lists_path else (),
        waiting_label=before_waiting.replace("{{", "{") if "waiting" in description.step_views else "",
        full=output.full.format().strip(),
        count_from=output.count_from,
        signs={sign: symbol for sign, symbol in signs.items() if symbol},
        step_views=description.step_views,
        plain_steps=_plain_steps(description),
    )


def _plain_steps(description: Description) -> int:
    """How many steps draw only the maze, before any mark shows. They must not be taken for echoes of it."""
    output = description.output
    if output.symbols.current or "grid" not in description.step_views:
        return 0
    shows_first_mark = "entrance" in (output.marks_cover or ()) or not output.symbols.entrance
    if description.search.marks == "on-add" and description.search.kind != "backtrack":
        return 0 if shows_first_mark or output.step_after == "expand" else 1
    return (output.step_after == "take") + (not shows_first_mark)


def with_letters(phrases: list[str]) -> tuple[str, ...]:
    """A number or a bracket says nothing by itself."""
    return tuple(each for each in phrases if any(map(str.isalpha, each)))
