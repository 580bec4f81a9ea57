"""Two reviewers in Chromium, each with a server of their own, and a kill in between."""

from pathlib import Path

import pytest
from helpers import mazegrade, results_in
from playwright.sync_api import expect

from grader.course.journal import Journal


def go(page, keys, heading):
    page.keyboard.type(keys)
    expect(page.locator("h1").first).to_have_text(heading)


def resume(page):
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")


def test_two_reviewers_work_by_keyboard_and_a_kill_loses_nothing(sit_down):
    (kims_server, kim), (_, lee) = sit_down("kim"), sit_down("lee")
    for page in kim, lee:
        assert "token" not in page.url
        go(page, "jj\n", "Ben")

    kim.keyboard.type("m15\n")
    expect(kim.locator("#toast")).to_have_text("Saved. Ben · report: 15")
    kim.keyboard.type("nNo comments\n-2\n")
    expect(kim.locator(".item")).to_have_attribute("aria-pressed", "true")
    kim.keyboard.type("w")
    expect(kim.locator(".near-miss").first).to_contain_text("would earn 50 of 50")
    kim.keyboard.type("p3\n")
    expect(kim.locator(".total")).to_have_text("60 / 70")
    go(kim, "j", "Cleo")
    go(kim, "m20\n1j", "Dev <img src=x>")  # typed ahead of the saves

    kims_server.kill()
    kims_server.wait()
    kim.keyboard.type("m9\n")
    expect(kim.locator("#toast")).to_contain_text("Not saved.")
    expect(kim.locator("#toast code")).to_have_text("mazegrade review")
    expect(kim.locator("#part-report")).to_have_value("9")

    lee.keyboard.type("m18\n")  # on a page from before Kim's mark
    expect(lee.locator(".need.conflict")).to_contain_text("kim, lee")

    _, kim = sit_down("kim")
    go(kim, "jj\n", "Ben")
    kim.locator(".conflicting", has_text="lee").get_by_role("button").press("Enter")
    expect(kim.locator(".total")).to_have_text("63 / 70")
    kim.keyboard.type("1")
    expect(kim.locator(".total")).to_have_text("65 / 70")
    kim.keyboard.type("u")
    expect(kim.locator(".total")).to_have_text("63 / 70")

    kim.set_viewport_size({"width": 360, "height": 700})
    assert kim.evaluate("document.documentElement.scrollWidth") == 360
    assert mazegrade("export", "--out", "grades.xlsx").returncode == 3
    results = results_in()
    assert (results["2"]["score"], results["4"]["score"]) == (63, None)
    assert results["3"]["score"] == pytest.approx(results["3"]["tasks"]["dfs"]["score"] + 20 - 2)


def test_nothing_that_was_typed_is_dropped_in_silence(sit_down):
    _, kim = sit_down("kim")
    go(kim, "jj\n", "Ben")
    kim.keyboard.type("w")
    expect(kim.locator(".near-miss").first).to_be_visible()
    kim.keyboard.type("p3\nm15\n")  # the edit makes all of the page new
    expect(kim.locator(".total")).to_have_text("62 / 70")

    kim.keyboard.type("dNo name\n-2")
    kim.keyboard.press("Escape")
    kim.keyboard.type("j")
    expect(kim.locator("#halted")).to_contain_text("is not saved")
    resume(kim)
    kim.get_by_role("button", name="Adjust", exact=True).click()
    expect(kim.locator(".total")).to_have_text("60 / 70")
    go(kim, "j", "Cleo")


def type_while_stalled(page, keys, first_answers=0):
    """Types `keys` while the desk's answers, after the first few, are held back. The first of them asks for one."""
    requests, is_stalled = [], True

    def stall(route):
        requests.append(route)
        if not is_stalled or len(requests) <= first_answers:
            route.continue_()

    page.route("**/*", stall)
    page.keyboard.type(keys[0])
    while len(requests) <= first_answers:
        page.wait_for_timeout(10)
    page.keyboard.type(keys[1])
    is_stalled = False
    for route in requests[first_answers:]:
        route.continue_()


def decided():
    """Gives each change that is on the disk, in order."""
    changes = (change for action in Journal(Path(), "mazegrade.toml").actions.values() for change in action.changes)
    return [(change.student, change.what, change.number or change.text) for change in changes if change.student]


@pytest.mark.parametrize(
    ("typed", "first_answers"),
    [
        pytest.param(("m11\n", "1jm18\n"), 0, id="while a mark is saved"),
        pytest.param(("m11\n1j", "m18\n"), 4, id="while the next page is fetched"),
    ],
)
def test_a_fast_typist_loses_no_key_and_gives_none_to_the_wrong_student(sit_down, typed, first_answers):
    _, kim = sit_down("kim")
    kim.keyboard.type("bnNo comments\n-2\nqjj\n")
    expect(kim.locator("h1").first).to_have_text("Ben")
    type_while_stalled(kim, (typed[0], typed[1] + "cJust a kink\nmore"), first_answers)
    kim.keyboard.press("Backspace")
    kim.keyboard.press("Escape")
    go(kim, "j", "Dev <img src=x>")
    assert decided() == [
        ("2", "part", 11),
        ("2", "rubric", ""),
        ("3", "part", 18),
        ("3", "comment", "Just a kink\nmor"),
    ]
    kim.go_back()
    expect(kim.locator("#part-report")).to_have_value("18")


def test_after_a_refusal_the_keyboard_waits_for_the_reviewer(sit_down):
    _, kim = sit_down("kim")
    go(kim, "jj\n", "Ben")
    type_while_stalled(kim, ("m99\n", "j"))
    expect(kim.locator("#halted")).to_contain_text("Not saved. Write a number from 0 to 20")
    kim.keyboard.press("Escape")
    kim.keyboard.type("m18\n")  # meant for Cleo
    expect(kim.locator("#halted .unused")).to_have_text("j Escape m 1 8 Enter")
    resume(kim)
    go(kim, "m9\nj", "Cleo")
    assert decided() == [("2", "part", 9)]
