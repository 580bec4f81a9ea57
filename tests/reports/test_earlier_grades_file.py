"""The first release kept no digest of `grades.csv`, and worded some of its cells differently."""

import shutil
from pathlib import Path

import pytest
from helpers import DATA

from grader.reports.edits import is_edited, set_aside_if_edited


@pytest.mark.parametrize(
    ("old", "new", "is_an_edit"),
    [(b"id,", b"id,", False), (b"Days late", b"Late by days", False), (b",62,", b",63,", True)],
)
def test_only_a_changed_value_is_an_edit(old, new, is_an_edit):
    shutil.copy(DATA / "release-c69eca9" / "results.json", ".")
    original = (DATA / "release-c69eca9" / "grades.csv").read_bytes()
    assert old in original
    Path("grades.csv").write_bytes(content := original.replace(old, new))
    assert (is_edited(Path()), bool(set_aside_if_edited(Path()))) == (is_an_edit, is_an_edit)
    assert content in [path.read_bytes() for path in Path().rglob("grades-*.csv")]
