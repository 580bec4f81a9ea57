import re

import pytest
from helpers import course_with, grade_files

from grader.exercises.maze.description.loading import preset_names
from grader.exercises.maze.examples import worked_examples
from grader.exercises.maze.held.embedded import Embedded, find_maze
from grader.programs.build import Builder
from grader.programs.executable import Executable
from grader.sandbox.session import Sandbox
from grader.sources.languages import LANGUAGES, C
from grader.sources.program import Program
from grader.sources.source import Source

ODD = {
    "from": ["file"],
    "text": "1) {entrance_row},{entrance_col}\n{grid}to {exit_row} {exit_col}\nq\n",
    "symbols": {"open": " ", "wall": "■", "entrance": "", "exit": ""},
    "count_from": 1,
}
PARTED = {"text": "{grid}", "separator": "|", "symbols": {"open": "1", "wall": "10"}, "border": True}
PARTED |= {"final_newline": False}
FORMS = {
    "argument": {"preset": "marked-grid"},
    "odd": {"preset": "marked-grid", "input": ODD},
    "parted": {"preset": "shortest-length", "input": PARTED},
}
ENDS = "entrance_row, entrance_col, exit_row, exit_col"
LOOP = "for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++)"
PRINTF = f'printf("%d %d %d %d ", {ENDS}); {LOOP} printf("%d", wall[r][c] ? 1 : 0);'
SHOWING = {
    "c": PRINTF,
    "cpp": PRINTF,
    "java": PRINTF.replace("printf", "System.out.printf"),
    "python": f'print({ENDS}, "".join(str(int(cell)) for row in wall for cell in row), end="")',
}
SHOWING_PLAIN = 'printf("%d %d %c", rows, cols, maze[rows - 1][cols - 1]);'


def output_of(opened, course, source, case):
    with Sandbox(opened.backend) as sandbox:
        builder = Builder(sandbox, opened.toolchain, course.limits)
        built = builder.build(Program(source.language, (source,), (source.path,)))
        assert isinstance(built, Executable), built.log
        channels = case.description.input.channels
        stdin, files = (case.input, {}) if "stdin" in channels else (b"", {"maze.txt": case.input})
        job = builder.job(built, stdin, 4096, files, {}, ["maze.txt"] if "argument" in channels else [])
        return sandbox.run(built.files, [job])[0].output.decode()


def what_it_reads(opened, table, language):
    """Gives what a starter read and what it should have."""
    course = course_with(task={"my-task": table})
    case = worked_examples(course.tasks["my-task"].task.description)[0]
    source, maze = course.starter("my-task", language), case.maze
    if b"wall" in source.data:
        showing = SHOWING[language.name]
        due = "{} {} {} {} ".format(*maze.entrance, *maze.exit) + re.sub("[ex]", "0", "".join(maze.grid))
    else:
        showing, due = SHOWING_PLAIN, f"{maze.rows} {maze.cols} {maze.grid[-1][-1]}"
    text = re.sub(r"(/\*|//|#) Search the maze here.*", showing, source.text)
    return output_of(opened, course, Source(source.path, text.encode()), case), due


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
@pytest.mark.parametrize("form", FORMS)
def test_a_starter_reads_any_form(any_sandbox, form, language):
    read, due = what_it_reads(any_sandbox, FORMS[form], language)
    assert read == due


@pytest.mark.parametrize("name", preset_names())
def test_each_presets_starter_reads_its_maze(any_sandbox, name):
    read, due = what_it_reads(any_sandbox, {"preset": name}, C)
    assert read == due


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_maze_in_a_starter_can_be_replaced(language):
    course = course_with(task={"visit-order": {"input": {"from": ["source"]}}})
    source, task = course.starter("visit-order", language), course.tasks["visit-order"].task
    source = Source(source.path, source.data.replace(b"return 0", b"return maze[0][0]"))  # an unused one is no maze
    held = find_maze(Program(language, (source,), (source.path,)), task.name, task.description)
    assert isinstance(held, Embedded)
    assert (held.maze.rows, held.maze.cols) == (6, 6)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_an_untouched_starter_is_a_graded_zero(any_sandbox, language):
    settings = {"task": {"marked-grid": {}, "dfs": {"input": {"from": ["file"]}}}}
    starters = course_with(**settings).starter("marked-grid", language), course_with().starter("dfs", language)
    student = grade_files(any_sandbox, {each.path: each.data for each in starters}, **settings)
    assert (student.status, student.score) == ("graded", 0)
    assert [note.id for task in student.tasks.values() for note in task.notes] == ["note.untouched"] * 2
