"""Checks that a machine has the libraries that a suite needs."""

from collections.abc import Sequence

from grader.exercises.unit_tests.frameworks import Library
from grader.languages.java.building import class_path
from grader.programs.build import Builder
from grader.sandbox.inside.supervisor import PYTHON
from grader.sandbox.interface import Job, Limits
from grader.sources.languages import JAVA, Language
from grader.support.errors import GraderFault

_LIMITS = Limits(cpu=30, wall=30, memory=1 << 30, output=1 << 20)


def require(builder: Builder, language: Language, libraries: Sequence[Library], own_jars: dict[str, bytes]) -> None:
    """Raises GraderFault, with what to install. The image is built with them all."""
    if builder.sandbox.backend.name == "docker" or language.name not in builder.toolchain:
        return
    for library in libraries:
        [run] = builder.sandbox.run(own_jars, [_probe(builder, language, library, list(own_jars))])
        if run.status:
            other = f", or `pip install {library.probe}`" if library.package.startswith("python3-") else ""
            other = ", or put its jars in the folder of tests" if library.jars else other
            raise GraderFault(
                f"the tests need {library.name}, which this machine lacks. Install it (Debian and Ubuntu: "
                f"`sudo apt install {library.package}`){other}, or use `--sandbox docker`"
            )


def _probe(builder: Builder, language: Language, library: Library, jars: list[str]) -> Job:
    if language is JAVA:
        places = class_path([*jars, *library.jars], builder.toolchain[JAVA.name])
        return Job(("javap", "-J-XX:TieredStopAtLevel=1", "-cp", places, library.probe), _LIMITS)
    if language.sanitizes:
        test = f"#if !__has_include(<{library.probe}>)\n#error\n#endif\n"
        return Job((language.build[0], "-E", "-x", "c", "-"), _LIMITS, test.encode())
    test = f"import importlib.util; raise SystemExit(not importlib.util.find_spec({library.probe!r}))"
    return Job((PYTHON, "-S", "-c", test), _LIMITS, env={"PYTHONPATH": builder.sandbox.backend.python_packages})
