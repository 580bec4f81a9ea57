"""What a row of Moodle's worksheet says of the work: whether it was handed in, and how late.

In every language `Status` is the state, then remarks, with " - " between them. Where the words are unknown, the form
tells: only a draft's state ends in brackets, only an extension has a date, and any other number is a delay.
"""

import re
from datetime import timedelta

from grader.lms.gradebook import Delay, Row, places_of
from grader.support.messages import Message, message
from grader.support.sheets import Sheet, cell_at

TITLES = "status, 상태, estado, estatus, statut, stato, stan, stav, tila, durum, статус, ステータス, 状态, 狀態"
DATE = re.compile(r"\b\d{4}\D.*\d:\d\d")

_SUBMITTED = re.compile(r"submitted|.*제출(됨| ?완료)", re.I)
_DRAFT = re.compile(r"draft|초안|.*[(（].+[)）]$", re.I)
_REOPENED = re.compile(
    "reopened|다시 열|재개|erneut geöffnet|rouvert|re-?abierto|reaberto|heropend|återöppnad|dibuka kembali|再オープン",
    re.I,
)
_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
_UNITS = {
    r"year|년|jahr|jaar|año|ano|ans?\b|år|年": 365 * _DAY,
    "day|일|tag|dag|jour|día|dia|giorn|日|天": _DAY,
    "hour|시간|stunde|uur|uren|timm|heure|hora|ora|ore|時間|小时|小時": _HOUR,
    "min|분|分": _MINUTE,
    "sec|초|sek|seg|秒": timedelta(seconds=1),
}
_CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d)")
_MORNING, _AFTERNOON = re.compile(r"\bAM\b|오전", re.I), re.compile(r"\bPM\b|오후", re.I)
_DUE_AFTER_STATUS = 2  # the dates come only with overrides: opening, due, cut-off


def with_status(sheet: Sheet, rows: list[Row], grade_place: int) -> list[Row]:
    """The rows of a worksheet, with what each says of the work."""
    status_places = places_of(sheet.titles, TITLES)[:1]
    untitled_due = [place + _DUE_AFTER_STATUS for place in status_places if place + _DUE_AFTER_STATUS < grade_place]
    due_places = places_of(sheet.titles, "due date") or untitled_due
    modified_places = _modified_places(sheet, grade_place)

    def described(row: Row) -> Row:
        def cell(places: list[int]) -> str:
            return cell_at(sheet.rows[row.place], places[0]) if places else ""

        state, *remarks = re.split(r"\s[-–—]\s", cell(status_places))  # an editor may change the dash
        modified, doubt = cell(modified_places), _doubt(state)
        if not (doubt or _SUBMITTED.match(state) or DATE.search(modified)):
            return row
        delay: Delay | None = _delay(remarks, modified, cell(due_places))
        if not state or _REOPENED.match(state):  # the time of a reopened attempt is when the staff reopened it
            delay = None
        return row._replace(has_handed_in=True, doubt=doubt, delay=delay)

    return [described(row) for row in rows]


def _modified_places(sheet: Sheet, grade_place: int) -> list[int]:
    """`Last modified (submission)`: under any title, the first column after the grade that has a date."""
    if titled := places_of(sheet.titles, "last modified (submission)"):
        return titled
    if places_of(sheet.titles, "last modified (grade)"):
        return []
    after = range(grade_place + 1, len(sheet.titles))
    return [place for place in after if any(DATE.search(cell_at(row, place)) for _, row in sheet.body())]


def _doubt(state: str) -> Message | None:
    if _REOPENED.match(state):
        return message("intake.reopened")
    return message("intake.draft") if _DRAFT.match(state) else None


def _delay(remarks: list[str], modified: str, due: str) -> Delay:
    """Moodle writes two units of a delay, so from a day on the minutes are cut off. The two times bring them back."""
    dates = [remark for remark in remarks if re.search(r"\d{4}", remark)]
    amounts = [remark for remark in remarks if re.search(r"\d", remark) and remark not in dates]
    if not amounts:
        return Delay(timedelta(), timedelta())
    stated = _duration(amounts[0])
    if not stated:
        return Delay(timedelta(seconds=1), None)
    if stated < _DAY:
        return Delay(stated, stated)
    handed_in, due_at = _time_of_day(modified), _time_of_day(dates[0] if dates else due)
    if handed_in is None or due_at is None:
        # The course's deadline can stand in for the due date, but not for an extension.
        return Delay(stated, stated + _HOUR - _MINUTE, None if dates else handed_in)
    exact = stated + (handed_in - due_at) % _HOUR  # only minutes are taken, so a change of the clocks does no harm
    return Delay(exact, exact)


def _duration(text: str) -> timedelta | None:
    """None if any number has an unknown unit."""
    total = timedelta()
    for count, rest in re.findall(r"(\d+)\s*(\D*)", text):
        units = [unit for words, unit in _UNITS.items() if re.match(words, rest, re.I)]
        if not units or len(count) > 3:
            return None
        total += int(count) * units[0]
    return total


def _time_of_day(date: str) -> timedelta | None:
    """Since midnight."""
    found = _CLOCK.search(date)
    if not found:
        return None
    hour = int(found[1])
    if _AFTERNOON.search(date):
        hour = hour % 12 + 12
    elif _MORNING.search(date):
        hour %= 12
    return timedelta(hours=hour, minutes=int(found[2]))
