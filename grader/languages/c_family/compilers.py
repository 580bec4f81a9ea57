"""C and C++ compilers, and the flags that make each act like the one that grades: a recent gcc on Linux."""

import re
from typing import NamedTuple

from grader.languages.toolchain import system_of
from grader.sources.languages import CPP, Language

# The first version of gcc that knows each of these, and what to ask of an older one.
_STANDARDS = {
    "-std=gnu17": (8, "-std=gnu11"),
    "-std=gnu2x": (9, "-std=gnu17"),
    "-std=gnu++2b": (11, "-std=gnu++2a"),
    "-std=gnu++2a": (8, "-std=gnu++17"),
    "-std=gnu++17": (5, "-std=gnu++14"),
}
_GCC_FILLS_LOCALS, _GCC_TRAPS, _GCC_IS_STRICT, _CLANG_ZEROES_FREELY = 12, 13, 14, 16
_ZEROES_FOR_OLD_CLANG = "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang"
_FOR_CLANG = (
    "-fno-strict-return",  # a function that ends without its value would trap
    *("-Wno-return-mismatch", "-Wno-register", "-Wno-reserved-user-defined-literal"),  # errors that gcc lets through
)
_FOR_MINGW = (
    "-static",  # its libraries may be missing from the path, or be another version's
    f"-Wl,--stack,{8 << 20}",
    "-D__USE_MINGW_ANSI_STDIO=1",  # Windows' own printf lacks %zu
)
# The plain warnings miss an unset flag: the optimiser assumes that it holds the one value that it is ever given.
_GCC_FINDS_UNSET = ("-fanalyzer", "-Wuninitialized", "-fdiagnostics-path-format=none")
_CLANG_FINDS_UNSET = ("-Wuninitialized", "-Wconditional-uninitialized")


class Compiler(NamedTuple):
    name: str  # gcc or clang. On a Mac, the command `gcc` is clang.
    version: int
    system: str

    @classmethod
    def of(cls, version_line: str) -> "Compiler":
        clang = re.search(r"(?:clang|LLVM) version (\d+)", version_line)
        version = clang or re.search(r"\) (\d+)\b", version_line)
        return cls("clang" if clang else "gcc", int(version[1]) if version else 0, system_of(version_line))

    @property
    def is_clang(self) -> bool:
        return self.name == "clang"

    @property
    def is_mingw(self) -> bool:
        return self.system == "Windows"

    @property
    def fills_locals(self) -> bool:
        return self.is_clang or self.version >= _GCC_FILLS_LOCALS

    @property
    def is_like_the_graders(self) -> bool:
        return self.system == "Linux" and not self.is_clang and self.fills_locals

    @property
    def terse_flag(self) -> str:
        """Errors then quote no code."""
        return "-fno-caret-diagnostics" if self.is_clang else "-fno-diagnostics-show-caret"

    def spelling(self, word: str) -> str:
        """A word of a command, as this version knows it."""
        if self.is_clang or word not in _STANDARDS:
            return word
        since, older = _STANDARDS[word]
        return word if self.version >= since else self.spelling(older)

    def usual_flags(self, language: Language) -> list[str]:
        flags = list(_FOR_MINGW) if self.is_mingw else []
        if self.is_clang:
            flags += _FOR_CLANG
        elif language is CPP and self.version >= _GCC_TRAPS:
            flags += ["-fno-unreachable-traps"]  # a function that ends without its value would trap
        elif language is not CPP and self.version >= _GCC_IS_STRICT:
            flags += ["-Wno-return-mismatch", "-Wno-declaration-missing-parameter-type"]
        return flags

    def filling_flags(self, value: str) -> list[str]:
        """They put `zero` or `pattern` into local variables that are never set."""
        needs_leave = self.is_clang and self.version < _CLANG_ZEROES_FREELY
        flags = [f"-ftrivial-auto-var-init={value}"] if self.fills_locals else []
        return [*flags, _ZEROES_FOR_OLD_CLANG] if needs_leave else flags

    def sanitizing_flags(self, reports: bool) -> list[str]:
        if self.is_mingw:
            return []
        bounds = "array-bounds" if self.is_clang else "bounds-strict"
        checks = f"-fsanitize=address,{bounds},null,integer-divide-by-zero"
        return (
            ["-g", checks, "-fno-sanitize-recover=all"] if reports else [checks, "-fsanitize-undefined-trap-on-error"]
        )

    def unset_variable_flags(self) -> tuple[str, ...]:
        return (*(_CLANG_FINDS_UNSET if self.is_clang else _GCC_FINDS_UNSET), self.terse_flag)
