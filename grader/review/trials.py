"""The routes that run a program and decide nothing."""

from flask import Blueprint, request

from grader.course.scoring import score_student
from grader.engine.task import TakesAnyInput, Task
from grader.grading.reruns import Rerun
from grader.record import Evidence
from grader.reports.student_view import task_view
from grader.review.actions import Answer
from grader.review.forms import change_for, edited_source
from grader.review.refusal import Refusal
from grader.review.session import current, named_paper, render

routes = Blueprint("trials", __name__)


@routes.post("/try")
def try_it() -> Answer:
    """The score that a choice of file, or an edit, would give."""
    desk, paper, form = current().desk, named_paper(), request.form
    key, now = form.get("key", ""), paper.rerun
    if form.get("what") == "choose":
        rerun = Rerun(now.chosen | {key: change_for(desk, paper, form, key).file}, now.edited)
    else:
        rerun = Rerun(now.chosen, now.edited | {key: edited_source(desk, paper, key, form)})
    with current().running() as runs:
        record = runs.trial(desk, paper, rerun)
    tried = score_student(paper.id, record, desk.course)
    names = [key] if form.get("what") == "choose" else list(tried.tasks)
    return {"html": render("desk/tried.html", tried=tried, names=names)}


@routes.post("/rerun")
def rerun() -> Answer:
    """For a decision that came from another reviewer's machine."""
    desk, paper = current().desk, named_paper()
    with current().running() as runs:
        runs.trial(desk, paper, paper.rerun)
    desk.reread(paper)
    return {}


@routes.post("/locate")
def locate() -> Answer:
    """The page shows what was found when it is loaded again."""
    desk, paper, task = current().desk, named_paper(), request.form.get("task", "")
    with current().running() as runs:
        runs.locate(desk, paper, task)
    if task in desk.record(paper).unsearched:
        raise Refusal("not-searched")
    return {}


@routes.post("/run")
def run() -> Answer:
    desk, paper, name = current().desk, named_paper(), request.form.get("task", "")
    if name not in paper.scored.tasks:
        raise Refusal("outdated")
    case = request.form.get("test", "")
    if request.form.get("typed", "").strip():
        case = _typed(desk.course.tasks[name].task, request.form["typed"])
    elif not any(each.name == case and not each.hidden for each in paper.scored.tasks[name].cases):
        raise Refusal("no-test")
    with current().running() as runs:
        record = runs.one_case(desk, paper, name, case)
    evidence = record.evidence.get(name, Evidence())
    if not evidence.example:
        raise Refusal("not-run")
    return {"html": render("desk/ran.html", task=task_view(name, record.tasks[name], evidence, with_hidden=False))}


def _typed(task: Task, text: str) -> str:
    """With a line end, it is never taken for the name of a file."""
    if not isinstance(task, TakesAnyInput):
        raise Refusal("no-test")
    text = text.replace("\r\n", "\n").strip("\n") + "\n"
    task.typed(text)
    return text
