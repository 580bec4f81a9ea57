"""What grading finds. `Results` is the published `results.json`: add fields with defaults, change none."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from grader.support.messages import Message
from grader.support.roles import Role

Status = Literal["graded", "needs_review", "not_graded"]
MazeSource = Literal["input", "source", "nothing"]
RuleState = Literal["kept", "broken", "undecided"]
SuspectKind = Literal[
    "operator", "constant", "bound", "size", "table", "initial", "variable", "type", "order", "condition", "branch",
    "statement", "jump", "input", "text", "name", "syntax",
]  # fmt: skip
RESULTS_FILE = "results.json"
UNMARKED, MOVED = "review.unmarked", "flag.moved"


class Verdict(StrEnum):
    COMPILE_ERROR = "compile_error"
    NOT_RUN = "not_run"
    OUTPUT_LIMIT = "output_limit"
    MEMORY_LIMIT = "memory_limit"
    TIME_LIMIT = "time_limit"
    CRASHED = "crashed"
    PASSED = "passed"
    WRONG_FORMAT = "wrong_format"
    OTHER_ORDER = "other_order"
    WRONG_ANSWER = "wrong_answer"


class Difference(Struct, frozen=True):
    """Where the output differs: at the wrong step, or else the first place. A line that is not there is null."""

    line: int
    column: int
    expected: str | None
    actual: str | None
    expected_line: int | None = None  # where it is not `line`, because of a prompt or the like before it


class WrongStep(Struct, frozen=True):
    """Where the search first went wrong. `step` and `cell` count from 0."""

    step: int
    cell: tuple[int, int] | None
    message: Message


class Site(Struct, frozen=True):
    """A line of the student's own source, and what went wrong there."""

    file: str
    line: int
    cause: str
    meaning: Message | None = None


class Excerpt(Struct, frozen=True):
    """A text, or its beginning if it `is_cut`."""

    text: str
    is_cut: bool = False


class CaseResult(Struct, frozen=True, omit_defaults=True):
    """One program on one test."""

    name: str
    group: str
    hidden: bool
    has_path: bool
    verdict: Verdict
    credit: float | None = None
    reason: Message | None = None
    difference: Difference | None = None
    wrong_step: WrongStep | None = None
    site: Site | None = None
    input: Excerpt | None = None  # of a public case that fails
    share: float | None = None  # of the credit, where a checker or a script gave a part of it
    for_staff: str = ""  # what a checker or a hidden test told the staff alone
    weight: float = 1  # in its group


class Mistake(Struct, frozen=True):
    id: str
    explanation: Message
    detail: Message | None = None


class RuleFinding(Struct, frozen=True):
    """What was found of one rule on the code. A rule that is kept has no place and no evidence."""

    rule: str
    state: RuleState
    file: str = ""
    line: int = 0
    evidence: Message | None = None
    is_final: bool = True  # false if an experiment was spared, because the rule cost nothing
    share: float = 0  # of the task's points, which breaking the rule costs
    points_lost: float = 0


class Suspect(Struct, frozen=True):
    """A line on which one small change makes the program pass every public test, and what to look at there."""

    file: str
    line: int
    kind: SuspectKind


class Curve(Struct, frozen=True):
    """The steps that one call of an operation takes, at each size of the structure."""

    operation: str
    promised: str
    steps: list[tuple[int, float]]
    solution: list[tuple[int, float]]


class Group(Struct, frozen=True):
    name: str
    score: float
    max_score: float
    passed: int
    mazes: int


