"""Habits that work only when a person types the input at a console, a line at a time.

Imitating a console could break a program that is right as it stands. So the program is first run as written,
and the imitation is kept only if it does better.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from grader.programs.analysis import standard_input
from grader.programs.habits import pauses
from grader.sources import rewriting, syntax
from grader.sources.languages import CPP, JAVA, C
from grader.sources.program import Program
from grader.sources.rewriting import Rule, around, replacing
from grader.sources.source import Edit, Source
from grader.support.messages import Message, message

if TYPE_CHECKING:
    from tree_sitter import Node

_USUAL_RULES: tuple[Rule, ...] = pauses.console_commands, pauses.sleeps, pauses.key_waits
_LINE_AT_A_TIME = (
    b") { public int available() { return 0; }"
    b" public int read(byte[] to, int at, int most) throws java.io.IOException {"
    b" int count = 0; for (int next = 0; count < most && next != 10; to[at + count++] = (byte) next)"
    b" if ((next = in.read()) < 0) return count > 0 ? count : -1;"
    b" return count; } }"
)
_C_STREAM_NAMES = {"scanf", "scanf_s", "getchar", "gets", "gets_s", "stdin", "printf", "puts", "putchar", "sync"}


class _Habit(NamedTuple):
    name: str  # of its sentence
    rule: Rule


def best_way(program: Program, share_right: Callable[[Program], float]) -> Program:
    """The program as it is, or `at_console`. `share_right` grades it on public cases, from 0 to 1.

    Nothing is run for a program that has none of the habits.
    """
    typed = replace(program, at_console=True)
    if not notes(typed):
        return program
    as_written = share_right(program)
    return typed if as_written < 1 and share_right(typed) > as_written else program


def rules(program: Program) -> list[Rule]:
    """Those that cannot harm this program, and at a console the others too."""
    doubtful = [habit.rule for habit in _habits(program)]
    harmless = [rule for rule in _USUAL_RULES if rule not in doubtful]
    return harmless + doubtful if program.at_console else harmless


def notes(program: Program) -> tuple[Message, ...]:
    """For each habit that is helped along, the first place that shows it."""
    found: dict[str, Message] = {}
    for habit in _habits(program) if program.at_console else ():
        for source in program.sources:
            for start, _, _ in rewriting.edits(source, habit.rule):
                place = f"{source.path}:{source.line_at(start)}"
                found.setdefault(habit.name, message(f"habit.{habit.name}", place=place))
    return tuple(found.values())


def _habits(program: Program) -> Iterator[_Habit]:
    names = set().union(*(source.names for source in program.sources))
    if names & pauses.SLEEP_NAMES and pauses.needs_its_sleeps(program):
        yield _Habit("sleeps", pauses.sleeps)
    yield _Habit("sleeps", pauses.own_sleeps)
    if pauses.needs_the_end_of_input(program):
        yield _Habit("waits-for-key", pauses.key_waits)
    if program.language is JAVA and _may_make_two_readers(program):
        yield _Habit("two-readers", _line_at_a_time)
    if program.language in (C, CPP):
        yield _Habit("clears-input", _dropped_lines)
        yield _Habit("reads-keys", _typed_keys)
    if program.language is CPP and names & _C_STREAM_NAMES:
        yield _Habit("mixed-streams", _streams_in_step)


def _may_make_two_readers(program: Program) -> bool:
    """Each reader fills a buffer of its own, so from a file the first one takes all the input."""
    places = [(source, node) for source in program.sources for node in _wrapped_system_in(source)]
    if len(places) != 1:
        return bool(places)
    [(source, node)] = places
    method = syntax.declared_name(source, syntax.enclosing(node, syntax.FUNCTIONS))
    return method not in ("", "main") or bool(syntax.enclosing(node, syntax.LOOPS))


def _wrapped_system_in(source: Source) -> Iterator["Node"]:
    for name in syntax.mentions(source, "System"):
        stream = name.parent
        if (
            stream
            and source.spelling(stream) == "System.in"
            and stream.parent
            and stream.parent.type == "argument_list"
        ):
            yield stream


def _line_at_a_time(source: Source) -> Iterator[Edit]:
    for stream in _wrapped_system_in(source):
        yield from around(stream.byte_range, b"new java.io.FilterInputStream(", _LINE_AT_A_TIME)


def _dropped_lines(source: Source) -> Iterator[Edit]:
    """On Windows these throw away what is left of the typed line."""
    for call in syntax.calls_of(source, "rewind", "fflush", "fseek", "_flushall", "flushall", "sync", "ignore"):
        first = source.spelling(call.arguments[0]) if call.arguments else ""
        of_cin = call.receiver.endswith("cin") and (call.name == "sync" or "in_avail" in first)
        if of_cin or first == "stdin" or call.name.endswith("flushall"):
            yield replacing(source, call.node.byte_range, b"MAZEGRADE_DROP_LINE()")


def _typed_keys(source: Source) -> Iterator[Edit]:
    for call in syntax.calls_of(source, "getch", "_getch", "getche", "_getche"):
        if not call.receiver and not call.arguments and standard_input.is_value_used(call):
            yield replacing(source, call.node.byte_range, b"MAZEGRADE_TYPED_KEY()")


def _streams_in_step(source: Source) -> Iterator[Edit]:
    """Out of step, `cin` takes all of a file and leaves `scanf` nothing."""
    for call in syntax.calls_of(source, "sync_with_stdio"):
        yield from (replacing(source, argument.byte_range, b"true") for argument in call.arguments)
