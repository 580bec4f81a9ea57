"""Which mazes catch which known mistake, and more mazes for the mistakes that none catches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from grader.exercises.maze.description.keys import Description
from grader.exercises.maze.mistakes import catalogue
from grader.exercises.maze.mistakes.behaviour import Behaviour
from grader.exercises.maze.mistakes.prediction import Sighting, fit
from grader.exercises.maze.suite.case import MazeCase
from grader.exercises.maze.suite.features import features_of, worth_covering
from grader.exercises.maze.suite.generate import Generator
from grader.exercises.maze.suite.shapes import Shape
from reference.maze import Cell
from reference.search import Searcher

_POOL_SEEDS, _MOST_POOL_CELLS = 8, 50 * 50

Check = Callable[[MazeCase], bool]  # whether a maze shows one form of a mistake


class Finding(NamedTuple):
    """`survives` if some form of the mistake passes every maze, though another maze would show it."""

    mistake: str
    caught_by: list[str]
    survives: bool

    @property
    def is_unobservable(self) -> bool:
        return not self.caught_by and not self.survives


def audit(generator: Generator, cases: Sequence[MazeCase]) -> list[Finding]:
    """A form that shows on none of many more mazes either is one that the rules, or the shape, hide."""
    pool: list[MazeCase] = []
    findings = []
    for mistake, checks in _checks(generator.description, generator.shape, cases).items():
        catches = [{each.name for each in cases if check(each)} for check in checks]
        missed = [check for check, names in zip(checks, catches, strict=True) if not names]
        if missed and not pool:
            pool = list(_audit_pool(generator))
        caught_by = [each.name for each in cases if any(each.name in names for names in catches)]
        findings.append(Finding(mistake, caught_by, any(check(each) for check in missed for each in pool)))
    return findings


def _audit_pool(generator: Generator) -> Iterator[MazeCase]:
    for seed in range(_POOL_SEEDS):
        yield from replace(generator, most_cells=_MOST_POOL_CELLS).cases(str(seed), hidden=False)
    yield from generator.pool("audit")


def topped_up(generator: Generator, cases: list[MazeCase], seed: str) -> list[MazeCase]:
    """With a further maze for each form of a mistake that these let pass, as far as one is found."""
    every = _checks(generator.description, generator.shape, cases)
    del every[catalogue.capacity_mistake(generator.description)]  # the pool has only ordinary mazes
    survivors = [check for checks in every.values() for check in checks if not any(map(check, cases))]
    extra: list[MazeCase] = []
    last_resort = () if generator.shape else _audit_pool(generator)  # too slow to search for each student's shape
    for candidate in chain(generator.pool(seed), last_resort) if survivors else ():
        remaining = [check for check in survivors if not check(candidate)]
        if len(remaining) < len(survivors):
            extra.append(replace(candidate, name=f"{candidate.name}-{len(extra) + 2}"))
            survivors = remaining
        if not survivors:
            break
    return cases + extra


def untested(description: Description, cases: Sequence[MazeCase], standard: Callable[[], list[MazeCase]]) -> list[str]:
    """The mistakes of the search itself that the standard mazes catch, and these do not."""
    missed = [
        (mistake, checks)
        for mistake, checks in _checks(description, None, cases).items()
        if mistake in catalogue.OF_SEARCH and not any(check(each) for check in checks for each in cases)
    ]
    return [mistake for mistake, checks in missed if any(check(each) for check in checks for each in standard())]


def coverage(description: Description, cases: Sequence[MazeCase]) -> dict[str, list[str]]:
    """The mazes that have each feature worth covering."""
    features = {each.name: features_of(description, each.maze) for each in cases}
    return {wanted: [name for name, has in features.items() if wanted in has] for wanted in worth_covering(description)}


def _checks(description: Description, shape: Shape | None, cases: Sequence[MazeCase]) -> dict[str, list[Check]]:
    right = Behaviour.of(description)
    checks: dict[str, list[Check]] = {
        mistake: [partial(_refutes, right.changed(form)) for form in forms]
        for mistake, forms in catalogue.forms_of(description).items()
    }
    # No behaviour predicts these, but each shows on a kind of maze.
    checks |= {
        catalogue.FIXED_START: [lambda each: each.maze.entrance != catalogue.TEXTBOOK_START],
        catalogue.WRONG_OUTCOME: [lambda each: each.has_path, lambda each: not each.has_path],
        "never-gives-up": [lambda each: not each.has_path],
        catalogue.capacity_mistake(description): [_outgrows_the_container],
        "square-only": [lambda each: each.has_path and each.maze.rows != each.maze.cols],
        "swapped-coordinates": [lambda each: any(row != col for row, col in _listed_cells(each))],
        catalogue.base_mistake(description): [lambda each: bool(_listed_cells(each))],
        "ignores-input": [lambda each: not cases or each.expected != cases[0].expected],
    }
    if shape:  # a program may rely on its own maze's shape, and on the usual room
        hidden_by_shape = [catalogue.FIXED_START, "square-only", catalogue.capacity_mistake(description)]
        checks |= {mistake: [] for mistake in hidden_by_shape + [catalogue.BLIND_EDGE] * shape.walled}
    return {mistake: checks[mistake] for mistake in catalogue.mistake_ids(description)}


def _refutes(behaviour: Behaviour, case: MazeCase) -> bool:
    return not case.is_huge and fit(behaviour, Sighting(case, case.answer, passed=True)).match != "whole"


def _outgrows_the_container(case: MazeCase) -> bool:
    description = case.description
    if case.is_huge:
        return len(case.path) > description.capacity
    searcher = Searcher(case.maze, description.search).finish()
    return (searcher.added if description.search.kind == "queue" else searcher.most_waiting) > description.capacity


def _listed_cells(case: MazeCase) -> list[Cell]:
    answer, shows_cell = case.answer, "cell" in case.description.step_views
    taken = [step.cell for step in answer.steps if shows_cell and step.cell]
    return [*answer.result.route, *taken, *(cell for step in answer.steps for cell in step.waiting)]
