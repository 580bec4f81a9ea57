"""A course's maze tasks."""

from grader.course.settings import Course
from grader.exercises.maze.task import MazeTask
from grader.support.errors import InputError


def maze_tasks(course: Course) -> list[MazeTask]:
    return [each.task for each in course.tasks.values() if isinstance(each.task, MazeTask)]


def refuse_bad_maze(maze: str, course: Course) -> None:
    """Refuses a typed maze before anything is built. A name is looked up later: a maze in the source brings its own."""
    tasks = maze_tasks(course)
    if len(tasks) == 1:
        tasks[0].typed(maze)
    elif any(task.is_typed(maze) for task in tasks):
        raise InputError("say with --task which task this maze is for")
