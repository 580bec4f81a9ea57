"""The routes that show something."""

import io
import shlex
from collections import Counter
from pathlib import Path, PurePosixPath

from flask import Blueprint, Response, abort, request, send_file

from grader.course.journal import CLASS
from grader.lms.download.contents import MAX_READ_BYTES
from grader.lms.download.entries import Unreadable
from grader.record import Evidence
from grader.reports import rendering
from grader.reports.closing import results_option
from grader.reports.pages import student_page, summary_page
from grader.reports.student_view import task_view
from grader.review import queue
from grader.review.files import PDF, TEXT, viewable_as
from grader.review.paper import NEEDS, rule_key
from grader.review.refusal import Refusal
from grader.review.screen import screen_of
from grader.review.session import current, named_group, named_paper, render
from grader.support.errors import InputError
from grader.support.roles import Role
from grader.support.text import decode

routes = Blueprint("pages", __name__)

_STATIC = Path(__file__).with_name("static")
_ASSETS = {
    "desk.css": ("text/css", ["page.css", "student.css"], ["desk.css"]),
    "desk.js": ("text/javascript", [], ["saving.js", "screen.js", "keys.js", "typeahead.js", "visiting.js"]),
    "player.js": ("text/javascript", ["maze.js", "player.js"], []),
}
_PAGE_OF_HISTORY = 200
_OWN_POLICY = {"Content-Security-Policy": "frame-ancestors 'none'"}  # a report's page carries the rest itself


@routes.get("/")
def the_queue() -> str:
    desk, chosen = current().desk, queue.Filter.of(request.args)
    everyone = desk.papers.values()
    if "show" not in request.args and not any(paper.needs for paper in everyone):
        chosen = chosen._replace(show=queue.EVERYONE)
    option = results_option(desk.report) + (f" --config {shlex.quote(str(desk.config))}" if desk.config else "")
    return render(
        "desk/queue.html",
        chosen=chosen,
        papers=chosen.papers(desk),
        counts=queue.counts(desk, chosen.among(desk)),
        shows=[queue.LEFT, *NEEDS, queue.CHANGED, queue.EVERYONE],
        sections=sorted({each.section for paper in everyone for each in paper.students} - {""}),
        findings=sorted(Counter(finding for paper in everyone for finding in paper.findings).items()),
        notes=[note for note in desk.plan.notes if not note.has_role(Role.OF_THE_JOURNAL)],
        option=option,
    )


@routes.get("/student")
def student() -> str:
    desk, paper = current().desk, named_paper()
    before, after = queue.neighbours(desk, queue.Filter.of(request.args), paper)
    return render("desk/student.html", paper=paper, before=before, after=after, **screen_of(desk, paper))


@routes.get("/feedback")
def feedback() -> Response:
    desk, paper = current().desk, named_paper()
    page = student_page(paper.student, desk.record(paper).evidence, desk.language, desk.course.title)
    return Response(page, headers=_OWN_POLICY)


@routes.get("/summary")
def summary() -> Response:
    desk = current().desk
    students = [student for paper in desk.papers.values() for student in paper.students]
    return Response(summary_page(students, desk.language, desk.course.title), headers=_OWN_POLICY)


@routes.get("/groups")
def groups() -> str:
    return render("desk/groups.html")


@routes.get("/group")
def group() -> str:
    desk, group = current().desk, named_group()
    members = group.members
    standing = {paper.id: desk.journal.standing(paper.id) for paper in group.papers}
    have = Counter(key for paper in members for key in paper.marks.of("rubric"))
    example, task = (members or group.papers)[0], group.likeness.task
    evidence = desk.record(example).evidence.get(task, Evidence())
    return render(
        "desk/group.html",
        group=group,
        members=members,
        standing=standing,
        have=have,
        seen_key=rule_key(task, group.likeness.what),
        example=example,
        student=example.scored,
        tasks=[task_view(task, example.scored.tasks[task], evidence, with_hidden=True)] if task else [],
        is_staff=True,
        **_beside(list(desk.groups), group.id),
    )


@routes.get("/ring")
def ring() -> str:
    desk = current().desk
    ring = desk.rings.get(request.args.get("ring", "")) or abort(404)
    papers = {paper.submission.id: paper for paper in ring.papers}
    pair = ring.pairs[request.args.get("pair", 0, type=int) % len(ring.pairs)]

    def sources_of(id: str, task: str) -> dict[str, str]:
        evidence = desk.record(papers[id]).evidence
        return evidence[task].sources if task in evidence else {}

    comparison = desk.plan.setup.survey.comparison(pair, sources_of)
    return render(
        "desk/ring.html", ring=ring, papers=papers, comparison=comparison, **_beside(list(desk.rings), ring.id)
    )


@routes.get("/rubric")
def rubric() -> str:
    desk = current().desk
    have = Counter(key for paper in desk.papers.values() for key in paper.marks.of("rubric"))
    return render("desk/rubric.html", have=have, standing=desk.journal.standing(CLASS))


@routes.get("/history")
def history() -> str:
    actions = sorted(current().desk.journal.actions.values(), key=lambda action: action.at, reverse=True)
    start = max(0, request.args.get("start", 0, type=int))
    end = start + _PAGE_OF_HISTORY
    return render("desk/history.html", actions=actions[start:end], older=end if actions[end:] else None)


@routes.get("/file")
def file() -> Response:
    desk, path = current().desk, request.args.get("path", "")
    entry = desk.download.files(named_paper()).get(path) or abort(404)
    if entry.size > MAX_READ_BYTES:
        raise Refusal("too-large", most=MAX_READ_BYTES >> 20)
    try:
        content = entry.read()
    except Unreadable as error:
        raise InputError(error.reason.text(desk.language)) from None
    kind = viewable_as(path) if "view" in request.args else None
    if kind == TEXT:
        content = decode(content, desk.course.encoding).text.encode(errors="replace")
    name = PurePosixPath(path).name
    response = send_file(io.BytesIO(content), kind or "application/octet-stream", not kind, name)
    # A browser's PDF viewer has an origin of its own, and will not start in a sandboxed frame.
    confined = "" if kind == PDF else "sandbox; default-src 'none'; style-src 'unsafe-inline'; "
    response.headers["Content-Security-Policy"] = f"{confined}frame-ancestors 'self'"
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.get("/assets/<name>")
def asset(name: str) -> Response:
    kind, of_reports, own = _ASSETS.get(name) or abort(404)
    text = rendering.asset(*of_reports) + "".join((_STATIC / each).read_text("utf-8") for each in own)
    return Response(text, mimetype=kind)


def _beside(ids: list[str], id: str) -> dict[str, str | None]:
    padded = [None, *ids, None]
    at = padded.index(id)
    return {"before": padded[at - 1], "after": padded[at + 1]}
