"""From what a reviewer typed to changes for the decision file. Nothing that fails a check here is saved."""

import re
import secrets
import unicodedata
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple, get_args

from msgspec.structs import replace

from grader.course.claims import earned
from grader.course.finalize import score_under_override
from grader.course.journal import LAPSING, Change, What
from grader.grading.cache import digest
from grader.record import NearMiss
from grader.review.desk import Desk
from grader.review.paper import Paper
from grader.review.refusal import Refusal
from grader.support.sheets import number

_MOST_DAYS, _MOST_CHARACTERS = 366, 5000


class Form(NamedTuple):
    desk: Desk
    paper: Paper
    fields: Mapping[str, str]

    def number(self, most: float) -> float | None:
        return read_number(self.fields.get("number", ""), most)


def read_number(typed: str, most: float, is_signed: bool = False) -> float | None:
    """None for an empty field. A signed number needs its sign, since a bare 2 could mean either."""
    typed = re.sub("[−–]", "-", unicodedata.normalize("NFKC", typed)).strip().replace(",", ".")
    if not typed:
        return None
    found = re.fullmatch(r"([+-]?)([0-9]+(?:\.[0-9]{0,2})?|\.[0-9]{1,2})", typed)
    if not found or float(found[2]) > most or (float(found[2]) and bool(found[1]) != is_signed):
        raise Refusal("signed" if is_signed else "number", most=number(most))
    return float(typed) or 0.0


def read_text(fields: Mapping[str, str]) -> str:
    text = fields.get("text", "").replace("\r\n", "\n").strip()
    if len(text) > _MOST_CHARACTERS:
        raise Refusal("too-long", most=_MOST_CHARACTERS)
    return text


def change_for(desk: Desk, paper: Paper, fields: Mapping[str, str], key: str) -> Change:
    """An empty field withdraws the decision."""
    what = _one_of(fields.get("what", ""), _READERS)
    kind: What = next(each for each in get_args(What) if each == what)
    blank = Change(kind, paper.id, key, files=paper.work.files, withdrawn=True)
    if fields.get("withdrawn"):
        return blank
    change = _READERS[what](Form(desk, paper, fields), replace(blank, withdrawn=False, number=0.0))
    return as_of_now(desk, paper, change) if change else blank


def kept(desk: Desk, student: str, fields: Mapping[str, str]) -> Change:
    """A decision made again: one side of a conflict, or one that was flagged."""
    action = desk.journal.actions[_one_of(fields.get("keep", ""), desk.journal.actions)]
    wanted = [(student, fields.get("what"), key) for key in desk.journal.rubric.twins(fields.get("key", ""))]
    change = next((each for each in action.changes if (each.student, each.what, each.key) in wanted), None)
    paper = desk.papers.get(student)
    if not change or (paper and change.what in LAPSING and change.files != paper.work.files):
        raise Refusal("outdated")
    return as_of_now(desk, paper, change) if paper else change


def rubric_item(desk: Desk, fields: Mapping[str, str]) -> Change:
    key = fields.get("key") or secrets.token_hex(4)
    if fields.get("withdrawn"):
        return Change("item", key=key, withdrawn=True)
    points, text = read_number(fields.get("number", ""), desk.course.full_score, is_signed=True), read_text(fields)
    if points is None or not text:
        raise Refusal("item")
    return Change("item", key=key, number=points, text=text)


def as_of_now(desk: Desk, paper: Paper, change: Change) -> Change:
    under = None
    if change.what in ("accept", "override") and change.key:
        under = paper.scored.tasks[_one_of(change.key, paper.scored.tasks)].score
    elif change.what == "override":
        under = score_under_override(paper.scored, desk.course, paper.decisions)
    elif change.what in ("adjust", "rubric"):
        under = earned(paper.scored)
    return replace(change, files=paper.work.files, under=under)


def _one_of(value: str, known: Container[str]) -> str:
    if value not in known:
        raise Refusal("outdated")
    return value


def _with_number(change: Change, value: float | None) -> Change | None:
    return None if value is None else replace(change, number=value)


def _part(form: Form, change: Change) -> Change | None:
    parts = form.desk.course.manual
    return _with_number(change, form.number(parts[_one_of(change.key, parts)]))


