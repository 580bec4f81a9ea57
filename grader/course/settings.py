"""A course's settings, from `mazegrade.toml`. docs/course.md describes each one."""

import os
import posixpath
import shlex
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from grader.course import course_file
from grader.course.task_tables import Assignment, assignment, defined_names, mistakes_in_tasks, task_names
from grader.course.validation import check_settings
from grader.exercises.registry import HANDOUTS, own_maze_folder
from grader.languages.families import FAMILIES
from grader.programs.finding.hints import Hints
from grader.programs.finding.wanted import Wanted
from grader.programs.limits import RunLimits
from grader.programs.starter import driven_starter
from grader.results import Verdict
from grader.sources.languages import LANGUAGES, Language
from grader.sources.source import Source
from grader.support.errors import InputError
from grader.support.text import AUTO, decode

SETTINGS_FILE, PRIVATE_FOLDER = course_file.SETTINGS_FILE, ".mazegrade-private"
SEED_FILE, SEED_VARIABLE = f"{PRIVATE_FOLDER}/seed", "MAZEGRADE_SEED"
BASE_IMAGE = "debian:trixie-slim"
CREDIT = {Verdict.PASSED: 1.0, Verdict.WRONG_FORMAT: 0.8, Verdict.OTHER_ORDER: 0.5, Verdict.WRONG_ANSWER: 0.0}
_MAX_SETTINGS_BYTES = 1 << 20
_DIRECTION_NAMES = {
    "UP": "N",
    "DOWN": "S",
    "LEFT": "W",
    "RIGHT": "E",
    "NORTH": "N",
    "SOUTH": "S",
    "WEST": "W",
    "EAST": "E",
}

Name = Annotated[str, Meta(min_length=1)]
Share = Annotated[float, Meta(ge=0, le=1)]


class SourceMazes(Struct, frozen=True):
    allowed: bool = True
    missing_groups: Literal["scale", "zero"] = "scale"


class IntakeSettings(Struct, frozen=True):
    pattern: Name | None = None
    roster: Name | None = None


class LatePolicy(Struct, frozen=True):
    """`deadline` is as it was typed. The penalty and its cap are shares of the full score."""

    deadline: Name | None = None
    time_zone: Name | None = None
    grace_minutes: Annotated[float, Meta(ge=0, le=100_000)] = 0
    penalty_per_day: Share = 0
    cap: Share = 1
    penalty_per_hour: Share = 0
    steps: dict[str, Share] = {}  # the share that is lost for up to so many days; later than the last, the cap
    slip_days: Annotated[int, Meta(ge=0, le=1000)] = 0

    @property
    def has_penalty(self) -> bool:
        return bool(self.penalty_per_day or self.penalty_per_hour or self.steps)

    @property
    def matters(self) -> bool:
        """Whether lateness costs anything, in points or in slip days."""
        return self.has_penalty or bool(self.slip_days)

    @property
    def rising_steps(self) -> list[tuple[int, float]]:
        return sorted((int(days), share) for days, share in self.steps.items())


class SimilaritySettings(Struct, frozen=True):
    starter: list[Name] = []
    earlier: list[Name] = []
    threshold: Annotated[float, Meta(ge=0.2, le=1)] = 0.6


class NearMissSettings(Struct, frozen=True):
    tell_students: bool = True
    minimum_share: Share = 0


