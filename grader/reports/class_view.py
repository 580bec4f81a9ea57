"""What the class page says about the class as a whole."""

from collections import Counter, defaultdict
from collections.abc import Collection
from statistics import fmean, median
from typing import NamedTuple

from grader.grading.cache import digest
from grader.reports.findings import first_failure
from grader.results import Results, RuleFinding, SimilarPair, Student, Verdict
from grader.support.messages import Message
from grader.support.roles import Role

_UNTRIED = {Verdict.COMPILE_ERROR, Verdict.NOT_RUN}
_BINS, _RANKED = 10, 8


class Note(NamedTuple):
    student: Student
    task: str
    message: Message


class Undecided(NamedTuple):
    student: Student
    task: str
    finding: RuleFinding


class Bin(NamedTuple):
    low: float
    high: float
    students: int


class HardMaze(NamedTuple):
    task: str
    name: str
    group: str
    failed: int
    tried: int


def pair_name(pair: SimilarPair) -> str:
    return f"{digest(pair.task, pair.first, pair.second)[:16]}.html"


def class_view(results: Results, compared: Collection[str]) -> dict[str, object]:
    """`compared` names the pages of similar pairs that exist."""
    students = results.students
    mistakes = Counter(
        (name, mistake.id) for student in students for name, task in student.tasks.items() for mistake in task.mistakes
    )
    return score_figures(students) | {
        "results": results,
        "task_names": list(students[0].tasks) if students else [],
        "unscored": [each for each in students if each.score is None and (each.doubts or not each.is_unmarked)],
        "unmarked": [student for student in students if student.is_unmarked],
        "names": {student.id: student.name for student in students},
        "notes": notable(students),
        "routine": [note for note in _notes(students) if note.message.has_role(Role.ROUTINE)],
        "numbered": any(each.identifiers.get("student_number", each.id) != each.id for each in students),
        "pairs": [(pair, name if (name := pair_name(pair)) in compared else None) for pair in results.similar],
        "paired": {id for pair in results.similar for id in (pair.first, pair.second)},
        "mistakes": mistakes.most_common(),
        "rules": _rule_counts(students),
        "undecided": undecided_rules(students),
        "hard_mazes": hard_mazes(students),
        "findings": findings_of,
    }


def score_figures(students: list[Student]) -> dict[str, object]:
    scores = [student.score for student in students if student.score is not None]
    most = max((student.max_score for student in students), default=0)
    return {
        "scores": scores,
        "mean": fmean(scores) if scores else None,
        "median": median(scores) if scores else None,
        "full_marks": sum(score >= most for score in scores),
        "bins": _bins(scores, most),
    }


def notable(students: list[Student]) -> list[Note]:
    return [note for note in _notes(students) if not note.message.has_role(Role.ROUTINE)]


def undecided_rules(students: list[Student]) -> list[Undecided]:
    """Those that would cost most come first."""
    tasks = ((student, name, task) for student in students for name, task in student.tasks.items())
    found = [Undecided(student, name, each) for student, name, task in tasks for each in task.undecided_rules]
    return sorted(found, key=lambda each: -each.finding.share)


def _rule_counts(students: list[Student]) -> dict[tuple[str, str], Counter[str]]:
    """For each task and rule, how many programs are in each state."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for name, task in (each for student in students for each in student.tasks.items()):
        for rule in task.kept_rules:
            counts[name, rule]["kept"] += 1
        for finding in task.broken_rules + task.undecided_rules:
            counts[name, finding.rule][finding.state] += 1
    return dict(sorted(counts.items()))


def findings_of(student: Student) -> list[str]:
    """A few words to search by: each task's mistakes, or else its gravest verdict."""
    findings = []
    for name, task in student.tasks.items():
        case = first_failure(task, with_hidden=True)
        is_missing = task.score is not None and not task.cases and not task.is_overridden
        otherwise = [case.verdict.value] if case else ["missing"] * is_missing
        findings += [f"{name}:{each}" for each in [mistake.id for mistake in task.mistakes] or otherwise]
        findings += [f"{name}:broke-{each.rule}" for each in task.broken_rules]
    return findings + ["adjusted"] * bool(student.adjustments) + ["noted"] * bool(student.notes)


def _notes(students: list[Student]) -> list[Note]:
    """The rarest kind first, so that a note that half the class has hides no other."""
    notes = [Note(student, "", note) for student in students for note in student.notes]
    notes += [Note(each, name, note) for each in students for name, task in each.tasks.items() for note in task.notes]
    counts = Counter(note.message.id for note in notes)
    return sorted(notes, key=lambda note: (counts[note.message.id], note.message.id))


def _bins(scores: list[float], most: float) -> list[Bin]:
    counts = Counter(max(0, min(_BINS - 1, int(round(score * _BINS / (most or 1), 6)))) for score in scores)
    return [Bin(most * at / _BINS, most * (at + 1) / _BINS, counts[at]) for at in range(_BINS)]


def hard_mazes(students: list[Student]) -> list[HardMaze]:
    """A program that never ran, or that awaits review, says nothing about a maze."""
    tried, failed = Counter[tuple[str, str, str]](), Counter[tuple[str, str, str]]()
    for student in students:
        for name, task in student.tasks.items():
            cases = [case for case in task.cases if case.verdict not in _UNTRIED and not task.needs_review]
            tried.update((name, case.name, case.group) for case in cases)
            failed.update((name, case.name, case.group) for case in cases if case.verdict is not Verdict.PASSED)
    return [HardMaze(*maze, count, tried[maze]) for maze, count in failed.most_common(_RANKED)]
