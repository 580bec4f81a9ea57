"""The test frameworks, as rows of data."""

import re
from collections.abc import Callable
from typing import NamedTuple

from grader.sources.languages import CPP, JAVA, PYTHON, C, Language
from grader.sources.source import Source


class Library(NamedTuple):
    """Something that tests need installed, if one of them shows its `sign`."""

    name: str
    sign: bytes
    package: str  # Debian's
    probe: str  # its header, class or module
    flags: tuple[str, ...] = ()
    jars: tuple[str, ...] = ()


class Framework(NamedTuple):
    """A file is one of its tests if it shows the `sign`.

    With a `driver`, a file of ours in `support/`, a process runs many tests and reports each as it ends.
    With `selects`, each test has a process, and the framework writes JUnit XML to `{report}`.
    """

    name: str
    languages: tuple[Language, ...]
    sign: bytes
    driver: str = ""
    lists: tuple[str, ...] = ()
    listed: Callable[[str], list[str]] = str.splitlines
    selects: Callable[[str], tuple[str, ...]] | None = None
    main_macro: str = ""  # the definition with which its header writes `main`
    report_variable: str = ""  # of the environment, that makes it write TAP
    needs_a_return: bool = False  # it takes an exit with status 0 for a pass, so the test must be seen to return


def _jars(*names: str) -> tuple[str, ...]:
    return tuple(f"/usr/share/java/{name}.jar" for name in names)


def _escaped(name: str) -> str:
    return re.sub(r'([\\,\[\]*~"])', r"\\\1", name)


def _listed_by_gtest(listing: str) -> list[str]:
    suites = re.findall(r"(?m)^(\S+\.)(?: +#.*)?\n((?:  .*\n)+)", listing)
    return [suite + line.split()[0] for suite, tests in suites for line in tests.splitlines()]


def _listed_by_doctest(listing: str) -> list[str]:
    return re.split(r"(?m)^={79}\n", listing)[1].splitlines()


def _listed_by_catch(listing: str) -> list[str]:
    return [name.removeprefix('"').removesuffix('"') for name in listing.splitlines() if name]


def _catch_selects(name: str) -> tuple[str, ...]:
    return _escaped(name), "--reporter", "junit", "--out", "{report}"


_TEST_CASE = rb"\b(?:(?:TEMPLATE_)?TEST_CASE\w*|SCENARIO)\s*\("
_INCLUDES = rb"\A(?=(?s:.*)%b)(?s:.*)"
FRAMEWORKS = (  # the first whose sign a file shows is that file's
    Framework("pytest", (PYTHON,), rb"(?m)^(?:async )?def test|\bpytest\b|^class Test\w*(?:\(object\))?:", "python.py"),
    Framework("unittest", (PYTHON,), rb"(?m)^[ \t]+(?:async )?def test", "python.py"),
    Framework("JUnit 5", (JAVA,), _INCLUDES % rb"org\.junit\.jupiter" + rb"@[\w.]*Test(?:Factory)?\b", "junit5.java"),
    Framework("JUnit 4", (JAVA,), rb"@(?:org\.junit\.)?Test\b|\bextends TestCase\b", "junit4.java"),
    Framework(
        "GoogleTest",
        (CPP,),
        rb"(?m)^\s*(?:TYPED_)?TEST(?:_[FP])?\s*\(\s*\w+\s*,",
        lists=("--gtest_list_tests",),
        listed=_listed_by_gtest,
        selects=lambda name: (f"--gtest_filter={name}", "--gtest_output=xml:{report}"),
    ),
    Framework(
        "doctest",
        (CPP,),
        _INCLUDES % rb"doctest\.h" + _TEST_CASE,
        lists=("--list-test-cases",),
        listed=_listed_by_doctest,
        selects=lambda name: (
            "--test-case=" + re.sub(r"([\\,])", r"\\\1", name),
            *("--case-sensitive", "--reporters=junit", "--out={report}"),
        ),
        main_macro="DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN",
    ),
    Framework(
        "Catch2 3",
        (CPP,),
        _INCLUDES % rb"catch_(?:test_macros|all|amalgamated)\.hpp" + _TEST_CASE,
        lists=("--list-tests", "--verbosity", "quiet"),
        listed=_listed_by_catch,
        selects=_catch_selects,
    ),
    Framework(
        "Catch2 2",
        (CPP,),
        _TEST_CASE,
        lists=("--list-test-names-only",),
        listed=_listed_by_catch,
        selects=_catch_selects,
        main_macro="CATCH_CONFIG_MAIN",
    ),
    Framework(
        "Check", (C,), rb"(?m)^\s*START_TEST\s*\(", "c.c", report_variable="CK_TAP_LOG_FILE_NAME", needs_a_return=True
    ),
    Framework("Unity", (C, CPP), _INCLUDES % rb'unity\.h[">]' + rb"\bvoid\s+test\w*\s*\([\w ]*\)\s*\{", "c.c"),
    Framework("asserts", (C, CPP), _INCLUDES % rb"(?i:assert)" + rb"\bmain\s*\(", "c.c", needs_a_return=True),
    Framework("asserts", (JAVA,), _INCLUDES % rb"(?i:assert)" + rb"\bvoid\s+main\s*\(", "asserts.java"),
    Framework("asserts", (PYTHON,), rb"(?m)^\s*assert\b", "python.py"),
)
ASSERTS = "asserts"

_JUNIT_5 = _jars(
    *("junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params", "junit-platform-commons"),
    *("junit-platform-engine", "junit-platform-launcher", "opentest4j", "apiguardian-api", "univocity-parsers"),
)
_CATCH_3 = "catch2/catch_test_macros.hpp"
LIBRARIES = (
    Library("pytest", rb"(?!)", "python3-pytest", "pytest"),
    Library("JUnit 5", rb"org\.junit\.jupiter", "junit5", "org.junit.platform.launcher.Launcher", jars=_JUNIT_5),
    Library("JUnit 4", rb"junit\.(?!jupiter|platform)", "junit4", "org.junit.Test", jars=_jars("junit4", "hamcrest")),
    Library(
        "AssertJ",
        rb"org\.assertj",
        "libassertj-core-java",
        "org.assertj.core.api.Assertions",
        jars=_jars("assertj-core", "byte-buddy"),
    ),
    Library("GoogleMock", rb"gmock/gmock\.h", "libgmock-dev", "gmock/gmock.h", ("-lgmock",)),
    Library(
        "GoogleTest", rb"g(?:test|mock)\.h", "libgtest-dev", "gtest/gtest.h", ("-lgtest_main", "-lgtest", "-pthread")
    ),
    Library("doctest", rb"doctest/doctest\.h", "doctest-dev", "doctest/doctest.h"),
    Library("Catch2 3", rb"catch2/catch_\w+\.hpp", "libcatch2-dev", _CATCH_3, ("-lCatch2Main", "-lCatch2")),
    Library("Check", rb'[<"]check\.h[>"]', "check", "check.h", ("-lcheck", "-lsubunit", "-lm", "-pthread")),
)


def framework_of(source: Source) -> Framework | None:
    """Gives the framework in which a file holds tests. None for a header, a helper, or the framework itself."""
    name = source.path.rpartition("/")[2].lower()
    if source.is_header or name in ("conftest.py", "unity.c") or name.startswith("catch_amalgamated"):
        return None
    rows = (row for row in FRAMEWORKS if source.language in row.languages)
    return next((row for row in rows if re.search(row.sign, source.uncommented)), None)
