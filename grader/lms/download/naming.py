"""Tells from the items' names whose they are."""

import re

from grader.lms.download.entries import without_archive_ending
from grader.lms.download.items import Claim, Item
from grader.lms.systems import DOWNLOADS
from grader.support.errors import InputError


def by_lms(items: list[Item], encoding: str) -> list[Claim]:
    """The claims of the LMS that fits best. One odd name among students' folders does not make an LMS download."""
    claims = best_lms_claims(items, encoding)
    return claims if is_most_of(claims, items) else []


def is_most_of(claims: list[Claim], items: list[Item]) -> bool:
    """Whether there are as many claims as folders and archives without one."""
    claimed = {claim.item.name for claim in claims}
    return len(claims) >= sum(item.holds_files and item.name not in claimed for item in items)


def best_lms_claims(items: list[Item], encoding: str) -> list[Claim]:
    return max((list(claims_of(items, encoding)) for claims_of in DOWNLOADS), key=len)


def by_folder(items: list[Item]) -> list[Claim]:
    return [Claim(item, item.stem) for item in items if item.holds_files]


def by_pattern(pattern: re.Pattern[str], items: list[Item]) -> list[Claim]:
    claims = []
    for item in items:
        match = pattern.search(item.name) or pattern.search(item.stem)
        if not match:
            continue
        found = match.groupdict("")
        id = without_archive_ending(found["id"]).strip()
        name = without_archive_ending(found.get("name", "")).strip()
        file = found.get("file", "")
        # A `file` that lost its ending would turn a program into an ignored file.
        is_whole = match.string == item.name and item.name.endswith(file) and "." in file
        if id.strip("."):
            claims.append(Claim(item, id, name=name, file=file if is_whole else ""))
    return claims


def compile_pattern(text: str) -> re.Pattern[str]:
    example = r"For 00123_Name.zip, write pattern = '(?P<id>\d+)_(?P<name>.+)'"
    try:
        pattern = re.compile(text)
    except (re.error, OverflowError) as error:
        raise InputError(f"intake.pattern is not a regular expression: {error}. {example}") from None
    if "id" not in pattern.groupindex or pattern.groupindex.keys() - {"id", "name", "file"}:
        raise InputError(f"intake.pattern needs a group named id, and may have name and file. {example}")
    return pattern
