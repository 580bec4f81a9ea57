"""One piece of handed-in work at the desk, and what it needs from a person."""

from dataclasses import dataclass, field
from typing import NamedTuple

from grader.course.claims import Moved
from grader.course.decisions import Decisions, doubt_key
from grader.course.journal import Change
from grader.course.marks import Marks
from grader.grading.cache import digest
from grader.grading.reruns import Rerun
from grader.grading.run import Work
from grader.lms.submission import Submission
from grader.results import MOVED, UNMARKED, Student
from grader.support.messages import Message, message
from grader.support.roles import Role

NEEDS = ("conflict", "moved", "fault", "decide", "again", "look", "mark")  # the gravest first
_CONFLICTS = ("flag.conflict", "flag.two-places")


class Need(NamedTuple):
    kind: str
    why: Message
    key: str = ""  # of the `seen` decision that settles it, if a look is all that it takes


class Likeness(NamedTuple):
    """Something that a program does, and that others may do too."""

    kind: str
    task: str
    what: str


@dataclass
class Paper:
    """A team has one paper. `scored` is before any decision but a rerun; `students` have the final grades."""

    submission: Submission
    work: Work
    members: list[Submission]
    key: str = ""  # of the findings that count
    rerun: Rerun = field(init=False)
    decisions: Decisions = field(init=False)
    moved: list[Moved] = field(init=False)
    lapsed: list[Change] = field(init=False)
    scored: Student = field(init=False)
    notes: list[Message] = field(init=False)
    findings: list[str] = field(init=False)
    likenesses: list[Likeness] = field(init=False)
    students: list[Student] = field(init=False)
    needs: list[Need] = field(init=False)

    @property
    def id(self) -> str:
        return self.submission.owner

    @property
    def student(self) -> Student:
        return self.students[0]

    @property
    def name(self) -> str:
        return "; ".join(each.name or each.id for each in self.students)

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(need.kind for need in self.needs))

    @property
    def marks(self) -> Marks:
        return self.decisions.marks

    @property
    def doubts(self) -> list[tuple[Student, list[str]]]:
        """Gives each student for whom the download casts doubt on this work, with the keys that would settle that."""
        keys = [
            (student, [doubt_key(student.id, doubt) for doubt in member.doubts if doubt in student.reasons])
            for member, student in zip(self.members, self.students, strict=True)
        ]
        return [(student, open_keys) for student, open_keys in keys if open_keys]


def rule_key(task: str, rule: str) -> str:
    return f"{task}:{rule}"


def needs_of(paper: Paper) -> list[Need]:
    found: list[Need] = []
    for student in paper.students:
        found += [Need(_kind_of_reason(student, reason), reason) for reason in student.reasons]
        found += [Need("conflict" if flag.id in _CONFLICTS else "again", flag) for flag in student.flags]
        found += [Need("look", note, digest(note)[:12]) for note in student.notes if _wants_a_look(note, paper)]
    for name, task in paper.scored.tasks.items():
        for each in task.undecided_rules:
            if each.share:
                why = message("desk.undecided-rule", task=name, rule=each.rule)
                found.append(Need("look", why, rule_key(name, each.rule)))
    seen = paper.marks.of("seen")
    distinct = [need for at, need in enumerate(found) if need not in found[:at] and need.key not in seen]
    return sorted(distinct, key=lambda need: NEEDS.index(need.kind))


def _kind_of_reason(student: Student, reason: Message) -> str:
    if reason.id in _CONFLICTS:
        return "conflict"
    if reason.id == MOVED:
        return "moved"
    if reason.id == UNMARKED:
        return "mark"
    return "fault" if student.status == "not_graded" else "decide"


def _wants_a_look(note: Message, paper: Paper) -> bool:
    """Under an override, the reasons why there was no score are notes, and someone has looked at those."""
    is_settled = note.id in (UNMARKED, "note.staff") or note in paper.scored.reasons
    is_settled |= any(note in member.doubts for member in paper.members)
    return not (is_settled or note.has_role(Role.ROUTINE, Role.LOOK_AGAIN))
