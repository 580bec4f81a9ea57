"""The screen that `grade` ends with: what changed, what needs the TA, the class in figures, and the next command."""

import shlex
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

from grader.reports.changes import shown
from grader.results import Results, Student
from grader.support.roles import Role
from grader.support.sheets import number
from grader.support.text import one_line

_MOST_NAMES = 4
DEFAULT_REPORT = Path("mazegrade-report")


def changed_scores(results: Results) -> list[str]:
    names = {student.id: f"{student.id} {student.name}".strip() for student in results.students}
    lines = []
    for each in results.changes:
        causes = "; ".join(why.text() for why in each.causes)
        lines.append(f"  {names.get(each.id, each.id)}: {shown(each.before)} -> {shown(each.after)} ({causes})")
    return [f"Changed since the last run ({len(lines)}):", *map(one_line, lines), ""] if lines else []


def closing_screen(results: Results, report: Path, reused: int | None = None) -> str:
    """`reused` is given after a run, and not after the review desk."""
    students = results.students
    scores = [student.score for student in students if student.score is not None]
    needs = {
        "Not graded, through a fault of ours": [each for each in students if each.status == "not_graded"],
        "To decide": [each for each in students if each.status == "needs_review" and each.doubts],
        "To keep or drop, as decided on other files, points or names": [each for each in students if each.moved],
        "To mark by hand": [each for each in students if each.is_unmarked],
        "Decisions to look at again": [each for each in students if each.flags],
    }
    lines = [f"{title} ({len(those)}): {_some(those)}" for title, those in needs.items() if those]
    next_step = "mazegrade review" if lines else "mazegrade export GRADEBOOK.csv --out upload.csv"
    if any(student.moved for student in students):
        next_step = "mazegrade decisions"
    next_step += results_option(report)
    lines = lines or ["Nothing waits for a decision."]
    if results.changes and reused is not None:
        lines.append(f"Scores that changed: {len(results.changes)}, listed above.")
    lines += [note.text() for note in results.notes if note.has_role(Role.OF_THE_TERM) and reused is None]
    cached = "" if reused is None else f"; {reused} from the cache"
    lines.append(f"{len(scores)} of {len(students)} have a score{cached}.")
    if scores:
        figures = {"Mean": fmean(scores), "median": median(scores), "lowest": min(scores), "highest": max(scores)}
        lines.append(", ".join(f"{name} {number(round(value, 1))}" for name, value in figures.items()) + ".")
    lines += _task_means(students)
    lines += [f"The report is {report / 'index.html'}", f"Next: {next_step}"]
    return "\n".join(map(one_line, lines))


def results_option(report: Path) -> str:
    return "" if report == DEFAULT_REPORT else f" --results {shlex.quote(str(report))}"


def _task_means(students: list[Student]) -> list[str]:
    """These are known before anything is marked by hand."""
    scores: dict[tuple[str, float], list[float]] = defaultdict(list)
    for student in students:
        for name, task in student.tasks.items():
            if task.score is not None and not task.needs_review:
                scores[name, task.max_score].append(task.score)
    means = [f"{name} {number(round(fmean(each), 1))} of {number(most)}" for (name, most), each in scores.items()]
    return [f"Mean of each task: {', '.join(means)}."] if means else []


def _some(students: list[Student]) -> str:
    names = [student.name or student.id for student in students]
    return "; ".join(names[:_MOST_NAMES] + (["..."] if len(names) > _MOST_NAMES else []))
