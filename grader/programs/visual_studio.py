"""Lets C and C++ that were written for Visual Studio build with gcc.

A program gets only the stand-ins that it uses and does not define, so a standard program gets none.
"""

import posixpath
import re
from functools import cache

from grader.programs import c_family
from grader.programs.languages import CPP, SUPPORT, Language
from grader.programs.source import Edit, Source

FOLDER = ".mazegrade"
_STAND_INS = {"windows.h": "windows.h", "stdafx.h": "pch.h", "pch.h": "pch.h"}
_EMPTY_HEADERS = {"conio.h", "tchar.h", "targetver.h", "sdkddkver.h", "crtdbg.h", "io.h", "direct.h", "process.h"}
# Unix headers declare these and Microsoft's do not, so students use them for their own things.
_UNIX_NAMES = {"index", "getline", "random", "select", "link", "y0", "y1", "j0", "j1", "uint", "stack_t"}
_FORGOTTEN = {
    "c": "stdio.h stdlib.h string.h limits.h",
    "cpp": "stdio.h stdlib.h string.h limits.h math.h time.h assert.h algorithm string limits stdexcept cstdint tuple",
}
_CPP_ONLY = re.compile(
    rb"\b(?:namespace|class|template|new|bool|cout|nullptr|auto)\b|::|&\s*\w+\s*[,)]|\bstruct\s+\w+\s*\{"
)
_NOT_C = re.compile(rb"\bnamespace\b|::|#\s*include\s*<\w+>")


def adapt(
    sources: list[Source], language: Language, *, forgetful: bool
) -> tuple[list[Source], dict[str, bytes], list[str]]:
    """The edited sources, our headers, and flags. There are no sources if `language` cannot be meant.

    With `forgetful`, the headers that Microsoft's own pull in are included too.
    """
    if not _could_be(language, sources):
        return [], {}, []
    used = set().union(*(source.names for source in sources))
    headers: set[str] = set()
    edited = [source.edited(_edits(source, sources, language, headers)) for source in sources]
    prelude = [f"#include <{name}>" for name in _FORGOTTEN[language.name].split() * forgetful]
    if used & (_offered().keys() | _UNIX_NAMES) or headers or forgetful:
        own = set().union(*(c_family.defined(source, prototypes=True) for source in sources))
        if forgetful and language is not CPP and "bool" in used - own and not _defines(sources, "bool|true"):
            prelude.append("#include <stdbool.h>")
        wanted = sorted(name for name in used & _offered().keys() - own if _is_meant(name, sources, language))
        if clashes := sorted(own & _UNIX_NAMES) * forgetful:
            prelude += ["#include <math.h>", *(f"#define {name} {name}_" for name in clashes)]
        if wanted:
            prelude += ['#include "crt.h"', *(f"#undef {name}\n{_offered()[name]}" for name in wanted)]
            headers.add("crt.h")
    files = {f"{FOLDER}/{name}": _header(name) for name in headers}
    flags = ["-I", FOLDER] * bool(headers) + ["-DMAZEGRADE_STREAMS"] * bool(headers and used & {"cout", "cin"})
    if prelude:
        files[f"{FOLDER}/prelude.h"] = "\n".join([*prelude, ""]).encode()
        flags += ["-include", f"{FOLDER}/prelude.h"]
    return edited, files, flags


def _could_be(language: Language, sources: list[Source]) -> bool:
    """A file's ending may be wrong, but only some C is worth trying as C++, and the other way round."""
    code = b"\n".join(source.code for source in sources)
    if any(source.language is language for source in sources if not source.path.lower().endswith(".h")):
        return True
    return bool(_CPP_ONLY.search(code)) if language is CPP else not _NOT_C.search(code)


def _edits(source: Source, sources: list[Source], language: Language, headers: set[str]) -> list[Edit]:
    edits = []
    for span, name, target in c_family.includes(source, sources):
        lower = name.lower()
        if target:
            spelling = '"' + posixpath.relpath(f"/{target.path}", posixpath.dirname(f"/{source.path}")) + '"'
        else:
            spelling = "<stdlib.h>" if lower == "malloc.h" else f"<{lower}>"
            headers.update({lower} & (_STAND_INS.keys() | _EMPTY_HEADERS))
        if not source.data[slice(*span)].endswith(spelling.encode()) and (
            target or lower in headers or _is_standard(name)
        ):
            edits.append((*span, b"#include " + spelling.encode()))
    for match in re.finditer(rb"\b(void\s+)?((?:_t|w)?main)(?=\s*\()", source.code):
        if match[1] and language is CPP:
            edits.append((match.start(), match.start() + 4, b"int "))
        if match[2] != b"main":
            edits.append((*match.span(2), b"main"))
    return edits


def _is_standard(name: str) -> bool:
    """A missing header of the student's own keeps its spelling, so that the error names it."""
    standard = r"std\w+|string|strings|math|time|assert|ctype|limits|float|errno|memory|malloc|locale"
    return "." not in name or bool(re.fullmatch(rf"({standard}|bits/stdc\+\+)\.h", name, re.I))


def _defines(sources: list[Source], names: str) -> bool:
    pattern = rf"#\s*define\s+({names})\b|\benum\b[^;]*\b({names})\b".encode()
    return any(re.search(pattern, source.code) for source in sources)


def _is_meant(name: str, sources: list[Source], language: Language) -> bool:
    """`min` and `max` are macros of Microsoft's C library, and ordinary names everywhere else."""
    if name not in ("min", "max"):
        return True
    is_called = any(re.search(rf"(?<![\w.>]){name}\s*\(".encode(), source.code) for source in sources)
    return language is not CPP and is_called and not _defines(sources, name)


@cache
def _offered() -> dict[str, str]:
    lines = (SUPPORT / "names.h").read_text("utf-8").splitlines()
    return {found[1]: line for line in lines if (found := re.match(r"#define (\w+)", line))}


def _header(name: str) -> bytes:
    return b"" if name in _EMPTY_HEADERS else (SUPPORT / _STAND_INS.get(name, name)).read_bytes()
