"""Descriptions are drawn by a seed, and an equivalent one must be learnt back."""

import json
import random
import re
import tomllib
from string import Formatter

import pytest

from grader.course.settings import course_from
from grader.exercises.maze.delivery import input_text
from grader.exercises.maze.description.loading import described
from grader.exercises.maze.description.refusals import refusals
from grader.exercises.maze.learning.account import tables_text
from grader.exercises.maze.learning.attempts import learn
from grader.exercises.maze.learning.findings import Learnt
from grader.exercises.maze.suite.generate import Generator
from grader.programs.build import Builder
from grader.programs.limits import RunLimits
from grader.sandbox.session import Sandbox
from grader.sources.languages import C
from grader.sources.program import Program
from grader.sources.source import Source
from reference.maze import COMPASS
from reference.output import printed

SIDE = 10  # of the programs' arrays

PROGRAM = r"""
#include <stdio.h>
#include <stdlib.h>
#define MOST 200000
int rows, cols, start, goal, here, marked[SIDE * SIDE], cell[MOST], parent[MOST], waiting[MOST], front, rear, count;
int way[SIDE * SIDE], length, over;
char maze[SIDE * SIDE];
const int down[] = {DOWN}, right[] = {RIGHT};
const char *letter[] = {LETTERS};

void show(int at) { int row = at / cols + FIRST, col = at % cols + FIRST; printf(CELL); }
void trace(int node) { if (node < 0) length = 0; else { trace(parent[node]); way[length++] = cell[node]; } }
int next(int at, int d) {
    int r = at / cols + down[d], c = at % cols + right[d];
    return r < 0 || c < 0 || r >= rows || c >= cols || maze[r * cols + c] == WALL ? -1 : r * cols + c;
}
void show_cell(void) { show(cell[here]); }
void show_waiting(void) {
    for (int i = front; i < rear; i++) { if (i > front) printf(BETWEEN); show(cell[waiting[i]]); }
}
void show_path(void) { for (int i = 0; i < length; i++) { if (i) printf(BETWEEN); show(way[i]); } }
void show_path_backwards(void) { for (int i = length; i--;) { show(way[i]); if (i) printf(BETWEEN); } }
void show_path_cells(void) { printf("%d", length); }
void show_path_moves(void) { printf("%d", length - 1); }
void show_rows(void) { printf("%d", rows); }
void show_moves(void) {
    for (int i = 1; i < length; i++)
        for (int d = 0; d < WAYS; d++) if (next(way[i - 1], d) == way[i]) printf("%s", letter[d]);
}
void show_grid(void) {
    for (int at = 0; at < rows * cols; at++) {
        int sign = maze[at], is_plain = sign == OPEN;
        if (MARK && marked[at] && (is_plain || (ON_TAKE && at == start))) sign = MARK;
        for (int i = 0; TRAIL && is_plain && i < length; i++) if (way[i] == at) sign = TRAIL;
        if (CURRENT && !over && at == cell[here]) sign = CURRENT;
        printf(SQUARE, sign);
        if (at % cols == cols - 1) printf("\n");
    }
}
void add(int at, int from) {
    if (count == MOST) abort();
    cell[count] = at; parent[count] = from; waiting[rear++] = count++;
}
int arrive(int node) { here = node; trace(node); STEP; return cell[node] == goal; }
int backtrack(int at, int from) {
    int node = count++;
    cell[node] = at; parent[node] = from;
    if (arrive(node)) return marked[at] = 1;
    marked[at] = 1; waiting[rear++] = node;
    for (int d = 0; d < WAYS; d++)
        if (next(at, d) >= 0 && !marked[next(at, d)] && backtrack(next(at, d), node)) return 1;
    rear--;
    return 0;
}
int all_at_once(void) {
    add(start, -1); marked[start] = !ON_TAKE;
    while (front < rear) {
        int node = IS_QUEUE ? waiting[front++] : waiting[--rear], at = cell[node];
        if (SKIPS && marked[at]) continue;
        int is_exit = arrive(node);
        marked[at] = 1;
        if (is_exit) return 1;
        for (int d = 0; d < WAYS; d++)
            if (next(at, d) >= 0 && !marked[next(at, d)]) { add(next(at, d), node); marked[next(at, d)] = !ON_TAKE; }
    }
    return 0;
}
int main(int argc, char **argv) {
    FILE *in = SOURCE;
    if (!in || fscanf(in, "%d %d", SIDES) != 2) return 1;
    if (rows > SIDE || cols > SIDE) abort();
    goal = rows * cols - 1;
    for (int at = 0; at < rows * cols; at++) {
        fscanf(in, " %c", &maze[at]);
        if (maze[at] == ENTRANCE) start = at;
        if (maze[at] == EXIT) goal = at;
    }
    START;
    int found = BACKTRACKS ? backtrack(start, -1) : all_at_once();
    over = 1;
    if (found) { FOUND; } else { NOT_FOUND; }
}
"""

