"""Edits a course's C and C++ tests, so that each can be chosen and is seen to end. Every line stays in its place."""

import re
from collections.abc import Iterator

from grader.exercises.unit_tests.frameworks import ASSERTS, Framework
from grader.sources.source import Edit, Source

_MAIN = re.compile(rb"\bmain\s*\([^()]*\)\s*\{")
_DECLARED = b" int mazegrade_wants(const char *); void mazegrade_returned(const char **);"
_WATCHED = b' const char *mazegrade_test __attribute__((cleanup(mazegrade_returned))) = "%b";'
_UNITY_HOOKS = {
    rb"\bvoid\s+UnityDefaultTestRun\s*\([^()]*\)\s*\{": b" if (!mazegrade_wants(FuncName)) return;",
    rb"\bvoid\s+UnityConcludeTest\s*\([^()]*\)\s*\{": b" void mazegrade_report(const char *, int, int);"
    b" mazegrade_report(Unity.CurrentTestName, Unity.CurrentTestFailed, Unity.CurrentTestIgnored);",
}


def has_main(source: Source) -> bool:
    return bool(_MAIN.search(source.code))


def watched(source: Source, framework: Framework) -> Source:
    """Gives a file of tests, or of the framework, with our calls in it."""
    if framework.name == "Unity":
        return source.edited(_in_unity(source))
    if framework.name == "Check":
        return source.edited(_in_check(source))
    if framework.name == ASSERTS:
        return source.edited(_in_asserts(source))
    return source.edited((*line.span(), b"") for line in main_macros(source, framework))


def main_for(tests: Source, framework: Framework) -> bytes | None:
    """Writes the `main` of a file of tests that has none, if its library does not supply one."""
    if framework.name == "Unity":
        names = re.findall(rb"(?m)^void\s+(test\w*|setUp|tearDown)\s*\([\w ]*\)\s*\{", tests.code)
        empty = [b"void %b(void) {}" % name for name in (b"setUp", b"tearDown") if name not in names]
        runs = [b"void %b(void); RUN_TEST(%b);" % (name, name) for name in names if name.startswith(b"test")]
        return b"\n".join([b'#include "unity.h"', *empty, b"int main(void) { UNITY_BEGIN();", *runs, b"return 0; }\n"])
    if framework.name == "Check":
        suites = re.findall(rb"(?m)^Suite\s*\*\s*(\w+)\s*\(\s*(?:void)?\s*\)\s*\{", tests.code)
        added = [b"Suite *%b(void); srunner_add_suite(all, %b());" % (name, name) for name in suites]
        start, end = b"int main(void) { SRunner *all = srunner_create(0);", b"srunner_run_all(all, CK_NORMAL); }\n"
        return b"\n".join([b"#include <check.h>", start, *added, end])
    if not framework.main_macro:
        return None
    options = re.findall(rb"(?m)^#\s*define\s+(?:CATCH|DOCTEST)_CONFIG_.*", tests.uncommented)
    headers = re.findall(rb"(?m)^#\s*include.*(?:catch|doctest)\.h.*", tests.uncommented)
    return b"\n".join([b"#define " + framework.main_macro.encode(), *options, *headers[-1:], b""])


def main_macros(source: Source, framework: Framework) -> Iterator[re.Match[bytes]]:
    """A framework's `main` takes seconds to compile, so it is written apart and compiled once."""
    if framework.main_macro and not source.is_header:
        yield from source.live(rb"#[ \t]*define[ \t]+%b\b.*" % framework.main_macro.encode())


def _in_unity(source: Source) -> Iterator[Edit]:
    for pattern, text in _UNITY_HOOKS.items():
        for found in re.finditer(pattern, source.code):
            yield found.end(), found.end(), _DECLARED + text


def _in_check(source: Source) -> Iterator[Edit]:
    ending = re.findall(rb"\btcase_add_\w*(?:exit_test|raise_signal)\s*\([^,]*,\s*(\w+)", source.code)
    for found in re.finditer(rb"\bSTART_TEST\s*\(\s*(\w+)\s*\)\s*\{", source.code):
        chosen = b' if (!mazegrade_wants("%b")) return;' % found[1]
        at_once = b" mazegrade_returned(&mazegrade_test);" if found[1] in ending else b""
        yield found.end(), found.end(), _DECLARED + chosen + _WATCHED % found[1] + at_once


def _in_asserts(source: Source) -> Iterator[Edit]:
    for main in _MAIN.finditer(source.code):
        yield main.end(), main.end(), _DECLARED + _WATCHED % b"main"
        for leaves in re.compile(rb"\b(?:std::)?exit(?=\s*\()").finditer(source.code, main.end()):
            yield *leaves.span(), b"return "
