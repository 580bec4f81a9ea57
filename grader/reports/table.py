"""The class as the terminal shows it."""

from grader.reports.class_view import notable, undecided_rules
from grader.reports.findings import difference_lines, first_failure
from grader.results import Results, Student, TaskResult
from grader.support.messages import say
from grader.support.text import one_line

_MOST_FAILURES = 15


def class_summary(results: Results, width: int | None = None) -> str:
    """Without a `width`, as in a pipe, each student keeps to one line."""
    remarks = [f"{each.id} has no score. {reason.text()}" for each in results.students for reason in each.doubts]
    remarks += [remark.text() for remark in results.notes]
    lists = {
        "Files that belong to no student": results.unmatched_files,
        "Handed in nothing": results.absent,
        "A rule on the code is undecided for": sorted({each.student.id for each in undecided_rules(results.students)}),
        "The report has notes on": sorted({note.student.id for note in notable(results.students)}),
    }
    remarks += [
        f"{title}: {', '.join(names[:10])}" + ", ..." * (len(names) > 10) for title, names in lists.items() if names
    ]
    remarks += [f"Pairs of programs that are alike: {len(results.similar)}"] * bool(results.similar)
    table = _class_table(results, "; ")
    if width and len(table.splitlines()[1]) > width:  # the rule under the header
        table = _class_table(results, "\n")
    return "\n\n".join([table, *_first_differences(results), "\n".join(map(one_line, remarks))]).rstrip()


def _class_table(results: Results, between_findings: str) -> str:
    from tabulate import tabulate

    tasks = list(results.students[0].tasks)
    named = any(student.name for student in results.students)
    rows = [
        [
            one_line(student.id),
            *[one_line(student.name)] * named,
            _points(student.score),
            *(_points(task.score) for task in student.tasks.values()),
            between_findings.join(_findings(student)),
        ]
        for student in results.students
    ]
    alignment = ["left"] * (1 + named) + ["right"] * (1 + len(tasks)) + ["left"]
    return tabulate(
        rows, ["student", *["name"] * named, "score", *tasks, "finding"], disable_numparse=True, colalign=alignment
    )


def _first_differences(results: Results) -> list[str]:
    """Where each failing program first goes wrong. Of a large class, only the first few."""
    blocks = []
    for student in results.students:
        for name, task in student.tasks.items():
            if task.shortest_failure:  # it may come from any failing test, so none is named
                title = f"{student.id}, {name}: the shortest failing calls"
                blocks.append("\n  ".join(map(one_line, [title, "; ".join(task.shortest_failure)])))
            elif case := first_failure(task, with_hidden=True):
                details = [f"{error.file}:{error.line}: {error.cause}" for error in task.build_errors[:1]]
                details += [case.reason.text()] if case.reason else []
                details += difference_lines(case.difference, "en") if case.difference else []
                title = f"{student.id}, {name}" + f", test {case.name}" * (not task.build_log) + f": {case.verdict}"
                blocks.append("\n  ".join(map(one_line, [title, *details])))
    more = len(blocks) - _MOST_FAILURES
    return blocks[:_MOST_FAILURES] + [f"... and {more} more in the report."] * (more > 0)


def _points(score: float | None) -> str:
    return "-" if score is None else f"{score:.2f}"


def _findings(student: Student) -> list[str]:
    if student.status != "graded" and (student.doubts or not student.is_unmarked):
        return [student.status]
    findings = [f"{name}: {finding}" for name, task in student.tasks.items() if (finding := _task_finding(task))]
    findings += [f"{name}: {each.rule} broken" for name, task in student.tasks.items() for each in task.broken_rules]
    return findings + [f"adjusted {each.points:+g}" for each in student.adjustments if each.points]


def _task_finding(task: TaskResult) -> str | None:
    case = first_failure(task, with_hidden=True)
    is_missing = task.score is not None and not task.cases and not task.is_overridden
    return task.diagnosis or (case.verdict if case else say("en", "report.missing") if is_missing else None)
