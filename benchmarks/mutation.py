"""Measures how many mechanical mutants of the right sample programs the public mazes catch.

    python benchmarks/mutation.py [--mutants 100] [--mazes 1000] [PROGRAM ...]

It exits with 1 if a mutant passes every public maze and yet differs from the reference on a random one.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from grader.course.settings import course_from
from grader.engine.exact import is_exact
from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.running.runner import Form, MazeRunner
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.files import broken_promise
from grader.exercises.maze.suite.shapes import maze_from, placed
from grader.grading.sandboxes import Opened, first_working
from grader.programs.build import Builder
from grader.programs.endings import bad_ending
from grader.programs.executable import Executable
from grader.programs.near_misses.candidates import changes_in
from grader.sandbox.session import Sandbox
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.dice import Dice
from reference.maze import OPEN, WALL

SAMPLES = Path(__file__).parents[1] / "submissions"
PROGRAMS = [
    SAMPLES / folder / f"{task}.{end}"
    for folder, end in (("right-c", "c"), ("right-reads-file", "c"), ("right-python", "py"))
    for task in ("dfs", "bfs")
]
COURSE = course_from({"limits": {"cpu_seconds": 0.2}}, Path(__file__).parent)


def mutants(source: Source, count: int) -> Iterator[tuple[str, Source]]:
    """A seeded sample of the edits that the search for near misses tries."""
    changes = changes_in(source)
    for change in random.Random(0).sample(changes, min(count, len(changes))):
        edited = change.edited
        yield f"line {change.line} as {edited.text.splitlines()[change.line - 1].strip()!r}", edited


def random_cases(description: Description, count: int) -> list[MazeCase]:
    """Mostly small, with one in twenty of any size up to the largest promised."""
    dice, cases = Dice("mutation"), list[MazeCase]()
    while len(cases) < count:
        largest = description.input.largest if dice.below(20) == 0 else (12, 12)
        rows, cols = (dice.between(1, side) for side in largest)
        if rows * cols == 1:
            continue
        shape, walls = placed(description.input, rows, cols, dice), 0.55 * dice.fraction()
        grid = [[WALL if dice.fraction() < walls else OPEN for _ in range(cols)] for _ in range(rows)]
        for row, col in shape.entrance, shape.exit:
            grid[row][col] = OPEN
        maze = maze_from(description, grid, shape.entrance, shape.exit)
        if not broken_promise(description, maze):
            cases.append(MazeCase.grouped(description, f"random-{len(cases)}", maze))
    return cases


def first_failure(runner: MazeRunner, cases: list[MazeCase]) -> MazeCase | None:
    for case in cases:
        [run] = runner.run([case])
        if bad_ending(run, runner.executable.language) or not is_exact(run.output, case.expected, False):
            return case
    return None


def fate(opened: Opened, public: list[MazeCase], others: list[MazeCase], mutant: tuple[str, Source]) -> str:
    label, source = mutant
    program = Program(source.language, (source,), (source.path,))
    with Sandbox(opened.backend) as sandbox:
        builder = Builder(sandbox, opened.toolchain, COURSE.limits)
        if not isinstance(built := builder.build(program), Executable):
            return "does not build"
        runner = MazeRunner(builder, program, built, Form.of(public[0].description))
        if first_failure(runner, public):
            return "caught"
        if witness := first_failure(runner, others):
            print(f"survivor: {source.path}, {label}, on {'/'.join(witness.maze.grid)}", flush=True)
        return "survived" if witness else "no difference"


def measure(opened: Opened, path: Path, mutant_count: int, maze_count: int) -> Counter[str]:
    task = COURSE.tasks[path.stem.lower()].task
    judge = partial(fate, opened, task.catalogue.cases(None), random_cases(task.description, maze_count))
    with ThreadPoolExecutor(2) as pool:
        return Counter(pool.map(judge, mutants(Source(path.name, path.read_bytes()), mutant_count)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, default=PROGRAMS)
    parser.add_argument("--mutants", type=int, default=100, help="of each program")
    parser.add_argument("--mazes", type=int, default=1000)
    arguments = parser.parse_args()
    total = Counter[str]()
    with first_working(["namespaces", "docker"], COURSE, [], print) as opened:
        for path in arguments.programs:
            total += (fates := measure(opened, path, arguments.mutants, arguments.mazes))
            print(f"{path.parent.name}/{path.name}: {dict(fates)}", flush=True)
    print(f"in all: {dict(total)}")
    sys.exit(bool(total["survived"]))


if __name__ == "__main__":
    main()
