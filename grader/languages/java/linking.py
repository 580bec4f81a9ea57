"""What a Java file declares, and which other files a Java program needs."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from grader.sources import syntax
from grader.sources.languages import JAVA
from grader.sources.nearest import nearest
from grader.sources.program import Program
from grader.sources.rewriting import replacing
from grader.sources.source import Source, remembered

_MAIN = r"\bvoid\s+main\s*\("
_CLASSIC_MAIN = re.compile(rb"\bpublic\s+static\s+void\s+main\s*\(\s*\w")  # it spares most programs a parse
_SHORT_MAIN = re.compile(r"\bvoid\s+main\s*\(\s*(?:\)|[^(),]*String[^(),]*(?:\[|\.\.\.))")
_PACKAGE = re.compile(rb"\bpackage\s+([\w.\x80-\xff]+)\s*;")
_STRUCTURE = re.compile(rf"(?<![\w.])(?:class|interface|enum|record)\s+([\w$]+)|[{{}}]|{_MAIN}|\bpublic\b|;")


def programs(sources: list[Source]) -> Iterator[Program]:
    for source in sources:
        if re.search(_MAIN.encode(), source.code):
            yield program(source, sources)


def program(entry: Source, sources: list[Source]) -> Program:
    providers: dict[str, list[Source]] = {}
    for source in sources:
        for name in defined(source):
            providers.setdefault(name, []).append(source)
    taken, declared, doubts = [entry], set(_declared(entry)), list[str]()
    for source in taken:
        for name in sorted(needed(source) & providers.keys()):
            if name not in declared and (visible := [each for each in providers[name] if _is_visible(each, source)]):
                provider, *rivals = nearest(visible, source.path, name)
                taken.append(provider)
                declared |= _declared(provider)
                doubts += [each.path for each in (provider, *rivals) if rivals]
    return Program(JAVA, tuple(taken), tuple(source.path for source in taken), tuple(doubts))


def main_class(source: Source) -> str:
    mains = (nesting for nesting, kind in _outline(source) if kind == "main" and nesting)
    name = "$".join(next(mains, [PurePosixPath(source.path).stem]))
    return ".".join(filter(None, [package_of(source), name]))


def has_short_main(source: Source) -> bool:
    """Whether it can start only as in Java 25, where `main` need not be public or static, nor take arguments."""
    if _CLASSIC_MAIN.search(source.code):
        return False
    methods = (name.parent for name in syntax.mentions(source, "main"))
    heads = [source.spelling(each).partition("{")[0] for each in methods if each and each.type == "method_declaration"]
    return any(_SHORT_MAIN.search(head) and "private" not in head for head in heads)


def is_compact(source: Source) -> bool:
    """Whether `main` stands outside any class, as Java 25 allows."""
    methods = (node for node in syntax.children(source.root) if node.type == "method_declaration")
    return not source.root.has_error and any(syntax.declared_name(source, each) == "main" for each in methods)


def within_sight_of(provider: Source, user: Source) -> Source:
    """`user`, moved into the package of `provider` if it cannot see that file from its own."""
    if _is_visible(provider, user):
        return user
    old, package = _PACKAGE.search(user.code), package_of(provider)
    line = f"package {package}; " if package else ""
    return user.edited([replacing(user, old.span() if old else (0, 0), line.encode())])


def fitting_name(source: Source, name: str) -> str:
    """javac insists that a file is named for its public class; an LMS or a student may have renamed it."""
    public = next((nesting[0] for nesting, kind in _outline(source) if kind == "public" and len(nesting) == 1), None)
    stem = public or PurePosixPath(name).stem
    return posixpath.join(posixpath.dirname(name), f"{stem}.java")


@remembered
def needed(source: Source) -> set[str]:
    """The names that it uses and does not take from the Java library."""
    imports = re.findall(r"\bimport\s+java\.([\w.]+)", source.code.decode())
    return source.names - {name.rpartition(".")[2] for name in imports}


@remembered
def defined(source: Source) -> set[str]:
    """The types at the top of the file."""
    return {nesting[0] for nesting, _ in _outline(source) if nesting}


@remembered
def package_of(source: Source) -> str:
    found = _PACKAGE.search(source.code)
    return found[1].decode() if found else ""


def _is_visible(provider: Source, user: Source) -> bool:
    package = package_of(provider)
    return package == package_of(user) or (bool(package) and f"{package}.".encode() in user.code)


@remembered
def _declared(source: Source) -> set[str]:
    return {nesting[-1] for nesting, _ in _outline(source) if nesting}


def _outline(source: Source) -> Iterator[tuple[list[str], str]]:
    """Each type and `main` method, with the types around it. It works on broken code too."""
    open_braces: list[str] = []
    pending, is_public = "", False
    for token in _STRUCTURE.finditer(source.code.decode()):
        if token[0] == "public":
            is_public = True
            continue
        if token[1]:
            pending = token[1]
            yield [*filter(None, open_braces[:20]), pending], "public" if is_public else "type"
        elif token[0] == "{":
            open_braces.append(pending)
            pending = ""
        elif token[0] == "}":
            del open_braces[-1:]
        elif token[0] != ";":
            yield list(filter(None, open_braces[:20])), "main"
        is_public = False
