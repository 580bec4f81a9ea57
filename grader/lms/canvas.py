"""Canvas: the names in its download, the suffix that it puts on a file name that it has seen before, and its sheet."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

from msgspec.structs import replace

from grader.course.decisions import Timing
from grader.lms import ids
from grader.lms.download.items import Claim, Item
from grader.lms.gradebook import Column, Layout, Row, id_places, places_of, read_number, student_rows
from grader.lms.submission import Handin
from grader.support.messages import message
from grader.support.sheets import Sheet, cell_at, heading

# name_LATE_101_9001_dfs.c, LATE_anon_aB3xZ_9001_dfs.c, name_101_text.html
_UPLOAD = r"_(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]{{5}}){_UPLOAD}")
# The name is in lower case. Beyond ASCII anything may stay, such as the combining marks that Python's \w lacks.
_NAME, _OWNER = r"[a-z0-9_\x80-\U0010ffff]*?", rf"(?P<late>_LATE|_late)?_(?P<id>\d+){_UPLOAD}"
_NAMED = re.compile(rf"(?P<name>{_NAME}){_OWNER}")
# Canvas takes a number's underscores out of a name, unless the name ends in it: team_1_101_9001_dfs.c
_NUMBERED = re.compile(rf"(?P<name>{_NAME}_\d+)(?!_0){_OWNER}")
_MOST_TEAM_DIGITS = 2
# A count or a UUID, before all of the endings: my-1.stack.h
_SUFFIX = re.compile(r"(?<=.)-(?:\d\d?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(?:\.[\w+]+)+$)")
_LATE, _ON_TIME = Timing(marked_late=True), Timing(late_by=timedelta())
_ID_TITLES = {ids.CANVAS_ID: "id", ids.STUDENT_NUMBER: "sis user id", ids.LOGIN: "sis login id"}


def claims(items: list[Item], encoding: str) -> Iterator[Claim]:
    found = list(filter(None, map(_readings, items)))
    keys, names = _keys_by_name(found), _names_by_key(found)

    def likelier(claim: Claim) -> Claim:
        """A small number is a team's if its name has several, as in team_1 and team_2, or several names have it."""
        is_repeated = len(keys[claim.name]) > 1 or len(names[claim.key]) > 1
        if claim.other_reading and is_repeated and len(claim.key) <= _MOST_TEAM_DIGITS:
            return claim.other_reading._replace(other_reading=claim)
        return claim

    chosen = [likelier(claim) for claim in found]
    owners = _names_by_key(chosen)
    # A number that several people share is a date or a course, not a user.
    return (claim for claim in chosen if len(owners[claim.key]) == 1)


def _keys_by_name(found: list[Claim]) -> dict[str, set[str]]:
    keys = defaultdict(set)
    for claim in found:
        keys[claim.name].add(claim.key)
    return keys


def _names_by_key(found: list[Claim]) -> dict[str, set[str]]:
    names = defaultdict(set)
    for claim in found:
        names[claim.key].add(claim.name)
    return names


def by_roster(claim: Claim, rows: list[Row]) -> Claim:
    """Of two ways to split a name, the one whose user and team the roster knows better."""

    def fit(reading: Claim) -> tuple[bool, bool]:
        is_team = any(heading(row.team) == heading(reading.name) for row in rows if row.team)
        return is_team, any(row.ids.get(ids.CANVAS_ID) == reading.key for row in rows)

    return max(claim, claim.other_reading, key=fit) if claim.other_reading else claim


def _readings(item: Item) -> Claim | None:
    if anonymous := _ANONYMOUS.fullmatch(item.name):
        return _claim(item, anonymous)
    named, numbered = _NAMED.fullmatch(item.name), _NUMBERED.fullmatch(item.name)
    if not named:
        return None
    if numbered and numbered["name"] == f"{named['name']}_{named['id']}":
        return _claim(item, named)._replace(other_reading=_claim(item, numbered))
    return _claim(item, named)


def _claim(item: Item, match: re.Match[str]) -> Claim:
    found = match.groupdict("")
    return Claim(
        item,
        found["id"],
        name=found.get("name", ""),
        file=found["file"] or found["typed"],
        identifiers={ids.CANVAS_ANONYMOUS if match.re is _ANONYMOUS else ids.CANVAS_ID: found["id"]},
        timing=_LATE if found["late"] else _ON_TIME,
        is_typed=bool(found["typed"]),
        feedback_file=_feedback_file(found) if found["attachment"] else "",
        restore=_without_suffixes,
    )


def _feedback_file(found: dict[str, str]) -> str:
    """On re-upload Canvas takes the first two numbers for the user and the attachment, so the name must hold none."""
    name = found.get("name", "").replace("_", "")
    if "name" not in found:
        name = "anon"
    elif name in ("", "anon") or name.isdigit():
        name = "student"
    return f"{name}_{found['id']}_{found['attachment']}_feedback.html"


def _without_suffixes(handin: Handin) -> Handin:
    """`stack-1.h` becomes `stack.h` again. Where `dfs.c` is there too, the suffix may be the student's, and stays."""
    versions = defaultdict(list)
    for path in handin.sources:
        versions[path if "/" in path else _SUFFIX.sub("", path)].append(path)
    sources, problem = dict(handin.sources), handin.problem
    for original, paths in versions.items():
        if paths == [original] or any(_is_used(path, handin) for path in paths if path != original):
            continue
        if len({handin.sources[path] for path in paths}) == 1:
            if original not in sources:
                sources[original] = sources.pop(paths[0])
        elif _is_used(original, handin):
            problem = problem or message("intake.two-versions", file=original, files=", ".join(paths))
    return replace(handin, sources=sources, problem=problem)


def _is_used(path: str, handin: Handin) -> bool:
    name = re.escape(path.removesuffix(".py")).encode()
    use = re.compile(rb"(?im)^[ \t]*(?:#[ \t]*include|import|from)\b.{0,200}(?<![\w-])" + name + rb"(?![\w-])")
    # Without its zero bytes, UTF-16 is near enough to ASCII.
    return any(use.search(data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")) for data in handin.sources.values())


def _is_header(row: list[str]) -> bool:
    return all(places_of(row, titles) for titles in ("student, last name", "id", "section"))


def _rows(sheet: Sheet) -> list[Row]:
    return student_rows(sheet, id_places(sheet.titles, _ID_TITLES))


def _columns(sheet: Sheet) -> list[Column]:
    """An assignment's title ends in its number: `Maze 1 (777)`."""
    points = next((row for _, row in sheet.body() if "pointspossible" in map(heading, row)), [])
    columns = []
    for place, title in enumerate(sheet.titles):
        numbered = re.fullmatch(r"(.*)\((\d+)\)", title.strip(), re.S)
        maximum = cell_at(points, place)
        if heading(maximum) != "readonly" and (numbered or read_number(maximum) is not None):
            other_names = numbered.groups() if numbered else ()
            columns.append(Column(place, (title, *other_names), maximum))
    return columns


SHEET = Layout("Canvas", _is_header, _rows, _columns)
