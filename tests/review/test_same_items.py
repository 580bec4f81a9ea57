"""Rubric items with the same words are one item."""

import json
import re
import unicodedata

import pytest

from grader.course.rubric import wording


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Magic numbers", " magic \N{NO-BREAK SPACE}NUMBERS"),
        ("주석 없음", unicodedata.normalize("NFD", "주석없음")),
        ("No main", "\N{FULLWIDTH LATIN CAPITAL LETTER N}o main\N{ZERO WIDTH SPACE}"),
    ],
)
def test_case_spacing_and_unicode_form_do_not_make_other_words(one, other):
    assert wording(one) == wording(other) != wording(one + "s")


def merge_in(desk, by, points, text, students):
    changes = [{"what": "item", "key": by, "number": points, "text": text}]
    changes += [{"what": "rubric", "student": student, "key": by} for student in students]
    action = {"format": 1, "id": by, "by": by, "at": "2020-01-01T00:00:00+00:00", "changes": changes}
    (desk.journal.folder / f"{by}.jsonl").write_text(json.dumps(action) + "\n")


def test_they_are_counted_listed_edited_and_taken_back_as_one(kim):
    kim.mark_everyone()
    before = kim.score("2")
    merge_in(kim.desk, "a", -4, "Magic numbers", "1")
    merge_in(kim.desk, "b", -4, "magic  numbers", "12")
    assert (kim.score("1"), kim.score("2")) == (66, pytest.approx(before - 4))
    [key] = kim.desk.rubric
    assert kim.get("/student", student="2").text.count('aria-pressed="true"') == 1
    kim.save("/item", key=key, text="Unnamed numbers", number="-3")
    assert (kim.score("1"), kim.score("2")) == (67, pytest.approx(before - 3))
    for student in "12":
        kim.save(student=student, what="rubric", key=key, withdrawn="1")
    assert (kim.score("1"), kim.score("2")) == (70, before)
    kim.save("/item", key=key, withdrawn="1")
    assert not kim.desk.rubric


@pytest.mark.parametrize(("chosen", "score"), [("a", 66), ("b", 68)])
def test_other_points_are_a_conflict_until_one_is_kept(kim, chosen, score):
    kim.mark_everyone()
    merge_in(kim.desk, "a", -4, "Magic numbers", "1")
    assert kim.score("1") == 66
    merge_in(kim.desk, "b", -2, "Magic numbers", "2")
    assert kim.score("1") is kim.score("2") is None
    assert re.findall(r'name="keep" value="(\w+)"', kim.get("/rubric").text) == ["a", "b"]
    kim.save("/item", what="item", key="a", keep=chosen)
    assert kim.score("1") == score


def test_writing_the_words_again_gives_the_item_that_has_them(kim, open_desk):
    lee = open_desk("lee")
    kim.mark_everyone()
    kim.save("/item", student="1", text="Magic numbers", number="-4")
    lee.save("/item", student="1", text="MAGIC numbers", number="-4")
    assert "for −4" in lee.post("/item", student="1", text="Magic numbers", number="-2")["error"]
    assert (kim.score("1"), len(kim.desk.journal.rubric.values)) == (66, 1)
