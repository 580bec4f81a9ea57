"""Whose work is it, does it count, and how late was it? The files in data/moodle were written by Moodle 4.3."""

from datetime import timedelta
from pathlib import Path

import pytest
from helpers import write_files

from grader.course.decisions import Timing
from grader.course.settings import load_course
from grader.lms.download.reading import read_download
from grader.lms.matching import match
from grader.lms.roster import read_roster
from grader.lms.systems import read_gradebook
from grader.support.errors import InputError

MOODLE = Path(__file__).parents[1] / "data" / "moodle"
DEADLINE = 'late.deadline = "2026-12-21 12:09"\nlate.time_zone = "Asia/Seoul"\n'
CANVAS = "Student,ID,SIS User ID,Section,Maze (7)\nOne,101,00121,A,\nTwo,102,00122,B,\nThree,103,00123,B,\n"
UNKNOWN = Timing(marked_late=True)


def read(download, roster=None, settings=""):
    """The students by id, and the whole intake. `download` is a path, the names of files, or files."""
    if isinstance(download, list):
        download = dict.fromkeys(download, "int main(){}")
    if isinstance(download, dict):
        write_files(Path("in"), download)
        download = Path("in")
    if roster:
        write_files(Path(), {"roster.csv": roster})
        settings += 'intake.roster = "roster.csv"\n'
    write_files(Path(), {"mazegrade.toml": 'tasks = ["dfs"]\nlate.penalty_per_day = 0.1\n' + settings})
    course = load_course(None)
    intake = read_download(download, course, Path("out"), read_roster(course))
    return {student.id: student for student in intake.submissions}, intake


def read_real(name):
    return read(MOODLE / f"{name}.zip", (MOODLE / f"{name}.csv").read_bytes(), DEADLINE)


def doubts(students):
    said = {id: [doubt.id for doubt in student.doubts if doubt.text("ko")] for id, student in students.items()}
    return {id: reasons for id, reasons in said.items() if reasons}


def late(**amount):
    return Timing(late_by=timedelta(**amount))


def test_a_draft_and_a_reopened_attempt_go_to_a_person():
    students, intake = read_real("solo")
    assert doubts(students) == {"5": ["intake.draft"], "7": ["intake.reopened"]}
    assert students["7"].load().problem.id == "intake.not-in-download"
    assert (students["7"].timing, intake.absent) == (Timing(), ["none@example.invalid"])


def test_real_delays_with_extensions_and_overrides():
    students, _ = read_real("solo")
    delays = {id: student.timing for id, student in students.items() if student.timing.late_by}
    assert delays == {"9": late(hours=51), "13": late(hours=25), "10": late(hours=24, minutes=30)}


def test_blind_marking_raises_no_doubt():
    students, intake = read_real("blind")
    assert (sorted(students), doubts(students), len(intake.absent)) == (["30", "34", "37"], {}, 10)


def test_every_member_of_the_default_group_goes_to_a_person():
    students, _ = read_real("team")
    ungrouped = ["15", "18", "20", "21", "23", "24", "25", "26", "27"]
    assert doubts(students) == {id: ["intake.default-group"] for id in ungrouped}
    assert (len(students), students["15"].notes) == (13, [])


def test_without_a_roster_the_default_group_fits_no_rows():
    students, _ = read(MOODLE / "team.zip")
    assert doubts(students) == {"Default group": ["intake.default-group"]}
    matches = match(list(students.values()), read_gradebook(MOODLE / "team.csv", "cp949").rows)
    assert {found.person.id: len(found.rows) for found in matches} == {"1": 2, "2": 2, "Default group": 0}


def worksheet(status, modified="Tuesday, 22 December 2026, 12:39 PM"):
    header = "Kennung,Name,Status,Bewertung,Bestwertung,Geändert (Abgabe),Geändert (Bewertung)"
    return f'{header}\nTeilnehmer 5,Slow,"{status}",,"100,00","{modified}",-\n'


def of_status(*cells, settings=""):
    return read(["Slow_5_assignsubmission_file/dfs.c"], worksheet(*cells), settings)[0]


@pytest.mark.parametrize(
    ("status", "modified", "settings", "timing"),
    [
        ("Submitted - 1 day late", "22 December 2026, 12:39 PM", DEADLINE, late(days=1, minutes=30)),
        ("Submitted - 1 day late", "22 December 2026, 12:09 PM", DEADLINE, late(days=1)),
        ("Submitted - 1 day late", "22 December 2026, 1:05 PM", DEADLINE, late(days=1, minutes=56)),
        ("Submitted - 1 day late", "22 December 2026, 12:39 AM", DEADLINE, UNKNOWN),  # another deadline
        ("Submitted - 1 day late", "22 December 2026, 12:39 PM", "", UNKNOWN),
        ("Submitted - 1 day 1 hour late", "22 December 2026, 1:39 PM", "", late(hours=25)),
        ("Submitted - 1 day 1 hour late", "22 December 2026, 1:39 PM", "late.grace_minutes = 90\n", UNKNOWN),
        ("Submitted - 1 day late - Until: 23 December 2026, 9:50 AM", "2026, 10:10 AM", "", late(days=1, minutes=20)),
        ("Abgegeben - 1 Tag zu spät - Bewertet", "22. Dezember 2026, 12:39", DEADLINE, late(days=1, minutes=30)),
        ("제출 완료 - 1 일 늦음", "2026년 12월 22일 화요일 오후 12:39", DEADLINE, late(days=1, minutes=30)),
        ("Remis - En retard de 2 jours 3 heures", "23 décembre 2026, 15:09", "", late(hours=51)),
        ("Wysłane - Opóźnienie 2 dni 3 godz.", "23 grudnia 2026, 15:09", "", UNKNOWN),
        ("Submitted – 2 days 3 hours late", "23 December 2026, 3:09 PM", "", late(hours=51)),
        ("Wysłane - Oceniono", "20 grudnia 2026, 15:09", "", late()),
    ],
)
def test_how_late_as_far_as_it_can_be_known(status, modified, settings, timing):
    assert of_status(status, modified, settings=settings)["5"].timing == timing


