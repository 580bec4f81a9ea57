"""In Chromium: keeping and dropping decisions, and settling what the download leaves in doubt."""

import zipfile
from pathlib import Path

import pytest
from helpers import changed, mazegrade, results_in
from playwright.sync_api import expect


@pytest.fixture
def regrade(any_sandbox):
    def with_files(*names):
        with zipfile.ZipFile("download.zip", "a") as download:
            for name in names:
                download.writestr(name, "print('Handed in later')")
        done = mazegrade("grade", "download.zip", "--sandbox", any_sandbox.backend.name)
        assert done.returncode == 3, done.stdout + done.stderr

    return with_files


def edit(name, old, new):
    Path(name).write_text(changed(Path(name).read_text(), old, new))


def test_decisions_are_kept_and_dropped_one_at_a_time_for_a_student_and_for_the_class(kim, regrade, sit_down):
    for id, mark in ("1", "10"), ("2", "20"), ("7", "8"):
        kim.save(student=id, what="part", key="report", number=mark)
    kim.save("/item", student="1", text="No comments", number="-2")
    kim.save(student="1", what="comment", text="See <b>line 3</b>")
    Path("adjustments.csv").write_text("id,adjust\n1,-1\n")
    assert kim.score("1") == 57
    edit("mazegrade.toml", "report = 20", "report = 15")
    regrade("ada_1_999_notes.txt")

    _, page = sit_down("lee")
    toast, waiting = page.locator("#toast"), page.locator(".need.moved")
    expect(page.locator(".all-moved h2")).to_have_text("Decisions to keep or drop: 6")
    page.keyboard.type("j\n")
    expect(waiting.filter(has_text="the comment")).to_contain_text("See <b>line 3</b>")
    waiting.filter(has_text="adjustments.csv").get_by_role("button", name="Drop").click()
    expect(toast).to_have_text("Decisions dropped: 1")
    waiting.filter(has_text="No comments").get_by_role("button", name="Keep").click()
    expect(waiting).to_have_count(2)
    expect(page.locator(".total")).to_have_text("No score", ignore_case=True)
    page.keyboard.type("y")
    expect(page.locator(".total")).to_have_text("58 / 65")
    expect(page.locator("#comment")).to_have_value("See <b>line 3</b>")

    page.keyboard.type("j")
    expect(waiting).to_contain_text("cannot be kept")  # 20 of 15
    page.keyboard.type("o")
    expect(waiting).to_have_count(0)
    page.keyboard.type("uq")
    expect(page.locator(".all-moved h2")).to_have_text("Decisions to keep or drop: 2")
    page.get_by_role("button", name="Keep all").click()
    expect(toast).to_have_text("Decisions kept: 1")
    page.get_by_role("button", name="Drop all").click()
    expect(page.locator(".all-moved")).to_have_count(0)
    page.keyboard.type("h")
    expect(page.locator(".list")).to_contain_text("Ada · Cell of the adjustments file dropped")
    mazegrade("export", "--out", "grades.xlsx")
    assert [results_in()[id]["score"] for id in "127"] == [58, None, 8]


def test_a_doubt_and_an_unknown_delay_are_settled_where_they_are_shown(course, regrade, sit_down):
    edit("gradebook.csv", "Section,Maze", "SIS User ID,Maze")
    sheet = Path("gradebook.csv").read_text().splitlines()
    rows = [f"{name},{id},2099000{id}," for name, id, *_ in (line.split(",") for line in sheet[2:])]
    Path("gradebook.csv").write_text("\n".join([*sheet[:2], *rows]))
    edit("mazegrade.toml", "manual.report = 20", "late.penalty_per_day = 0.1")
    regrade("20990001/dfs.py", "ada_LATE_1_999_notes.txt")

    _, page = sit_down("lee")
    page.keyboard.type("j\n")
    expect(page.locator("#needs")).to_contain_text("There is more work for this student")
    expect(page.locator("#days-late-")).to_be_visible()
    page.keyboard.type("t2\n")
    expect(page.locator("#toast")).to_have_text("Saved. Ada · Days late: 2")
    expect(page.locator(".total")).to_have_text("No score", ignore_case=True)
    page.keyboard.type("a")
    expect(page.locator(".total")).to_have_text("40 / 50")
    page.keyboard.type("u")
    expect(page.locator("#needs")).to_contain_text("There is more work for this student")
