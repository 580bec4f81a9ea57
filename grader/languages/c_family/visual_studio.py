"""Lets C and C++ that were written for Visual Studio build with gcc.

A program gets only the stand-ins that it uses and does not define, so a standard program gets none.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.languages.c_family import linking as c_family
from grader.languages.c_family import microsoft_spellings as spellings
from grader.sources import syntax
from grader.sources.languages import CPP, Language
from grader.sources.rewriting import Rule, rewritten
from grader.sources.source import Edit, Source

FOLDER = ".mazegrade"
SUPPORT = Path(__file__).with_name("support")
_STAND_INS = {"windows.h": "windows.h", "stdafx.h": "pch.h", "pch.h": "pch.h"}
_EMPTY_HEADERS = {
    *("conio.h", "tchar.h", "targetver.h", "sdkddkver.h", "crtdbg.h", "io.h", "direct.h", "process.h", "dos.h"),
    *("sal.h", "corecrt.h", "vcruntime.h", "winuser.h", "wincon.h", "winbase.h", "mmsystem.h", "share.h", "vld.h"),
    *("mciapi.h", "playsoundapi.h", "synchapi.h", "timeapi.h"),
}
_OTHER_HEADER_NAMES = {
    **dict.fromkeys(("malloc.h", "corecrt_malloc.h", "corecrt_search.h"), "stdlib.h"),
    "corecrt_math.h": "math.h",
    "corecrt_memory.h": "string.h",
    "vcruntime_string.h": "string.h",
    "corecrt_wstdio.h": "wchar.h",
    "xstring": "string",
    "xutility": "algorithm",
}
# Unix headers declare these and Microsoft's do not, so students use them for their own things.
_UNIX_NAMES = {"index", "getline", "random", "select", "link", "y0", "y1", "j0", "j1", "uint", "stack_t"}
# Dev-C++ builds as C++98, where `using namespace std` leaves these free.
_NEW_IN_11 = {"move", "next", "prev", "begin", "end", "array", "hash", "ref", "function", "bind", "rank"}
# Visual Studio's default is C++14, where `using namespace std` leaves these free.
_NEW_IN_17 = {"size", "data", "empty", "byte", "sample", "apply", "visit", "any", "clamp", "gcd"}
_PULLED_IN = {  # by Microsoft's own headers
    "c": "stdio.h stdlib.h string.h limits.h",
    "cpp": "stdio.h stdlib.h string.h limits.h math.h time.h assert.h algorithm string limits stdexcept cstdint tuple",
}
_CPP_ONLY = re.compile(
    rb"\b(?:namespace|class|template|new|bool|cout|nullptr|auto)\b|::|&\s*\w+\s*[,)]|\bstruct\s+\w+\s*\{"
)
_NOT_C = re.compile(rb"\bnamespace\b|::|#\s*include\s*<\w+>")


class Adapted(NamedTuple):
    sources: list[Source]
    headers: dict[str, bytes]
    flags: list[str]


class _StandIn(NamedTuple):
    header: str  # which holds the functions that the definition needs
    definition: str


def adapt(sources: list[Source], language: Language, *, lenient: bool) -> Adapted:
    """`lenient` adds the help that could break a standard program, such as the headers that Microsoft's pull in."""
    included = {
        each.name.lower() for source in sources for each in c_family.includes(source, sources) if not each.target
    }
    rules = list(_rules(sources, language, lenient, included))
    edited = [rewritten(source.edited(_portable_includes(source, sources)), rules) for source in sources]
    names = _Names(edited)
    wanted = [name for name in sorted(names.used & _stand_ins().keys()) if _is_meant(name, names, language)]
    prelude = list(_forgotten(names, language)) if lenient else []
    prelude += [f'#include "{header}"' for header in sorted({_stand_ins()[name].header for name in wanted})]
    prelude += [f"#undef {name}\n{_stand_ins()[name].definition}" for name in wanted]

    needed = included & (_STAND_INS.keys() | _EMPTY_HEADERS) | {_stand_ins()[name].header for name in wanted}
    if "wide_stream.h" in needed:
        needed.add("wide.h")
    headers = {f"{FOLDER}/{name}": _header(name) for name in sorted(needed)}
    flags = _standard(names) if lenient and language is CPP else []
    if headers:  # an error inside a system header's macro is reported where the student used the macro
        flags += ["-isystem", FOLDER]
    if headers and names.used & {"cout", "cin"}:
        flags.append("-DMAZEGRADE_STREAMS")
    if prelude:
        headers[f"{FOLDER}/prelude.h"] = "\n".join(["#pragma GCC system_header", *prelude, ""]).encode()
        flags += ["-include", f"{FOLDER}/prelude.h"]
    return Adapted(edited, headers, flags)


