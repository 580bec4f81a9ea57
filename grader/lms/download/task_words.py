"""The words that name a task in a student's folders and files."""

from collections.abc import Iterable

from grader.programs.finding.hints import name_pattern

_IN_ANY_COURSE = ("dfs", "bfs")  # students name a folder for its search, whatever the task is called


def task_pattern(tasks: Iterable[str]) -> str:
    """For names in lower case. The longest comes first, since one task's name may hold another's."""
    names = sorted({*tasks, *_IN_ANY_COURSE}, key=lambda name: (-len(name), name))
    return "|".join(map(name_pattern, names))
