"""The routes that save a decision. Each answers only when it is on the disk."""

from collections.abc import Iterable

from flask import Blueprint, abort, request
from markupsafe import Markup

from grader.course.course_file import add_rubric_item
from grader.course.journal import CLASS, Action, Change
from grader.course.rubric import wording
from grader.review.desk import Desk
from grader.review.forms import as_of_now, change_for, kept, read_text, rubric_item
from grader.review.groups import Group
from grader.review.moved import settling
from grader.review.paper import Paper
from grader.review.refusal import Refusal
from grader.review.session import current, named_group, named_paper, render, signed
from grader.review.undoing import items_to_keep
from grader.support.errors import GraderFault, InputError
from grader.support.messages import say

routes = Blueprint("actions", __name__)
Answer = dict[str, str]


@routes.post("/decide")
def decide() -> Answer:
    desk, paper, form = current().desk, named_paper(), request.form
    if form.get("keep"):
        return _saved([kept(desk, paper.id, form)])
    return _saved(change_for(desk, paper, form, key) for key in form.getlist("key") or [""])


@routes.post("/item")
def item() -> Answer:
    """Saves an item. A new one goes at once to the student or the group on whose page it was written."""
    desk, form = current().desk, request.form
    if form.get("keep"):
        return _saved([kept(desk, CLASS, form)])
    change = rubric_item(desk, form)
    papers = [named_paper()] if form.get("student") else named_group().members if form.get("group") else []
    existing = _item_with_same_words(desk, change)
    is_reused = existing and not form.get("key")
    if is_reused and not papers:
        raise Refusal("item-exists")
    key = existing if existing and is_reused else change.key
    given = [as_of_now(desk, paper, Change("rubric", paper.id, key)) for paper in papers]
    return _saved(given if is_reused else [change, *given], group=form.get("group", ""))


@routes.post("/keep-item")
def keep_item() -> Answer:
    """Writes an item into the course's file, where every assignment finds it."""
    desk = current().desk
    item, path = desk.rubric.get(request.form.get("key", "")), desk.course.course_file
    if not item or not path:
        raise Refusal("outdated")
    text = next((known for known in desk.course.rubric if wording(known) == wording(item.text)), item.text)
    add_rubric_item(path, text, float(item.number or 0))
    return {"said": say(desk.language, "desk.kept-for-course", file=path.name)}


@routes.post("/decide-group")
def decide_group() -> Answer:
    """What was decided for one member alone is left as it is."""
    desk, group, form = current().desk, named_group(), request.form
    if form.get("what") not in ("rubric", "adjust", "comment", "accept", "override", "seen"):
        abort(400)
    changes = [change_for(desk, paper, form, form.get("key", "")) for paper in _open_to(group, form.get("what"))]
    shared = [change for change in changes if not _was_decided_alone(desk, change)]
    if not shared:
        raise Refusal("all-alone")
    answer = _saved(shared, group=group.id)
    if left := len(changes) - len(shared):
        answer["said"] += " " + say(desk.language, "desk.left-alone", count=left)
    return answer


@routes.post("/moved")
def moved() -> Answer:
    """Keeps or drops what waits: one decision, one student's, or the whole class's."""
    desk, form = current().desk, request.form
    papers = [named_paper()] if form.get("student") else list(desk.papers.values())
    before = sum(len(paper.moved) for paper in papers)
    keeps = bool(form.get("keep"))
    if not (changes := settling(papers, keeps, form.get("only", ""))):
        raise Refusal("cannot-keep" if before else "outdated")
    answer = _saved(changes)
    count = before - sum(len(paper.moved) for paper in papers)
    return answer | {"said": say(desk.language, "moved.kept" if keeps else "moved.dropped", count=count)}


@routes.post("/take-out")
def take_out() -> Answer:
    """It also undoes, for this member, all that was decided for the group. Undoing it puts the member back."""
    desk, group, paper = current().desk, named_group(), named_paper()
    ours = [action.id for action in desk.journal.actions.values() if action.group == group.id]
    return _saved([Change("apart", paper.id, group.id)], undoes=ours, only=paper.id)


@routes.post("/ring")
def ring() -> Answer:
    form = request.form
    if form.get("key") not in current().desk.rings:
        raise Refusal("outdated")
    return _saved([Change("ring", key=form["key"], text=read_text(form), withdrawn=bool(form.get("withdrawn")))])


@routes.post("/undo")
def undo() -> Answer:
    """Undoes the actions that are named, or else this desk's last. The answer names everyone whose grade changes."""
    desk, named = current().desk, request.form.getlist("undoes")
    journal, last = desk.journal, None if named else desk.seat.last_action(desk.journal)
    ids = [last.id] if last else named
    if not ids or not journal.actions.keys() >= set(ids):
        raise Refusal("nothing-to-undo")
    before = {id: _outcome(paper) for id, paper in desk.papers.items()}
    kept_items = items_to_keep(journal, ids)
    answer = _saved(kept_items, undoes=ids, is_step_back=not named)
    changed = [paper for id, paper in desk.papers.items() if _outcome(paper) != before.get(id)]
    mentioned = {change.student for id in ids for change in journal.actions[id].changes} - {CLASS}
    if changed and (len(changed) > 1 or {changed[0].id} != mentioned):
        answer["said"] += " · " + say(desk.language, "desk.changed", names=", ".join(paper.name for paper in changed))
    if any(item.key in journal.rubric.values for item in kept_items):
        answer["said"] += " · " + say(desk.language, "desk.item-stays")
    return answer


def _outcome(paper: Paper) -> object:
    """Gives what an undo can change. The items are here because a student with no score yet shows none."""
    return paper.students, [item.value for item in paper.marks.items]


def _item_with_same_words(desk: Desk, item: Change) -> str | None:
    """Finds the key of another item with these words. It must have the same points."""
    rubric = desk.journal.rubric
    key = None if item.withdrawn else rubric.key_for(item.text)
    if key is None or key == rubric.first(item.key):
        return None
    existing = desk.rubric[key]
    if existing.number != item.number:
        raise Refusal("item-differs", text=existing.text, points=signed(existing.number or 0))
    return key


def _open_to(group: Group, what: str | None) -> list[Paper]:
    """A program that did not run has no score to accept."""
    if what != "accept":
        return group.members
    tasks = ((paper, paper.scored.tasks.get(group.likeness.task)) for paper in group.members)
    return [paper for paper, task in tasks if task and task.score is not None]


def _was_decided_alone(desk: Desk, change: Change) -> bool:
    standing = desk.journal.standing(change.student).get((change.what, change.key), [])
    return any(not made.action.group for made in standing)


def _saved(
    changes: Iterable[Change], group: str = "", undoes: Iterable[str] = (), only: str = "", is_step_back: bool = False
) -> Answer:
    desk = current().desk
    action = desk.decide(request.form.get("sight", ""), changes, group, undoes, only)
    if is_step_back:
        desk.seat.steps_back.add(action.id)
    answer = {"said": Markup(render("desk/said.html", action=action)).striptags()}
    try:
        _run_what_changed(desk, action)
    except (InputError, GraderFault, OSError) as error:  # the decision is saved all the same
        answer["warning"] = error.reason.text(desk.language) if isinstance(error, Refusal) else str(error)
    return answer


def _run_what_changed(desk: Desk, action: Action) -> None:
    for owner in desk.journal.concerns(action) & desk.papers.keys():
        paper = desk.papers[owner]
        if paper.rerun and paper.scored.status == "not_graded":
            with current().running() as runs:
                runs.trial(desk, paper, paper.rerun)
            desk.reread(paper)
