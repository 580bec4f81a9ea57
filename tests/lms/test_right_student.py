"""From a download to the filled sheet, with no program run: a submission's score is the number in its dfs.c."""

import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import write_files

from grader.cli import main
from grader.course.settings import load_course
from grader.grading.classroom import Finished
from grader.grading.plan import plan_class
from grader.grading.setup import load_setup
from grader.lms.systems import read_gradebook
from grader.record import Record
from grader.reports.data import results_json
from grader.reports.names import page_name
from grader.results import CaseResult, Results, TaskResult, Verdict
from grader.support.errors import InputError

SETTINGS = 'tasks = ["dfs"]\ndfs.points = 100\nlate.penalty_per_day = 0.1\n'
TEAMS = """Identifier,Full name,ID number,Status,Group,Grade,Maximum Grade,Last modified (grade)
Participant 21,First Of A,00121,Submitted for grading,Team A,,100.00,-
Participant 22,Second Of A,00122,Submitted for grading,Team A,,100.00,-
Participant 11,Only Of C,00111,No submission,Team C,,100.00,-
Participant 23,In No Team,00123,Submitted for grading,Default group,,100.00,-
"""
TEAM_FOLDERS = {"Team A_11_assignsubmission_file/dfs.c": 70, "Default group_assignsubmission_file/dfs.c": 30}
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Maze (7)
Points Possible,,,,,100
"One, Student",101,00121,tidy,A,
"Two, Student",102,00122,messy,A,
"Three, Student",103,00123,late,A,
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Maze Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator
#00121,#tidy,Solver,Tidy,,#
#00122,#twin1,Twin,Same,,#
#00123,#twin2,Twin,Same,,#
"""


def planned(download, roster=None, adjustments=None, settings=""):
    write_files(Path("in"), {name: str(content) for name, content in download.items()})
    files = {"mazegrade.toml": SETTINGS + ('intake.roster = "roster.csv"\n' if roster else "") + settings}
    if roster:
        files["roster.csv"] = roster
    if adjustments:
        files["adjustments.csv"] = f"id,extension,override\n{adjustments}"
    write_files(Path(), files)
    return plan_class(load_setup(load_course(None)), Path("in"), Path("out"))


def grade(*arguments, **options):
    plan, students = planned(*arguments, **options), []
    for submission in plan.to_run:
        passed = int(submission.load().sources["dfs.c"])
        verdicts = [Verdict.PASSED] * passed + [Verdict.WRONG_ANSWER] * (100 - passed)
        task = TaskResult(cases=[CaseResult("maze", "basics", False, True, verdict) for verdict in verdicts])
        students += plan.final_grades(Finished(submission, Record("graded", {"dfs": task})), [])
    report = {f"feedback/{page_name(each.id)}": f"{each.score or 0:g}" for each in students}
    report["results.json"] = b"".join(results_json(Results(1, "none", students)))
    write_files(Path("mazegrade-report"), report)
    return plan


def export(sheet, out="upload.csv"):
    Path("sheet.csv").write_text(sheet, "utf-8")
    return CliRunner().invoke(main, ["export", "sheet.csv", "--out", out], catch_exceptions=False)


def uploaded(sheet):
    """The grade that the upload gives each row of the sheet, from top to bottom."""
    done = export(sheet)
    assert done.exit_code in (0, 3), done.output
    book = read_gradebook(Path("upload.csv"), "cp949")
    grades = {next(iter(row.ids.values())): book.cell(row, book.column(None)) for row in book.rows}
    return [grades.get(next(iter(row.ids.values())), "") for row in read_gradebook(Path("sheet.csv"), "cp949").rows]


def notes(plan):
    return [note.id for note in plan.notes if note.text("ko") and note.id != "late.untimed"]


@pytest.mark.parametrize("is_roster", [False, True])
@pytest.mark.parametrize(
    "header",
    [
        TEAMS.splitlines()[0],
        "식별자,이름,학번,상태,모둠,성적,최고 성적,최종 수정",
        "Kennung,Voller Name,Nummer,Stand,Gruppe,Bewertung,Bestwertung,Zuletzt",
    ],
)
def test_a_moodle_teams_number_is_not_a_participants(header, is_roster):
    sheet = header + TEAMS[TEAMS.index("\n") :]
    grade(TEAM_FOLDERS, sheet if is_roster else None)
    assert uploaded(sheet) == ["70", "70", "", ""]


def test_a_team_that_is_not_in_the_sheet_reaches_nobody():
    grade({"Team Z_11_assignsubmission_file/dfs.c": 70, "Team C_12_assignsubmission_file/dfs.c": 40})
    assert uploaded(TEAMS) == ["", "", "40", ""]


@pytest.mark.parametrize(("team", "folder"), [("R&D: a_b", "Ramp;D a b"), ("Team 1.1", "Team 1.1"), ("🐀", "🐀")])
def test_a_teams_name_as_moodle_writes_it_on_a_folder(team, folder):
    grade({f"{folder}_11_assignsubmission_file/dfs.c": 70})
    assert uploaded(TEAMS.replace("Team A", team).replace("Team C", "Team 11")) == ["70", "70", "", ""]


def test_two_teams_of_one_name_get_nothing():
    grade(TEAM_FOLDERS | {"Team A_12_assignsubmission_file/dfs.c": 40})
    assert uploaded(TEAMS) == ["", "", "", ""]


def test_an_older_moodle_gives_each_member_a_folder():
    grade({"Team A-First Of A_21_assignsubmission_file_/dfs.c": 70, "Only Of C_11_assignsubmission_file_/dfs.c": 5})
    assert uploaded(TEAMS) == ["70", "", "5", ""]


def test_a_team_runs_once_and_each_member_can_be_adjusted():
    plan = grade(TEAM_FOLDERS, TEAMS, "122,,55\nteam a,,90", '[pins.00122]\ndfs = "dfs.c"')
    assert ([each.id for each in plan.to_run], plan.pins) == (["21", "23"], {"21": {"dfs": "dfs.c"}})
    assert (plan.intake.absent, uploaded(TEAMS)) == (["00111"], ["90", "55", "", ""])


def test_a_number_that_is_a_groups_and_a_participants_adjusts_neither():
    plan = grade(TEAM_FOLDERS | {"Team C_12_assignsubmission_file/dfs.c": 40}, TEAMS, "11,,99")
    assert (notes(plan), uploaded(TEAMS)) == (["adjustments.ambiguous"], ["70", "70", "40", ""])


@pytest.mark.parametrize("roster", [None, TEAMS])
def test_a_teams_page_goes_under_its_groups_number_unless_a_stranger_has_it(roster):
    grade(TEAM_FOLDERS | {"Team C_12_assignsubmission_file/dfs.c": 40}, roster)
    done = export(TEAMS, "feedback.zip")
    assert (done.exit_code, "to participant 11" in done.output) == (3, True)
    with zipfile.ZipFile("feedback.zip") as archive:
        pages = {name: archive.read(name) for name in archive.namelist()}
    assert pages == {"Team C_12_assignsubmission_file_/feedback.html": b"40"}


def test_one_members_own_score_is_not_shown_to_the_team():
    grade({"Team A_13_assignsubmission_file/dfs.c": 70}, TEAMS[: TEAMS.index("Participant 23")], "00121,,10")
    assert "scores or comments differ" in export(TEAMS, "feedback.zip").output
    assert not Path("feedback.zip").exists()


def test_a_canvas_team_is_known_by_its_name_and_one_members_id():
    roster = "name,canvas_user_id,user_id,login_id,group_name\nA,101,00121,tidy,Team A\nB,102,00122,messy,Team A\n"
    grade({"teama_102_9001_dfs.c": 70}, roster + "C,103,00123,late,Team B\n")
    assert uploaded(CANVAS) == ["70", "70", ""]


def test_a_blackboard_team_has_its_name_in_place_of_a_username():
    download = {f"Maze_{team}_attempt_2099-03-02-23-59-01_dfs.c": 70 for team in ("Rats", "Mice")}
    grade(download, "username,team\ntidy,Rats\nmessy,Cats\nlate,Mice\n")
    assert uploaded(CANVAS) == ["70", "", "70"]


def test_a_group_column_does_not_share_a_students_own_work():
    grade({"00121/dfs.c": 70}, "student number,group\n00121,Monday\n00122,Monday\n")
    assert uploaded(CANVAS) == ["70", "", ""]


def test_gradescope_partners_all_get_the_score():
    metadata = "submission_7:\n  :submitters:\n  - :name: A\n    :sid: '00121'\n  - :name: B\n    :sid: '00123'\n"
    plan = grade({"submission_7/dfs.c": 70, "submission_metadata.yml": metadata})
    assert (len(plan.to_run), uploaded(CANVAS)) == (1, ["70", "", "70"])


@pytest.mark.parametrize("identifier", ["00121", "tidy"])
@pytest.mark.parametrize("folder", ["maze-1-messy", "maze-messy"])
def test_a_github_handle_finds_the_folder_and_the_identifier_finds_the_row(identifier, folder):
    roster = f"identifier,github_username,github_id,name\n{identifier},messy,102,\n00123,,,\n"
    plan = grade({f"{folder}/dfs.c": 70, f"{folder.replace('messy', 'not-messy')}/dfs.c": 10}, roster)
    assert (plan.intake.absent, uploaded(CANVAS)) == (["00123"], ["70", "", ""])


def test_a_folder_named_by_a_handle_is_not_a_login():
    grade({"messy/dfs.c": 70, "other/dfs.c": 5}, "identifier,github_username\n00121,messy\n00123,other\n")
    assert uploaded(CANVAS) == ["70", "", "5"]


def test_a_clone_is_not_matched_with_the_logins_of_a_gradebook():
    assert notes(planned({"maze-messy/dfs.c": 70, "maze-tidy/dfs.c": 70}, CANVAS)) == ["intake.wrong-roster"]


def test_a_github_teams_repository():
    roster = "identifier,github_username,github_id,name,group_name\n00121,a,1,,Rat Pack\n00123,b,2,,Rat Pack\n"
    grade({"maze-rat-pack/dfs.c": 70, "maze-others/dfs.c": 5}, roster)
    assert uploaded(CANVAS) == ["70", "", "70"]


def test_brightspace_needs_its_gradebook_as_the_roster():
    names = {"122": "Tidy Solver", "500": "Same Twin"}  # 122 is also another student's number
    download = {f"{id}-9 - {name} - Mar 2, 2099 933 PM/dfs.c": 70 for id, name in names.items()}
    grade(download)
    done = export(BRIGHTSPACE)
    assert (done.exit_code, "under [intake]" in done.output) == (2, True)
    assert notes(grade(download, BRIGHTSPACE)) == ["intake.matched-by-name"]
    assert uploaded(BRIGHTSPACE) == ["70", "", ""]
    grade(download, BRIGHTSPACE.replace("Indicator", "Indicator,Brightspace ID").removesuffix("\n") + ",500")
    assert uploaded(BRIGHTSPACE) == ["70", "", "70"]


def worksheet(status, grade="", dates="-,-"):
    header = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)"
    return f"{header}\nParticipant 5,Slow,{status},{grade},100.00,{dates}\n"


@pytest.mark.parametrize(
    ("status", "adjustments", "score"),
    [
        ("Submitted for grading - 2 days 3 hours late -  - ", None, "40"),
        ("Submitted for grading - 2 days 3 hours late - Graded", "5,1,", "50"),
        ("Submitted for grading - 1 hour 1 min late", None, "60"),
        ("Submitted for grading - 3 mins 31 secs late", None, "70"),  # within the grace
        ("Submitted for grading - Extension granted until: 3 March 2099", None, "70"),
        ("채점을 위해 제출됨 - 2 일 3 시간 늦음", None, "40"),
    ],
)
def test_the_worksheet_says_how_late(status, adjustments, score):
    grade({"Slow_5_assignsubmission_file/dfs.c": 70}, worksheet(status), adjustments, "late.grace_minutes = 5")
    assert uploaded(worksheet(status)) == [score]


LATE, ON_TIME = "Submitted for grading - 1 day 2 hours late", "Submitted for grading"


@pytest.mark.parametrize(
    ("known", "status", "adjustments", "grade_cell"),
    [
        (None, ON_TIME, "", "70"),
        (None, "Submitted for grading - 3 mins late", "", "70"),  # within the grace
        (None, LATE, "", ""),
        (None, LATE, "5,,,-5", ""),
        (None, LATE, "5,0,,", "70"),
        (None, LATE, "5,1,,", "60"),
        (None, LATE, "5,,33,", "33"),
        (None, "Draft (not submitted)", "", ""),
        (None, "Draft (not submitted)", "5,,33,", "33"),
        (None, "Reopened", "", ""),
        (LATE, LATE, "", "50"),
        (ON_TIME, LATE, "", ""),
        (LATE, ON_TIME, "", ""),
        (ON_TIME, "Reopened", "", ""),
    ],
)
def test_what_the_sheet_says_and_grading_did_not_know_withholds_the_grade(known, status, adjustments, grade_cell):
    Path("adjustments.csv").write_text(f"id,days late,override,adjust\n{adjustments}\n")
    grade({"Slow_5_assignsubmission_file/dfs.c": 70}, known and worksheet(known), settings="late.grace_minutes = 5")
    assert uploaded(worksheet(status)) == [grade_cell]
    done = export(worksheet(status))
    assert (done.exit_code, "under [intake]" in done.output) == ((0, False) if grade_cell else (3, True))
    export(worksheet(status), "feedback.zip")
    assert Path("feedback.zip").exists() == bool(grade_cell)


def test_a_reopened_attempt_that_the_download_lacks_is_left_to_a_person():
    grade({"Slow_5_assignsubmission_file/dfs.c": 70})
    done = export(worksheet(ON_TIME) + "Participant 6,Again,Reopened,,100.00,-,-\n")
    assert (done.exit_code, "may be work to grade (1):\n  line 3: Again" in done.output) == (3, True)


def test_naming_the_roster_without_grading_again_fills_nothing():
    grade({"Slow_5_assignsubmission_file/dfs.c": 70})
    planned({}, worksheet(LATE))
    assert uploaded(worksheet(LATE)) == [""]


def test_the_default_groups_work_is_not_given_to_everyone_without_a_group():
    grade(TEAM_FOLDERS)
    sheet = TEAMS + "Participant 24,Also In None,00124,Submitted for grading,Default group,,100.00,-\n"
    assert uploaded(sheet) == ["70", "70", "", "", ""]


MOODLE_GRADEBOOK = """\
"First name","Last name","ID number",Institution,"Email address","Assignment: Maze (Real)","Course total (Real)",\
"Last downloaded from this course"
Under_Score,One,00121,,one@example.invalid,-,-,1798686981
Same,Twin,00122,,two@example.invalid,-,-,1798686981
Same,Twin,00123,,three@example.invalid,55.00,55.00,1798686981
"""
BY_NAME = {"Under Score One_5_assignsubmission_file/dfs.c": 70, "Same Twin_6_assignsubmission_file/dfs.c": 40}


def test_moodles_gradebook_is_filled_through_the_worksheets_emails():
    roster = "Identifier,Full name,Email address,Grade\nParticipant 5,A,one@example.invalid,\n"
    grade(BY_NAME, roster + "Participant 6,B,two@example.invalid,\n")
    assert uploaded(MOODLE_GRADEBOOK) == ["70", "40", ""]


def test_without_a_worksheet_moodles_gradebook_is_the_roster():
    grade(BY_NAME)
    done = export(MOODLE_GRADEBOOK)
    assert (done.exit_code, "under [intake]" in done.output) == (2, True)
    assert notes(grade(BY_NAME, MOODLE_GRADEBOOK)) == ["intake.matched-by-name"]
    assert uploaded(MOODLE_GRADEBOOK) == ["70", "", ""]
    grade(BY_NAME, MOODLE_GRADEBOOK.replace('course"', 'course",Moodle participant').removesuffix("\n") + ",6")
    assert uploaded(MOODLE_GRADEBOOK) == ["70", "", "40"]


KOREAN, ENGLISH = "2099년 3월 2일 월요일 오후 2:14", '"Monday, 2 March 2099, 2:14 PM"'


@pytest.mark.parametrize(
    ("old", "dates", "is_told"),
    [
        ("50", f"{KOREAN},{KOREAN}", True),
        ("", f"{KOREAN},{KOREAN}", True),
        ("", f"{KOREAN},-", False),
        ("70", f"{KOREAN},{KOREAN}", False),
        ("50", f"{ENGLISH},{ENGLISH}", False),
    ],
)
def test_export_says_which_box_to_tick_for_dates_that_moodle_cannot_read(old, dates, is_told):
    grade({"Slow_5_assignsubmission_file/dfs.c": 70})
    assert ("Allow updating records" in export(worksheet("-", old, dates)).output) == is_told


@pytest.mark.parametrize("id", ["101", "00121", "121", "TIDY"])
def test_a_pin_takes_any_id_that_adjustments_take(id):
    plan = planned({"one_101_1_dfs.c": 1, "two_102_2_dfs.c": 1}, CANVAS, settings=f'[pins.{id}]\ndfs = "dfs.c"')
    assert (plan.pins, notes(plan)) == ({"101": {"dfs": "dfs.c"}}, [])


def test_an_unclear_pin_is_not_used():
    download = {"007/dfs.c": 1, "07/dfs.c": 1}
    plan = planned(download, settings='pins.7.dfs = "a.c"\npins.8.dfs = "a.c"')
    assert (plan.pins, notes(plan)) == ({}, ["intake.ambiguous-pin", "class.unknown-pin"])
    with pytest.raises(InputError, match="another pin"):
        planned({"tidy/dfs.c": 1}, settings='pins.tidy.dfs = "a.c"\npins.TIDY.dfs = "b.c"')