def _override(form: Form, change: Change) -> Change | None:
    course = form.desk.course
    most = course.tasks[_one_of(change.key, course.tasks)].points if change.key else course.full_score
    return _with_number(change, form.number(most))


def _days_late(form: Form, change: Change) -> Change | None:
    return _with_number(change, form.number(_MOST_DAYS))


def _adjust(form: Form, change: Change) -> Change | None:
    points = read_number(form.fields.get("number", ""), form.desk.course.full_score, is_signed=True)
    if points is None and read_text(form.fields):
        raise Refusal("signed", most=number(form.desk.course.full_score))
    return _with_number(replace(change, text=read_text(form.fields)), points)


def _bare(form: Form, change: Change) -> Change:
    return replace(change, number=None)


def _rubric(form: Form, change: Change) -> Change:
    _one_of(form.desk.journal.rubric.first(change.key), form.desk.rubric)
    return _bare(form, change)


def _accept(form: Form, change: Change) -> Change:
    task = form.paper.scored.tasks[_one_of(change.key, form.paper.scored.tasks)]
    if not task.needs_review or task.score is None:
        raise Refusal("nothing-ran", task=change.key)
    return _bare(form, change)


def _words(form: Form, change: Change) -> Change | None:
    text = read_text(form.fields)
    return replace(change, number=None, text=text) if text else None


def _choose(form: Form, change: Change) -> Change:
    _one_of(change.key, form.desk.course.tasks)
    file = _one_of(form.fields.get("file", ""), form.desk.download.sources(form.paper))
    return replace(change, number=None, file=file)


def _edit(form: Form, change: Change) -> Change:
    source = edited_source(form.desk, form.paper, change.key, form.fields)
    penalty, text = form.number(form.desk.course.full_score), read_text(form.fields)
    if penalty is None or not text:
        raise Refusal("penalty")
    return replace(change, number=-penalty or 0.0, text=text, source=source)


def near_miss_id(found: NearMiss) -> str:
    return digest(found.text)[:12]


def edited_source(desk: Desk, paper: Paper, path: str, fields: Mapping[str, str]) -> str:
    """What was typed, or the near miss that is named."""
    sources = desk.download.sources(paper)
    source = fields.get("source", "").replace("\r\n", "\n")
    if "near_miss" in fields:
        found = (each for evidence in desk.record(paper).evidence.values() for each in evidence.near_misses or ())
        texts = {near_miss_id(each): each.text for each in found if each.suspect.file == path}
        source = texts[_one_of(fields["near_miss"], texts)]
    if source == sources[_one_of(path, sources)].text:
        raise Refusal("unchanged")
    return source


def _line(form: Form, change: Change) -> Change:
    texts = source_texts(form.desk, form.paper)
    file, typed = _one_of(form.fields.get("file", ""), texts), form.fields.get("line", "").strip()
    lines, text = texts[file].removesuffix("\n").split("\n"), read_text(form.fields)
    if not (re.fullmatch("[0-9]{1,7}", typed) and 1 <= int(typed) <= len(lines) and text):
        raise Refusal("line", most=len(lines))
    code = lines[int(typed) - 1][:_MOST_CHARACTERS]
    return replace(change, key=secrets.token_hex(4), number=None, file=file, line=int(typed), text=text, source=code)


def source_texts(desk: Desk, paper: Paper) -> dict[str, str]:
    """As they count, edits included. Those that were graded come first, and need no download."""
    texts = {path: text for each in desk.record(paper).evidence.values() for path, text in each.sources.items()}
    try:
        others = {path: source.text for path, source in desk.download.sources(paper).items()}
    except Refusal:
        return texts
    return texts | {path: text for path, text in (others | paper.rerun.edited).items() if path not in texts}


_READERS: dict[str, Callable[[Form, Change], Change | None]] = {
    "part": _part,
    "override": _override,
    "days-late": _days_late,
    "adjust": _adjust,
    "rubric": _rubric,
    "accept": _accept,
    "choose": _choose,
    "edit": _edit,
    "comment": _words,
    "note": _words,
    "line": _line,
    "seen": _bare,
    "counts": _bare,
    "apart": _bare,
}
