"""From claims to one submission for each student."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import count

from msgspec.structs import replace

from grader.course.settings import Course
from grader.lms.download.entries import Entry, files_in
from grader.lms.download.handin import gather
from grader.lms.download.items import Claim
from grader.lms.submission import Handin, Submission
from grader.support.messages import message


def submissions_of(claims: list[Claim], course: Course) -> list[Submission]:
    by_key = defaultdict(list)
    for claim in claims:
        by_key[claim.key].append(claim)
    return [each for key in sorted(by_key) for each in _submissions(by_key[key], course)]


def _submissions(claims: list[Claim], course: Course) -> list[Submission]:
    """If a time cannot be read, no attempt is known to be the latest, and all are kept."""
    times = {claim.timing.submitted_at for claim in claims}
    time = None if None in times else max(filter(None, times))
    latest = [claim for claim in claims if time in (None, claim.timing.submitted_at)]
    earlier = [claim for claim in claims if time not in (None, claim.timing.submitted_at)]
    main = max(latest, key=lambda claim: claim.timing.marked_late)
    submission = Submission(
        id=main.key,
        load=partial(_load, latest, earlier, course),
        name=next((claim.name for claim in latest + earlier if claim.name), ""),
        identifiers=dict(main.identifiers),
        timing=replace(main.timing, submitted_at=time),
        notes=[message("intake.attempts", count=len(times), time=f"{time:%Y-%m-%d %H:%M}")] if earlier else [],
        doubts=[main.doubt] if main.doubt else [],
        feedback_file=next((claim.feedback_file for claim in latest if claim.feedback_file), ""),
        entries=partial(_entries, latest),
    )
    return submission.for_each(main.members) or [submission]


def with_unique_ids(submissions: list[Submission]) -> list[Submission]:
    """In order of id. An id names a file in the report, and most file systems ignore letter case."""
    given = {each.id.casefold() for each in submissions}
    taken: set[str] = set()
    unique = []
    for each in sorted(submissions, key=lambda submission: submission.id):
        if each.id.casefold() in taken:
            numbered = (f"{each.id}~{number}" for number in count(2))
            id = next(id for id in numbered if id.casefold() not in taken and id.casefold() not in given)
            each = replace(each, id=id, notes=[*each.notes, message("intake.same-id", id=each.id)])
        taken.add(each.id.casefold())
        unique.append(each)
    return unique


def _load(latest: list[Claim], earlier: list[Claim], course: Course) -> Handin:
    handin = gather(_entries(latest), course.encoding, course.tasks)
    uploads = [claim for claim in latest if not claim.is_typed and not claim.is_receipt]
    if len(uploads) == 1 and not uploads[0].file:
        handin = _without_prefix(handin, uploads[0].item.name + "/")
    handin = latest[0].restore(handin)
    problem = handin.problem
    if not problem and (left_behind := _left_behind(handin, earlier, course)):
        problem = message("intake.earlier-attempt", files=", ".join(left_behind[:10]))
    if not problem and not handin.sources and (not uploads or any(claim.is_typed for claim in latest)):
        problem = message("intake.typed")
    superseded = files_in(entry for claim in earlier for entry in claim.item.entries)
    return replace(handin, ignored=handin.ignored + superseded, problem=problem)


def _entries(claims: list[Claim]) -> list[Entry]:
    return [
        entry.at(claim.file + entry.path[len(claim.item.name) :]) if claim.file else entry
        for claim in claims
        for entry in claim.item.entries
    ]


def _without_prefix(handin: Handin, prefix: str) -> Handin:
    def inside(files: dict[str, bytes]) -> dict[str, bytes]:
        return {path.removeprefix(prefix): data for path, data in files.items()}

    lists = handin.ignored, handin.links, [folder for folder in handin.folders if folder.startswith(prefix)]
    ignored, links, folders = ([path.removeprefix(prefix) for path in paths] for paths in lists)
    sources, makefiles = inside(handin.sources), inside(handin.makefiles)
    return replace(handin, sources=sources, makefiles=makefiles, ignored=ignored, links=links, folders=folders)


def _left_behind(handin: Handin, earlier: list[Claim], course: Course) -> list[str]:
    """Students hand in one task at a time, or a forgotten report, and believe that attempts add up."""

    def tasks_in(paths: Iterable[str]) -> set[str]:
        return {task for path in paths for task in course.tasks if task in path.lower()}

    named = tasks_in(handin.sources)
    if handin.sources and named in (set(), set(course.tasks)):
        return []
    before = {path for claim in earlier for path in gather(_entries([claim]), course.encoding).sources}
    return sorted(path for path in before if not handin.sources or tasks_in([path]) - named)