def could_be(language: Language, sources: list[Source]) -> bool:
    """A file's ending may be wrong, but only some C is worth trying as C++, and the other way round."""
    if any(source.language is language for source in sources if not source.is_header):
        return True
    code = b"\n".join(source.code for source in sources)
    return bool(_CPP_ONLY.search(code)) if language is CPP else not _NOT_C.search(code)


class _Names:
    def __init__(self, sources: list[Source]) -> None:
        self.sources = sources
        self.used: set[str] = set().union(*(source.names for source in sources))

    def is_own(self, name: str) -> bool:
        return any(name in c_family.declared(source) for source in self.sources if name in source.names)

    def global_variables(self, candidates: set[str]) -> set[str]:
        own = filter(self.is_own, candidates & self.used)
        return {name for name in own if not any(syntax.defines_function(source, name) for source in self.sources)}

    def is_constant(self, name: str) -> bool:
        """A macro or an enumerator of the program's."""
        places = (node.parent for source in self.sources for node in syntax.mentions(source, name))
        return any(each and each.type in ("preproc_def", "preproc_function_def", "enumerator") for each in places)


def _rules(sources: list[Source], language: Language, lenient: bool, included: set[str]) -> Iterator[Rule]:
    yield from (spellings.format_sizes, spellings.locale_names, spellings.main_function, spellings.void_main)
    if language is not CPP:
        yield from [spellings.header_inlines] if lenient else []
        return
    names = _Names(sources)
    if not lenient:
        return
    if "namespace" in names.used:
        yield spellings.renaming(names.global_variables(_NEW_IN_11))
    if not names.is_own("exception"):
        yield spellings.exceptions_with_text
    has_own = any(syntax.defines_function(source, "min", "max") for source in sources)
    if "windows.h" in included and not has_own and "NOMINMAX" not in names.used:
        yield spellings.min_and_max


def _portable_includes(source: Source, sources: list[Source]) -> Iterator[Edit]:
    """Windows ignores letter case, and takes either kind of slash."""
    for span, name, target in c_family.includes(source, sources):
        lower = name.lower()
        is_known = lower in _STAND_INS.keys() | _EMPTY_HEADERS | _OTHER_HEADER_NAMES.keys() or c_family.is_standard(
            name
        )
        if target:
            spelling = '"' + posixpath.relpath(f"/{target.path}", posixpath.dirname(f"/{source.path}")) + '"'
        elif is_known:
            spelling = f"<{_OTHER_HEADER_NAMES.get(lower, lower)}>"
        else:
            continue
        if not source.data[slice(*span)].endswith(spelling.encode()):
            yield *span, b"#include " + spelling.encode()


def _forgotten(names: _Names, language: Language) -> Iterator[str]:
    yield from (f"#include <{header}>" for header in _PULLED_IN[language.name].split())
    has_own_bool = names.is_own("bool") or names.is_constant("bool") or names.is_constant("true")
    if language is not CPP and names.used & {"bool", "true", "false"} and not has_own_bool:
        yield "#include <stdbool.h>"
    for name in sorted(filter(names.is_own, _UNIX_NAMES)):
        yield f"#include <math.h>\n#define {name} {name}_"


def _standard(names: _Names) -> list[str]:
    return ["-std=gnu++14"] if names.global_variables(_NEW_IN_17) else []


def _is_meant(name: str, names: _Names, language: Language) -> bool:
    """`min` and `max` are macros of Microsoft's C library, and ordinary names everywhere else."""
    if names.is_own(name):
        return False
    if name not in ("min", "max"):
        return True
    is_called = any(re.search(rf"(?<![\w.>]){name}\s*\(".encode(), source.code) for source in names.sources)
    return language is not CPP and is_called and not names.is_constant(name)


@cache
def _stand_ins() -> dict[str, _StandIn]:
    found, header = {}, ""
    for line in (SUPPORT / "names.h").read_text("utf-8").splitlines():
        if line.startswith("#include"):
            header = line.split('"')[1]
        elif defined := re.match(r"#define (\w+)", line):
            found[defined[1]] = _StandIn(header, line)
    return found


def _header(name: str) -> bytes:
    return b"" if name in _EMPTY_HEADERS else (SUPPORT / _STAND_INS.get(name, name)).read_bytes()
