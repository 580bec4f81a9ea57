import os
import zipfile
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from grader.cli import main
from grader.lms.systems import read_gradebook
from grader.reports.data import results_json
from grader.reports.names import page_name
from grader.results import Results, Student

# In each sheet, @ is the cell of the student whom `student()` describes.
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Maze 1 (777),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,100.00,(read only)
"시험, ""학생""\",101,00123,tested,=1+1,@,12.00
"Absent, Always",102,00124,absent,A,,
"""
MOODLE = """Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 501","시험 학생",00123,"Two
lines, here",@,100.00,-,<b>kept</b>
"Participant 502","Always Absent",00124,"No submission",,100.00,-,
"""
BLACKBOARD = """Last Name\tFirst Name\tUsername\tStudent ID\tTotal [up to 100] |1\tMaze [Total Pts: 100 Score] |2
시험\t학생\ttested\t00123\t0\t@
Absent\tAlways\tabsent\t00124\t0\t
"""
BRIGHTSPACE = """OrgDefinedId,Username,Maze Points Grade <Numeric MaxPoints:100 Weight:10>,End-of-Line Indicator
#00123,#tested,@,#
#00124,#absent,,#
"""
SHEETS = {"canvas": CANVAS, "moodle": MOODLE, "blackboard": BLACKBOARD, "brightspace": BRIGHTSPACE}
UPLOADS = {
    CANVAS: """Student,ID,SIS User ID,SIS Login ID,Section,Maze 1 (777)
,,,,,Manual Posting
    Points Possible,,,,,100.00
"시험, ""학생""\",101,00123,tested,=1+1,@
""",
    MOODLE: MOODLE.replace(',"Feedback comments"', "").replace(",<b>kept</b>", "").replace("-,\n", "-\n"),
    BLACKBOARD: """Last Name\tFirst Name\tUsername\tStudent ID\tMaze [Total Pts: 100 Score] |2
시험\t학생\ttested\t00123\t@
""",
    BRIGHTSPACE: BRIGHTSPACE.replace("#00124,#absent,,#\n", ""),
}
REPORT = Path("mazegrade-report")


def student(id="00123", score=87.5, name="", comment="", **identifiers):
    status = "needs_review" if score is None else "graded"
    return Student(id, status, score, 100, {}, name=name, comment=comment, identifiers=identifiers)


def export(sheet, *students, out="out.csv", options=()):
    (REPORT / "feedback").mkdir(parents=True, exist_ok=True)
    students = list(students or [student()])
    (REPORT / "results.json").write_bytes(b"".join(results_json(Results(1, "none", students))))
    for each in students:
        (REPORT / "feedback" / page_name(each.id)).write_text(f"page of {each.id}", "utf-8")
    if sheet is not None:
        Path("sheet.csv").write_bytes(sheet if isinstance(sheet, bytes) else sheet.replace("@", "").encode())
    arguments = ["export", *["sheet.csv"] * (sheet is not None), "--out", out, *options]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def written():
    return Path("out.csv").read_bytes().decode()


def uploaded():
    """The grade of each student's row in the upload."""
    book = read_gradebook(Path("out.csv"), "cp949")
    return [book.cell(row, book.column(None)) for row in book.rows]


