"""The other ways to grade a class. Each gets the same mazes, compiler flags and job count."""

import json
import resource
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from grader.exercises.maze.suite.case import MazeCase
from grader.sources.languages import BINARY, INTERPRETER, JAVA, C, language_of

_MOST_HANGS = 5  # then a floor gives up on a program, as the grader does
Cases = list[tuple[str, Path]]  # a task, and a folder with its maze.txt and expected.txt

_CHECK50_HEAD = "import shutil\nimport check50\n"
_CHECK50_BUILD = '''
@check50.check()
def {task}():
    """{task} builds"""
    check50.run({command!r}).exit(0)
'''
_CHECK50_CASE = '''
@check50.check({task})
def case_{number}():
    """{task} on maze {number}"""
    shutil.copy("{folder}/maze.txt", ".")
    status = check50.run("./{task} < maze.txt > output.txt").exit()
    if open("output.txt", "rb").read() != open("{folder}/expected.txt", "rb").read():
        raise check50.Failure(f"wrong output, status {{status}}")
'''


def write_cases(folder: Path, problems: list[tuple[str, MazeCase]]) -> Cases:
    cases = [(task, folder / f"{task}-{each.name}") for task, each in problems]
    for (_, place), (_, each) in zip(cases, problems, strict=True):
        place.mkdir(parents=True)
        (place / "maze.txt").write_bytes(each.input)
        (place / "expected.txt").write_bytes(each.expected)
    return cases


def _tasks(cases: Cases) -> list[str]:
    return list(dict.fromkeys(task for task, _ in cases))


def _build(source: object, binary: object) -> list[str]:
    return [{"{units}": str(source), BINARY: str(binary)}.get(word, word) for word in C.build]


def floor(cases: Cases, student: Path, scratch: Path) -> None:
    """Compile and run, with no sandbox and no checking."""
    for task in _tasks(cases):
        subprocess.run(_build(student / f"{task}.c", scratch / task), check=True)
    for task, place in cases:
        with (place / "maze.txt").open("rb") as maze:
            subprocess.run([scratch / task], stdin=maze, stdout=subprocess.PIPE, cwd=place, check=True)


def mixed_floor(cases: Cases, student: Path, scratch: Path) -> None:
    """The same for any language, and for programs that fail: a run ends at the grader's limits of time and output."""
    for source in student.iterdir():
        language, task = language_of(source.name), source.stem.lower()
        words = {
            INTERPRETER: sys.executable,
            "{units}": source,
            "{entry}": source.stem if language is JAVA else source,
            "{classes}": "classes",
            "-Xmx{memory}m": "-Xmx256m",
        }
        build, run = ([words.get(word, word) for word in command] for command in (language.build, language.run))
        if subprocess.run(build, cwd=scratch, capture_output=True).returncode:
            continue
        seconds = round(language.cpu_factor + language.extra_cpu_seconds)
        hangs = 0
        for place in (place for name, place in cases if name == task):
            hangs += hangs < _MOST_HANGS and _run_bounded(run, place, scratch, seconds)


def _run_bounded(command: list[object], place: Path, scratch: Path, seconds: int) -> bool:
    """Says whether it used up its time."""
    start = time.monotonic()
    with (
        (place / "maze.txt").open("rb") as maze,
        subprocess.Popen(command, stdin=maze, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=scratch) as run,
    ):
        resource.prlimit(run.pid, resource.RLIMIT_CPU, (seconds, seconds))
        run.stdout.read(4 * (place / "expected.txt").stat().st_size + (64 << 10))
        run.kill()
    return time.monotonic() - start >= seconds


def bare_build(course: Path, student: Path, scratch: Path) -> None:
    """Builds a data structure's file into a program that does nothing."""
    (scratch / "main.c").write_text("int main(void) { return 0; }\n")
    command = [*_build(next(student.glob("*.c")), scratch / "program"), scratch / "main.c", f"-I{course}/given"]
    subprocess.run(command, check=True)


def own_unittest(course: Path, student: Path, scratch: Path) -> None:
    for tests in (course / "tests").rglob("test_*.py"):
        command = [sys.executable, "-B", "-m", "unittest", "discover", "-s", tests.parent, "-p", tests.name]
        subprocess.run(command, cwd=student, check=True, capture_output=True)


def install_check50(folder: Path, cases: Cases) -> list[str]:
    """In an environment of its own, because its pins clash with ours. Gives its command."""
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", "check50==3.5.0"], check=True)
    (checks := folder / "checks").mkdir()
    (checks / ".cs50.yml").write_text("check50: true\n")
    (checks / "__init__.py").write_text("".join(_check50_source(cases)))
    return [str(folder / "venv/bin/check50"), "--dev", str(checks), "--output", "json", "--log-level", "error"]


def _check50_source(cases: Cases) -> Iterator[str]:
    yield _CHECK50_HEAD
    for task in _tasks(cases):
        yield _CHECK50_BUILD.format(task=task, command=shlex.join(_build(f"{task}.c", task)))
    for number, (task, folder) in enumerate(cases):
        yield _CHECK50_CASE.format(task=task, number=number, folder=folder)


def check50(command: list[str], cases: Cases, student: Path, scratch: Path) -> None:
    results = json.loads(subprocess.run(command, cwd=student, capture_output=True).stdout)["results"]
    assert [result["passed"] for result in results] == [True] * (len(cases) + len(_tasks(cases)))


def container_per_maze(image: str, cases: Cases, student: Path, scratch: Path) -> None:
    """The usual home-made script: `docker run` for each build and each maze."""
    shutil.copytree(student, scratch, dirs_exist_ok=True)
    scratch.chmod(0o777)
    run = [
        "docker",
        "run",
        "--rm",
        "--interactive",
        "--network=none",
        f"--volume={scratch}:/work",
        "--workdir=/work",
        image,
    ]
    for task in _tasks(cases):
        subprocess.run([*run, *_build(f"{task}.c", task)], stdin=subprocess.DEVNULL, check=True)
    for task, place in cases:
        shutil.copy(place / "maze.txt", scratch)
        printed = subprocess.run(
            [*run, f"./{task}"], input=(place / "maze.txt").read_bytes(), stdout=subprocess.PIPE
        ).stdout
        assert printed == (place / "expected.txt").read_bytes()
