"""Undo takes back the reviewer's own last action, and nobody else's."""

import json
import re

import pytest


def mark(reviewer, student, number):
    reviewer.save(student=student, what="part", key="report", number=number)


def marks(reviewer):
    reviewer.get("/rubric")
    parts = {id: paper.marks.numbers("part") for id, paper in reviewer.desk.papers.items()}
    return {id: numbers["report"] for id, numbers in parts.items() if numbers}


def items(reviewer):
    reviewer.get("/rubric")
    return {
        id: [item.number for item in paper.marks.items]
        for id, paper in reviewer.desk.papers.items()
        if paper.marks.items
    }


def test_two_desks_under_one_login_conflict_and_each_undoes_its_own(open_desk):
    one, other = open_desk("ta"), open_desk("ta")
    mark(one, "1", "15")
    mark(other, "1", "10")
    mark(one, "2", "2")
    mark(other, "3", "3")
    one.save("/undo")
    assert marks(one) == {"3": 3}
    assert "conflict" in one.desk.papers["1"].kinds
    other.save("/undo")
    other.save("/undo")
    assert "error" in other.post("/undo")
    assert marks(one) == {"1": 15}


def test_after_a_restart_undo_goes_back_in_the_order_of_writing_whatever_the_clock_said(kim, open_desk):
    for student in "123":
        mark(kim, student, student)
    kim.save("/undo")
    kim.desk.seat.close()
    [file] = kim.desk.journal.folder.glob("*.jsonl")
    file.write_text(re.sub(r'"at":"\d{4}', '"at":"2999', file.read_text(), count=1))
    mark(open_desk("lee"), "5", "5")
    again = open_desk("kim")
    mark(again, "4", "4")
    again.save("/undo")
    again.save("/undo")
    assert marks(again) == {"1": 1, "5": 5}


def test_a_desk_never_undoes_what_another_under_its_login_may_have_decided(open_desk):
    one = open_desk("ta")
    mark(one, "1", "1")
    other = open_desk("ta")
    assert "History" in other.post("/undo")["error"]
    mark(other, "2", "2")
    one.desk.seat.close()
    other.desk.seat.close()
    assert "History" in open_desk("ta").post("/undo")["error"]


@pytest.mark.parametrize("from_history", [False, True])
def test_an_item_that_others_have_used_stays_theirs(kim, open_desk, from_history):
    kim.save("/item", student="1", text="No comments", number="-10")
    [written], [key], lee = kim.desk.journal.actions, kim.desk.rubric, open_desk("lee")
    lee.save(student="2", what="rubric", key=key)
    said = kim.save("/undo", undoes=[written] if from_history else [])
    assert said.startswith("Undone: Ada")
    assert "stays in the rubric" in said
    assert items(lee) == {"2": [-10]}


def test_an_item_stays_with_a_student_whose_mark_is_merged_after_the_undo(kim):
    kim.save("/item", student="1", text="No comments", number="-10")
    [key] = kim.desk.rubric
    assert "stays" not in kim.save("/undo")
    given = {"format": 1, "id": "a", "by": "lee", "at": "", "changes": [{"what": "rubric", "student": "2", "key": key}]}
    (kim.desk.journal.folder / "lee.jsonl").write_text(json.dumps(given) + "\n")
    assert items(kim) == {"2": [-10]}


def test_an_item_that_nobody_else_has_goes_with_the_undo(kim):
    kim.save("/item", student="1", text="No coments", number="-10")
    kim.save("/undo")
    assert not kim.desk.rubric
    kim.save("/undo", undoes=list(kim.desk.journal.actions)[-1])
    assert items(kim) == {"1": [-10]}


def test_an_undo_names_all_who_change_and_one_from_history_can_be_taken_back(kim, open_desk):
    lee = open_desk("lee")
    for student in "12":
        lee.save("/item", student=student, text="No comments", number="-1")
    lee.save("/item", key=next(iter(lee.desk.rubric)), text="No comments", number="-5")
    assert kim.save("/undo", undoes=list(lee.desk.journal.actions)[-1]).endswith("This changes: Ada, Ben")
    assert items(kim) == {"1": [-1], "2": [-1]}
    kim.save("/undo")
    assert items(kim) == {"1": [-5], "2": [-5]}