@pytest.mark.parametrize("status", ["Entwurf (nicht abgegeben) - Bewertet", "下書き (未提出)", "초안(미제출)"])
def test_a_draft_in_any_language(status):
    assert doubts(of_status(status)) == {"5": ["intake.draft"]}


def test_work_that_only_the_worksheet_has_goes_to_a_person_in_any_language():
    roster = worksheet("Ponownie otwarte") + 'Teilnehmer 6,Idle,Brak,,"100,00",-,-\n'
    students, intake = read(["Other_9_assignsubmission_file/dfs.c"], roster)
    assert (students["5"].load().problem.id, intake.absent) == ("intake.not-in-download", ["6"])


def test_a_cell_may_be_very_long():
    roster = worksheet("Submitted").replace("Slow", "step " * 30_000)
    assert read(["Slow_5_assignsubmission_file/dfs.c"], roster)[0]["5"].timing == late()


def test_added_folders_belong_to_students_by_the_roster():
    students, intake = read(["one_101_9001_dfs.c", "00122/dfs.c", "00123_Three/dfs.c", "99999/dfs.c"], CANVAS)
    assert [student.identifiers["canvas_id"] for student in students.values()] == ["102", "103", "101"]
    assert (list(students["00122"].load().sources), students["00122"].section) == (["dfs.c"], "B")
    assert (doubts(students), intake.absent, intake.unmatched) == ({}, [], ["99999/dfs.c"])


def test_added_work_beside_other_work_goes_to_a_person():
    students, _ = read(["one_101_9001_dfs.c", "00121/dfs.c", "00122/dfs.c", "00122 again/dfs.c"], CANVAS)
    assert doubts(students) == {"00122": ["intake.also-added"], "101": ["intake.also-added"]}
    assert len(students) == 2


def test_an_earlier_attempt_can_be_added_for_a_reopened_one():
    roster = (MOODLE / "solo.csv").read_bytes()
    students, _ = read(["Alice Right_14_assignsubmission_file/dfs.c", "reopen@example.invalid/dfs.c"], roster)
    added = students["reopen@example.invalid"]
    assert ("7" in students, added.identifiers["moodle_participant"], added.doubts) == (False, "7", [])


@pytest.mark.parametrize(
    ("names", "roster", "ids"),
    [
        (["team_1_101_9001_dfs.c", "team_2_103_9002_dfs.c"], None, ["101", "103"]),
        (["team_1_101_9001_dfs.c", "group_1_103_9002_dfs.c"], None, ["101", "103"]),
        (["team_1_101_9001_dfs.c"], "canvas_user_id,group_name\n101,Team_1\n102,Team_1\n1,\n", ["101", "102"]),
        (["one_00121_101_9001_dfs.c"], CANVAS, ["101"]),
        (["twin_101_9001_20990001_dfs.c", "twin_102_9002_20990002_dfs.c"], None, ["101", "102"]),
        (["twin_1_91_20990001_dfs.c", "twin_2_92_20990002_dfs.c"], "canvas id\n1\n2\n", ["1", "2"]),
    ],
)
def test_a_canvas_name_may_end_in_a_number_and_a_files_may_begin_with_one(names, roster, ids):
    assert list(read(names, roster)[0]) == ids


def test_brightspace_with_underscores():
    names = [
        "111-900 - A0101_First Sample_Nov 6, 2027 926 AM_dfs - v 2027 b.c",
        "112-900 - Second_Nov 7, 2027 1126 PM_a_b.c",
    ]
    students, _ = read(names, "student number,name\nA0101,Renamed\nA0102,Second\n")
    found = [
        (student.identifiers["student_number"], str(student.timing.submitted_at), *student.load().sources)
        for student in students.values()
    ]
    assert found == [("A0101", "2027-11-06 09:26:00", "dfs - v 2027 b.c"), ("A0102", "2027-11-07 23:26:00", "a_b.c")]


@pytest.mark.parametrize(
    ("written", "name"),
    [("R & D", "R & D"), (r'"Ren\xE9 \"R\""', 'René "R"'), ("'O''Neil'", "O'Neil"), ("Long\n      Name", "Long Name")],
)
def test_a_gradescope_name(written, name):
    metadata = f"submission_7:\n  :submitters:\n  - :name: {written}\n    :sid: 00123\n    :email:\n"
    students, _ = read({"submission_7/dfs.c": "", "submission_metadata.yml": metadata})
    assert students["00123"].name == name


@pytest.mark.parametrize("metadata", ["", "submission_7:\n  :submitters:\n  - :name: 'cut"])
def test_damaged_gradescope_metadata_is_refused(metadata):
    with pytest.raises(InputError, match="cannot be read"):
        read({"submission_7/dfs.c": "", "submission_metadata.yml": metadata})


@pytest.mark.parametrize(
    ("last", "absent"),
    [("Total,", []), ("TOTAL:,1", []), (",Total,1", []), ("합계,1명", []), ("총 1명", []), ("total,Absent", ["total"])],
)
def test_a_row_of_totals_is_no_student(last, absent):
    _, intake = read(["101/dfs.c", "102/dfs.c"], f"id,name,section\n101,One\n102,Two\n{last}\n")
    assert intake.absent == absent