class TaskResult(Struct, frozen=True):
    """One student's program for one task. `diagnosis` is the id of the first of `mistakes`."""

    score: float | None = None
    max_score: float = 0
    diagnosis: str | None = None
    cases: list[CaseResult] = []
    groups: list[Group] = []
    missing_groups: list[str] = []
    mistakes: list[Mistake] = []
    files: list[str] = []
    language: str | None = None
    maze_source: MazeSource | None = None
    same_output: bool = False
    build_command: list[str] = []
    build_log: str = ""
    build_errors: list[Site] = []
    notes: list[Message] = []
    title: str = ""
    needs_review: bool = False  # then `score` is only the score as run
    broken_rules: list[RuleFinding] = []
    undecided_rules: list[RuleFinding] = []
    kept_rules: list[str] = []
    suspects: list[Suspect] = []  # the likeliest first
    edited_scores: list[float | None] = []  # what the task would earn with each of those changes
    is_overridden: bool = False  # then the staff have set `score`
    shortest_failure: list[str] = []  # of a data structure: calls, of which the last goes wrong
    failure_program: dict[str, str] = {}  # the same as a program, by the name of its file
    failing_call: str = ""  # the same for students who fail on the same call
    curves: list[Curve] = []


class Adjustment(Struct, frozen=True):
    """A change to the raw score, in points."""

    points: float
    reason: Message


class Part(Struct, frozen=True):
    """A part that is marked by hand. `score` is null until it is."""

    score: float | None
    max_score: float


class LineComment(Struct, frozen=True):
    """`code` is the line as it was when the comment was made."""

    file: str
    line: int
    text: str
    code: str = ""


class Student(Struct, frozen=True):
    """`score` is `raw_score` plus the adjustments. It is null unless the status is `graded`."""

    id: str
    status: Status
    score: float | None
    max_score: float
    tasks: dict[str, TaskResult]
    name: str = ""
    reasons: list[Message] = []
    raw_score: float | None = None
    adjustments: list[Adjustment] = []
    comment: str = ""
    notes: list[Message] = []
    identifiers: dict[str, str] = {}
    ignored_files: list[str] = []
    score_as_run: float | None = None  # for a student who needs review; it is no grade until a person accepts it
    score_overridden: float | None = None  # what the score would be without its override
    parts: dict[str, Part] = {}
    line_comments: list[LineComment] = []
    section: str = ""
    feedback_file: str = ""  # the name under which Canvas takes a file for this student
    has_days_late_set: bool = False  # by the staff, so what the LMS says of lateness does not count
    lms_days_late: int | None = None  # by the download and the roster, before extensions; null if they do not say
    lms_doubts: list[str] = []  # the ids of the doubts that they raised, such as a draft, settled or not
    days_late: int | None = 0  # in a course with slip days, before any is spent; null if it is not known
    slip_days_left: int | None = None  # after this assignment; null if there are none, or it is not known

    @property
    def doubts(self) -> list[Message]:
        """Why there is no score, apart from a part to mark by hand and a decision to keep or drop."""
        return [reason for reason in self.reasons if reason.id not in (UNMARKED, MOVED)]

    @property
    def moved(self) -> list[Message]:
        """The decisions that wait to be kept or dropped."""
        return [reason for reason in self.reasons if reason.id == MOVED]

    @property
    def is_unmarked(self) -> bool:
        return any(reason.id == UNMARKED for reason in self.reasons)

    @property
    def flags(self) -> list[Message]:
        """The decisions that want another look."""
        return [note for note in self.notes if note.has_role(Role.LOOK_AGAIN)]


class ScoreChange(Struct, frozen=True):
    """A student's score before and after the last `mazegrade grade`."""

    id: str
    before: float | None
    after: float | None
    causes: list[Message]


class SimilarPair(Struct, frozen=True):
    """Two programs, and the share of what is rare in them that they have in common. 1 means identical files.

    `first` is a student. So is `second`, unless it is `found_in` earlier work or in mazegrade itself.
    """

    task: str
    first: str
    second: str
    share: float
    found_in: Literal["class", "earlier", "mazegrade"] = "class"
    reasons: list[Message] = []


class Results(Struct, frozen=True):
    """The results of one run of mazegrade."""

    format: Literal[1]
    sandbox: str
    students: list[Student]
    version: str = ""
    toolchain: dict[str, str] = {}
    seed: Literal["private", "built-in", "unused"] = "unused"
    notes: list[Message] = []
    unmatched_files: list[str] = []
    ignored_files: list[str] = []
    absent: list[str] = []
    similar: list[SimilarPair] = []
    changes: list[ScoreChange] = []
