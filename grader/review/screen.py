"""What one student's screen shows."""

from grader.course.journal import Subject
from grader.engine.task import TakesAnyInput
from grader.lms.download.entries import Entry
from grader.reports.student_view import staff_view
from grader.review.desk import Desk
from grader.review.files import reports_among, viewable_as
from grader.review.forms import as_of_now, near_miss_id, source_texts
from grader.review.listing import Listing, pointed_lines
from grader.review.paper import Paper
from grader.review.refusal import Refusal
from grader.sources.source import Source

_MOST_SOURCES, _MOST_REPORTS, _MOST_CANDIDATES, _MOST_FILES = 10, 6, 20, 300


def screen_of(desk: Desk, paper: Paper) -> dict[str, object]:
    record = desk.record(paper)
    files: dict[str, Entry] = {}
    sources: dict[str, Source] = {}
    missing = None
    try:
        files, sources = desk.download.files(paper), desk.download.sources(paper)
    except Refusal as refusal:
        missing = refusal.reason
    pointed = pointed_lines(paper.scored, record, desk.language)
    texts = source_texts(desk, paper)
    listings = [
        Listing(path, text, sources[path].text if path in sources else None, pointed.get(path, {}))
        for path, text in list(texts.items())[:_MOST_SOURCES]
    ]
    reports = reports_among([path for path in files if path not in texts])[:_MOST_REPORTS]
    starts = [path for path, source in sources.items() if not source.is_header]
    suggested = {name: [path for path in each.sources if path in starts] for name, each in record.evidence.items()}
    return staff_view(paper.student, record.evidence) | {
        "listings": listings,
        "reports": {path: viewable_as(path) for path in reports},
        "first_tab": _first_tab(paper, listings, reports),
        "files": list(files.values())[:_MOST_FILES],
        "missing": missing,
        "suggested": suggested,
        "candidates": {
            name: list(dict.fromkeys(suggested.get(name, []) + starts))[:_MOST_CANDIDATES] for name in desk.course.tasks
        },
        "takes_any": [name for name, each in desk.course.tasks.items() if isinstance(each.task, TakesAnyInput)],
        "unsearched": record.unsearched,
        "near_miss_id": near_miss_id,
        "last_penalty": _last_penalty(desk),
        "standing": desk.journal.standing(paper.id),
        "flagged": _flagged(desk, paper),
        "groups": [group for group in desk.groups.values() if group.likeness in paper.likenesses],
        "rings": [ring for ring in desk.rings.values() if any(each is paper for each in ring.papers)],
    }


def _last_penalty(desk: Desk) -> float | None:
    """It is offered for the next near miss, so that students pay alike."""
    actions = desk.journal.actions.values()
    edits = [(action.at, each.number) for action in actions for each in action.changes if each.what == "edit"]
    return max(((at, -points) for at, points in edits if points is not None), default=("", None))[1]


def _flagged(desk: Desk, paper: Paper) -> set[Subject]:
    """Gives the decisions that have lapsed, and the overrides under which the score has moved."""
    overrides = paper.marks.of("override").values()
    moved = [change for change in overrides if as_of_now(desk, paper, change).under != change.under]
    return {(change.what, change.key) for change in moved + paper.lapsed}


def _first_tab(paper: Paper, listings: list[Listing], reports: list[str]) -> str:
    """The report if only marking is left; otherwise the source with most to look at."""
    if reports and (paper.kinds == ["mark"] or not listings):
        return reports[0]
    tasks = paper.scored.tasks.values()
    short = {path for task in tasks if task.needs_review or (task.score or 0) < task.max_score for path in task.files}
    first = max(listings, key=lambda each: (each.path in short, bool(each.pointed)), default=None)
    return first.path if first else ""
