"""Finds the calls on which most of a class fails. The fault may then lie in the solution, or in what the sheet says."""

from collections import Counter
from collections.abc import Iterable

from grader.record import Record

_LEAST_STUDENTS = 4


def shared_failures(records: Iterable[Record]) -> dict[str, str]:
    """Gives, by task, the call on which more than half of the programs that ran fail."""
    ran, failing = Counter[str](), Counter[tuple[str, str]]()
    for record in records:
        for name, task in record.tasks.items():
            ran[name] += bool(task.files) and not task.build_log
            failing[name, task.failing_call] += bool(task.failing_call)
    return {name: call for (name, call), count in failing.items() if count >= _LEAST_STUDENTS and 2 * count > ran[name]}
