"""The Gradescope autograder, as a zip."""

import tomllib
from collections.abc import Mapping

import tomli_w

from grader.course.kit.contents import Files, Kit
from grader.course.kit.rendering import rendered
from grader.course.kit.wheel import WHEEL_NAME, zipped
from grader.course.settings import SEED_FILE, SETTINGS_FILE

GRADESCOPE_FILE = "gradescope.zip"
SCRIPTS = ("setup.sh", "run_autograder")
_TOOLS = "/opt/mazegrade-tools"  # outside /autograder, which students' programs cannot enter
_PACKAGES = {"c": "gcc", "cpp": "gxx", "java": "openjdk", "python": "python"}
_ALSO_FOR_A_GRADE = ("late", "manual", "docker")


def gradescope_bundle(kit: Kit, seed: str, releases: Mapping[str, str]) -> bytes:
    """It carries this very grader and installs these `releases` of the tools, to give the grades that `grade` would."""
    packages = [f"{_PACKAGES[language]} {release}.*" for language, release in releases.items()]
    values = {"wheel": WHEEL_NAME, "tools": _TOOLS, "packages": packages, "debian": kit.course.packages}
    scripts = {name: rendered(name, **values) for name in SCRIPTS}
    return zipped(scripts | gradescope_files(kit, seed))


def gradescope_files(kit: Kit, seed: str) -> Files:
    """All of the bundle but its scripts."""
    course = kit.public_course(seed)
    settings = tomllib.loads(course[SETTINGS_FILE].decode())
    settings |= {key: kit.settings[key] for key in _ALSO_FOR_A_GRADE if key in kit.settings}
    course[SETTINGS_FILE] = tomli_w.dumps(settings).encode()
    return course | {SEED_FILE: seed.encode(), WHEEL_NAME: kit.wheel}
