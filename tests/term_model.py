"""The rules of docs/review.md, as briefly as they can be said. It shares no code with the grader."""

from dataclasses import dataclass, field, replace

REPORT_POINTS = 20


@dataclass(frozen=True)
class Ground:
    settings: str
    task: str
    points: int
    files: str

    def most(self, what):
        return {"part": REPORT_POINTS, "override": self.points + REPORT_POINTS, "adjust": self.points}[what]

    def bears(self, what, now):
        return (self.task, self.files, self.most(what)) == (now.task, now.files, now.most(what))


@dataclass(eq=False)
class Decision:
    """A `number` of None withdraws. The `what` of a cell is `adjust`."""

    student: str
    what: str
    number: float | None
    ground: Ground
    replaces: list = field(default_factory=list)
    is_undone: bool = False
    is_dropped: bool = False


@dataclass
class Assignment:
    settings: str
    task: str
    points: int = 100
    files: dict = field(default_factory=dict)
    shares: dict = field(default_factory=dict)
    cells: dict = field(default_factory=dict)

    def ground(self, student):
        return Ground(self.settings, self.task, self.points, self.files[student])


class Model:
    """`decisions` are those in the folder. A colleague's join them when their file is merged."""

    def __init__(self, assignment):
        self.now, self.decisions = assignment, []

    def history(self, student, what):
        subject = student, what, self.now.settings
        return [each for each in self.decisions if (each.student, each.what, each.ground.settings) == subject]

    def standing(self, student, what):
        live = [each for each in self.history(student, what) if not each.is_undone]
        last = [each for each in live if not any(each in other.replaces for other in live)]
        return list({each.number: each for each in last}.values())

    def decision(self, student, what, number):
        return Decision(student, what, number, self.now.ground(student), self.history(student, what))

    def waiting(self, student):
        desk = [self.standing(student, what) for what in ("part", "override")]
        decided = [each[0] for each in desk if len(each) == 1 and each[0].number is not None]
        cell = [self.now.cells[student]] if student in self.now.cells else []
        return [each for each in decided + cell if not self._counts(each)]

    def settle(self, keeps):
        for student in self.now.files:
            now = self.now.ground(student)
            for each in self.waiting(student):
                if each.what == "adjust":
                    self.now.cells[student] = replace(each, is_dropped=not keeps, ground=now)
                elif not keeps or each.number <= now.most(each.what):
                    self.decisions.append(self.decision(student, each.what, each.number if keeps else None))

    def score(self, student):
        parts, overrides = self.standing(student, "part"), self.standing(student, "override")
        if self.waiting(student) or len(parts) > 1 or len(overrides) > 1:
            return None
        if overrides and overrides[0].number is not None:
            return overrides[0].number
        if not parts or parts[0].number is None:
            return None
        cell = self.now.cells.get(student)
        adjust = cell.number if cell and not cell.is_dropped else 0
        return round(self.now.points * self.now.shares[student] + parts[0].number + adjust, 2)

    def _counts(self, decision):
        now = self.now.ground(decision.student)
        if decision.is_dropped:
            return decision.ground.task == now.task
        return decision.ground.bears(decision.what, now) and decision.number <= now.most(decision.what)
