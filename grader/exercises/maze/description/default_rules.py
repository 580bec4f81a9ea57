"""The handouts' rules on the code. They are notes, and cost nothing until a course says so."""

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.description.loading import handout_of, preset

_RULES = {"dfs": ("no-recursion", "own-container"), "bfs": ("no-recursion", "own-container", "circular-queue")}


def default_rules(name: str, starts_from: str | None, description: Description) -> dict[str, float]:
    """For a task that starts from a handout and keeps its kind of search, or that spells one out under its name."""
    handout = starts_from or (name if name == handout_of(description) else "")
    if handout not in _RULES or description.search.kind != preset(handout).search.kind:
        return {}
    return dict.fromkeys(_RULES[handout], 0.0)
