"""What a reviewer can do, through the app, and what `grade` and `export` make of it."""

import html
import re
import signal
import subprocess
import urllib.request
import zipfile
from functools import partial
from pathlib import Path

import pytest
from helpers import changed, command, mazegrade, results_in, sample

from grader.reports.report import apply_decisions


def words(page):
    return " ".join(html.unescape(re.sub(r"(?s)<(script|style)>.*?</\1>|<[^>]*>", " ", page)).split())


def listed(reviewer, **query):
    return re.findall(r'href="/student\?student=(\w+)', reviewer.get("/", **query).text)


def group_of(reviewer, kind):
    return next(group.id for group in reviewer.desk.groups.values() if group.likeness.kind == kind)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_page_opens_in_the_language_and_keeps_students_text_as_text(kim, language):
    desk = kim.desk
    desk.language = language
    kim.save("/item", student="4", text="<img src=x>", number="-1")
    kim.save(student="4", what="line", file="dfs.py", line="1", text="<img src=x>")
    pages = [(path, {}) for path in ("/", "/groups", "/rubric", "/history", "/summary")]
    pages += [(path, {"student": id}) for path in ("/student", "/feedback") for id in desk.papers]
    pages += [("/group", {"group": id}) for id in desk.groups] + [("/ring", {"ring": id}) for id in desk.rings]
    for path, query in pages:
        answer = kim.get(path, **query)
        assert answer.status_code == 200
        assert f'lang="{language}"' in answer.text
        assert "Mazes 101" in answer.text
        assert not re.search("<img src=x|<script>document.title", answer.text)


def test_the_queue_is_filtered_and_shrinks(kim):
    assert listed(kim, show="decide") == ["5", "6"]
    assert listed(kim, section="Section 0") == ["2", "4", "6"]
    assert listed(kim, finding="dfs:compile_error") == listed(kim, search="gus") == ["7"]
    kim.save(student="7", what="part", key="report", number="0")
    assert "7" not in listed(kim)
    assert "6 left" in kim.get("/").text


@pytest.mark.parametrize(
    ("what", "key", "typed"),
    [
        *(("part", "report", each) for each in ("21", "-1", "nan", "1e1", "1,000")),
        ("adjust", "", "2"),
        ("part", "x", "1"),
    ],
)
def test_a_doubtful_number_is_not_saved(kim, what, key, typed):
    assert "error" in kim.post("/decide", student="1", what=what, key=key, number=typed)
    assert not kim.desk.journal.folder.exists()


def test_a_group_is_decided_once_and_a_member_can_be_taken_out(kim):
    kim.mark_everyone()
    group, before = group_of(kim, "mistake"), kim.score("2")

    def gains():
        return [round(kim.score(id) - before, 2) for id in "234"]

    kim.save("/item", group=group, text="Only the order differs", number="+5")
    assert gains() == [5, 5, 5]
    kim.save("/take-out", group=group, student="3")
    kim.save("/item", key=next(iter(kim.desk.rubric)), text="Only the order differs", number="+7")
    assert gains() == [7, 0, 7]
    kim.save("/undo")
    kim.save("/undo")
    assert gains() == [5, 5, 5]
    kim.save(student="2", what="override", key="dfs", number="1")
    kim.save("/decide-group", group=group, what="override", key="dfs", number="40")
    assert [kim.score(id) for id in "234"] == [26, 65, 65]


def test_a_decision_made_without_seeing_another_is_a_conflict(kim, open_desk):
    lee = open_desk("lee")
    kim.save(student="1", what="part", key="report", number="10")
    lee.save(student="1", what="part", key="report", number="12")
    assert (kim.score("1"), listed(kim, show="conflict")) == (None, ["1"])
    _, lees = re.findall(r'name="keep" value="(\w+)"', kim.get("/student", student="1").text)
    kim.save(student="1", what="part", key="report", keep=lees)
    assert lee.score("1") == 62
    lee.save(student="1", what="part", key="report", number="13")
    assert kim.score("1") == 63
    assert len(list(kim.desk.journal.folder.glob("*.jsonl"))) == 2


def test_any_maze_can_be_run(kim):
    shown = words(kim.post("/run", student="1", task="dfs", typed="2 3\r\n0 1 1\r\n1 0 0")["html"])
    assert "1 1 2 2 2 3" in shown
    assert "error" in kim.post("/run", student="1", task="dfs", typed="gradebook.csv")
    assert not kim.desk.journal.actions


def test_a_near_miss_is_found_on_request_and_accepted_for_a_penalty(kim):
    kim.mark_everyone()
    before = kim.score("2")
    assert kim.post("/locate", student="2", task="dfs") == {}
    page = kim.get("/student", student="2").text
    assert "With this edit the task would earn 50 of 50" in page
    assert "would earn 50 of 50" in kim.get("/student", student="3").text  # who handed in the same file
    assert kim.score("2") == before < 70
    assert "cell[0] + a" not in html.unescape(kim.get("/feedback", student="2").text)
    edit = {"student": "2", "what": "edit", "key": "dfs.py", "text": "a sign"}
    edit["near_miss"] = re.search(r'name="near_miss" value="(\w+)"', page)[1]
    assert "error" in kim.post("/decide", **edit)
    kim.save(**edit, number="4")
    assert kim.score("2") == 66
    kim.save("/undo")
    assert kim.score("2") == before


