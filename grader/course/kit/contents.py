"""The files of a course, each as a path and its bytes."""

import re
import secrets
from functools import cached_property
from typing import Any, NamedTuple

import tomli_w

from grader.course.hidden_sources import refuse_hidden_copies, refuse_hidden_folders
from grader.course.kit.rendering import rendered
from grader.course.kit.sheets import sheets
from grader.course.kit.wheel import WHEEL_NAME, own_wheel
from grader.course.settings import SEED_FILE, SETTINGS_FILE, Course
from grader.course.task_tables import given_copies, table_for_students, task_table
from grader.exercises.registry import HANDOUTS, preset_text
from grader.sources.languages import C, Language
from grader.support.errors import InputError

Files = dict[str, bytes]

TEMPLATE_FOLDER, CLASSROOM50_FOLDER = "template", "classroom50"
_WHEEL_COPY = f".mazegrade/{WHEEL_NAME}"
_FOR_STUDENTS = ("format", "tasks", "language", "encoding", "strict", "credit", "limits", "source_mazes", "near_misses")


def course_files(name: str | None, tables: str | None = None, kind: str = "maze") -> Files:
    """Gives the first files of a course: for `tables`, or else the preset of that name, or else the two handouts.

    The seed's folder ignores itself, so it is safe under a .gitignore that is not ours.
    """
    described = tables or (name and preset_text(name).partition("\n\n")[2])  # without its list of tasks
    return {
        SETTINGS_FILE: rendered(SETTINGS_FILE, task=name, described=described, is_maze=kind == "maze"),
        ".gitignore": rendered("course.gitignore"),
        SEED_FILE.replace("seed", ".gitignore"): b"*\n",
        SEED_FILE: f"{secrets.token_hex(16)}\n".encode(),
    }


def requirement(source: str) -> str:
    """What pip needs in order to install from a repository, a wheel's address or a path."""
    if re.search(r"[\"'`$\\\x00-\x1f]|^-|^[\w.-]+(?<!\.whl)(?<!\.)$|[<>=~]=", source):
        raise InputError(f"{source!r} is not a git URL, a wheel's URL or a path with forward slashes")
    if re.match(r"(git\+)?https?://[^/]*@", source):
        raise InputError("the address holds a user name or token, and students would see it")
    if scp_style := re.fullmatch(r"(\w+@[\w.-]+):(.+)", source):
        return f"git+ssh://{scp_style[1]}/{scp_style[2]}"
    is_repository = re.match(r"(https?|ssh)://", source) and not source.endswith((".whl", ".zip", ".tar.gz"))
    return f"git+{source}" if is_repository else source


class Bundle(NamedTuple):
    """A folder for students. A TA may edit its `texts` and `starters`; its `copies` follow the course's own files."""

    copies: Files
    texts: Files
    starters: Files
    source: str | None
    starter: str
    encoding: str

    @property
    def files(self) -> Files:
        return self.texts | self.starters | self.copies


class Kit:
    """`source` is what pip installs the grader from. With none, each bundle carries its own copy."""

    def __init__(self, course: Course, settings: dict[str, Any], source: str | None) -> None:
        self.course, self.settings, self.source = course, settings, source

    @cached_property
    def wheel(self) -> bytes:
        return own_wheel()

    @property
    def install_from(self) -> str:
        return self.source or f"./{_WHEEL_COPY}"

    def template(self, language: Language) -> Bundle:
        starters = self.starters(language)
        texts = sheets(self.course, self.install_from, list(starters)) | self.services()
        copies = self.public_course() | ({} if self.source else {_WHEEL_COPY: self.wheel})
        return Bundle(copies, texts, starters, self.source, language.name, self.course.encoding)

    def services(self) -> Files:
        """The template's files for git and for CI."""
        values = {"course": self.course, "source": self.install_from}
        return {
            ".github/workflows/mazegrade.yml": rendered("github.yml", **values),
            ".gitlab-ci.yml": rendered("gitlab.yml", **values),
            ".gitignore": rendered("template.gitignore"),
        }

    def starters(self, wanted: Language) -> Files:
        """Each is in the `wanted` language, if its task can be done in that."""
        files = {}
        for task in self.course.tasks:
            languages = self.course.languages_for(task)
            if starter := self.course.starter(task, wanted if wanted in languages else languages[0]):
                files[starter.path] = starter.data
        return files

    def classroom50(self) -> Bundle:
        """Anyone can read this bundle, so it holds only what the template does."""
        texts = {"autograder.py": rendered("autograder.py", source=self.source, wheel=WHEEL_NAME)}
        copies = self.public_course() | ({} if self.source else {WHEEL_NAME: self.wheel})
        return Bundle(copies, texts, {}, self.source, C.name, self.course.encoding)

    def public_course(self, seed: str | None = None) -> Files:
        """The settings and files of the tasks that are set.

        With a `seed` it is for grading: it has the hidden tests, and describes the other tasks too.
        """
        course = self.course
        tasks = course.wanted if seed else course.tasks
        if not seed:
            refuse_hidden_folders(course)
            refuse_hidden_copies(course)
        settings = {key: self.settings[key] for key in _FOR_STUDENTS if key in self.settings}
        for name in (name for name in HANDOUTS if name in self.settings and name in tasks):
            settings[name] = table_for_students(name, self.settings[name], course.folder, bool(seed))
        tables = self.settings.get("task", {})
        for name in (name for name in tables if name in tasks):
            settings.setdefault("task", {})[name] = table_for_students(name, tables[name], course.folder, bool(seed))
        if packages := self.settings.get("docker", {}).get("packages"):
            settings["docker"] = {"packages": packages}
        mazes = {"shipped": course.shipped_mazes} | ({"hidden": course.hidden_mazes} if seed else {})
        if any(assignment.task.is_seeded for assignment in course.tasks.values()) or not course.hidden_mazes:
            settings["mazes"] = mazes
        text = "# The course's rules. Changing this copy changes only what you see, not your grade.\n"
        files = {SETTINGS_FILE: (text + tomli_w.dumps(settings)).encode()}
        for assignment in course.tasks.values():
            files |= assignment.task.handout(seed if course.hidden_mazes else None)
        for task in tasks:
            files |= given_copies(task, task_table(task, self.settings), course.folder, course.encoding, bool(seed))
        return files
