"""Times mazegrade beside its peers in one run, and prints the ratios. It needs Linux, gcc, a JDK and Docker."""

import argparse
import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import classes
import docker
import peers
from tabulate import tabulate

import grader
import reference
from grader.course.settings import course_from
from grader.grading.suite import BUILT_IN_SEED
from grader.sandbox.image import ensure_image

MAZEGRADE = [str(Path(sys.executable).with_name("mazegrade"))]
_CHECK50_SAMPLE, _CONTAINER_SAMPLE, _SHORT_REPEATS, _JAVA_STUDENTS = 10, 4, 9, 8
_PYTHON_STUDENTS, _EXAMPLE_STUDENTS = 20, 20
_PARTS = "c_class", "docker", "check", "python", "java", "realistic", "structure", "unit_tests", "growth"
_NAMESPACES = "--sandbox", "namespaces"

Figures = dict[str, float]


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the grader's own process


def peer(grade_one: Callable[[Path, Path], None], students: list[Path], jobs: int) -> float:
    """Seconds for each student."""

    def one(student: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            grade_one(student, Path(scratch))

    start = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(one, students))
    return (time.perf_counter() - start) / len(students)


def mazegrade(*arguments: object) -> Cost:
    start = time.perf_counter()
    command = [*MAZEGRADE, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


class Bench:
    """Each part gives its seconds and its ratios."""

    def __init__(self, work: Path, size: int, jobs: int, rounds: int) -> None:
        self.work, self.size, self.jobs, self.rounds = work, size, jobs, rounds
        self.course = course_from({}, work)
        tasks = self.course.tasks
        cases = [(name, each) for name in tasks for each in tasks[name].task.catalogue.cases(BUILT_IN_SEED)]
        self.cases = peers.write_cases(work / "cases", cases)
        self.public = [case for case, (_, each) in zip(self.cases, cases, strict=True) if not each.hidden]
        self.folder = classes.right_c_class(work / "class", size)
        self.students = sorted(self.folder.iterdir())
        self.no_rules = "--config", work / "no-rules.toml"
        self.no_rules[1].write_text("[dfs]\nrules = {}\n[bfs]\nrules = {}\n")

    def grade(self, students: Path, *options: object, out: Path | None = None) -> Cost:
        out = out or Path(tempfile.mkdtemp(dir=self.work))
        cost = mazegrade("grade", students, "--out", out, "--jobs", self.jobs, *options)
        graded = json.loads((out / "results.json").read_bytes())["students"]
        assert all(student["score"] == 100 for student in graded if "-right-" in student["id"])
        return cost

    def in_turn(self, contenders: dict[str, Callable[[], float]], rounds: int) -> Figures:
        """Medians. They take turns, so that a slow minute falls on all alike."""
        times = [{name: run() for name, run in contenders.items()} for _ in range(rounds)]
        return {name: median(each[name] for each in times) for name in contenders}

    def c_class(self) -> tuple[Figures, Figures]:
        contenders = {
            "floor": lambda: self.size * peer(partial(peers.floor, self.cases), self.students, self.jobs),
            "C, no rules": lambda: self.grade(self.folder, *_NAMESPACES, *self.no_rules).seconds,
            "C, default rules": lambda: self.grade(self.folder, *_NAMESPACES).seconds,
        }
        return _against_the_first(self.in_turn(contenders, self.rounds))

    def docker(self) -> tuple[Figures, Figures]:
        image = ensure_image(docker.from_env().api, self.course.base_image, print)
        check50 = partial(peers.check50, peers.install_check50(self.work / "check50", self.cases), self.cases)
        containers = partial(peers.container_per_maze, image, self.cases)
        contenders = {
            "docker": lambda: self.grade(self.folder, "--sandbox", "docker", *self.no_rules).seconds,
            "check50": lambda: self.size * peer(check50, self.students[:_CHECK50_SAMPLE], self.jobs),
        }
        seconds = self.in_turn(contenders, self.rounds)
        seconds["a container per maze"] = self.size * peer(containers, self.students[:_CONTAINER_SAMPLE], self.jobs)
        return _against_the_first(seconds)

    def check(self) -> tuple[Figures, Figures]:
        contenders = {
            "floor": lambda: peer(partial(peers.floor, self.public), self.students[:1], 1),
            "check": lambda: mazegrade("check", self.students[0]).seconds,
        }
        return _against_the_first(self.in_turn(contenders, _SHORT_REPEATS))

    def python(self) -> tuple[Figures, Figures]:
        return self.mixed(
            "Python", classes.class_of("right-python", self.work / "python", _PYTHON_STUDENTS), self.rounds
        )

    def java(self) -> tuple[Figures, Figures]:
        return self.mixed("Java", classes.class_of("right-java", self.work / "java", _JAVA_STUDENTS), 1)

    def realistic(self) -> tuple[Figures, Figures]:
        return self.mixed("realistic", classes.realistic_class(self.work / "realistic"), self.rounds)

    def mixed(self, name: str, folder: Path, rounds: int) -> tuple[Figures, Figures]:
        students = sorted(folder.iterdir())
        contenders = {
            "floor": lambda: len(students) * peer(partial(peers.mixed_floor, self.cases), students, self.jobs),
            name: lambda: self.grade(folder, *_NAMESPACES).seconds,
        }
        return _against_the_first(self.in_turn(contenders, rounds))

    def structure(self) -> tuple[Figures, Figures]:
        return self.example("queue/c", "right-with-count", "a bare build", peers.bare_build)

    def unit_tests(self) -> tuple[Figures, Figures]:
        return self.example("unit-tests/python", "right", "unittest itself", peers.own_unittest)

    def example(self, name: str, student: str, title: str, run: Callable[..., None]) -> tuple[Figures, Figures]:
        """Times a class of right programs. The solution's runs are stored by then, as in a regrade."""
        course = classes.example_class(name, student, self.work / name, _EXAMPLE_STUDENTS)
        options, students = (*_NAMESPACES, "--config", course / "mazegrade.toml"), sorted((course / "many").iterdir())
        self.grade(course / "many", *options)
        contenders = {
            title: lambda: len(students) * peer(partial(run, course), students, self.jobs),
            name: lambda: self.grade(course / "many", *options).seconds,
        }
        return _against_the_first(self.in_turn(contenders, self.rounds))

    def growth(self) -> tuple[Figures, Figures]:
        out = self.work / "regraded"
        first = self.grade(self.folder, *_NAMESPACES, out=out)
        again = median(self.grade(self.folder, *_NAMESPACES, out=out).seconds for _ in range(_SHORT_REPEATS))
        large = self.grade(classes.right_c_class(self.work / "large", 10 * self.size), *_NAMESPACES)
        return {"an unchanged regrade": again, "ten times the class": large.seconds}, {
            "first run / regrade": first.seconds / again,
            "ten times the class: time per student": large.seconds / 10 / first.seconds,
            "ten times the class: peak memory": large.megabytes / first.megabytes,
        }


def _against_the_first(seconds: Figures) -> tuple[Figures, Figures]:
    first, *others = seconds
    return seconds, {f"{name} / {first}": seconds[name] / seconds[first] for name in others}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    arguments = parser.parse_args()
    for package in grader, reference:  # as installing does
        compileall.compile_dir(package.__path__[0], quiet=1)
    os.environ.pop("MAZEGRADE_SEED", None)
    print(f"{arguments.students} students, {arguments.jobs} jobs.", end=" ")
    print(f"check50 is scaled up from {_CHECK50_SAMPLE} of them, and a container per maze from {_CONTAINER_SAMPLE}.")
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        bench = Bench(Path(work), arguments.students, arguments.jobs, arguments.rounds)
        for part in arguments.only:
            seconds, ratios = getattr(bench, part)()
            rows = [(name, f"{value:.2f} s") for name, value in seconds.items()]
            rows += [(name, f"{value:.2f} x") for name, value in ratios.items()]
            print("\n" + tabulate(rows, colalign=("left", "right")), flush=True)


if __name__ == "__main__":
    main()
