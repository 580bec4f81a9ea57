"""What a build ends with."""

import re

from msgspec import Struct

from grader.languages.attempt import Attempt
from grader.results import Site
from grader.sandbox.interface import Run
from grader.sources.languages import Language
from grader.sources.recipe import Recipe
from grader.support.messages import Message, message
from grader.support.text import printable

_LOG_CHARACTERS, _MOST_ERRORS = 4000, 10
_ERROR = re.compile(r"^(?:\./)?(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.+)", re.M)


class Executable(Struct, frozen=True):
    language: Language
    files: dict[str, bytes]
    entry: str
    command: list[str]
    origins: dict[str, str]  # each source's name in the sandbox, and its path in the submission
    notes: tuple[Message, ...] = ()  # for the student: habits that were helped along
    recipe: Recipe = Recipe()
    starts_with: tuple[str, ...] = ()  # the command that runs it, if that is not its language's own

    @property
    def is_sanitized(self) -> bool:
        return any(b"__asan_init" in data for data in self.files.values())


class BuildFailure(Struct, frozen=True):
    command: list[str]
    log: str
    errors: list[Site]
    reason: Message | None = None
    lacks: Message | None = None  # what we lack, if the student's own compiler would probably have accepted it
    error_count: int = 0  # `errors` holds only the first few
    whole_log: str = ""


def failure_of(run: Run, command: list[str], attempt: Attempt, recipe: Recipe) -> BuildFailure:
    """Reads a compiler's errors, with each file under its path in the submission."""
    whole_log = recipe.without_secrets(run.errors + run.output).decode(errors="replace").replace("\r\n", "\n")
    for name, origin in attempt.origins.items():
        place = rf"(?m)(^|from )(?:\./)?{re.escape(name)}(?=:)"
        whole_log = re.sub(place, r"\g<1>" + origin.replace("\\", r"\\"), whole_log)
    log = printable(whole_log[:_LOG_CHARACTERS].expandtabs())
    own = attempt.origins.values()
    errors = [Site(file, int(line), cause) for file, line, cause in _ERROR.findall(log) if file in own]
    reason = message("case.build-limit") if run.limit else None
    count = len(_ERROR.findall(whole_log))
    return BuildFailure(command, log, errors[:_MOST_ERRORS], reason, error_count=count, whole_log=whole_log)
