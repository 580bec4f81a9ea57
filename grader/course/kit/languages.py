"""The languages in which a task can be done."""

from grader.course.settings import Course
from grader.programs.languages import LANGUAGES, Language, language_of


def languages_for(course: Course, task: str) -> list[Language]:
    """Those that the task allows and, if it has drivers, that one of them is in."""
    allowed = [LANGUAGES[name] for name in course.tasks[task].rules.languages or LANGUAGES]
    driven = [language_of(path) for path in course.drivers.get(task, ())]
    usable = [language for language in allowed if language in driven]
    return usable or allowed
