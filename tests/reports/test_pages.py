"""The pages as files, and in Chromium. Their findings are made up, so that no program has to run."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import course_with
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from playwright.sync_api import expect

from grader.record import Comparison, Drawing, Evidence, Example, Frame, Listing, Replay
from grader.reports.names import page_name
from grader.reports.pages import Pages, student_page
from grader.results import (
    Adjustment,
    CaseResult,
    Difference,
    Group,
    Mistake,
    Results,
    SimilarPair,
    Site,
    Student,
    TaskResult,
    Verdict,
    WrongStep,
)
from grader.support.errors import InputError
from grader.support.messages import LANGUAGES, catalogue, message
from grader.support.output_folder import is_ours

NASTY = "=1+1\"'></script><script>document.title='run'</script><img src=x>{{7*7}}\x1b[2J\u202e"
MAZE = Drawing(("000", "010", "000"), (0, 0), (2, 2))
PATH = [Frame(cell) for cell in [(0, 0), (0, 1), (1, 2), (2, 2)]]
SEARCH = [Frame((0, 0)), Frame((1, 0), ((0, 1),)), Frame((0, 1), ((2, 0),)), Frame((2, 0), ((0, 2),))]


def failing(id="wrong-turn", text="plain", secret="SECRET", secret_maze=("0110", "0110"), **changes):
    """A student and their evidence. `text` is wherever a student can put text; `secret` is in all that is hidden."""
    tasks, evidence = {}, {}
    for name, reference, theirs in (
        ("dfs", PATH, [*PATH[:2], Frame((0, 2)), Frame((-5, 10**12))]),
        ("bfs", SEARCH, [*SEARCH[:2], Frame((0, 1), ((2, 0), (2, 0))), Frame((2, 0), ((2, 0), (0, 2))), Frame(None)]),
    ):

        def case(maze, hidden, words):
            step = WrongStep(2, (0, 2), message("step.wall", step=3, cell=words))
            details = None, Difference(4, 2, "a b", f"a\t{words}"), step, Site(text, 2, words)
            return CaseResult(maze, "basics", hidden, True, Verdict.WRONG_ANSWER, 0, *details)

        public, hidden = case("fork", False, text), case(f"hidden-{secret}", True, secret)
        tasks[name] = TaskResult(
            20,
            50,
            cases=[CaseResult("easy", "basics", False, True, Verdict.PASSED, 1), public, hidden],
            groups=[Group("basics", 20, 50, 1, 3)],
            mistakes=[Mistake("direction-order", message(f"{name}.direction-order"))],
            files=[text],
            build_command=["gcc", "COMMAND"],
            notes=[message("note.maze-in-source", place=text)],
        )
        drawing = Drawing(secret_maze, (0, 0), (1, 3))
        evidence[name] = Evidence(
            sources={text: f"first\r\n\t{text}\r\n"},
            mazes={"fork": MAZE, hidden.name: drawing},
            replays=[Replay("fork", theirs, reference), Replay(hidden.name, [Frame((0, len(secret)))], [])],
            example=Example(drawing, hidden, secret, secret, secret),
            origin=1 if name == "dfs" else 0,
            frames="path" if name == "dfs" else "queue",
        )
    private = {"notes": [message("intake.partners", partners=secret)], "ignored_files": [secret]}
    return replace(Student(id, "graded", 40, 100, tasks, raw_score=40, **private), **changes), evidence


def unscored(id="unreadable", status="needs_review"):
    reasons = [message("review.too-large"), message("fault.cause", cause="SECRET")]
    return Student(
        id, status, None, 100, {name: TaskResult(max_score=50) for name in ("dfs", "bfs")}, reasons=reasons
    ), {}


def write(folder, students, comparisons=(), language="en", **changes):
    pages = Pages(folder, language)
    for each in students:
        pages.add(*each)
    similar = [each.pair for each in comparisons]
    pages.finish(Results(1, "none", [each for each, _ in students], similar=similar, **changes), list(comparisons))
    return folder


def alike(first, second, text="own"):
    listings = [Listing(text, f"{text}\nshared\n", frozenset({2}))]
    return Comparison(SimilarPair("dfs", first, second, 0.9), listings, listings)


def words_of(page):
    return " ".join(re.sub(r"(?s)<(script|style)>.*?</\1>|<[^>]*>", " ", page.decode()).split())


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.stat().st_ino for path in folder.rglob("*.html")}


@pytest.mark.parametrize("id", ["007", "오른쪽 먼저", "a.b@c.kr", "console", "a#b%c"])
def test_an_ordinary_id_is_its_page_name(id):
    assert page_name(id) == f"{id}.html"


@given(st.text() | st.sampled_from(["../a", "a\\b", "CON", "nul.txt", "COM¹", ".a", "a.", "", "한" * 300, "😀" * 99]))
@pytest.mark.slow
def test_every_page_name_is_safe_and_is_no_other_id(id):
    name = page_name(id)
    assert not re.search(r'(?i)[\x00-\x1f<>:"/\\|?*]|^\.|^(con|nul|com¹)\.', name)
    assert len(name.encode()) < 200
    assert name == f"{id}.html" or name not in (page_name(name.removesuffix(".html")), page_name(id + "/"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_hidden_changes_a_byte_of_a_students_page(language):
    other = failing(secret="OTHER", secret_maze=("0000", "1110"))
    assert student_page(*failing(), language) == student_page(*other, language)


def test_only_staff_see_hidden_mazes_and_notes(tmp_path):
    write(tmp_path, [failing(), unscored(status="not_graded")])
    for name in "wrong-turn", "unreadable":
        assert b"SECRET" not in (tmp_path / f"feedback/{name}.html").read_bytes()
    staff = words_of((tmp_path / "staff/wrong-turn.html").read_bytes())
    for part in "hidden-SECRET", ".##. .##.", "together with SECRET", "gcc COMMAND", "Ignored files 1 SECRET":
        assert part in staff


def test_a_page_accounts_for_the_score():
    late = [Adjustment(-4.5, message("adjustment.late", days=1))]
    words = words_of(student_page(*failing(score=35.5, adjustments=late, comment="See me."), "en"))
    assert "Raw score 40 Days late: 1 −4.5 Final score 35.5 From your TA See me." in words
    assert "1/2 0/1 20 / 50" in words
    assert r"expected a ·b printed a \tplain" in words


def test_no_score_is_not_zero():
    for student in unscored(), failing(status="needs_review", score=None, raw_score=None):
        words = words_of(student_page(*student, "en"))
        assert "No score" in words
        assert not re.search(r"/ (50|100)", words)


def test_a_build_error_is_shown_once_with_its_line():
    student, evidence = failing()
    cases = [CaseResult(f"maze-{at}", "basics", False, True, Verdict.COMPILE_ERROR, 0) for at in range(3)]
    task = TaskResult(0, 50, cases=cases, build_log="LOG", build_errors=[Site("plain", 1, "no semicolon")])
    words = words_of(student_page(replace(student, tasks={"dfs": task}), evidence, "en"))
    assert "plain:1 no semicolon first plain The compiler&#39;s messages LOG" in words
    assert "maze-1" not in words
    assert "from the public tests only" in words


def test_the_example_of_check_is_shown_around_its_difference():
    student, evidence = failing()
    example = Example(MAZE, student.tasks["dfs"].cases[1], "right\n" * 9, "endless\n" * 100_000, "fork")
    page = student_page(student, {"dfs": replace(evidence["dfs"], example=example)}, "en")
    assert page.count(b"endless") == 16


def test_a_korean_page_has_no_english():
    student, evidence = failing(id="학생", text="글")
    words = set(re.findall(r"[A-Za-z][a-z-]{2,}", words_of(student_page(student, evidence, "ko"))))
    assert words <= {"mazegrade", "direction-order", "fork", "first", "Java", "Script"}


def test_every_task_and_mistake_has_a_title():
    for name, assignment in course_with().tasks.items():
        assert {f"task.{name}", *(f"mistake.{id}" for id in assignment.task.mistakes)} <= catalogue("en").keys()


def test_the_longest_searches_fit_in_200_kb():
    student, evidence = failing()
    cells = [(row, col) for row in range(50) for col in range(50)]
    path, search = [Frame(cell) for cell in cells], [Frame(cells[at], tuple(cells[at + 1 :][:40])) for at in range(99)]
    for name, frames in ("dfs", path), ("bfs", search):
        evidence[name] = replace(evidence[name], replays=[Replay("fork", frames[:-9], frames)] * 3)
    assert len(student_page(student, evidence, "ko")) < 200_000


def test_only_changed_or_damaged_pages_are_written_again(tmp_path):
    before = files_of(write(tmp_path, [failing("a"), failing("b")], [alike("a", "b")]))
    assert all(is_ours(tmp_path / name) for name in before)
    assert files_of(write(tmp_path, [failing("a"), failing("b")], [alike("a", "b")])) == before
    cut = tmp_path / "staff/a.html"
    cut.write_bytes(cut.read_bytes()[:-1])
    after = files_of(write(tmp_path, [failing("a"), failing("b", comment="new")], [alike("a", "b")]))
    changed = {name for name in after if after[name] != before[name]}
    assert changed == {"staff/a.html", "staff/b.html", "feedback/b.html", "index.html", "summary.html"}
    write(tmp_path, [failing("a")], language="ko")
    assert "채점 결과" in (tmp_path / "feedback/a.html").read_text("utf-8")


def test_an_unchanged_report_does_not_load_jinja(tmp_path):
    script = (
        "import sys, pathlib; from grader.reports.pages import *; student = Student('a', 'graded', 0, 100, {});"
        "pages = Pages(pathlib.Path(sys.argv[1]), 'en'); pages.add(student, {});"
        "pages.finish(Results(1, 'none', [student]), []); print('jinja2' in sys.modules)"
    )
    command, root = [sys.executable, "-c", script, tmp_path], Path(__file__).parent.parent
    assert [subprocess.check_output(command, cwd=root).strip() for _ in range(2)] == [b"True", b"False"]


def test_stale_pages_go_and_other_files_stay(tmp_path):
    write(tmp_path, [failing("a"), failing("b")], [alike("a", "b")])
    (tmp_path / "feedback/mine.html").write_text("<p>mine")
    assert files_of(write(tmp_path, [])).keys() == {"index.html", "summary.html", "feedback/mine.html"}


@pytest.mark.parametrize("name", ["index.html", "feedback/a.html", "staff/a.html", "staff"])
def test_a_foreign_file_is_never_overwritten(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match="not written by mazegrade"):
        write(tmp_path, [failing("a")])
    assert (tmp_path / name).read_text() == "mine"


def test_two_students_never_share_a_file_on_a_disk_that_ignores_case(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "samefile", lambda first, second: first.name.lower() == second.name.lower())
    with pytest.raises(InputError, match="one file"):
        write(tmp_path, [failing("a"), failing("A")])


@pytest.fixture
def page(browser):
    """Any script error, breach of the content policy or request for another file fails the test."""
    faults = []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: faults.append(line.text))
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        yield page
    assert not faults


def test_the_player_opens_at_the_first_wrong_step_and_works_by_keyboard(page, tmp_path):
    page.goto((write(tmp_path, [failing()]) / "feedback/wrong-turn.html").as_uri())
    dfs, bfs = page.locator("#dfs .player"), page.locator("#bfs .player")
    expect(dfs.locator("output")).to_have_text("Step 3 of 4")
    expect(dfs.locator(".where")).to_have_text(["(1, 3)", "(2, 3)"])  # this task counts from 1
    expect(bfs.locator(".lists li")).to_have_text(["(2, 0)", "≠ (2, 0)", "(2, 0)"])
    expect(bfs.locator(".wrong")).to_have_count(1)
    bfs.get_by_role("slider").focus()
    page.keyboard.press("ArrowRight")
    expect(bfs.locator(".lists li")).to_have_text(["≠ (2, 0)", "(0, 2)", "(0, 2)"])
    expect(bfs.locator(".wrong")).to_have_count(0)
    page.keyboard.press("End")
    expect(bfs.locator(".where")).to_have_text(["?", "has ended"])
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(bfs.locator("output")).to_have_text("Step 3 of 5")
    page.keyboard.press("Home")
    play = bfs.get_by_role("button", name="Play")
    play.press("Space")
    expect(play).to_have_attribute("aria-pressed", "false")  # it stops where the search goes wrong
    expect(bfs.locator("output")).to_have_text("Step 3 of 5")


def test_a_hidden_maze_is_drawn_for_staff_when_opened(page, tmp_path):
    page.goto((write(tmp_path, [failing()]) / "index.html").as_uri())
    page.locator("#students").get_by_role("link", name="wrong-turn").click()
    case = page.locator("#dfs .case", has_text="hidden-SECRET")
    case.locator("summary").click()
    expect(case.get_by_role("img", name="A maze of 2 rows and 4 columns")).to_be_visible()


def test_any_text_stays_text_and_fits_a_phone(page, tmp_path):
    text = NASTY + "w" * 80
    students = [failing(text, text, text, name=text, comment=text, identifiers={text: text}), unscored("a#b%c")]
    write(tmp_path, students, [alike(text, "a#b%c", text)], unmatched_files=[text], absent=[text])
    page.set_viewport_size({"width": 360, "height": 700})
    for path in tmp_path.rglob("*.html"):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        shown = page.inner_text("body")
        assert path.stem == "a#b%c" or r"<img src=x>{{7*7}}\x1b[2J\u202e" in shown
        assert not re.search("[\x1b\u202e]", shown)
        assert page.evaluate("[document.images.length, document.documentElement.scrollWidth]") == [0, 360], path
        for link in page.evaluate("[...document.links].map(link => decodeURIComponent(link.pathname))"):
            assert Path(link).is_file()


def test_the_class_page_leads_with_what_needs_attention(page, tmp_path):
    students = [failing("a", notes=[message("class.just-the-starter", task="dfs", file="x")]), failing("b"), unscored()]
    write(tmp_path, students, [alike("a", "b")], unmatched_files=["stray.c"], absent=["c"])
    page.goto((tmp_path / "index.html").as_uri())
    concerns = ["No score 1", "Notes 1", "Unmatched files 1", "Absent 1", "Similar pairs 1"]
    expect(page.locator(".card").first.locator("h3")).to_have_text(concerns)
    expect(page.get_by_text("The maze is in the source").first).to_be_hidden()
    expect(page.locator(".figures dd")).to_have_text(["2 / 3", "40", "40", "0"])
    page.get_by_role("link", name="Side by side").click()
    expect(page.locator(".marked")).to_have_text(["shared", "shared"])


def test_a_thousand_students_can_be_sorted_and_searched(page, tmp_path):
    model, _ = failing()
    students = [unscored()[0], *(replace(model, id=f"s{at}", score=at / 10) for at in range(999))]
    students[5] = replace(students[5], name="오른쪽 먼저")
    Pages(tmp_path, "en").finish(Results(1, "none", students), [])
    page.goto((tmp_path / "index.html").as_uri())
    ids = page.locator("tbody tr:not([hidden]) th")
    for first in "s0", "s998":
        page.locator("thead button", has_text="Score").press("Enter")
        assert (ids.first.inner_text(), ids.last.inner_text()) == (first, "unreadable")
    page.locator("#students input").fill("오른쪽")
    expect(ids).to_have_text(["s4"])
    page.locator("[data-search]").first.click()
    expect(page.locator("#students output")).to_have_text("999 / 1000")
