"""What `check` tells a student in a terminal: by default, one screen."""

import re
import shlex
import unicodedata
from collections.abc import Iterator
from itertools import zip_longest
from math import ceil
from typing import Literal, NamedTuple

from grader.engine.shrink import SMALLEST
from grader.record import Evidence, Example
from grader.reports.findings import (
    DRAWN_COLS,
    DRAWN_ROWS,
    case_sentences,
    difference_lines,
    drawing_lines,
    input_lines,
    rule_line,
    suspect_lines,
)
from grader.results import Excerpt, Student, TaskResult, Verdict
from grader.support.messages import catalogue, say
from grader.support.roles import Role
from grader.support.sheets import number
from grader.support.text import one_line, visible

Tone = Literal["plain", "good", "bad", "heading", "faint"]
_OUTPUT_LINES, _FEWEST_ROWS, _GAP = 8, 3, "   "


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"


class Screen(NamedTuple):
    """`command` is how the user called `check`, without the options that choose a task and a maze."""

    student: Student
    evidence: dict[str, Evidence]
    language: str
    width: int
    command: str
    height: int
    rows: int = DRAWN_ROWS  # the most that is shown of a maze, an output or a compiler's log

    def brief(self) -> list[Line]:
        """The score, and the one thing to fix first. Excerpts get shorter until it fits."""
        for rows in range(self.rows, _FEWEST_ROWS - 1, -1):
            lines = list(self._replace(rows=rows)._brief())
            if self._fits(lines):
                return lines
        lines = [line for line in lines if line.text]
        # The command that repeats a large maze takes several lines, and --verbose has it too.
        return lines if self._fits(lines) else [line for line in lines if _width(line.text) <= self.width]

    def _fits(self, lines: list[Line]) -> bool:
        return sum(ceil(_width(line.text) / self.width) or 1 for line in lines) <= self.height

    @property
    def first_to_fix(self) -> str | None:
        lost = {name: _lost_on_cases(task) for name, task in self.student.tasks.items() if task.score is not None}
        # A program that is under way matters more than one that has not been begun.
        name = max(
            lost, key=lambda name: (bool(lost[name] and self.student.tasks[name].files), lost[name]), default=None
        )
        return name if name and lost[name] else None

    def suspects(self) -> Iterator[Line]:
        """They come last, since they are looked for while the rest is read."""
        for task in self.student.tasks.values():
            for at, text in enumerate(suspect_lines(task.suspects, self.language)):
                yield from self._wrapped(text, "plain" if at else "heading")

    def _brief(self) -> Iterator[Line]:
        yield from self._scores()
        passing = [task for task in self.student.tasks.values() if task.score == task.max_score]
        for note in (note for task in passing for note in task.notes):
            if note.has_role(Role.ADVICE):  # of a task that passes, and may not elsewhere
                yield from self._wrapped(note.text(self.language))
        if name := self.first_to_fix:
            yield from self._advice(name, in_full=False)
            yield from self._wrapped(self._say("more"), "faint")
        elif self.student.score is not None:
            yield from self._wrapped(self._say("all-passed"), "good")

    def detailed(self, with_mazes: bool = False) -> Iterator[Line]:
        """Every test, with the input of each that fails. Mazes take many lines, so they come only when asked for."""
        yield from self._scores()
        for name, task in self.student.tasks.items():
            yield Line("")
            yield Line(name, "heading")
            for case in task.cases if not task.build_log else ():
                passed = case.verdict is Verdict.PASSED
                yield from self._wrapped(
                    f"  {case.name}: {say(self.language, f'verdict.{case.verdict}')}", "good" if passed else "bad"
                )
                for sentence in case_sentences(case, self.language):
                    yield from self._wrapped(f"    {sentence}")
                if case.input and (with_mazes or not task.maze_source):
                    yield from (Line(f"    {line}") for line in input_lines(case.input, self.language))
            for finding in task.undecided_rules:
                yield from self._wrapped(rule_line(finding, self.language), "faint")
            yield from self._advice(name, in_full=True)

    def one_maze(self) -> Iterator[Line]:
        for name, task in self.student.tasks.items():
            if example := self._example(name):
                yield from self._maze(name, example, in_full=True)
            elif task.build_log or not task.files:
                yield from self._advice(name, in_full=True)
        for reason in self.student.reasons:
            yield from self._wrapped(reason.text(self.language), "bad")

    def _say(self, key: str, **values: object) -> str:
        return say(self.language, f"check.{key}", **values)

    def _example(self, name: str) -> Example | None:
        return self.evidence[name].example if name in self.evidence else None

    def _scores(self) -> Iterator[Line]:
        student = self.student
        if student.score is None:
            yield Line(self._say("no-score"), "bad")
        else:
            yield from self._wrapped(
                self._say("score", score=number(student.score), most=number(student.max_score)), "heading"
            )
        for name, task in student.tasks.items():
            if task.score is not None and not task.needs_review:
                points = f"{number(task.score):>5} / {number(task.max_score)}"
                yield from self._wrapped(
                    f"  {name} {points}  {self._summary(task)}", "good" if task.score == task.max_score else "bad"
                )
                for finding in task.broken_rules:
                    yield from self._wrapped(
                        f"    {rule_line(finding, self.language)}", "bad" if finding.share else "plain"
                    )
        for reason in student.reasons:
            yield from self._wrapped(reason.text(self.language))

    def _transcript(self, name: str) -> Iterator[Line]:
        """What a program that awaits review printed, with nothing read into it."""
        run = self.evidence[name].transcript if name in self.evidence else None
        if not run:
            return
        for heading, text in ("transcript.output", run.output), ("transcript.errors", run.errors):
            if text.strip():
                yield Line("")
                yield from self._wrapped(say(self.language, heading, case=run.case), "heading")
                yield from (Line(_cut(line, self.width)) for line in _excerpt(text, 0, self.rows // 2, 0))

    def _summary(self, task: TaskResult) -> str:
        if not task.files:
            return say(self.language, "report.missing")
        passed = sum(case.verdict is Verdict.PASSED for case in task.cases)
        return self._say("passed", passed=passed, mazes=len(task.cases), file=task.files[0])

    def _advice(self, name: str, in_full: bool) -> Iterator[Line]:
        task, example = self.student.tasks[name], self._example(name)
        is_unbuilt = any(case.verdict is Verdict.COMPILE_ERROR for case in task.cases)
        if task.needs_review:
            yield from self._transcript(name)
        elif task.score is not None and _lost_on_cases(task):
            verdict = example.case.verdict if example else Verdict.COMPILE_ERROR if is_unbuilt else None
            title = catalogue(self.language).get(f"mistake.{task.diagnosis}", task.diagnosis)
            title = title or say(self.language, f"verdict.{verdict}" if verdict else "report.missing")
            yield Line("")
            yield from self._wrapped(self._say("fix-first", task=name, what=title), "heading")
        for mistake in task.mistakes[: None if in_full else 1]:
            yield from self._wrapped(
                " ".join(each.text(self.language) for each in (mistake.explanation, mistake.detail) if each)
            )
        for note in task.notes:
            if in_full or not task.mistakes or note.has_role(Role.ADVICE):
                yield from self._wrapped(note.text(self.language))
        if is_unbuilt and (reason := task.cases[0].reason):
            yield from self._wrapped(reason.text(self.language))
        for line in task.build_log.splitlines()[: None if in_full else self.rows]:
            yield Line(line if in_full else _cut(line.expandtabs(), self.width))
        if example:
            yield from self._maze(name, example, in_full=False)
        for file, text in task.failure_program.items() if in_full else ():
            yield from (Line(""), Line(say(self.language, "call.program", file=file), "heading"))
            yield from (Line(one_line(line)) for line in text.splitlines())

    def _maze(self, name: str, example: Example, in_full: bool) -> Iterator[Line]:
        case, maze = example.case, example.maze
        verdict = say(self.language, f"verdict.{case.verdict}")
        titles = ("this-maze", "smallest") if maze else ("this-test", "smallest-test")
        if case.name == SMALLEST and not maze:
            titles = "this-test", "shortest-calls"
        title = self._say(titles[0] if in_full else titles[1], task=name, case=case.name, verdict=verdict)
        yield Line("")
        yield from self._wrapped(title, "good" if case.verdict is Verdict.PASSED else "heading")
        for sentence in case_sentences(case, self.language):
            yield from self._wrapped(sentence)
        window = self.rows, max(3, min(DRAWN_COLS, self.width // 3 - 1))  # so that the marked cell is never cut off
        marked = case.wrong_step.cell if case.wrong_step else None
        differs_at = case.difference.line if case.difference else 0
        most = None if in_full else min(self.rows, _OUTPUT_LINES)
        given = drawing_lines(maze, marked, self.evidence[name].origin, window) if maze else self._input(example, most)
        due_at = (case.difference and case.difference.expected_line) or differs_at
        outputs = [
            [self._say(heading), *_excerpt(text, max(0, line - most + most // 3) if most else 0, most, line)]
            for heading, text, line in (("expected", example.expected, due_at), ("printed", example.output, differs_at))
        ]
        has_outputs = example.expected or example.output  # a unit test has none
        yield from map(Line, _side_by_side([given, *outputs], self.width) if has_outputs else given)
        if case.difference and (in_full or not case.wrong_step):
            yield from (Line(_cut(line, self.width)) for line in difference_lines(case.difference, self.language))
        if not in_full:  # never wrapped, so that it can be pasted
            choice = f"{'--maze' if maze else '--test'} {shlex.quote(example.again)}"
            yield Line(f"{self._say('repeat')} {self.command} --task {name} {choice}")

    def _input(self, example: Example, most: int | None) -> list[str]:
        given = Excerpt(example.input) if example.input else example.case.input
        if not given:
            return [""]
        lines = _excerpt(given.text or say(self.language, "report.input-empty"), 0, None, 0)
        shown = [_cut(line, self.width) for line in lines[:most]]
        if given.is_cut or shown != lines:
            shown.append(say(self.language, "report.input-cut"))
        return [self._say("input"), *shown]

    def _wrapped(self, text: str, tone: Tone = "plain") -> Iterator[Line]:
        text = one_line(text)
        line = indent = text[: len(text) - len(text.lstrip())]
        for word in re.findall(r"\S+ *", text):
            if line.strip() and _width(line + word.rstrip()) > self.width:
                yield Line(line.rstrip(), tone)
                line = indent
            line += word
        yield Line(line.rstrip(), tone)


def _lost_on_cases(task: TaskResult) -> float:
    return round(task.max_score - (task.score or 0) - sum(each.points_lost for each in task.broken_rules), 2)


def _excerpt(text: str, start: int, count: int | None, marked: int) -> list[str]:
    lines = list(enumerate(text.replace("\r\n", "\n").removesuffix("\n").split("\n"), 1))[start:][:count]
    return [
        "> " + visible(line.rstrip(" ")) if at == marked else "  " + one_line(line.rstrip(" ")) for at, line in lines
    ]


def _side_by_side(blocks: list[list[str]], width: int) -> Iterator[str]:
    """As many blocks abreast as have room. The first is the input, which is never squeezed."""
    maze_width = max(map(_width, blocks[0]))
    if width - maze_width < 46:
        yield from (_cut(line, width) for line in blocks[0])
        blocks, room = blocks[1:], (width - len(_GAP)) // 2
    else:
        room = (width - maze_width) // 2 - len(_GAP)
    *leading, expected, printed = blocks
    blocks = [*leading, *([_cut(line, room) for line in block] for block in (expected, printed))]
    widths = [max(map(_width, block)) for block in blocks]
    for row in zip_longest(*blocks, fillvalue=""):
        yield _GAP.join(cell + " " * (most - _width(cell)) for cell, most in zip(row, widths, strict=True)).rstrip()


def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)


def _cut(text: str, width: int) -> str:
    if _width(text := text[: width + 1]) <= width:
        return text
    while text and _width(text) > width - 3:
        text = text[:-1]
    return text + "..."