class Course(Struct, frozen=True):
    folder: Path
    tasks: dict[str, Assignment]
    credit: dict[Verdict, float]
    wanted: dict[str, Wanted]  # for the tasks that are not set now, too
    settings_name: str = SETTINGS_FILE
    title: str = ""
    manual: dict[str, float] = {}  # the parts that are marked by hand, and their points
    language: str = "en"
    encoding: str = AUTO
    strict: bool = False
    limits: RunLimits = field(default_factory=RunLimits)
    source_mazes: SourceMazes = field(default_factory=SourceMazes)
    maze_folder: Path | None = None
    shipped_mazes: bool = True
    hidden_mazes: bool = True
    base_image: str = BASE_IMAGE
    own_packages: tuple[str, ...] = ()
    pins: dict[str, dict[str, str]] = {}
    intake: IntakeSettings = field(default_factory=IntakeSettings)
    late: LatePolicy = field(default_factory=LatePolicy)
    adjustments: str | None = None
    similarity: SimilaritySettings = field(default_factory=SimilaritySettings)
    near_misses: NearMissSettings = field(default_factory=NearMissSettings)
    rubric: dict[str, float] = {}
    course_file: Path | None = None  # the one that it extends
    term: dict[str, Path] = {}  # the settings files of that course's assignments, in their order
    shared_failures: dict[str, str] = {}  # by task, the call on which most of the class that was graded fails

    @property
    def max_score(self) -> float:
        return sum(assignment.points for assignment in self.tasks.values())

    @property
    def full_score(self) -> float:
        """With the parts that are marked by hand."""
        return self.max_score + sum(self.manual.values())

    @property
    def earlier_assignments(self) -> dict[str, Path]:
        own = (self.folder / self.settings_name).resolve()
        return dict(takewhile(lambda pair: pair[1] != own, self.term.items())) if own in self.term.values() else {}

    @property
    def later_assignments(self) -> dict[str, Path]:
        return dict(list(self.term.items())[len(self.earlier_assignments) + 1 :])

    @property
    def hints(self) -> dict[str, Hints]:
        return {task: wanted.hints for task, wanted in self.wanted.items()}

    @property
    def packages(self) -> list[str]:
        """Debian's packages that the course lists, and those that its tasks need."""
        return sorted({*self.own_packages, *(name for each in self.tasks.values() for name in each.task.packages)})

    def languages_for(self, task: str) -> list[Language]:
        """Gives those that the task allows and can be done in."""
        assignment = self.tasks[task]
        allowed = [LANGUAGES[name] for name in assignment.rules.languages or LANGUAGES]
        return [language for language in allowed if language in assignment.task.languages] or allowed

    def starter(self, task: str, language: Language) -> Source | None:
        wanted = self.wanted[task]
        if not wanted.given.drivers or wanted.finder:
            return self.tasks[task].task.starter(language)
        given = [source for source in wanted.given.sources if FAMILIES[source.language.name] is FAMILIES[language.name]]
        return driven_starter(task, language, [source for source in given if source.data not in wanted.recipe.secrets])

    def starters(self, language: Language) -> list[Source]:
        return [starter for task in self.tasks if (starter := self.starter(task, language))]


def load_course(path: Path | None) -> Course:
    """The settings in `path`, else those in the current folder, else the defaults."""
    if path is None and not Path(SETTINGS_FILE).is_file():
        return course_from({}, Path.cwd())
    path = path or Path(SETTINGS_FILE)
    place = path.resolve()
    course = replace(course_from(read_settings(path), place.parent), settings_name=place.name)
    if course.course_file and course.late.slip_days and place not in course.term.values():
        raise InputError(
            f"{course.course_file}: slip days go by the order of `assignments`, and {path} is not among them"
        )
    return course


def read_settings(path: Path) -> dict[str, Any]:
    """Reads an assignment's settings, with those of the course that it extends."""
    settings = _read_valid(path)
    if "assignments" in settings:
        raise InputError(f"{path} lists a course's assignments. Work in the folder of one, or run `mazegrade term`")
    if "extends" in settings:
        name = settings["extends"].replace("\\", "/")
        if not (path.parent / name).is_file():
            raise InputError(f"{path}: extends: {name} is not a file. Its path starts from {path.name}'s folder")
        if "slip_days" in settings.get("late", {}):
            raise InputError(f"{path}: late.slip_days: they are for the whole term, so it belongs in {name}")
        settings = course_file.merged(read_course_file(path.parent / name), settings, posixpath.dirname(name))
    _refuse(path, [*mistakes_in_tasks(settings), *_mistakes_in_lateness(settings.get("late", {}))])
    return settings


def read_course_file(path: Path) -> dict[str, Any]:
    shared = _read_valid(path)
    _refuse(path, [*course_file.mistakes_in_course(shared), *_mistakes_in_lateness(shared.get("late", {}))])
    return shared


def _mistakes_in_lateness(late: dict[str, Any]) -> Iterator[str]:
    if len(kinds := [key for key in course_file.PENALTIES if late.get(key)]) > 1:
        yield f"late: {' and '.join(kinds)} are two kinds of penalty; keep one"
    if not all(days.isascii() and days.isdecimal() and 0 < len(days.lstrip("0")) < 4 for days in late.get("steps", ())):
        yield "late.steps: each key is a whole number of days, as in { 1 = 0.1, 3 = 0.5 }"
    elif (shares := [share for _, share in LatePolicy(steps=late.get("steps", {})).rising_steps]) != sorted(shares):
        yield "late.steps: each value is the share that is lost, so a later step cannot be smaller"


def _refuse(path: Path, mistakes: list[str]) -> None:
    if mistakes:
        raise InputError("\n".join(f"{path}: {mistake}" for mistake in mistakes))


