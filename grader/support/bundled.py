"""Where the files that ship with the grader are."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# A wheel carries these inside the package; a checkout has them at its root.
_ROOT = PACKAGE / "shipped" if (PACKAGE / "shipped").is_dir() else PACKAGE.parent

MAZES = _ROOT / "test_mazes"
SAMPLES, EXAMPLES = _ROOT / "submissions", _ROOT / "examples"  # for the search for copies
DOCKERFILE = _ROOT / "Dockerfile"
SCHEMAS = PACKAGE / "schemas"
