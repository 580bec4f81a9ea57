"""Rules that take out the waiting that a program does for a person at the console."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from grader.programs.analysis import standard_input
from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON
from grader.sources.program import Program
from grader.sources.rewriting import around, replacing
from grader.sources.source import Edit, Source

if TYPE_CHECKING:
    from tree_sitter import Node

_CONSOLE_COMMAND = re.compile(r"""["']\s*(?:cls|clear|pause|mode|title|color|chcp|timeout)\b[^&|;]*["']""", re.I)
_JAVA_CONSOLE_COMMAND = (
    rb"""new ProcessBuilder\((?:"cmd(?:\.exe)?", *"/[cC]", *"(?:cls|pause)"|"clear")\)"""
    rb"\s*\.inheritIO\(\)\s*\.start\(\)\s*\.waitFor\(\)"
)
_JAVA_NOTHING = b"Thread.sleep(0 * System.in.available())"  # it declares the same two exceptions
# Ten seconds in each call's own unit. So long a sleep is no pause between steps.
_LONG_SLEEP = {"sleep": "10", "usleep": "10000000", "sleep_for": "std::chrono::seconds(10)"}
SLEEP_NAMES = frozenset(_LONG_SLEEP)
_LONG_JAVA_SLEEP = "10000"
_OWNS_A_SLEEP = re.compile(r"(?:[Tt]hread(?:\(\))?|SECONDS|^t|^tm|time)$")
_PART_OF_WAITING = re.compile(r"u?sleep(?:_for)?|\w*seconds|time|monotonic")
_CONCURRENCY = {"fork", "pthread_create", "thread", "async", "threading", "multiprocessing", "asyncio", "Executors"}
_CATCHES_THE_END = {"Exception", "BaseException", "EOFError", "Throwable", "RuntimeException", "NoSuchElementException"}
_KEY_READERS = ("getchar", "getc", "fgetc", "get")
_JUMPS = {"break_statement", "return_statement", "goto_statement", "throw_statement"}


def console_commands(source: Source) -> Iterator[Edit]:
    for call in syntax.calls_of(source, "system"):
        command = ", ".join(map(source.spelling, call.arguments))
        is_own = not call.receiver and syntax.defines_function(source, "system")
        if call.receiver in ("", "std", "os") and not is_own and _CONSOLE_COMMAND.fullmatch(command):
            yield replacing(source, call.node.byte_range, b"(0)")
    if "ProcessBuilder" in source.names:
        yield from (replacing(source, chain.span(), _JAVA_NOTHING) for chain in source.live(_JAVA_CONSOLE_COMMAND))


def sleeps(source: Source) -> Iterator[Edit]:
    """A short sleep gets a length of zero, which keeps the call's type and its exceptions."""
    for call in syntax.calls_of(source, *_LONG_SLEEP):
        if _is_the_librarys(call):
            yield from _shortened(call)


def own_sleeps(source: Source) -> Iterator[Edit]:
    """The same for a `sleep` of the program's own, which may be a busy wait or anything else."""
    for call in syntax.calls_of(source, "sleep"):
        if not _is_the_librarys(call):
            yield from _shortened(call)


def needs_its_sleeps(program: Program) -> bool:
    """Its threads may be waiting for each other."""
    return any(map(_runs_concurrently, program.sources))


def key_waits(source: Source) -> Iterator[Edit]:
    """No key will come after the end of the input. Until then these edits change nothing."""
    if source.language is JAVA:
        return _java_key_waits(source)
    return _python_key_waits(source) if source.language is PYTHON else _loops_until_enter(source)


def needs_the_end_of_input(program: Program) -> bool:
    """It may read until an exception tells it that there is no more."""
    for source in (each for each in program.sources if each.language in (JAVA, PYTHON)):
        for keyword in syntax.mentions(source, "catch", "except"):
            caught = source.spelling(keyword.next_named_sibling)
            is_bare = bool(keyword.next_sibling and keyword.next_sibling.type == ":")
            if is_bare or _CATCHES_THE_END.intersection(re.findall(r"\w+", caught)):
                return True
    return False


def _runs_concurrently(source: Source) -> bool:
    is_thread_made = any(node.type == "type_identifier" for node in syntax.mentions(source, "Thread"))
    return is_thread_made or any(node.type.endswith("identifier") for node in syntax.mentions(source, *_CONCURRENCY))


def _is_the_librarys(call: syntax.Call) -> bool:
    if call.receiver:
        return bool(_OWNS_A_SLEEP.search(call.receiver))
    return not syntax.defines_function(call.source, call.name)


def _shortened(call: syntax.Call) -> list[Edit]:
    if len(call.arguments) != 1 or _is_all_that_a_loop_does(call):
        return []
    [length] = call.arguments
    if length.type in ("keyword_argument", "parameter_declaration") or "Duration" in call.source.spelling(length):
        return []
    return around(length.byte_range, b"(", f") * {_zero_if_short(call)}".encode())


def _zero_if_short(call: syntax.Call) -> str:
    source, [length] = call.source, call.arguments
    spelled = source.spelling(length)
    has_effects = "++" in spelled or "--" in spelled or "=" in spelled or _does_more_than_wait(source, length)
    if has_effects or "\n" in spelled:  # it cannot be written a second time
        return "0"
    in_milliseconds = source.language is JAVA and not call.receiver.endswith(".SECONDS")
    is_long = f"({spelled}) >= {_LONG_JAVA_SLEEP if in_milliseconds else _LONG_SLEEP[call.name]}"
    return f"({is_long})" if source.language is PYTHON else f"({is_long} ? 1 : 0)"


def _is_all_that_a_loop_does(call: syntax.Call) -> bool:
    loop = syntax.enclosing(call.node, syntax.LOOPS)
    body = loop.child_by_field_name("body") if loop else None
    return bool(body and "<<" not in call.source.spelling(body) and not _does_more_than_wait(call.source, body))


def _does_more_than_wait(source: Source, node: "Node") -> bool:
    return any(not _PART_OF_WAITING.fullmatch(call.name) for call in syntax.calls_within(source, node))


def _python_key_waits(source: Source) -> Iterator[Edit]:
    for call in syntax.calls_of(source, "input"):
        if not call.receiver and not standard_input.is_value_used(call):
            start = call.node.start_byte
            yield from around((start, start + len("input")), b"mazegrade_pause(", b")")  # the launcher defines it


def _java_key_waits(source: Source) -> Iterator[Edit]:
    for call in syntax.calls_of(source, "next", "nextLine"):
        statement, receiver = call.node.parent, call.node.child_by_field_name("object")
        is_statement = statement and statement.type == "expression_statement"
        if statement and is_statement and receiver and not call.arguments and _is_scanner(source, receiver):
            guarded = f"; if (scanner$.has{call.name.replace('n', 'N', 1)}()) scanner$.{call.name}(); }}"
            yield statement.start_byte, statement.start_byte, b" { var scanner$ = "
            yield replacing(source, (receiver.end_byte, statement.end_byte), guarded.encode())


def _is_scanner(source: Source, receiver: "Node") -> bool:
    made = syntax.as_call(source, receiver)
    if made:
        return made.name == "Scanner"
    name = source.spelling(receiver).removeprefix("this.")
    holders = {"variable_declarator", "formal_parameter", "resource", "local_variable_declaration", "field_declaration"}
    declarations = (syntax.enclosing(mention, holders) for mention in syntax.mentions(source, "Scanner"))
    return any(syntax.declared_name(source, each) == name for each in declarations)


def _loops_until_enter(source: Source) -> Iterator[Edit]:
    """`while (getchar() != '\\n');` and its kin would never end."""
    for call in syntax.calls_of(source, *_KEY_READERS):
        from_cin = call.receiver.endswith("cin") and not call.arguments
        from_stdin = call.name == "getchar" or [*map(source.spelling, call.arguments)] == ["stdin"]
        loop = syntax.enclosing(call.node, syntax.LOOPS)
        if not (loop and (from_cin or from_stdin)) or len(list(syntax.calls_within(source, loop))) > 1:
            continue
        tests = syntax.children(loop.child_by_field_name("condition"))
        can_leave = any(node.type in _JUMPS for node in syntax.descendants(loop))
        is_waiting = not can_leave and not _uses_the_keys(loop, call)
        if loop.type != "for_statement" and tests and _is_not_enter(source, tests[0]) and is_waiting:
            more_may_come = f"{call.receiver}.good()" if from_cin else "!feof(stdin)"
            yield tests[0].end_byte, tests[0].end_byte, f" && {more_may_come}".encode()


def _uses_the_keys(loop: "Node", reading: syntax.Call) -> bool:
    """Then it reads the input, and whether a last line may lack its end is for the course to say."""
    statements = (node for node in syntax.descendants(loop) if node.type == "expression_statement")
    return any(syntax.children(each) and reading.node not in syntax.descendants(each) for each in statements)


def _is_not_enter(source: Source, test: "Node") -> bool:
    parts = [source.spelling(child) for child in test.children]
    return test.type == "binary_expression" and "!=" in parts and ("'\\n'" in parts or "10" in parts)
