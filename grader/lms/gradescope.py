"""Gradescope's export: a folder for each submission, and a YAML file that says whose it is."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from msgspec import Struct, ValidationError, convert

from grader.course.decisions import Timing
from grader.lms import ids
from grader.lms.download.entries import Unreadable
from grader.lms.download.items import Claim, Item
from grader.lms.submission import Member
from grader.support.errors import InputError
from grader.support.text import decode

METADATA = "submission_metadata.yml"
_MAX_METADATA_BYTES = 256 << 20


class _Submitter(Struct, rename=lambda field: f":{field}"):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Details(Struct, rename=lambda field: f":{field}"):
    submitters: list[_Submitter] = []
    created_at: str = ""


def claims(items: list[Item], encoding: str) -> Iterator[Claim]:
    folders = [item for item in items if re.fullmatch(r"submission_\d+", item.name)]
    metadata = next((item for item in items if item.name == METADATA), None)
    if not folders or not metadata:
        return
    listed = _read(metadata, encoding)
    for item in folders:
        details = listed.get(item.name, _Details())
        members = tuple(_member(submitter, item.name) for submitter in details.submitters)
        yield Claim(item, item.name, members=members, timing=Timing(_time(details.created_at)))


def _member(submitter: _Submitter, folder: str) -> Member:
    given = {ids.STUDENT_NUMBER: submitter.sid, ids.EMAIL: submitter.email}
    known = {kind: id for kind, id in given.items() if id}
    # The folder's number changes with each attempt, so it is the last choice.
    id = re.sub(r"[/\0-\x1f]", "_", next(iter(known.values()), folder)).strip(".")
    return Member(id or folder, submitter.name, known)


def _read(metadata: Item, encoding: str) -> dict[str, _Details]:
    import yaml  # slow to import

    entry = metadata.entries[0]
    if not entry.is_file_within(_MAX_METADATA_BYTES):
        raise InputError(f"{METADATA} must be a file of at most {_MAX_METADATA_BYTES >> 20} MiB")
    try:
        # This loader builds no objects and keeps every value as text, so the id 00123 is not read as octal.
        data = yaml.load(decode(entry.read(), encoding).text, yaml.CBaseLoader)
        return convert(data, dict[str, _Details])
    except Unreadable as error:
        raise InputError(f"{error.reason.text()} Export the submissions again.") from None
    except (yaml.YAMLError, ValidationError) as error:
        raise InputError(f"{METADATA} cannot be read. Export the submissions again.\n{error}") from None


def _time(text: str) -> datetime | None:
    """Ruby puts a space before the zone."""
    with suppress(ValueError):
        return datetime.fromisoformat(re.sub(r" (?=Z|[+-])", "", text))
    return None
