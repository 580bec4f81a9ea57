"""The assignment sheet, in each language, from the course's settings alone."""

import re
from functools import partial

from grader.course.given_files import is_kept_back
from grader.course.kit.rendering import rendered
from grader.course.lateness import Policy
from grader.course.settings import Course
from grader.languages.families import FAMILIES, kin_of
from grader.programs.rules.checking import BY_RUNS, TITLES
from grader.support.errors import InputError
from grader.support.messages import LANGUAGES, say
from grader.support.text import decode

_DESCRIPTION_FILE = re.compile(r"[^\n]{1,200}\.(?:md|markdown|txt)", re.I)


def sheets(course: Course, source: str, files: list[str], as_first_released: bool = False) -> dict[str, bytes]:
    """Gives the sheets by name. `source` is what pip installs the grader from, and `files` are the starters.

    `as_first_released` gives the sheets of version 1.0, to tell a TA's edits in one from our own words. They offered
    every language, and took their example from all the tests in the template.
    """
    allowed = {task: [TITLES[language.name] for language in course.languages_for(task)] for task in course.tasks}
    is_free = as_first_released or all(len(titles) == len(TITLES) for titles in allowed.values())
    parts = [_facts(task, course) for task in course.tasks]
    values = {
        "course": course,
        "source": source,
        "files": files,
        "as_first_released": as_first_released,
        "new_rules": BY_RUNS,
        "languages": None if is_free else allowed,
        "tasks": [part for part in parts if "description" in part],  # mazes, which the grading rules speak of
        "exercises": [part for part in parts if "description" not in part],
        "goes_by_name": not any(course.wanted[task].stands_apart for task in course.tasks),
        "deadline": Policy.of(course.late).deadline,
    }
    return {
        _file_name(language): rendered(f"sheet.{language}.md", say=partial(say, language), **values)
        for language in LANGUAGES
    }


def _file_name(language: str) -> str:
    return "README.md" if language == "en" else f"README.{language}.md"


def _facts(name: str, course: Course) -> dict[str, object]:
    assignment = course.tasks[name]
    facts = assignment.task.sheet(course.hidden_mazes)
    groups = facts.get("groups")
    assert groups is None or isinstance(groups, set)
    # A group with no test counts for nothing, and the others share its weight.
    weights = {group: weight for group, weight in assignment.weights.items() if weight and group in (groups or ())}
    wanted = assignment.task.wanted
    given = [path for path in wanted.given.files if not is_kept_back(course.folder / path, course.folder, name)]
    sources = [source for source in wanted.given.sources if source.path in map(wanted.given.places.get, given)]
    left = (FAMILIES[source.language.name].left_to_write(kin_of(source, sources)) for source in sources)
    return facts | {
        "name": name,
        "assignment": assignment,
        "shares": {group: weight / sum(weights.values()) for group, weight in weights.items()},
        "wanted": wanted,
        "driver": given if wanted.given.drivers and not wanted.finder else [],
        "given": given,
        "to_write": [] if wanted.finder else list(dict.fromkeys(line for each in left for line in each.declarations)),
        "own_words": _own_words(name, course),
    }


def _own_words(task: str, course: Course) -> str:
    """Gives the TA's description of a task, from the settings or from the file that they name."""
    text = course.tasks[task].description.strip()
    if not _DESCRIPTION_FILE.fullmatch(text):
        return text
    path = course.folder / text.replace("\\", "/")
    if path.is_file():
        return decode(path.read_bytes(), course.encoding).text.replace("\r\n", "\n").strip()
    if " " not in text:
        raise InputError(f"task.{task}.description: {path} is not a file")
    return text
