"""Gradescope's `results.json`. Hidden mazes count toward each group's score, and are only counted."""

from collections.abc import Iterator, Sequence

from grader.reports.ci.prose import about_case, about_task, why_no_score
from grader.results import Student, TaskResult, Verdict
from grader.support.messages import Message, say

_AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}  # the default is HTML


def gradescope(student: Student, language: str, remarks: Sequence[Message] = ()) -> dict[str, object]:
    """With no score there is no `score` key. Gradescope then reports a failure, and not a zero."""
    said = [remark.text(language) for remark in (*student.notes, *remarks)]
    if student.score is None:
        return {"output": "\n\n".join([why_no_score(student, language), *said]), **_AS_TEXT}
    changes = [f"{change.points:+g}: {change.reason.text(language)}" for change in student.adjustments]
    findings = [f"{name}: {text}" for name, task in student.tasks.items() if (text := about_task(task, language))]
    return {
        "score": student.score,
        "output": "\n\n".join([*changes, *said, *findings]),
        "stdout_visibility": "hidden",
        "tests": [test for name, task in student.tasks.items() for test in _tests(name, task, language)],
        **_AS_TEXT,
    }


def _tests(name: str, task: TaskResult, language: str) -> Iterator[dict[str, object]]:
    if not task.groups:
        yield {"name": name, "score": 0, "max_score": task.max_score, "output": about_task(task, language)}
    for group in task.groups:
        cases = [case for case in task.cases if case.group == group.name]
        hidden = [case.verdict is Verdict.PASSED for case in cases if case.hidden]
        paragraphs = [about_case(case, language) for case in cases if not case.hidden]
        if hidden:
            paragraphs.append(say(language, "check.hidden-passed", passed=sum(hidden), mazes=len(hidden)))
        if task.maze_source and group.score < group.max_score and all(case.verdict is Verdict.PASSED for case in cases):
            paragraphs.append(say(language, "page.capped"))
        yield {
            "name": f"{name}: {group.name}",
            "score": group.score,
            "max_score": group.max_score,
            "output": "\n\n".join(paragraphs),
        }
