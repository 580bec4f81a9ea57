"""The assignment sheet, in each language, from the course's settings alone."""

import json
import re
from functools import partial

from grader.course.kit.languages import languages_for
from grader.course.kit.rendering import rendered
from grader.course.lateness import Policy
from grader.course.settings import Course
from grader.programs.rules.checking import TITLES
from grader.support.messages import LANGUAGES, say
from grader.tasks.maze.description.keys import fields_in
from grader.tasks.maze.examples import held_example, worked_examples
from grader.tasks.maze.task import MazeTask
from grader.tasks.plain.settings import handout_folder
from grader.tasks.plain.task import PlainTask
from reference.views import row_of_numbers, signs_among_numbers

_WIDTH = re.compile(r"\{\w*:")
_EXAMPLE_BYTES = 1000


def sheets(course: Course, source: str, files: list[str], as_first_released: bool = False) -> dict[str, bytes]:
    """`source` is what pip installs the grader from, and `files` are the starters.

    `as_first_released` gives the sheets of version 1.0, to tell a TA's edits in one from our own words. They offered
    every language, and took their example from all the tests in the template.
    """
    allowed = {task: [TITLES[language.name] for language in languages_for(course, task)] for task in course.tasks}
    is_free = as_first_released or all(len(titles) == len(TITLES) for titles in allowed.values())
    tasks = [each.task for each in course.tasks.values()]
    values = {
        "course": course,
        "source": source,
        "files": files,
        "as_first_released": as_first_released,
        "languages": None if is_free else allowed,
        "tasks": [_facts(task, course) for task in tasks if isinstance(task, MazeTask)],
        "exercises": [_exercise(task, course, as_first_released) for task in tasks if isinstance(task, PlainTask)],
        "deadline": Policy.of(course.late).deadline,
        "code": _code,
        "block": _block,
    }
    return {
        _file_name(language): rendered(f"sheet.{language}.md", say=partial(say, language), **values)
        for language in LANGUAGES
    }


def _file_name(language: str) -> str:
    return "README.md" if language == "en" else f"README.{language}.md"


def _facts(task: MazeTask, course: Course) -> dict[str, object]:
    description, assignment = task.description, course.tasks[task.name]
    output = description.output
    templates = output.start, output.step, output.found, output.not_found
    # A group with no maze counts for nothing, and the others share its weight.
    groups = {case.group for case in task.cases(None)}
    if course.hidden_mazes:
        groups |= {problem.group for problem in task.catalogue.fixed()}
    weights = {group: weight for group, weight in assignment.weights.items() if weight and group in groups}
    return {
        "name": task.name,
        "assignment": assignment,
        "description": description,
        "shares": {group: weight / sum(weights.values()) for group, weight in weights.items()},
        "given_fields": fields_in(description.input.text) | fields_in(description.input.keys),
        "views": description.views,
        "row_of_numbers": row_of_numbers(output),
        "signs_among_numbers": signs_among_numbers(output),
        "cell_fields": fields_in(output.cell),
        "has_width": bool(_WIDTH.search("".join([*templates, output.cell, output.square, output.number]))),
        "examples": worked_examples(description),
        "held": held_example(description).maze if task.allows_source else None,
        "driver": list(course.drivers.get(task.name, ())),
    }


def _exercise(task: PlainTask, course: Course, with_hidden: bool) -> dict[str, object]:
    assignment = course.tasks[task.name]
    short = [each for each in task.problems("any" if with_hidden else None) if each.size <= _EXAMPLE_BYTES]
    return {
        "name": task.name,
        "assignment": assignment,
        "folder": handout_folder(task.name),
        "example": next(iter(short), None),
        "tolerance": task.settings.tolerance,
    }


def _code(text: str) -> str:
    """In quotes if it has spaces or line ends that could not be seen."""
    if text != text.strip() or not text.isprintable() or not text or "`" in text:
        text = json.dumps(text, ensure_ascii=False)
    fence = _fence(text, least=1)
    return fence + text + fence


def _block(data: bytes) -> str:
    text = data.decode(errors="replace")
    fence = _fence(text, least=3)
    return f"{fence}text\n" + text.removesuffix("\n") + f"\n{fence}"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
