"""Finds the use of a forbidden C or C++ header: by including it, or by naming what it declares."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.programs.rules import phrases
from grader.programs.rules.findings import broken, undecided
from grader.programs.rules.flow import Flow
from grader.programs.rules.macros import names_in_macros
from grader.programs.rules.meanings import Meanings, Standard, are_standard
from grader.programs.rules.outline import Place
from grader.programs.rules.standard_names import ALL_HEADERS, C_HEADERS, HEADERS
from grader.results import RuleFinding
from grader.sources.languages import CPP, C


def header_findings(flow: Flow, listed: str) -> Iterator[RuleFinding]:
    if flow.outline.sources[0].language not in (C, CPP):
        return
    name, header = listed.strip('<>" '), _plainly(listed)
    includes = list(_includes(flow))
    for place, spelled in includes:
        if _plainly(spelled) == header and flow.may_be_off(place):
            yield undecided(place, "forbidden", name=name)
        elif _plainly(spelled) == header:
            yield broken(place, "forbidden-header", name=spelled)
    everything = [place for place, spelled in includes if spelled == ALL_HEADERS]
    if everything and header not in HEADERS:
        yield undecided(everything[0], "forbidden-unclear", spelled=ALL_HEADERS, name=name)
    is_included = not all(map(flow.may_be_off, everything))
    for place, member, meanings in _members(flow, HEADERS.get(header, frozenset())):
        if is_included and are_standard(meanings) and flow.is_sure(place):
            yield broken(place, "forbidden-member", spelled=member, name=name)
        else:
            yield undecided(place, "forbidden-member", spelled=member, name=name)


def _plainly(header: str) -> str:
    """One spelling for `<cstring>` and `string.h`."""
    name = header.strip('<>" ').replace("\\", "/").lower()
    return f"{name[1:]}.h" if name.startswith("c") and name[1:] in C_HEADERS else name


def _includes(flow: Flow) -> Iterator[tuple[Place, str]]:
    """Each header of the library that is included, also by the name of a macro."""
    own = {PurePosixPath(source.path).name.lower() for source in flow.outline.sources}
    for place in (place for scope in flow.outline.scopes for place in scope.places({"preproc_include"})):
        path = place.parts[0]
        bodies = [macro.declaration.parts[-1] for macro in flow.names.lookup.macros(path.text, path)]
        for spelled in (part.scope.source.spelling(part.node) for part in bodies or [path]):
            name = re.split(r'[<>"]', f"{spelled}>")[1].strip().replace("\\", "/")
            if name.lower() not in own:
                yield place, name


def _members(flow: Flow, names: frozenset[str]) -> Iterator[tuple[Place, str, Meanings]]:
    """Where one of these functions may be called, or one of these types named."""
    reached = set(flow.reached)
    mentions = [place for name in sorted(names) for place in flow.names.bindings.uses(name) if place.scope in reached]
    used = [place for place in mentions if phrases.call_of(place) or place.node.type == "type_identifier"]
    found = [(place, place.text, flow.names.of(place)) for place in used]
    found += [(use.place, use.name, use.meanings) for use in names_in_macros(flow, names)]
    for place, name, meanings in found:
        is_possible = place.scope.source.language is CPP or phrases.call_of(place)
        if is_possible and any(isinstance(one, Standard) and f"std.{name}" in one.paths for one in meanings):
            yield place, name, meanings
