"""A term is played at random against a model. Each exported number is the model's, and so is each gap."""

import csv
import itertools
import random
import shutil
from contextlib import ExitStack, chdir
from copy import deepcopy
from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import results_in, write_files
from reviewer import seated
from term_model import REPORT_POINTS, Assignment, Decision, Model

from grader.cli import main

STUDENTS = "1", "2", "3"
PROGRAMS = {1: "print(2 * int(input()))", 0.5: "print(2 + int(input()))"}  # by the share that each earns
TESTS = {"a.in": "2\n", "a.out": "4\n", "b.in": "5\n", "b.out": "10\n"}
REPORT = Path("mazegrade-report")
STEPS = {
    "decide": 10,
    "undo": 3,
    "decide_elsewhere": 2,
    "merge": 2,
    "type_a_cell": 2,
    "resubmit": 2,
    "change_points": 1,
    "keep_or_drop": 5,
    "next_in_place": 0.3,
    "next_beside": 0.3,
    "next_in_a_copy": 0.3,
}


class Term:
    """Each step does one thing to the course's folder, and the same to the model."""

    def __init__(self, seed, sandbox, stack):
        self.dice, self.sandbox, self.stack, self.count = random.Random(seed), sandbox, stack, itertools.count(1)
        self.root = Path.cwd()
        self.model = Model(Assignment("mazegrade.toml", "week0"))
        self.own, self.posted = [], []
        self.enter(write_files(self.root / "course", {f"tests/{name}": text for name, text in TESTS.items()}))
        self.start_week("mazegrade.toml")

    def run(self, *arguments):
        done = CliRunner().invoke(main, [*arguments, "--config", self.model.now.settings])
        assert done.exit_code in (0, 3) and "Error" not in done.output, done.output

    def enter(self, folder):
        self.stack.enter_context(chdir(folder))
        self.kim = None

    def grade(self):
        now = self.model.now
        task = f'[task.{now.task}]\ninputs = "tests"\npoints = {now.points}\n'
        Path(now.settings).write_text(f'adjustments = "{now.settings}.csv"\nmanual.report = {REPORT_POINTS}\n{task}')
        self.write_cells()
        self.run("grade", "class", "--sandbox", self.sandbox, "--jobs", "1")
        self.kim = self.kim or self.stack.enter_context(seated(REPORT.resolve(), "kim"))
        assert self.reported() == self.due()

    def start_week(self, settings):
        self.merge()
        cells = self.model.now.cells if settings == self.model.now.settings else {}
        self.typed = self.typed if cells else {}
        self.model.now = Assignment(settings, f"week{next(self.count)}", cells=cells)
        for student in STUDENTS:
            self.hand_in(student)
        self.grade()

    def hand_in(self, student):
        now = self.model.now
        now.shares[student] = self.dice.choice(list(PROGRAMS))
        now.files[student] = f"{PROGRAMS[now.shares[student]]}  # {next(self.count)}\n"
        write_files(Path("class", student), {"double.py": now.files[student]})

    def write_cells(self):
        rows = [f"{student},{number}\n" for student, number in self.typed.items()]
        Path(f"{self.model.now.settings}.csv").write_text("".join(["id,adjust\n", *rows]))

    def new_number(self, most):
        """No two are alike, so a number that reaches the wrong place is seen."""
        return round(self.dice.randrange(most) + next(self.count) / 100 % 1, 2)

    def decide_as(self, reviewer):
        student, what = self.dice.choice(STUDENTS), self.dice.choice(["part"] * 3 + ["override"])
        number = self.new_number(self.model.now.ground(student).most(what)) if self.dice.random() < 0.9 else None
        reviewer.get("/rubric")
        key = "report" if what == "part" else ""
        reviewer.save(student=student, what=what, key=key, number="" if number is None else number)
        return self.model.decision(student, what, number)

    def decide(self):
        self.own.append(self.decide_as(self.kim))
        self.model.decisions.append(self.own[-1])

    def undo(self):
        if self.own and self.own[-1].ground.settings == self.model.now.settings:
            self.kim.get("/rubric")
            self.kim.save("/undo")
            self.own.pop().is_undone = True

    def decide_elsewhere(self):
        name = f"lee{next(self.count)}"
        laptop = shutil.copytree(".", self.root / name)
        with chdir(laptop), seated(REPORT, name) as lee:
            self.posted.append((self.decide_as(lee), next(laptop.glob(f"mazegrade-decisions/{name}@*"))))

    def merge(self):
        while self.posted:
            decision, file = self.posted.pop()
            write_files(Path("mazegrade-decisions"), {file.name: file.read_bytes()})
            self.model.decisions.append(decision)

    def type_a_cell(self):
        student = self.dice.choice(STUDENTS)
        self.typed[student] = -self.new_number(9) - 1
        self.model.now.cells[student] = Decision(student, "adjust", self.typed[student], self.model.now.ground(student))
        self.write_cells()

    def resubmit(self):
        self.hand_in(self.dice.choice(STUDENTS))
        self.grade()

    def change_points(self):
        self.model.now.points = self.dice.choice([40, 100])
        self.grade()

    def keep_or_drop(self):
        keeps = self.dice.random() < 0.7
        self.run("decisions", "keep" if keeps else "drop", "--reviewer", "head")
        self.model.settle(keeps)

    def next_in_place(self):
        self.start_week(self.model.now.settings)

    def next_beside(self):
        self.start_week(f"other{next(self.count)}.toml")

    def next_in_a_copy(self):
        self.merge()
        self.enter(shutil.copytree(".", self.root / f"copy{next(self.count)}"))
        self.own, self.model = [], deepcopy(self.model)
        self.next_in_place()

    def due(self):
        return {student: self.model.score(student) for student in STUDENTS}

    def reported(self):
        return {id: student["score"] for id, student in results_in().items()}

    def exported(self):
        most = self.model.now.points + REPORT_POINTS
        rows = "".join(f"S,{student},{student},,A,\n" for student in STUDENTS)
        header = f"Student,ID,SIS User ID,SIS Login ID,Section,Week (7)\nPoints Possible,,,,,{most}\n"
        Path("sheet.csv").write_text(header + rows)
        Path("upload.csv").write_text("")
        self.run("export", "sheet.csv", "--out", "upload.csv")
        rows = csv.DictReader(Path("upload.csv").read_text("utf-8-sig").splitlines())
        return dict.fromkeys(STUDENTS) | {row["ID"]: float(row["Week (7)"]) for row in rows if row["ID"]}


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5])
def test_grade_the_desk_and_export_give_the_scores_of_the_model(any_sandbox, seed):
    with ExitStack() as stack:
        term, numbers = Term(seed, any_sandbox.backend.name, stack), set()
        steps = term.dice.choices(list(STEPS), list(STEPS.values()), k=60)
        for count, step in enumerate(steps, 1):
            getattr(term, step)()
            assert {student: term.kim.score(student) for student in STUDENTS} == term.due(), " ".join(steps[:count])
            assert term.exported() == term.due(), " ".join(steps[:count])
            numbers.update(term.due().values())
    assert len(numbers) > 5, "the play was too dull to show anything"
