import shutil
from pathlib import Path

import pytest
from helpers import write_files

from grader.course.kit.contents import Kit, course_files
from grader.course.kit.gradescope import gradescope_bundle
from grader.course.kit.leaks import refuse_private_files
from grader.course.kit.merging import merge
from grader.course.kit.renewal import changes_for, renew
from grader.course.kit.staleness import is_autograder_stale, stale_files
from grader.course.kit.unrecorded import written_in
from grader.course.kit.written import RECORD_FILE
from grader.course.settings import load_course, read_settings
from grader.languages.releases import IMAGE_RELEASES
from grader.sources.languages import C
from grader.support.errors import InputError

TEMPLATE, SETTINGS = Path("template"), Path("mazegrade.toml")
SUM = '[task.sum]\ninputs = "t"\n'
TESTS = {"t/a.in": "exam question\n", "t/a.out": "exam answer\n", "t/b.in": "1 2\n", "t/b.out": "3\n"}
LATE = '[late]\ndeadline = "{}"\ntime_zone = "Asia/Seoul"\npenalty_per_day = 0.1\n'
RELEASED = Path(__file__).parents[2] / "data" / "template-1.0"


def kit():
    return Kit(load_course(None), read_settings(SETTINGS), "git+https://example.com/m")


def init():
    bundle = kit().template(C)
    changes = changes_for(TEMPLATE, bundle, written_in(TEMPLATE))
    renew(TEMPLATE, bundle, changes, Path("saved"))
    return {change.name: change.action for change in changes}


def text_under(folder):
    return "".join(f"{path}\n{path.read_text('utf-8')}" for path in Path(folder).rglob("*") if path.is_file())


def append(path, text):
    Path(path).write_text(Path(path).read_text("utf-8") + text, "utf-8")


def test_only_the_tasks_that_are_set_are_published(tmp_path):
    exam = '[task.exam]\npreset = "bfs"\ninput.driver = ["exam_main.c"]\n[bfs]\nqueue_size = 4321\n'
    files = {"exam_main.c": "int main() {}", "test_mazes/exam/a.maze": "ex", "test_mazes/README": "exam notes"}
    write_files(tmp_path, files | {SETTINGS: 'tasks = ["dfs"]\n' + exam})
    for bundle in kit().template(C), kit().classroom50():
        published = str(bundle.files).replace("example", "")
        assert "exam" not in published
        assert "4321" not in published


@pytest.mark.parametrize("has_record", [True, False])
def test_the_tas_additions_outlive_a_change_of_settings(tmp_path, has_record):
    write_files(tmp_path, TESTS | {SETTINGS: SUM + "[manual]\nessay = 5\n" + LATE.format("2027-03-02 23:59")})
    init()
    sheet = TEMPLATE / "README.md"
    sheet.write_bytes(sheet.read_bytes().replace(b"KST.\n", b"KST.\n- Bring a printout.\n").replace(b"\n", b"\r\n"))
    append(TEMPLATE / "sum.c", "/* a hint */\n")
    write_files(TEMPLATE, {"notes.txt": "mine"})
    if not has_record:
        (TEMPLATE / RECORD_FILE).unlink()
    assert stale_files(load_course(None)) == []
    SETTINGS.write_text(SUM + LATE.format("2028-11-15 18:00"))
    for ending in "in", "out":
        Path(f"t/a.{ending}").rename(f"t/secret.{ending}")
    assert sheet in stale_files(load_course(None))
    init()
    published = text_under(TEMPLATE)
    assert [old for old in ("exam question", "exam answer", "2027", "essay") if old in published] == []
    assert "2028-11-15 18:00 KST.\n- Bring a printout.\n" in sheet.read_text("utf-8")
    assert "a hint" in (TEMPLATE / "sum.c").read_text()
    assert (TEMPLATE / "notes.txt").exists()
    assert (init(), stale_files(load_course(None))) == ({}, [])


