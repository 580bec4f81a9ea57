"""Finds the published files that no longer agree with the course."""

import zipfile
from pathlib import Path

from grader.course.kit.contents import CLASSROOM50_FOLDER, TEMPLATE_FOLDER, Kit
from grader.course.kit.gradescope import GRADESCOPE_FILE, SCRIPTS, gradescope_files
from grader.course.kit.renewal import changes_for
from grader.course.kit.unrecorded import written_in
from grader.course.settings import SETTINGS_FILE, Course, private_seed, read_settings
from grader.sources.languages import LANGUAGES


def stale_files(course: Course) -> list[Path]:
    """Those that `init` would change, from the course's folder. One that the TA deleted is stale only if it is a copy.

    The course must be that of the folder's own settings file, and be prepared.
    """
    stale = []
    for name in TEMPLATE_FOLDER, CLASSROOM50_FOLDER:
        folder = course.folder / name
        if not (folder / SETTINGS_FILE).is_file():
            continue
        written = written_in(folder)
        kit = Kit(course, read_settings(course.folder / SETTINGS_FILE), written.source)
        bundle = kit.template(LANGUAGES[written.starter]) if name == TEMPLATE_FOLDER else kit.classroom50()
        for change in changes_for(folder, bundle, written):
            if change.action != "wrote" or change.name not in written.texts:
                stale.append(Path(name, change.name))
    return stale


def is_autograder_stale(course: Course) -> bool:
    """Whether the Gradescope zip has other settings, tests, seed or grader than `init` would give it now."""
    path = course.folder / GRADESCOPE_FILE
    if not path.is_file():
        return False
    seed = private_seed(course)
    if not seed:
        return True
    wanted = gradescope_files(Kit(course, read_settings(course.folder / SETTINGS_FILE), None), seed)
    try:
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist() if name not in SCRIPTS} != wanted
    except zipfile.BadZipFile:
        return True
