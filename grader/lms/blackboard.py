"""Blackboard: the names in its download, and its Grade Center sheet."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from grader.course.decisions import Timing
from grader.lms import ids
from grader.lms.download.entries import Unreadable
from grader.lms.download.items import Claim, Item
from grader.lms.gradebook import (
    EMAIL_TITLES,
    NOT_POINTS,
    USERNAME_TITLES,
    Column,
    Layout,
    Row,
    id_places,
    places_of,
    student_rows,
)
from grader.support.sheets import Sheet
from grader.support.text import decode

# <assignment>_<username>_attempt_<time>, then _<file>, or .txt for the receipt. The word for
# "attempt" may be translated.
_NAME = re.compile(r"(?P<head>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
_FIRST_LINE = re.compile(r"\s*[^:\n]*:(?P<name>.*)\((?P<username>[^()\n]+)\)")
_MAX_RECEIPT_BYTES = 1 << 20

# Maze 1 [Total Pts: 100 Score] |123456
_GRADE_TITLE = re.compile(
    r"(?P<name>.*?)(?:\[(?P<lead>[^\[\]\d]*)(?P<maximum>\d[\d.,]*)(?P<unit>[^\[\]]*)\])?\s*\|\s*(?P<id>\d+)", re.S
)
_OTHER_UNITS = re.compile("letter|text|percent|complete|문자|텍스트|백분율", re.I)
_ID_TITLES = {ids.LOGIN: USERNAME_TITLES, ids.STUDENT_NUMBER: "student id, 학번, 학생 ID", ids.EMAIL: EMAIL_TITLES}
USERNAME_PLACE = 2  # if its title is translated


def claims(items: list[Item], encoding: str) -> Iterator[Claim]:
    named = [(item, found) for item in items if (found := _NAME.fullmatch(item.name))]
    # Both the assignment and the username may hold underscores. A receipt says where one ends;
    # failing that, the assignment is what all names begin with.
    titles, names = set(), {}
    for item, found in named:
        who = None if found["file"] else _receipt(item, encoding)
        if who and found["head"].endswith(f"_{who['username']}"):
            titles.add(found["head"].removesuffix(who["username"]))
            names[found["head"]] = who["name"].strip()
    shared = os.path.commonprefix(list(titles) or [found["head"][:-1] for _, found in named])
    title = shared[: shared.rfind("_") + 1]
    for item, found in named:
        with suppress(ValueError):
            username = found["head"].removeprefix(title)
            yield Claim(
                item,
                username,
                name=names.get(found["head"], ""),
                file=found["file"] or "",
                identifiers={ids.BLACKBOARD_USERNAME: username},
                timing=Timing(datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")),
                is_receipt=not found["file"],
            )


def _receipt(item: Item, encoding: str) -> re.Match[str] | None:
    with suppress(Unreadable):
        if item.entries[0].is_file_within(_MAX_RECEIPT_BYTES):
            return _FIRST_LINE.match(decode(item.entries[0].read(), encoding).text[:1000])
    return None


def _is_header(row: list[str]) -> bool:
    return len(row) > 1 and any(re.search(r"\|\s*\d+\s*$", title) for title in row)


def _rows(sheet: Sheet) -> list[Row]:
    places = {ids.LOGIN: USERNAME_PLACE} | id_places(sheet.titles, _ID_TITLES)
    return student_rows(sheet, {ids.BLACKBOARD_USERNAME: places[ids.LOGIN]} | places)


def _columns(sheet: Sheet) -> list[Column]:
    columns = []
    for place, title in enumerate(sheet.titles):
        match = _GRADE_TITLE.fullmatch(title.strip())
        if not match:
            continue
        found = match.groupdict("")
        is_total = "up to" in found["lead"].lower() or places_of([found["name"]], "total, weighted total, 합계")
        if not is_total:
            problem = NOT_POINTS if _OTHER_UNITS.search(found["unit"]) else ""
            columns.append(Column(place, (title, found["name"], found["id"]), found["maximum"], problem))
    return columns


SHEET = Layout("Blackboard", _is_header, _rows, _columns)
