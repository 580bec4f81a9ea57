"""The routes that propose new tests, and add one."""

import subprocess
import sys

from flask import Blueprint, request

from grader.grading import proposals
from grader.review.actions import Answer
from grader.review.refusal import Refusal
from grader.review.session import current, render
from grader.sandbox.session import last_line
from grader.support.messages import say

routes = Blueprint("proposing", __name__)

_GRADED = (0, 3)  # exit statuses of `grade`; the second means that someone has no score


@routes.get("/tests")
def tests() -> str:
    desk = current().desk
    by_id = {paper.submission.id: paper for paper in desk.papers.values()}
    found = proposals.stored_proposals(desk.report)
    waiting = [each for each in found or () if not each.is_accepted(desk.course.folder)]
    return render("desk/tests.html", was_searched=found is not None, proposals=waiting, papers=by_id)


@routes.post("/propose")
def propose() -> Answer:
    desk = current().desk
    with current().running() as runs:
        return {"said": say(desk.language, "proposal.found", count=len(runs.propose(desk)))}


@routes.post("/accept-test")
def accept() -> Answer:
    """Adds the test and regrades the class. Every other request waits meanwhile."""
    desk = current().desk
    named = [each for each in proposals.stored_proposals(desk.report) or () if each.name == request.form.get("name")]
    if not named:
        raise Refusal("outdated")
    proposals.accept(named[0], desk.course.folder)
    command = [sys.executable, "-P", "-m", "grader", "grade", *desk.last.arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode not in _GRADED:
        raise Refusal("fault", cause=last_line(done.stderr))
    desk.refresh()
    return {"said": say(desk.language, "proposal.accepted", count=len(desk.changes))}
