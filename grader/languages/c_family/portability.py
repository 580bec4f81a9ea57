"""Changes a C or C++ build so that another library than Linux's gives the same result."""

import re

from msgspec.structs import replace

from grader.languages.attempt import Attempt
from grader.languages.c_family.compilers import Compiler
from grader.languages.c_family.visual_studio import FOLDER, SUPPORT
from grader.sources.languages import CPP

_EVERYTHING = "bits/stdc++.h"
# MinGW's standard headers include these, so an empty stand-in would break them.
_MINGW_NEEDS = {f"{FOLDER}/{name}.h" for name in ("io", "process", "sal", "corecrt", "vcruntime", "crtdbg")}
_QUOTED_INCLUDE = re.compile(rb'#[ \t]*include[ \t]*"[^"\n]+"')
_FLUSHES_INPUT = re.compile(rb"(\bfflush\s*\(\s*)stdin\b")
_SEEKS_IN_INPUT = re.compile(rb"(\b(?:rewind|fseek)\s*\(\s*)stdin\b")
_USERS_LOCALE = re.compile(rb'(\blocale(?:\s+\w+)?\s*\(\s*)""')
_SYNCS_INPUT = re.compile(rb"(\bcin\s*\.\s*)sync(?=\s*\()")


def fitted(attempt: Attempt, compiler: Compiler) -> Attempt:
    if compiler.is_clang and attempt.language is CPP:
        attempt = _with_gnu_header(attempt)
    if compiler.is_mingw:
        attempt = _with_ascii_names(_in_the_c_locale(_keeping_input(_beside_mingws_headers(attempt))))
    return attempt


def _with_gnu_header(attempt: Attempt) -> Attempt:
    """Only gcc's library has the header that includes all the others. Ours is looked for last."""
    if not any(_EVERYTHING.encode() in data for data in attempt.files.values()):
        return attempt
    header = {f"{FOLDER}/gnu/{_EVERYTHING}": (SUPPORT / "everything.h").read_bytes()}
    return replace(attempt, files=attempt.files | header, flags=[*attempt.flags, "-idirafter", f"{FOLDER}/gnu"])


def _beside_mingws_headers(attempt: Attempt) -> Attempt:
    """They declare many of Microsoft's names, and must do so before our stand-ins rename them."""
    files = {name: data for name, data in attempt.files.items() if name not in _MINGW_NEEDS}
    if prelude := files.get(f"{FOLDER}/prelude.h"):
        files[f"{FOLDER}/prelude.h"] = (SUPPORT / "mingw.h").read_bytes() + prelude
    return replace(attempt, files=files)


def _keeping_input(attempt: Attempt) -> Attempt:
    """On Linux these calls do nothing to a pipe. Windows would throw away the input that it has read ahead."""
    is_a_pipe = not any(b"freopen" in attempt.files[name] for name in attempt.origins)
    files = dict(attempt.files)
    for name in attempt.origins:
        data = _SYNCS_INPUT.sub(rb"\1good", _FLUSHES_INPUT.sub(rb"\1stderr", files[name]))
        files[name] = _SEEKS_IN_INPUT.sub(rb"\1stderr", data) if is_a_pipe else data
    return replace(attempt, files=files)


def _in_the_c_locale(attempt: Attempt) -> Attempt:
    """MinGW's C++ library throws an exception for any other."""
    edited = {name: _USERS_LOCALE.sub(rb'\1"C"', attempt.files[name]) for name in attempt.origins}
    return replace(attempt, files=attempt.files | edited)


def _with_ascii_names(attempt: Attempt) -> Attempt:
    """MinGW opens only the names that the system's code page can spell."""

    def respelled(include: re.Match[bytes]) -> bytes:
        return _ascii(include[0].decode(errors="replace")).encode()

    return replace(
        attempt,
        files={_ascii(name): _QUOTED_INCLUDE.sub(respelled, data) for name, data in attempt.files.items()},
        units=list(map(_ascii, attempt.units)),
        origins={_ascii(name): path for name, path in attempt.origins.items()},
    )


def _ascii(text: str) -> str:
    return "".join(letter if letter.isascii() else f"_{ord(letter):x}" for letter in text)