def test_a_template_of_the_first_release_loses_its_leaks_and_keeps_the_tas_words(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    append(TEMPLATE / "README.md", "\nAsk in the forum.\n")
    init()
    published = text_under(TEMPLATE)
    assert [leak for leak in ("exam question", "later.c", "Java or", "Java, Python") if leak in published] == []
    sheet = (TEMPLATE / "README.md").read_text("utf-8")
    assert sheet == kit().template(C).files["README.md"].decode() + "\nAsk in the forum.\n"


def test_a_template_with_a_copy_of_the_first_release_installs_the_new_copy(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    wheel, sheet = ".mazegrade/mazegrade-1.0.0-py3-none-any.whl", TEMPLATE / "README.md"
    old = Kit(load_course(None), read_settings(SETTINGS), f"./{wheel}")
    sheet.write_text(sheet.read_text("utf-8").replace("git+https://example.com/m", f"./{wheel}"), "utf-8")
    write_files(TEMPLATE, old.services() | {wheel: ""})
    assert written_in(TEMPLATE).source is None
    (TEMPLATE / "README.ko.md").unlink()
    init()
    assert "1.0.0" not in text_under(TEMPLATE)


def test_what_cannot_be_kept_in_place_is_saved(tmp_path):
    write_files(tmp_path, TESTS | {SETTINGS: SUM})
    init()
    write_files(TEMPLATE, {"sum.c": "my starter", "tests/sum/b.out": "my output"})
    SETTINGS.write_text(SUM + 'languages = ["python"]\n')
    changes = init()
    assert (changes["sum.c"], changes["sum.py"], changes["tests/sum/b.out"]) == ("removed", "wrote", "renewed")
    assert (Path("saved/sum.c").read_text(), Path("saved/tests/sum/b.out").read_text()) == ("my starter", "my output")
    assert "- Write `sum` in Python.\n" in (TEMPLATE / "README.md").read_text("utf-8")


def test_nothing_is_removed_through_a_link(tmp_path):
    write_files(tmp_path, TESTS | {SETTINGS: SUM})
    init()
    shutil.rmtree(TEMPLATE / "tests/sum")
    (TEMPLATE / "tests/sum").symlink_to(tmp_path / "t")
    with pytest.raises(InputError, match="behind a link"):
        init()


def test_the_starter_is_in_a_language_that_is_allowed_and_has_a_driver(tmp_path):
    table = '[task.t]\npreset = "dfs"\nlanguages = ["java", "python"]\ninput.driver = ["main.c", "main.py"]\n'
    write_files(tmp_path, {SETTINGS: table, "main.c": "int main() {}", "main.py": "import t\n"})
    assert list(kit().starters(C)) == ["t.py"]


def test_a_whole_folder_of_tests_with_a_hidden_name_is_refused(tmp_path):
    write_files(tmp_path / "Secret", TESTS)
    SETTINGS.write_text('[task.sum]\ninputs = "Secret/t"\n')
    with pytest.raises(InputError, match="Secret/t is named as if it were hidden"):
        init()


@pytest.mark.parametrize(
    "change",
    [
        {"t/hidden/c.in": "2 2\n", "t/hidden/c.out": "4\n"},
        {SETTINGS: SUM + LATE.format("2027-03-02 23:59")},
        {".mazegrade-private/seed": "another"},
        {"gradescope.zip": "damaged"},
    ],
)
def test_the_autograder_is_stale_once_it_would_give_other_grades(tmp_path, change):
    write_files(tmp_path, TESTS | {SETTINGS: SUM, ".mazegrade-private/seed": "first"})
    assert not is_autograder_stale(load_course(None))
    Path("gradescope.zip").write_bytes(gradescope_bundle(kit(), "first", IMAGE_RELEASES))
    assert not is_autograder_stale(load_course(None))
    write_files(tmp_path, change)
    assert is_autograder_stale(load_course(None))


def test_a_solution_in_the_template_is_refused(tmp_path):
    SETTINGS.write_text(SUM + 'solution = "template/sum.c"\n')
    with pytest.raises(InputError, match="would be published"):
        refuse_private_files(TEMPLATE, read_settings(SETTINGS), load_course(None))


def test_the_guides_tables_can_be_pasted_at_the_end_of_new_settings():
    SETTINGS.write_bytes(course_files(None)[SETTINGS.name])
    append(SETTINGS, '[manual]\nreport = 50\n[intake]\nroster = "a.csv"\n' + LATE.format("2027-03-02 23:59"))
    assert load_course(None).manual == {"report": 50}


@pytest.mark.parametrize(
    ("edited", "renewed", "merged", "is_clean"),
    [
        ("a,mine,due 1,c", "a,due 2,c", "a,mine,due 2,c", True),
        ("due 1,c", "a,due 1,c,d", "due 1,c,d", True),
        ("a,due 2,c", "a,due 2,c", "a,due 2,c", True),
        ("a,due 3,mine,c", "a,due 2,c", "a,due 2,mine,c", False),
        ("a,due 1,c,mine", "a,due 1,c,ours", "a,due 1,c,ours,mine", False),
    ],
)
def test_two_sets_of_changes_are_merged(edited, renewed, merged, is_clean):
    texts = [text.replace(",", "\n") + "\n" for text in ("a,due 1,c", edited, renewed, merged)]
    assert merge(*texts[:3]) == (texts[3], is_clean)
