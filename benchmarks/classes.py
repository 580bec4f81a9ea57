"""Made-up classes, from the sample students. No two students' programs are the same, so nothing is shared."""

import shutil
from itertools import cycle, islice
from pathlib import Path

_ROOT = Path(__file__).parents[1]
SAMPLES = {each.name: each for folder in ("submissions", "tests/data/students") for each in (_ROOT / folder).iterdir()}
RIGHT_C = ("right-c", "right-reads-file")
# Out of 40. `hangs` is not a sample, because it would slow the demonstration down.
REALISTIC = {
    "right-c": 8,
    "maze-in-source": 8,
    "visual-studio-calls": 3,
    "right-cpp": 4,
    "right-java": 2,
    "right-python": 2,
    "prompts-first": 3,
    "other-direction-order": 2,
    "never-gives-up": 2,
    "small-arrays": 2,
    "marks-on-dequeue": 1,
    "syntax-error": 1,
    "hangs": 2,
}
_HANGS = "#include <time.h>\nint main(void) { /* maze */ while (clock() < 20 * CLOCKS_PER_SEC); }\n"
_OWN_LINE = {
    ".c": "int student_{0} = {0};",
    ".cpp": "int student_{0} = {0};",
    ".java": "// {0}",
    ".py": "student = {0}",
}


def right_c_class(folder: Path, size: int) -> Path:
    return _make(folder, list(islice(cycle(RIGHT_C), size)))


def class_of(sample: str, folder: Path, size: int) -> Path:
    return _make(folder, [sample] * size)


def example_class(example: str, student: str, folder: Path, size: int) -> Path:
    """Copies an example, with the default rules, and puts many of one student in its folder `many`."""
    shutil.copytree(_ROOT / "examples" / example, folder)
    settings = (folder / "mazegrade.toml").read_text().splitlines()
    kept = [line for line in settings if not line.startswith(("rules", "growth"))]
    (folder / "mazegrade.toml").write_text("\n".join([*kept, ""]))
    for number in range(size):
        _add_own_line(shutil.copytree(folder / "class" / student, folder / "many" / f"{number:04}-right-one"), number)
    return folder


def realistic_class(folder: Path) -> Path:
    return _make(folder, [kind for kind, count in REALISTIC.items() for _ in range(count)])


def _make(folder: Path, kinds: list[str]) -> Path:
    for number, kind in enumerate(kinds):
        student = shutil.copytree(SAMPLES[kind.replace("hangs", "right-c")], folder / f"{number:04}-{kind}")
        if kind == "hangs":
            (student / "dfs.c").write_text(_HANGS)
        _add_own_line(student, number)
    return folder


def _add_own_line(student: Path, number: int) -> None:
    for file in student.iterdir():
        if file.suffix in _OWN_LINE:
            file.write_bytes(file.read_bytes() + f"\n{_OWN_LINE[file.suffix].format(number)}\n".encode())
