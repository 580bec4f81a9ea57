"""The files of a course, each as a path and its bytes."""

import re
import secrets
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import tomli_w

from grader.course.kit.rendering import rendered
from grader.course.kit.sheets import sheets
from grader.course.kit.wheel import WHEEL_NAME, files_under, own_wheel
from grader.course.settings import SEED_FILE, SETTINGS_FILE, Course
from grader.course.task_tables import private_paths, table_for_students
from grader.programs.languages import LANGUAGES, Language, language_of
from grader.programs.source import Source
from grader.support.errors import InputError
from grader.tasks.maze.description.loading import preset_text

Files = dict[str, bytes]

_FOR_STUDENTS = (
    "format",
    "tasks",
    "language",
    "encoding",
    "strict",
    "task",
    "dfs",
    "bfs",
    "credit",
    "limits",
    "source_mazes",
    "near_misses",
)


def course_files(name: str | None, tables: str | None = None) -> Files:
    """For the task that `tables` describe, or else the preset of that name, or else the two handouts.

    The seed's folder ignores itself, so it is safe under a .gitignore that is not ours.
    """
    described = tables or (name and preset_text(name).partition("\n\n")[2])  # without its list of tasks
    return {
        SETTINGS_FILE: rendered(SETTINGS_FILE, task=name, described=described),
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


class Kit:
    """`source` is what pip installs the grader from. With none, each bundle carries its own copy."""

    def __init__(self, course: Course, settings: dict[str, Any], source: str | None) -> None:
        self.course, self.settings, self.source = course, settings, source

    @cached_property
    def wheel(self) -> bytes:
        return own_wheel()

    def template(self, language: Language) -> Files:
        copy = f".mazegrade/{WHEEL_NAME}"
        source = self.source or f"./{copy}"
        starters = {each.path: each.data for each in self._starters(language)}
        values = {"course": self.course, "source": source}
        return {
            **sheets(self.course, source, list(starters)),
            **starters,
            **self.public_course(),
            ".github/workflows/mazegrade.yml": rendered("github.yml", **values),
            ".gitlab-ci.yml": rendered("gitlab.yml", **values),
            ".gitignore": rendered("template.gitignore"),
            **({} if self.source else {copy: self.wheel}),
        }

    def _starters(self, wanted: Language) -> Iterator[Source]:
        """A task can be done only in a driver's language, and in one that it allows."""
        for task, assignment in self.course.tasks.items():
            languages = [each for path in self.course.drivers.get(task, ()) if (each := language_of(path))]
            languages = languages or [LANGUAGES[name] for name in assignment.rules.languages]
            yield self.course.starter(task, languages[0] if languages and wanted not in languages else wanted)

    def classroom50(self) -> Files:
        """Anyone can read this bundle, so it holds only what the template does."""
        script = rendered("autograder.py", source=self.source, wheel=WHEEL_NAME)
        return {"autograder.py": script, **self.public_course(), **({} if self.source else {WHEEL_NAME: self.wheel})}

    def public_course(self, seed: str | None = None) -> Files:
        """With a `seed` it has the hidden tests too."""
        settings = {key: self.settings[key] for key in _FOR_STUDENTS if key in self.settings}
        if "task" in settings:
            settings["task"] = {name: table_for_students(name, table) for name, table in settings["task"].items()}
        mazes = {"shipped": self.course.shipped_mazes} | ({"hidden": self.course.hidden_mazes} if seed else {})
        if any(each.task.is_seeded for each in self.course.tasks.values()) or not self.course.hidden_mazes:
            settings["mazes"] = mazes
        text = "# The course's rules. Changing this copy changes only what you see, not your grade.\n"
        files = self._own_mazes()
        for each in self.course.tasks.values():
            files |= each.task.handout(seed if self.course.hidden_mazes else None)
        drivers = {path: data for driver in self.course.drivers.values() for path, data in driver.items()}
        return {SETTINGS_FILE: (text + tomli_w.dumps(settings)).encode(), **files, **drivers}

    def _own_mazes(self) -> Files:
        """Another task's inputs or solution may lie in their folder."""
        folder, private = self.course.maze_folder, private_paths(self.settings, self.course.folder)
        if not folder:
            return {}

        def is_public(name: str) -> bool:
            path = (folder / name.partition("/")[2]).resolve()
            return "/." not in name and not any(map(path.is_relative_to, private))

        return {name: content for name, content in files_under(folder, "test_mazes").items() if is_public(name)}