SYMBOLS = [
    {"open": "0", "wall": "1"},
    {"open": "1", "wall": "0"},
    {"open": "0", "wall": "1", "entrance": "e", "exit": "x"},
    {"open": ".", "wall": "#", "entrance": "S", "exit": "E"},
]
SEARCHES = [
    {"kind": "backtrack"},
    {"kind": "queue"},
    {"kind": "stack"},
    {"kind": "stack", "marks": "on-take"},
    {"kind": "queue", "marks": "on-take", "repeats": "skip"},
]
CELLS = [
    {"cell": "({row}, {col})", "between": " -> "},
    {"cell": "{row:2d}{col:4d}\n", "count_from": 1},
    {"cell": "[{col},{row}] "},
    {"cell": "{row}:{col}", "between": ", ", "count_from": 1},
]
ANSWERS = [
    {"found": "Path:\n{path}\n"},
    {"found": "{path_cells} cells, last first: {path_backwards}\n"},
    {"found": "YES\n{path_moves}\n{moves}\n"},
    {"found": "{rows} rows\n{grid}", "symbols": {"path": "*"}},
    {"found": "{grid}length {path_moves}\n", "symbols": {"path": "*", "marked": "o"}, "square": "{} "},
    {"step": "at {cell}\n", "found": "탈출 성공\n"},
    {"step": "{cell} waiting: {waiting}\n", "found": "out\n"},
    {"step": "\n{grid}", "found": "done\n", "symbols": {"marked": "+", "current": "@"}, "square": "{} "},
]


def drawn(seed):
    dice = random.Random(seed)
    symbols = dice.choice(SYMBOLS)
    ring = list(COMPASS)[:: dice.choice((1, -1))]
    turn = dice.randrange(8)
    directions = dice.sample("NSWE", 4) if dice.random() < 0.7 else ring[turn:] + ring[:turn]
    table = {
        "input": {
            "from": [dice.choice(["stdin", "file", "argument"])],
            "text": dice.choice(["{rows} {cols}\n{grid}", "{cols} {rows}\n{grid}"]),
            "separator": dice.choice(["", " "]),
            "symbols": symbols,
            "ends": "anywhere" if "exit" in symbols else "corners",
            "largest": [SIDE, SIDE],
        },
        "search": dice.choice(SEARCHES) | {"directions": directions},
        "output": {
            "start": dice.choice(["", "Size? ", "== Maze 1 ==\n"]),
            "not_found": dice.choice(["no way\n", "-1\n"]),
            "moves": dict(zip(COMPASS, "UeRcDzLq", strict=True)),
            **dice.choice(CELLS),
            **ANSWERS[seed % len(ANSWERS)],
        },
    }
    return described(table)


def program_for(description):
    given, search, output = description.input, description.search, description.output

    def text(words):
        return json.dumps(words, ensure_ascii=False)

    def character(sign):
        return f"'{sign}'" if sign else "0"

    def statements(template):
        parts = Formatter().parse(template)
        return "".join(
            f"fputs({text(words)}, stdout);" + (f"show_{view}();" if view else "") for words, view, *_ in parts
        )

    cell = list(Formatter().parse(output.cell))
    form = "".join(words + (f"%{width or 'd'}" if name else "") for words, name, width, _ in cell)
    values = {
        "SIDE": SIDE,
        "SOURCE": {"stdin": "stdin", "file": 'fopen("maze.txt", "r")', "argument": 'fopen(argv[1], "r")'}[
            given.channels[0]
        ],
        "SIDES": "&rows, &cols" if given.text.startswith("{rows}") else "&cols, &rows",
        **{name.upper(): character(getattr(given.symbols, name)) for name in ("open", "wall", "entrance", "exit")},
        "WAYS": len(search.directions),
        "DOWN": ", ".join(str(COMPASS[way][0]) for way in search.directions),
        "RIGHT": ", ".join(str(COMPASS[way][1]) for way in search.directions),
        "LETTERS": ", ".join(text(output.moves[way]) for way in search.directions),
        "BACKTRACKS": int(search.kind == "backtrack"),
        "IS_QUEUE": int(search.kind == "queue"),
        "ON_TAKE": int(search.marks == "on-take"),
        "SKIPS": int(search.repeats == "skip"),
        "CELL": ", ".join([text(form), *(name for _, name, _, _ in cell if name)]),
        "BETWEEN": text(output.between),
        "FIRST": output.count_from,
        "SQUARE": text(output.square.format("%c")),
        "MARK": character(output.symbols.marked),
        "TRAIL": character(output.symbols.path),
        "CURRENT": character(output.symbols.current),
        **{name.upper(): statements(getattr(output, name)) for name in ("start", "step", "found", "not_found")},
    }
    code = re.sub(r"\b[A-Z_]+\b", lambda word: str(values.get(word[0], word[0])), PROGRAM)
    return Program(C, (Source("solution.c", code.encode()),), ("solution.c",))


@pytest.mark.parametrize("seed", range(len(ANSWERS)))
def test_an_equivalent_description_is_learnt_back(seed, any_sandbox, tmp_path):
    truth = drawn(seed)
    assert not refusals(truth)
    cases = Generator("drawn", truth).cases(str(seed), hidden=False)
    sample = next(each for each in cases if each.name == "small")
    with Sandbox(any_sandbox.backend) as sandbox:
        builder = Builder(sandbox, any_sandbox.toolchain, RunLimits())
        found = learn("maze", program_for(truth), sample.input.decode(), builder, lambda _: None)
    assert isinstance(found, Learnt)
    learnt = course_from(tomllib.loads(tables_text("maze", found.description)), tmp_path).tasks["maze"].task.description
    assert (learnt.input.channels, learnt.input.largest) == (truth.input.channels, (SIDE, SIDE))
    assert not (learnt.input.square or learnt.input.always_solvable)
    for each in cases:
        assert input_text(learnt.input, each.maze).encode() == each.input
        assert "".join(printed(each.maze, learnt.search, learnt.output)).encode() == each.expected
