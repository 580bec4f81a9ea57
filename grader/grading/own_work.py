"""What `check` is asked to look at: a student's own folder or file, and perhaps one maze."""

import os
import unicodedata
from pathlib import Path

from msgspec import Struct

from grader.course.settings import SETTINGS_FILE, Course
from grader.lms.download.folders import read_folder
from grader.lms.submission import Handin
from grader.programs.finding.discovery import discover
from grader.sources.languages import SOURCE_ENDINGS, language_of
from grader.sources.loading import read_source
from grader.sources.program import Program
from grader.support.errors import InputError


class OwnWork(Struct, frozen=True):
    path: Path

    @property
    def file(self) -> str | None:
        return None if self.path.is_dir() else unicodedata.normalize("NFC", self.path.name)

    def load(self) -> Handin:
        """A single file comes with its neighbours, which it may include or import."""
        if not self.file:
            return read_folder(self.path)
        if not self.file.lower().endswith(SOURCE_ENDINGS):
            raise InputError(f"{self.path} is not a C, C++, Java or Python source file")
        folder = read_folder(self.path.parent)
        around = folder.sources or {
            each.name: each.read_bytes() for each in self.path.parent.iterdir() if _is_small_source(each)
        }
        return Handin(around | {self.file: self.path.read_bytes()}, makefiles=folder.makefiles, folders=folder.folders)

    def task(self, course: Course) -> str | None:
        """The task of a single file."""
        if not self.file or len(course.tasks) == 1:
            return None
        if by_pattern := [task for task in course.tasks if course.wanted[task].matches(self.path.resolve().as_posix())]:
            return by_pattern[0]
        named = f"{self.path.resolve().parent.name}/{self.file}"
        found = discover(
            [read_source(named, self.load().sources[self.file], course.encoding)], [], course.tasks, {}, course.hints
        )
        tasks = [name for name, program in found.items() if isinstance(program, Program)]
        if len(tasks) != 1:
            raise InputError(f"which task is {self.path} for? Say so with --task")
        return tasks[0]

    def nearby_settings(self) -> Path | None:
        """Those of the template that the work lies in."""
        places = (folder / SETTINGS_FILE for folder in (self.path.resolve(), *self.path.resolve().parents))
        return next(filter(os.path.isfile, places), None)

    def languages(self) -> set[str]:
        names = [self.file] if self.file else self.load().sources
        return {language.name for name in names if (language := language_of(name))}


def _is_small_source(path: Path) -> bool:
    return path.name.lower().endswith(SOURCE_ENDINGS) and path.is_file() and path.stat().st_size < 1 << 18
