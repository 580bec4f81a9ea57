import shutil

from helpers import DATA

from grader.reports.data import grades_csv, read_results
from grader.reports.edits import set_aside_if_edited, write_grades


def test_only_an_edited_table_is_set_aside_and_none_is_lost(tmp_path):
    (tmp_path / ".mazegrade").mkdir()
    shutil.copy(DATA / "release-c69eca9" / "results.json", tmp_path)
    results, table = read_results(tmp_path), tmp_path / "grades.csv"
    table.write_bytes(grades_csv(results))  # as a release that kept no digest left it
    assert set_aside_if_edited(tmp_path) is None
    kept = []
    for edit in b"first", b"second":
        write_grades(tmp_path, results)
        assert set_aside_if_edited(tmp_path) is None
        table.write_bytes(table.read_bytes() + edit)
        kept.append(set_aside_if_edited(tmp_path))
    assert [path.read_bytes().splitlines()[-1] for path in kept] == [b"first", b"second"]