@pytest.mark.parametrize("lms", SHEETS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("", "cp949"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_the_upload_holds_the_ids_and_our_grades(lms, end, mark, encoding):
    text = mark + SHEETS[lms].replace("\n", end)
    result = export(text.replace("@", "").encode(encoding))
    assert result.exit_code == 0, result.output
    upload = mark + UPLOADS[SHEETS[lms]].replace("\n", end)
    assert Path("out.csv").read_bytes() == upload.replace("@", "87.5").encode(encoding)
    assert "00124" in result.output.partition("not in the results (1)")[2]


@pytest.mark.parametrize(
    ("sheet", "before", "after"),
    [
        ('"Username","Maze [Total Pts: 100] |2"\n"00123",@', '""', '"87.5"'),
        ('"Username","Maze [Total Pts: 100] |2"\n"00123",@', '"Needs Grading"', '"87.5"'),
        ("Username,Maze [Total Pts: 100] |2\n00123@\n", "", ",87.5"),
        (UPLOADS[CANVAS].replace(",", ";").replace(".00", ",00"), "", "87,5"),
        (UPLOADS[MOODLE].replace("100.00", '"100,00"'), "", '"87,5"'),
        (UPLOADS[CANVAS], "87.50", "87.50"),
        (UPLOADS[CANVAS].replace("100.00", '"1,000.00"'), "", "875"),
        ('Kennung,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in501,Getestet,-,@,"10,00"\n', "", '"8,75"'),
        ("식별자,이름,상태,성적,최고 성적\n참가자 501,시험,제출,@,100.00\n", "", "87.5"),
    ],
)
def test_the_grade_is_written_in_the_style_of_the_sheet(sheet, before, after):
    is_moodle = "501" in sheet
    result = export(sheet.replace("@", before), student(moodle_participant="501") if is_moodle else student())
    assert result.exit_code == 0, result.output
    assert written() == sheet.replace("@", after)


def test_bytes_of_an_unknown_encoding_pass_through():
    sheet = "Username,Last Name,Maze [Total Pts: 100] |2\n00123,Accentué,@\n"
    export(sheet.replace("@", "").encode("cp1252"))
    assert Path("out.csv").read_bytes() == sheet.replace("@", "87.5").encode("cp1252")


def test_another_maximum_is_scaled_to_openly():
    result = export(CANVAS.replace("100.00", "15").replace("@", "3"))
    assert uploaded() == ["13.13"]
    assert "from a maximum of 100 to the sheet's 15" in result.output
    assert "3 is now 13.13" in result.output


@pytest.mark.parametrize(
    ("cell", "score", "status"), [("EX", 50, 0), ("ex", 50, 0), ("N/A", 50, 3), ("", None, 3), ("40", None, 3)]
)
def test_a_row_that_is_not_filled_is_left_out(cell, score, status):
    result = export(CANVAS.replace("@", cell), student(score=score))
    assert (result.exit_code, uploaded()) == (status, [])
    assert "unchanged" in result.output


def test_a_real_zero_is_written():
    assert export(CANVAS, student(score=0)).exit_code == 0
    assert uploaded() == ["0"]


@pytest.mark.parametrize(
    ("sheet", "who"),
    [
        (CANVAS, student("101", canvas_id="101")),
        (CANVAS, student("TESTED")),
        (CANVAS.replace("00123", "123"), student()),
        (MOODLE, student("501", moodle_participant="501")),
        (BLACKBOARD, student("tested", blackboard_username="tested")),
        (BLACKBOARD, student("9", canvas_id="9", student_number="00123")),
    ],
)
def test_ids_that_match(sheet, who):
    assert export(sheet, who).exit_code == 0
    assert (uploaded()[0], "시험" in written(), any(uploaded()[1:])) == ("87.5", True, False)


@pytest.mark.parametrize(
    ("sheet", "who"),
    [
        (CANVAS, [student("101")]),
        (CANVAS, [student("00123", canvas_id="00123")]),
        (CANVAS, [student("101", moodle_participant="101")]),
        (BRIGHTSPACE, [student("00123", brightspace_id="00123")]),
        (CANVAS, [student("tested", blackboard_username="tested")]),
        (CANVAS, [student("other", name='시험, "학생"')]),
        (CANVAS, [student("9", canvas_id="9", student_number="00123")]),
        (CANVAS, [student("00123"), student("tested")]),
        (CANVAS, [student("0123"), student("000123")]),
        (CANVAS + "Twin,103,00123,twin,A,,\n", [student()]),
        (MOODLE, [student("501")]),
    ],
)
def test_ids_that_must_not_match(sheet, who):
    result = export(sheet, *who, student("00124", None))
    assert (result.exit_code, any(uploaded())) == (3, False)
    assert all(f"\n  {each.id}" in result.output for each in who)


def test_an_exact_id_keeps_its_row_from_one_that_only_looks_alike():
    assert export(CANVAS, student("123", 1), student()).exit_code == 3
    assert written() == UPLOADS[CANVAS].replace("@", "87.5")


@pytest.mark.parametrize("title", ["maze 1", "777", "Maze 1 (777)"])
def test_among_several_columns_the_ta_chooses(title):
    sheet = CANVAS.replace("Current Score", "Maze 10 (778)").replace("(read only)", "5")
    for options in [], ["--column", "Maze"]:
        result = export(sheet, options=options)
        assert result.exit_code == 2
        assert "\n  Maze 1 (777)\n  Maze 10 (778)" in result.output
    assert export(sheet, options=["--column", title]).exit_code == 0
    assert written() == UPLOADS[CANVAS].replace("@", "87.5")


@pytest.mark.parametrize(
    ("sheet", "upload"),
    [
        (
            "Student,ID,Team,SIS User ID,SIS Login ID,Integration ID,Section,Notes,Quiz (1),Maze (2),Override Score\n"
            "Points Possible,,,,,,,,10,100,\nA,1,R,00123,a,i,S,ill,7,@,90\nB,2,,00124,b,j,S,,,55,\nNo Id,,,,,,,,,,\n",
            "Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,Maze (2)\n"
            "Points Possible,,,,,,100\nA,1,00123,a,i,S,@\n",
        ),
        (
            "Week 1\nLastName,FirstName,ID,SIS Login ID,Section,Maze (2),Quiz (1)\nA,B,1,00123,S,@,7\n\n",
            "LastName,FirstName,ID,SIS Login ID,Section,Maze (2)\nA,B,1,00123,S,@\n",
        ),
        (
            "Nom,Prénom,Utilisateur,Équipe,Quiz |1,Maze |2,Commentaire\nA,B,00123,Rats,7,@,old\nC,D,00124,,,,\n",
            "Nom,Prénom,Utilisateur,Maze |2\nA,B,00123,@\n",
        ),
        (
            "Username,Last Name,Email,Maze Points Grade,Quiz Points Grade,Note Text Grade,End-of-Line Indicator\n"
            "#00123,A,a@example.invalid,@,7,old,#\n#00124,B,b@example.invalid,55,,,#\n",
            "Username,Maze Points Grade,End-of-Line Indicator\n#00123,@,#\n",
        ),
    ],
)
def test_nothing_else_in_the_lms_can_be_undone(sheet, upload):
    assert export(sheet, options=["--column", "Maze"]).exit_code == 0
    assert written() == upload.replace("@", "87.5")


def test_a_translated_worksheet_loses_its_comments_and_the_grades_of_others():
    header, date = "Kennung,Name,Status,Bewertung,Bestwertung,Abgabe,Bewertet", '"2. März 2099, 14:14"'
    ours, empty = f"Teilnehmer/in501,A,-,@,100.00,{date},-", "Teilnehmer/in502,B,-,,100.00,-,-"
    sheet = f"{header},Kommentar\n{ours},gut\n{empty},\nTeilnehmer/in503,C,-,55,100.00,{date},{date},\n"
    assert export(sheet, student(moodle_participant="501")).exit_code == 0
    assert written() == f"{header}\n{ours}\n{empty}\n".replace("@", "87.5")


@pytest.mark.parametrize(("cell", "status", "grades"), [("", 3, [""]), ("40", 3, []), ("87.50", 0, ["87.50"])])
def test_a_locked_grade_is_listed_as_not_filled(cell, status, grades):
    header = "Identifier,ID number,Grade,Maximum Grade,Grade can be changed,Last modified (grade)"
    result = export(f"{header}\nParticipant 1,00123,{cell},100.00,No,-\n")
    assert (result.exit_code, uploaded(), "locked" in result.output) == (status, grades, bool(status))


def moodle_gradebook(titles, *cells):
    rows = [f"A,B,0012{3 + place},mail{place},{row},1798686981" for place, row in enumerate(cells)]
    return "\n".join([f"First name,Last name,ID number,Email address,{titles},Last downloaded from this course", *rows])


def test_moodles_gradebook_keeps_only_our_points_and_the_time():
    titles = "Quiz: Maze 2 (Real),Assignment: Maze (Real),Assignment: Maze (Letter),Assignment: Maze (Feedback)"
    sheet = moodle_gradebook(f"{titles},Labs total (Real),Course total (Real)", "7,-,-,old,7,7", "-,-,-,,-,-")
    assert "2 grade columns" in export(sheet).output
    result = export(sheet, options=["--column", "Maze"])
    assert (result.exit_code, written()) == (0, moodle_gradebook("Assignment: Maze (Real)", "87.5") + "\n")
    assert "Map users by 'Email address'" in result.output


@pytest.mark.parametrize(
    ("other", "options", "grade"),
    [
        ("-,-", [], "87.5"),
        ("0.00,0.00 %", [], "87.5"),
        ("10.00,33.33 %", [], "26.25"),
        ("150.00,75.00 %", [], "175"),
        ("-,-", ["--maximum", "10"], "8.75"),
    ],
)
def test_the_maximum_of_moodles_gradebook_comes_from_its_percentages_or_the_ta(other, options, grade):
    assert export(moodle_gradebook("Maze (Real),Maze (Percentage)", "-,-", other), options=options).exit_code == 0
    assert uploaded() == [grade]


@pytest.mark.parametrize(
    ("sheet", "options", "cause"),
    [
        (moodle_gradebook("Maze (Percentage)", "-"), [], "display type Real"),
        (moodle_gradebook("Maze (Real)", "-", "150.00"), [], "Give --maximum"),
        (CANVAS, ["--maximum", "10"], "Leave out --maximum"),
    ],
)
def test_a_column_whose_points_are_in_doubt_is_refused(sheet, options, cause):
    result = export(sheet, options=options)
    assert (result.exit_code, cause in result.output, Path("out.csv").exists()) == (2, True, False)


def test_canvas_results_of_an_earlier_release_are_to_be_graded_again():
    result = export(None, student("101", canvas_id="101"), out="out.zip")
    assert (result.exit_code, "`mazegrade grade` again" in result.output) == (2, True)


@pytest.mark.parametrize(
    ("sheet", "out", "cause"),
    [
        (CANVAS, "./sheet.csv", "would overwrite"),
        (CANVAS, "mazegrade-report/results.json", "would overwrite"),
        (CANVAS, "adjustments.csv", "would overwrite"),
        (CANVAS, "out.zip", "is for Moodle"),
        (CANVAS.replace("00123", "9"), "out.csv", "no student matches"),
        (CANVAS.replace("100.00", "0.00"), "out.csv", "Give the assignment its points"),
        (CANVAS.replace("100.00", "1.000"), "out.csv", "ambiguous"),
        (CANVAS.replace('"Absent, Always"', "Absent,Al,ways"), "out.csv", "line 5: the row has more cells"),
        (MOODLE.replace("100.00", "n/a", 1), "out.csv", "row to row: '100.00', 'n/a'"),
        (MOODLE.replace("Maximum Grade", "Scale"), "out.csv", "does not take points"),
        (BLACKBOARD.replace("Score] |2", "Letter] |2"), "out.csv", "does not take points"),
        ("name,score\nx,1\n", "out.csv", "no header row"),
        (None, "out.csv", "Give SHEET"),
        (None, "out.zip", "no Moodle participant ids"),
    ],
)
def test_refusals_write_nothing(sheet, out, cause):
    result = export(sheet, out=out)
    assert (result.exit_code, cause in result.output) == (2, True), result.output
    assert set(os.listdir()) <= {"sheet.csv", REPORT.name}


@pytest.mark.parametrize("text", ["=1+1", "{=1+1}", "<script>", "<r><t>&</r>", "https://example.com", "007"])
def test_in_a_workbook_text_stays_text(text):
    assert export(CANVAS, student(name=text, comment=text), student("tbd", None), out="out.xlsx").exit_code == 3
    book = openpyxl.load_workbook("out.xlsx")
    _, first, second = book["Grades"].values
    assert (first[:4], first[-1], second[3]) == (("00123", text, "graded", 87.5), text, None)
    assert list(book["Canvas"].values)[3][2:6] == ("00123", "tested", "=1+1", 87.5)
    assert not any(cell.data_type == "f" or cell.hyperlink for page in book for row in page for cell in row)


@pytest.mark.parametrize(("sheet", "identifiers"), [(MOODLE, {}), (None, {"moodle_participant": "501"})])
def test_the_feedback_zip_gives_each_page_to_its_participant(sheet, identifiers):
    waiting = student("00124", None, moodle_participant="502")
    assert export(sheet, student(name="../시험_7_<b>", **identifiers), waiting, out="out.zip").exit_code == 3
    with zipfile.ZipFile("out.zip") as archive:
        pages = {name: archive.read(name) for name in archive.namelist()}
    assert pages == {"시험 7 b_501_assignsubmission_file_/feedback.html": b"page of 00123"}
