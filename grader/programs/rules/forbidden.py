"""A course's own list of headers, imports and calls that are not to be used.

The rule is broken only by a name that surely stands for a listed thing, in code that surely runs. A name that may
stand for one leaves it undecided.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from grader.programs.rules import phrases
from grader.programs.rules.findings import KEPT, broken, undecided
from grader.programs.rules.flow import Flow
from grader.programs.rules.headers import header_findings
from grader.programs.rules.macros import names_in_macros, pasting_macros
from grader.programs.rules.meanings import UNKNOWN, Meaning, Meanings, Own, Standard, are_standard
from grader.programs.rules.origins import literal_text
from grader.programs.rules.outline import Place
from grader.programs.rules.standard_names import BY_TEXT
from grader.results import RuleFinding
from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON
from grader.sources.source import Source


class Forbidden(Struct, frozen=True):
    headers: tuple[str, ...] = ()
    imports: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()


def forbidden_use(flow: Flow, forbidden: Forbidden, written: Sequence[Source]) -> RuleFinding:
    """The first breach in the student's own files, or else the first doubt."""
    findings = [finding for name in forbidden.headers for finding in header_findings(flow, name)]
    findings += [finding for name in forbidden.imports for finding in _import_findings(flow, name)]
    findings += [finding for name in forbidden.calls for finding in _call_findings(flow, name)]
    if forbidden.calls or (forbidden.imports and flow.outline.sources[0].language in (JAVA, PYTHON)):
        findings += _reached_by_text(flow)
    paths = {source.path for source in written}
    own = [finding for finding in findings if finding.file in paths]
    return min(own, key=lambda finding: finding.state != "broken", default=KEPT)


def _import_findings(flow: Flow, listed: str) -> Iterator[RuleFinding]:
    """`java.util.*` and `import collections` count for a listed member only where the member is used."""
    if flow.outline.sources[0].language not in (JAVA, PYTHON):
        return
    imports = flow.names.imports
    statements = [found for found in imports.all if not imports.is_own(found.path, found.statement)]
    places = [statement for statement, path in statements if f"{path}.".startswith(f"{listed}.")]
    for place in [*flow.names.bindings.uses(listed.rpartition(".")[2]), *_calls(flow)]:
        if any(isinstance(meaning, Standard) and listed in meaning.paths for meaning in flow.names.of(place)):
            places.append(place)
    for place in places:
        is_statement = any(place == statement for statement, _ in statements)
        if not is_statement and not are_standard(flow.names.of(place)):
            yield undecided(place, "forbidden-unclear", spelled=place.name or listed, name=listed)
        elif flow.may_be_off(place):
            yield undecided(place, "forbidden", name=listed)
        else:
            yield broken(place, "forbidden-import", name=listed)


def _call_findings(flow: Flow, listed: str) -> Iterator[RuleFinding]:
    path = listed.replace("::", ".").removesuffix("()").lstrip(".")
    last = path.rpartition(".")[2]
    callees = [phrases.callee(call) for call in _calls(flow)]
    calls = [(callee, flow.names.of(callee)) for callee in callees]
    calls += [(use.place, use.meanings) for use in names_in_macros(flow, {last})]
    for place, meanings in calls:
        if not any(_may_be(meaning, path) for meaning in meanings):
            continue
        if not all(_is(meaning, path) for meaning in meanings):
            yield undecided(place, "forbidden-unclear", spelled=place.name or last, name=listed)
        elif flow.is_sure(place):
            yield broken(place, "forbidden-call", name=listed)
        else:
            yield undecided(place, "forbidden", name=listed)
    reached = set(flow.reached)
    for name in sorted({last, *(alias.name.text for alias in flow.names.bindings.aliases())}):
        for place in flow.names.bindings.uses(name):
            if place.scope in reached and _is_handed_on(place, flow.names.of(place), path):
                yield undecided(place, "forbidden-named", name=listed)


def _is(meaning: Meaning, path: str) -> bool:
    """Whether it is the library's, and its full name ends as the listed one."""
    if not isinstance(meaning, Standard) or meaning.kind == "object":
        return False
    return any(f".{full}".endswith(f".{path}") for full in meaning.paths)


def _may_be(meaning: Meaning, path: str) -> bool:
    """A method may be listed under another class than its object's, as `List.sort` is for an `ArrayList`."""
    is_method = isinstance(meaning, Standard) and meaning.kind == "member" and meaning.name == path.rpartition(".")[2]
    return is_method or _is(meaning, path)


def _is_handed_on(name: Place, meanings: Meanings, path: str) -> bool:
    """Whether a listed function is named as a value, as in `map(sorted, rows)`."""
    outer = name.parent
    is_field = phrases.qualifier(name) and outer.node.type in ("field_expression", "field_access")
    is_keyword = outer.node.type == "keyword_argument" and outer.parts[0] == name
    is_annotation = syntax.enclosing(name.node, {"type"})
    if phrases.call_of(name) or is_field or is_keyword or is_annotation:
        return False
    return are_standard(meanings - UNKNOWN) and any(_may_be(meaning, path) for meaning in meanings)


def _calls(flow: Flow) -> list[Place]:
    return [place for scope in flow.reached for place in scope.places(syntax.CALLS)]


def _reached_by_text(flow: Flow) -> Iterator[RuleFinding]:
    """Where a name is made while the program is built or run, so that it could be any."""
    for place in pasting_macros(flow):
        yield undecided(place, "forbidden-by-text", spelled=place.text)
    for place in flow.names.bindings.uses("__builtins__"):
        yield undecided(place, "forbidden-by-text", spelled=place.text)
    for call in _calls(flow):
        for called in flow.names.of(phrases.callee(call)):
            if isinstance(called, Standard) and called.name in BY_TEXT and not _is_followed(flow, call, called.name):
                yield undecided(call, "forbidden-by-text", spelled=called.name)


def _is_followed(flow: Flow, call: Place, name: str) -> bool:
    """Whether it is known what such a call reaches: a name that is spelled out, an own object, or the test's input."""
    given = phrases.arguments(call)
    if name == "getattr" and len(given) > 1:
        return bool(literal_text(given[1])) or all(isinstance(one, Own) for one in flow.names.of(given[0]))
    if name in ("__import__", "import_module"):
        return bool(given and literal_text(given[0]))
    return name == "eval" and len(given) == 1 and given[0].text.startswith("input(") and len(given[0].words) == 1
