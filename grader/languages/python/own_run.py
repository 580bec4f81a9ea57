"""Takes a student's own run out of the Python modules that the course's driver imports.

A statement outside any function is part of that run if it reads or prints, tries a function that the driver calls,
or uses what such a statement set. Everything else sets the module up, and stays.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from grader.languages.python.names import Names, names_in
from grader.sources import syntax
from grader.sources.rewriting import replacing
from grader.sources.source import Edit, Source

if TYPE_CHECKING:
    from tree_sitter import Node

_CONSOLE_CALLS = {"print", "pprint", "input", "open", "exit", "quit", "main", "testmod"}  # `main` is unittest's
_CONSOLE_OBJECTS = {"stdin", "stdout", "argv"}
_CONSOLE_STATEMENTS = {"assert_statement", "print_statement"}
_IMPORTS = {"import_statement", "import_from_statement", "future_import_statement"}
_DEFINITIONS = {"function_definition", "class_definition", "decorated_definition"}
_ALIASES = {"lambda", "attribute"}  # `log = lambda x: print(x)` and `read = sys.stdin.readline` define a function
_MOST_PAIRS = 100_000  # of a statement and a function, since each statement may reach every function
_MAIN_GUARD = re.compile(r"""\(?(?:__name__ *== *["']__main__["']|["']__main__["'] *== *__name__)\)?""")


class Trimmed(NamedTuple):
    """`missed` has the variables that the run would have set, and that the driver's calls use."""

    sources: list[Source]
    missed: list[str]


def without_main_guard(source: Source) -> Source:
    """The file as an import sees it, so that no rule is held against the test under its `__main__`."""
    guards = [statement for statement in _statements(source) if _is_main_guard(source, statement)]
    return source.edited(_passed_over(source, guard) for guard in guards)


def without_own_run(sources: list[Source], driver: Source) -> Trimmed:
    """The modules as the driver should import them. Huge ones stay whole."""
    functions = _Functions(sources)
    statements = sum(len(list(_plain_statements(_statements(source)))) for source in sources)
    if statements * functions.count > _MOST_PAIRS:
        return Trimmed(sources, [])
    calls = names_in(driver, driver.root).called
    tested = (calls & functions.defined) - functions.classes
    reached = functions.reached_from(calls)
    used = functions.together(reached).read
    trimmed, missed = [], set[str]()
    for source in sources:
        run = list(_own_run(source, functions, tested))
        trimmed.append(source.edited(_passed_over(source, statement) for statement in run))
        for statement in run:
            own = names_in(source, statement)
            helpers = functions.together(functions.reached_from(own.called) - reached)
            missed |= (own.assigned | own.changed | helpers.assigned | helpers.changed) & used
    return Trimmed(trimmed, sorted(missed - functions.constant))


class _Functions:
    """What a call of each name does. Methods go by their name alone, and a class stands for its special methods."""

    def __init__(self, sources: list[Source]) -> None:
        self._effects: dict[str, list[Names]] = defaultdict(list)
        self.classes: set[str] = set()
        imported: set[str] = set()
        for source in sources:
            for node in syntax.nodes(source):
                if node.type in _IMPORTS:
                    imported |= set(re.findall(r"\w+", source.spelling(node)))
                elif node.type == "function_definition":
                    self._add_function(source, node)
                elif node.type == "assignment" and (alias := _alias(node)) and _is_outside_functions(node):
                    name = source.spelling(node.child_by_field_name("left"))
                    self._effects[name].append(names_in(source, alias, is_called=True))
        self.count = sum(map(len, self._effects.values()))
        self.defined = set(self._effects) | self.classes
        self.constant = imported | self.defined  # `sys.stdin.read()` does not change `sys`

    def _add_function(self, source: Source, function: "Node") -> None:
        name = syntax.declared_name(source, function)
        owner = syntax.enclosing(function, {"class_definition"})
        if owner:
            self.classes.add(syntax.declared_name(source, owner))
        if owner and name.startswith("__") and name.endswith("__"):
            name = syntax.declared_name(source, owner)
        self._effects[name].append(names_in(source, function, is_called=True))

    def reached_from(self, called: Iterable[str]) -> set[str]:
        reached: set[str] = set()
        pending = list(called)
        while pending:
            name = pending.pop()
            if name in self._effects and name not in reached:
                reached.add(name)
                pending += [callee for effects in self._effects[name] for callee in effects.called]
        return reached

    def together(self, functions: Iterable[str], *others: Names) -> Names:
        parts = [*others, *(effects for name in functions for effects in self._effects[name])]
        return Names.joined(parts)


def _own_run(source: Source, functions: _Functions, tested: set[str]) -> Iterator["Node"]:
    unset: set[str] = set()
    for statement in _plain_statements(_statements(source)):
        own = names_in(source, statement)
        does = functions.together(functions.reached_from(own.called), own)
        uses_console = (does.called - functions.defined) & _CONSOLE_CALLS or does.mentioned & _CONSOLE_OBJECTS
        is_run = uses_console or statement.type in _CONSOLE_STATEMENTS or does.called & tested
        if does.read & unset or (is_run and not _alias(statement)):
            unset |= does.assigned | (does.changed - functions.constant)
            yield statement
        else:
            unset -= own.assigned


def _statements(source: Source) -> list["Node"]:
    """The statements outside any block. A file with a syntax error is left whole, for its error to be told."""
    return [] if source.root.has_error else syntax.children(source.root)


def _plain_statements(statements: list["Node"]) -> Iterator["Node"]:
    """The largest statements that hold no definition and no import."""
    pending = statements[::-1]
    while pending:
        node = pending.pop()
        if node.type in _DEFINITIONS | _IMPORTS:
            continue
        if not any(inner.type in _DEFINITIONS | _IMPORTS for inner in syntax.descendants(node)):
            yield node
            continue
        parts = [node, *syntax.children(node)]  # an `else` or an `except` holds its own block
        blocks = [child for part in parts for child in syntax.children(part) if child.type == "block"]
        pending += [statement for block in blocks for statement in syntax.children(block)][::-1]


def _alias(node: "Node") -> "Node | None":
    """What an assignment gives another name to, if that may be a function."""
    assignment = node.children[0] if node.type == "expression_statement" else node
    value = assignment.child_by_field_name("right") if assignment.type == "assignment" else None
    return value if value and value.type in _ALIASES else None


def _is_outside_functions(node: "Node") -> bool:
    return not syntax.enclosing(node, {"function_definition"})


def _is_main_guard(source: Source, statement: "Node") -> bool:
    if statement.type != "if_statement" or statement.child_by_field_name("alternative"):
        return False
    return bool(_MAIN_GUARD.fullmatch(source.spelling(statement.child_by_field_name("condition"))))


def _passed_over(source: Source, statement: "Node") -> Edit:
    return replacing(source, statement.byte_range, b"pass")