def _read_valid(path: Path) -> dict[str, Any]:
    if path.stat().st_size > _MAX_SETTINGS_BYTES:
        raise InputError(f"{path}: settings hold at most 1 MiB")
    try:
        text = decode(path.read_bytes(), AUTO).text
        settings = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"), parse_float=_number)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not valid TOML: {error}") from None
    _respell(settings)
    _refuse(path, check_settings(settings))
    return settings


def _number(text: str) -> float:
    """To a schema 100.0 is a whole number, so it must be one to us."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _respell(settings: dict[str, Any]) -> None:
    """Accept `Up` or `north-east` for a direction, any letter case for a task or a language, and a bare date."""
    if isinstance(settings.get("language"), str):
        settings["language"] = settings["language"].lower()
    if isinstance(settings.get("tasks"), list):
        settings["tasks"] = [str(name).lower() for name in settings["tasks"]]
    if isinstance(late := settings.get("late"), dict) and isinstance(late.get("deadline"), date):
        late["deadline"] = late["deadline"].isoformat()  # TOML has dates; JSON Schema has only strings
    tables = list(map(settings.get, HANDOUTS))
    if isinstance(settings.get("task"), dict):
        settings["task"] = {name.lower(): table for name, table in settings["task"].items()}
        tables += settings["task"].values()
        tables += [table.get("search") for table in settings["task"].values() if isinstance(table, dict)]
    for table in tables:
        if isinstance(table, dict):
            _as_lists(table)
        if isinstance(table, dict) and isinstance(table.get("directions"), list):
            table["directions"] = [_compass_name(str(name)) for name in table["directions"]]


def _as_lists(table: dict[str, Any]) -> None:
    """Accepts one name for a list of names, and a command line for a list of words."""
    for key in "files", "given":
        if isinstance(table.get(key), str):
            table[key] = [table[key]]
    for key in "flags", "arguments":
        if isinstance(table.get(key), str):
            with suppress(ValueError):
                table[key] = shlex.split(table[key])


def _compass_name(name: str) -> str:
    name = "".join(filter(str.isalnum, name.upper()))
    for word, letter in _DIRECTION_NAMES.items():
        name = name.replace(word, letter)
    return name


def course_from(settings: dict[str, Any], folder: Path) -> Course:
    """`settings` must be valid. Paths in them are relative to `folder`."""
    mazes = settings.get("mazes", {})
    plain = {
        name: settings[name] for name in ("language", "encoding", "strict", "pins", "adjustments") if name in settings
    }
    defined = {name: assignment(name, settings, folder) for name in defined_names(settings)}
    shared = (folder / settings["extends"].replace("\\", "/")).resolve() if "extends" in settings else None
    return Course(
        rubric=settings.get("rubric", {}),
        course_file=shared,
        term=course_file.settings_files(shared, read_course_file(shared)) if shared else {},
        folder=folder,
        tasks={name: defined[name] for name in task_names(settings)},
        wanted={name: each.task.wanted for name, each in defined.items()},
        credit=CREDIT | {Verdict(name): share for name, share in settings.get("credit", {}).items()},
        limits=RunLimits(**settings.get("limits", {})),
        source_mazes=SourceMazes(**settings.get("source_mazes", {})),
        intake=IntakeSettings(**settings.get("intake", {})),
        late=LatePolicy(**settings.get("late", {})),
        similarity=SimilaritySettings(**settings.get("similarity", {})),
        near_misses=NearMissSettings(**settings.get("near_misses", {})),
        maze_folder=own_maze_folder(settings, folder),
        shipped_mazes=mazes.get("shipped", True),
        hidden_mazes=mazes.get("hidden", True),
        title=settings.get("title", ""),
        manual=settings.get("manual", {}),
        base_image=settings.get("docker", {}).get("base_image", BASE_IMAGE),
        own_packages=tuple(settings.get("docker", {}).get("packages", ())),
        **plain,
    )


def own_seed_file(folder: Path, settings_name: str) -> Path:
    """Gives the place of a seed that is for one of a folder's settings files alone."""
    return folder / PRIVATE_FOLDER / f"{settings_name}.seed"


def private_seed(course: Course) -> str | None:
    own = own_seed_file(course.folder, course.settings_name)
    seed_file = own if own.is_file() else course.folder / SEED_FILE
    seed = os.environ.get(SEED_VARIABLE, "").strip()
    if not seed and seed_file.is_file():
        seed = decode(seed_file.read_bytes(), course.encoding).text.strip()
    return seed or None
