"""Puts a student's files together with one file of tests."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.engine.store import Store
from grader.exercises.unit_tests import c_tests
from grader.exercises.unit_tests.finding import root_of
from grader.exercises.unit_tests.folder import Folder, Part, place_beside
from grader.exercises.unit_tests.listing import Shape
from grader.exercises.unit_tests.objects import compiled
from grader.languages.c_family import linking as c_linking
from grader.languages.java import linking as java_linking
from grader.programs.build import Builder
from grader.programs.finding.assembly import laid_beside
from grader.programs.finding.given import name_of
from grader.sources.languages import CPP, JAVA, PYTHON, C
from grader.sources.program import Program
from grader.sources.source import Edit, Source

_SUPPORT = Path(__file__).with_name("support")


@dataclass(frozen=True)
class Assembler:
    """It takes a student's program with the given files in it. In what it gives, the tests are the second source."""

    folder: Folder
    shape: Shape
    store: Store

    def assembled(self, own: Program, part: Part, builder: Builder) -> Program:
        data = {**dict(own.recipe.files), **self.folder.data_of(part)}
        jars = [name for name in data if name.lower().endswith(".jar")]
        jars += [jar for library in self.folder.libraries for jar in library.jars]
        recipe = replace(own.recipe, files=tuple(data.items()), class_path=tuple(dict.fromkeys(jars)))
        own = replace(own, recipe=recipe, other_ways=())
        language = part.source.language
        if language is PYTHON:
            return self._in_python(own, part)
        return self._in_java(own, part) if language is JAVA else self._in_c(own, part, builder)

    def _in_python(self, own: Program, part: Part) -> Program:
        root = root_of(self.shape, own.written[0])
        helpers = {place_beside(part, source.path): source.data for source in self.folder.helpers_of(part)}
        fixtures = [source.data for source in self.folder.helpers_of(part) if source.path.endswith("conftest.py")]
        helpers |= {"conftest.py": b"\n".join(fixtures)} if fixtures else {}
        helpers.pop("__init__.py", None)
        files = {"mazegrade_tests.py": _support("python.py"), posixpath.basename(part.path): part.source.data} | helpers
        sources = [Source(posixpath.join(root, name), data) for name, data in files.items()]
        recipe = replace(own.recipe, uses_packages=own.recipe.uses_packages or bool(self.folder.libraries))
        return replace(own, sources=(*sources, *own.sources), units=(sources[0].path, *own.units), recipe=recipe)

    def _in_java(self, own: Program, part: Part) -> Program:
        anchor = own.written[0]
        needed = java_linking.program(part.source, [part.source, *self.folder.helpers_of(part)]).sources
        tests = laid_beside(anchor, list(needed))
        text = _support("driver.java").replace(b"@RUN@", _support(part.framework.driver))
        sources = Source(posixpath.join(posixpath.dirname(anchor.path), "MazegradeTests.java"), text), *tests
        return replace(own, sources=(*sources, *own.sources), units=(*(each.path for each in sources), *own.units))

    def _in_c(self, own: Program, part: Part, builder: Builder) -> Program:
        """The course's files lie in one folder. Those that need nothing of a student's are compiled beforehand."""
        framework, folder = part.framework, posixpath.dirname(own.written[0].path)
        language = CPP if CPP in (own.language, part.source.language) else C
        tests, *helpers = self._flattened(part)
        if not any(map(c_tests.has_main, [tests, *(source for source in helpers if not source.is_header)])):
            main = c_tests.main_for(tests, framework)
            helpers += [Source("mazegrade_main" + language.endings[0], main)] if main else []
        headers = {source.path: source.data for source in helpers if source.is_header}
        asked = {name_of(path) for path in (*self.shape.files, *(source.path for source in own.sources))}
        ours = [source for source in helpers if not source.is_header or _includes_any(source, helpers, asked)]
        apart = [source for source in ours if not _includes_any(source, helpers, asked)]
        flags = [*own.recipe.flags_for(language.name)]
        objects = {
            f"{source.path}.o": compiled(
                builder, self.store, language, headers | {source.path: source.data}, source.path, flags
            )
            for source in apart
        }
        support = Source("mazegrade_tests" + language.endings[0], _support("c.c") if framework.driver else b"")
        laid = [support, tests, *(source for source in ours if source not in apart)]
        laid = [replace(source, path=posixpath.join(folder, source.path)) for source in laid]
        program = replace(own, language=language, sources=(*laid, *own.sources))
        # A test in C++ calls C through `extern "C"`, and then those files must be compiled as C.
        wants_c = language is CPP and own.language is C and any(b'extern "C"' in each.data for each in program.sources)
        as_c = [f"./{posixpath.relpath(f'/{unit}', f'/{program.folder}')}" for unit in own.units if wants_c]
        flags += ["-iquote", ".", *(["-x", "c", *as_c, "-x", "none"] if as_c else []), *objects]
        flags += [flag for library in self.folder.libraries for flag in library.flags]
        files = dict(own.recipe.files) | headers | objects
        files = {name: data for name, data in files.items() if all(name != source.path for source in ours)}
        recipe = replace(
            own.recipe, files=tuple(files.items()), flags=((C.name, tuple(flags)), (CPP.name, tuple(flags)))
        )
        units = *(source.path for source in laid if not source.is_header), *(() if as_c else own.units)
        return replace(program, units=units, recipe=recipe)

    def _flattened(self, part: Part) -> list[Source]:
        """Gives the file of tests and its helpers, each under its bare name. Another runner's `main` is left out."""
        helpers = {name_of(source.path): source for source in self.folder.helpers_of(part)}
        has_own_main = c_tests.has_main(part.source) or part.framework.name in ("Unity", "Check")
        kept = [each for each in helpers.values() if each.is_header or not (has_own_main and c_tests.has_main(each))]
        kept = [each for each in kept if not any(c_tests.main_macros(each, part.framework))]
        sources = [part.source, *kept]
        flat = [source.edited(_bare_includes(source, sources)) for source in sources]
        return [
            replace(c_tests.watched(source, part.framework), path=posixpath.basename(source.path)) for source in flat
        ]


def _bare_includes(source: Source, sources: list[Source]) -> Iterator[Edit]:
    for include in c_linking.includes(source, sources):
        if include.target:
            yield *include.span, b'#include "%b"' % posixpath.basename(include.target.path).encode()


def _includes_any(source: Source, helpers: Sequence[Source], names: set[str]) -> bool:
    reached = c_linking.with_includes(source, list(helpers))
    included = (name for each in reached for name in re.findall(r'#\s*include\s*["<]([^">\n]+)', each.text))
    return not names.isdisjoint(map(name_of, included))


def _support(name: str) -> bytes:
    return (_SUPPORT / f"{name}.txt").read_bytes()
