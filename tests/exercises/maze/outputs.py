"""Tasks of every kind, and a way to judge made-up outputs without running a program."""

from functools import cache

import pytest
from helpers import task_with

from grader.exercises.maze.description.loading import preset_names
from grader.exercises.maze.judging.verdicts import Judge, unchecked
from grader.sandbox.interface import Run
from grader.sources.languages import C

_LETTERS = {"N": "U", "S": "D", "W": "L", "E": "R"}
_ROUTES = {
    "path": {"found": "{path}\n", "cell": "({row}, {col})", "between": " "},
    "backwards": {"found": "{path_backwards}", "cell": "{row} {col}\n"},
    "moves": {"found": "{moves}\n", "moves": _LETTERS},
    "drawing": {"found": "{grid}", "symbols": {"path": "*"}},
}
_NUMBERED = {"number": "{:>3}", "symbols": {"wall": "#", "unreached": "."}}
_PLAIN = {
    "input": {"symbols": {"open": ".", "wall": "#", "entrance": "S", "exit": "G"}, "ends": "anywhere"},
    "search": {"kind": "queue", "directions": ["N", "E", "S", "W"]},
    "output": {"not_found": "No way out\n"},
}
_DIGITS = {"symbols": {"open": "0", "wall": "1"}, "separator": " "}
_COORDINATES = "{rows} {cols}\n{entrance_row} {entrance_col}\n{grid}{exit_row} {exit_col}\n"


def _task(output=_ROUTES["path"], given=None, search=None):
    return {
        "input": _PLAIN["input"] | {"largest": [7, 8]} | (given or {}),
        "search": _PLAIN["search"] | (search or {}),
        "output": _PLAIN["output"] | output,
    }


def _trace(step_after, **search):
    output = {"step": "{cell} | {waiting}\n", "between": " ", "found": "Escaped\n", "step_after": step_after}
    return _task(output, search=search)


# Each shows one key, or one way to give an answer.
TABLES = {
    **{name: {"preset": name} for name in preset_names()},
    "shortest-length": {"preset": "shortest-length", "input": {"largest": [12, 12]}},
    "shortest-moves": {"preset": "shortest-moves", "input": {"largest": [12, 12]}},
    "marked-grid": {"preset": "marked-grid", "input": {"largest": [12, 12]}},
    "distances": _task({"found": "{distances}", **_NUMBERED}, search={"stops": "when-empty"}),
    "step-numbers": _task({"found": "{step_numbers}", "numbers_from": 1, **_NUMBERED}, search={"kind": "backtrack"}),
    "barred-numbers": _task(
        {"found": "{step_numbers}", "number": "|{:<2}", "symbols": {"unreached": " "}}, search={"kind": "backtrack"}
    ),
    "listed-numbers": _task(
        {"found": "{distances}", "number": "{}", "row": "[{}]", "between_squares": ", ", "symbols": {"exit": "G"}}
    ),
    "after-marking": _task(
        {"step": "{grid}\n", "found": "Escaped\n", "step_after": "mark", "symbols": {"marked": "o"}},
        search={"kind": "stack", "marks": "on-take", "repeats": "skip"},
    ),
    "after-taking": _trace("take", kind="stack"),
    "after-adding": _trace("expand"),
    "move-beside-cell": _task(
        {"found": "{path}", "cell": "({row}, {col}, {next_move})\n", "moves": _LETTERS | {"none": "-"}},
        search={"kind": "backtrack"},
    ),
    "edge": _task(given={"ends": "edge", "symbols": {"open": ".", "wall": "#", "entrance": "S"}}),
    "exit-cell": _task(
        {"found": "Exit at {cell}\n"}, {"ends": "edge", "symbols": {"open": ".", "wall": "#", "entrance": "S"}}
    ),
    "border": _task(given=_DIGITS | {"border": True, "ends": "corners"}, search={"kind": "backtrack"}),
    "coordinates": _task(given=_DIGITS | {"text": _COORDINATES, "count_from": 1}),
    "square": _task(given=_DIGITS | {"text": "{rows}\n{grid}", "square": True, "ends": "corners"}),
    "always-solvable": _task(given={"always_solvable": True, "smallest": [4, 5], "text": "{grid}"}),
    "blank-is-open": _task(_ROUTES["drawing"], {"symbols": {"open": " ", "wall": "#", "entrance": "S", "exit": "G"}}),
    **{f"shortest-by-{name}": _task(output | {"accept": "shortest"}) for name, output in _ROUTES.items()},
    **{
        f"legal-by-{name}": _task(output | {"accept": "legal"}, search={"kind": "backtrack"})
        for name, output in _ROUTES.items()
    },
    "last-parent": _task(search={"marks": "on-take", "repeats": "skip", "parent": "last"}),
    "yes-or-no": _task({"found": "YES\n", "not_found": "NO\n"}),
    "steps-then-path": _task({"step": "{cell}\n", "found": "Path: {path}\n", "between": " "}),
    "minus-one": _task({"found": "{path_moves}\n", "not_found": "-1\n"}),
}


QUICK = ("textbook-stack", "shortest-moves")


def marks_of(name):
    return () if name in QUICK else pytest.mark.slow


def tasks_where(is_wanted=bool):
    names = [name for name in TABLES if is_wanted(task_of(name).description)]
    return pytest.mark.parametrize("name", [pytest.param(name, marks=marks_of(name)) for name in names])


def task_of(name):
    return task_with(name, task={name: TABLES[name]})


@cache
def small_problems(name):
    """Public mazes with a short output."""
    return [
        each for each in task_of(name).catalogue.cases(None) if len(each.expected) < (2000 if name == "bfs" else 700)
    ]


def judged(cases, program, errors=lambda _: ""):
    """`program(case)` is what it prints, or None if it never ends. Gives the judge, and what it saw."""
    observations = []
    for case in cases:
        text = program(case)
        run = Run(b"", b"", -9, limit="cpu") if text is None else Run(text.encode(), errors(case).encode(), 0)
        observations.append(unchecked(case, run, C, strict=False))
    judge = Judge.learn(
        cases[0].description, [observation for observation in observations if not observation.case.hidden]
    )
    return judge, [judge.judged(observation) for observation in observations]


def observe(cases, program):
    return judged(cases, program)[1]
