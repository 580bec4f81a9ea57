"""Brightspace: the names in its download, and its grade sheet. The two have no id in common."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from grader.course.decisions import Timing
from grader.lms import ids
from grader.lms.download.items import Claim, Item
from grader.lms.gradebook import EMAIL_TITLES, Column, Layout, Row, id_places, places_of, student_rows
from grader.support.sheets import Sheet

INDEX = "index.html"

# 111-222 - Name - Mar 2, 2099 933 PM
_NAME = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>(?:(?! - ).)*\b\d{4}\b.+?)(?: - (?P<file>.+))?")
# 111-222 - A0100_Name_Mar 2, 2099 933 PM_dfs.c, where a site puts the student's id before the name
_UNDERSCORED = re.compile(
    r"(?P<id>\d+)-\d+ - (?:(?P<campus_id>[^\s_]*\d[^\s_]*)_)?(?P<name>.+?)"
    r"_(?P<time>[^_]*\b\d{4},? \d\d?[:_]?\d\d(?:\s[AP]M)?)(?:_(?P<file>.+))?"
)
_DAYS, _HOURS = ("%b %d %Y", "%B %d %Y", "%d %B %Y", "%d %b %Y"), ("%I:%M %p", "%H:%M")

# Maze Points Grade <Numeric MaxPoints:100 Weight:10>
_GRADE_TITLE = re.compile(r"(?P<name>.*) Points Grade(?: <[^>]*?MaxPoints:\s*(?P<maximum>[\d.,]+)[^>]*>)?", re.I)
_ID_TITLES = {
    ids.STUDENT_NUMBER: "org defined id",
    ids.LOGIN: "username",
    ids.EMAIL: EMAIL_TITLES,
    ids.BRIGHTSPACE_ID: "brightspace id",  # a column that the TA adds
}
_USE_AS_ROSTER = (
    "Brightspace's download has names, but none of the ids in its gradebook. Export the gradebook with Last Name and "
    'First Name ticked, set roster = "THAT FILE" under [intake] in mazegrade.toml, and run `mazegrade grade` again.'
)


def claims(items: list[Item], encoding: str) -> Iterator[Claim]:
    for item in items:
        # A file's own name can look like the rest of either form, so the earlier time is the LMS's.
        forms = filter(None, (form.fullmatch(item.name) for form in (_NAME, _UNDERSCORED)))
        if found := min(forms, key=lambda form: form.start("time"), default=None):
            known = {ids.BRIGHTSPACE_ID: found["id"]}
            if campus_id := found.groupdict().get("campus_id"):
                known[ids.ROSTER_ID] = campus_id  # a student number or a login
            time = _time(found["time"])
            yield Claim(
                item,
                found["id"],
                name=found["name"],
                file=found["file"] if time and found["file"] else "",
                identifiers=known,
                timing=Timing(time),
            )


def _time(text: str) -> datetime | None:
    # Without the colon, 112 PM would be read as two minutes past eleven.
    text = re.sub(r"\b(\d\d?)[:_]?(\d\d)(?=(\s[AP]M)?$)", r"\1:\2", text.replace(",", ""))
    for day in _DAYS:
        for hour in _HOURS:
            with suppress(ValueError):
                return datetime.strptime(text, f"{day} {hour}")
    return None


def _is_header(row: list[str]) -> bool:
    is_its_own = any(re.search("points grade|end-of-line", title, re.I) for title in row)
    return is_its_own and bool(places_of(row, "org defined id, username"))


def _rows(sheet: Sheet) -> list[Row]:
    return student_rows(sheet, id_places(sheet.titles, _ID_TITLES))


def _columns(sheet: Sheet) -> list[Column]:
    titles = [_GRADE_TITLE.fullmatch(title.strip()) for title in sheet.titles]
    return [Column(place, (each[0], each["name"]), each["maximum"] or "") for place, each in enumerate(titles) if each]


SHEET = Layout("Brightspace", _is_header, _rows, _columns, if_nobody_matches=_USE_AS_ROSTER)
