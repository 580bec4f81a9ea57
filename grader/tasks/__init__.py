"""Everything that differs between the assignments, one package each. A new task is listed in TASKS."""

from grader.tasks.base import Task
from grader.tasks.bfs import Bfs
from grader.tasks.dfs import Dfs

TASKS: dict[str, type[Task]] = {"dfs": Dfs, "bfs": Bfs}
