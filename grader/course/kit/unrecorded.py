"""Works out what `init` wrote into a folder that has no record of it, as those of version 1.0 have none."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from grader.course.kit.contents import Kit
from grader.course.kit.sheets import sheets
from grader.course.kit.written import Written, digest, read_record
from grader.course.settings import SETTINGS_FILE, course_from, read_settings
from grader.sources.languages import LANGUAGES, C, Language
from grader.support.errors import InputError

_COPIES = ("tests/*/**/*.in", "tests/*/**/*.out", "test_mazes/**/*", "mazegrade-*.whl", ".mazegrade/mazegrade-*.whl")
# The copy of the settings lacks these tables. With values that no course has, the sheet's lines on them count as ours.
_UNKNOWN = {
    "manual": {"part": 99_999},
    "late": {"deadline": "2000-01-01 00:00", "time_zone": "UTC", "grace_minutes": 99_999, "penalty_per_day": 0.999},
}
_SCRIPT = "autograder.py"
_SOURCE = re.compile(r'(?m)(?:pip install.*?|^source = )"([^"\n]+)"')


def written_in(folder: Path) -> Written:
    """From the folder's record, or else from the copy of the settings that it holds."""
    if record := read_record(folder):
        return record
    if not (folder / SETTINGS_FILE).is_file():
        return Written()
    copies = [path.relative_to(folder).as_posix() for pattern in _COPIES for path in folder.glob(pattern)]
    ours = [_SCRIPT] if (folder / _SCRIPT).exists() else ["README.md", "README.ko.md"]
    address = _address_in(folder)
    source = None if not address or address.startswith("./.mazegrade/") else address
    written = Written(source, digests=dict.fromkeys([*copies, *ours], ""))
    with suppress(InputError):  # then the sheets cannot be merged, and are saved before they are replaced
        return _rebuilt(folder, written, address)
    return written


def _address_in(folder: Path) -> str | None:
    """What the folder tells pip to install. The name of a copy of the grader holds its version."""
    for name in ".gitlab-ci.yml", ".github/workflows/mazegrade.yml", "README.md", _SCRIPT:
        with suppress(OSError):
            if found := _SOURCE.search((folder / name).read_text("utf-8", "replace")):
                return found[1]
    return None


def _rebuilt(folder: Path, written: Written, address: str | None) -> Written:
    settings = read_settings(folder / SETTINGS_FILE)
    course = course_from(settings | _UNKNOWN, folder.resolve())
    drivers = dict.fromkeys((path for wanted in course.wanted.values() for path in wanted.given.files), "")
    if _SCRIPT in written.digests:
        return replace(written, digests=written.digests | drivers)
    kit = Kit(course, settings, address)

    def present(language: Language) -> int:
        return sum((folder / name).is_file() for name in kit.starters(language))

    language = max([C, *LANGUAGES.values()], key=present)
    starters = kit.starters(language)
    texts = kit.services() | starters | sheets(course, kit.install_from, list(starters), as_first_released=True)
    return replace(
        written,
        starter=language.name,
        digests=written.digests | drivers | {name: digest(content) for name, content in texts.items()},
        texts={name: content.decode() for name, content in texts.items()},
    )