def test_an_item_that_one_reviewer_changed_and_another_removed_is_a_conflict(kim, open_desk):
    kim.mark_everyone()
    kim.save("/item", student="1", text="No comments", number="-2")
    [key], lee = kim.desk.rubric, open_desk("lee")
    kim.save("/item", key=key, text="No comments", number="-3")
    lee.save("/item", key=key, withdrawn="1")
    assert kim.score("1") is None
    assert "conflict on the rubric item “No comments”" in words(kim.get("/student", student="1").text)
    _, kims = re.findall(r'name="keep" value="(\w+)"', kim.get("/rubric").text)
    kim.save("/item", what="item", key=key, keep=kims)
    assert kim.score("1") == 67


def test_an_override_of_no_score_is_not_shown_as_points_added(kim):
    kim.save(student="1", what="override", number="60")
    assert "Score set to 60 by the course staff Final score 60" in words(kim.get("/feedback", student="1").text)


def test_the_summary_names_nobody(kim):
    kim.save("/item", student="1", text="See me, Ada", number="-1")
    kim.mark_everyone()
    shown = words(kim.get("/summary").text)
    assert "did not build 1 / 7" in shown
    assert not re.search("Ada|Ben|Gus", shown)
    assert "3 / 4" in shown.partition("Most failed tests")[2]  # Fay's output may only have been misread
    kim.save(student="5", what="override", number="30")
    assert "scored by hand 1 / 7" in words(kim.get("/summary").text)


def test_a_class_is_finished_handed_back_and_regraded_without_the_server(kim, any_sandbox):
    download = Path("download.zip").read_bytes()
    kim.mark_everyone()
    choice = {"student": "5", "what": "choose", "key": "dfs", "file": "dfs_b.py"}
    assert words(kim.post("/try", **choice)["html"]).startswith("50 / 50")
    assert kim.score("5") is None
    kim.save(**choice)
    kim.save(student="6", what="accept", key="dfs")
    kim.save(student="7", what="edit", key="dfs.py", source=sample("right-python/dfs.py"), text="a colon", number="5")
    kim.save("/item", student="1", text="No comments", number="−2")
    kim.save(student="1", what="comment", text="Well done")
    kim.save(student="1", what="line", file="dfs.py", line="3", text="A good name")
    kim.save(student="1", what="note", text="SECRET")
    assert "would overwrite" in mazegrade("export", "--out", "download.zip").stderr
    assert Path("download.zip").read_bytes() == download

    assert mazegrade("export", "gradebook.csv", "--out", "upload.csv").returncode == 0
    cells = dict(line.split(",")[::3] for line in Path("upload.csv").read_text().splitlines())
    assert [cells[name] for name in ("Ada", "Eve", "Fay", "Gus")] == ["68", "70", "20", "65"]
    assert mazegrade("export", "--out", "feedback.zip").returncode == 0
    with zipfile.ZipFile("feedback.zip") as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    [ada] = [page for name, page in pages.items() if re.fullmatch(r"ada_1_91\d_feedback.html", name)]
    assert all(text in ada for text in ("Ada", "Mazes 101", "No comments", "Well done", "A good name"))
    assert (len(pages), "SECRET" in "".join(pages.values())) == (7, False)

    with zipfile.ZipFile("download.zip", "a") as archive:
        archive.writestr("gus_7_999_notes.txt", "Handed in later")
    done = mazegrade("grade", "download.zip", "--sandbox", any_sandbox.backend.name)
    assert re.search(r"7 Gus: 65 -> \D+\(other files were handed in; dfs: 50 -> 0", done.stdout), done.stdout
    assert [results_in()[id]["score"] for id in "1567"] == [68, 70, 20, None]
    assert "out of date" in kim.post("/decide", student="7", what="part", key="report", number="1")["error"]
    assert listed(kim, show="moved") == listed(kim, show="again") == listed(kim, show="changed") == ["7"]
    kim.save("/moved", keep="1")
    assert kim.score("7") == 20  # the mark is kept, and the edit has lapsed


def test_export_applies_adjustments_that_came_after_the_run(course):
    Path("adjustments.csv").write_text("id,override\n1,33\n")
    mazegrade("export", "gradebook.csv", "--out", "upload.csv")
    cells = dict(line.split(",")[::3] for line in Path("upload.csv").read_text().splitlines())
    assert cells["Ada"] == "33"


def test_changed_settings_or_lost_decisions_stop_the_desk(kim):
    kim.mark_everyone()
    apply_decisions(kim.desk.report, None)
    settings = Path("mazegrade.toml")
    before = settings.read_text()
    settings.write_text(changed(before, "mazes.hidden = false", "strict = true"))
    assert "Run <code>mazegrade grade</code> again" in kim.get("/").text
    kim.desk.journal.folder.rename("elsewhere")
    settings.write_text(before)
    assert "7 of the decisions" in kim.get("/").text


def test_ctrl_c_ends_the_desk_on_a_new_line(course):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a job in the background inherits "ignore"
    with subprocess.Popen(
        command("review", "--no-browser", "--reviewer", "kim"), preexec_fn=listening, **pipes
    ) as server:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            direct.open(server.stdout.readline().strip()).close()  # so that it is serving
            server.send_signal(signal.SIGINT)
            _, notes = server.communicate(timeout=120)
        finally:
            server.kill()
    assert "ends.\n\nWriting the decisions" in notes
