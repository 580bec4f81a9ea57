"""Sets a folder of tests up from a solution."""

import re
from pathlib import PureWindowsPath

from grader.engine.kind import handout_folder
from grader.engine.setting_up import Lesson, NoTaskFits, Offer, listed, table_text
from grader.programs.analysis.inputs import Inputs, inputs_of

_INPUT_FILE = "input.txt"


def from_solution(lesson: Lesson) -> Offer | Lesson:
    if not lesson.program:
        return lesson
    inputs = inputs_of(lesson.program)
    if not lesson.tests and lesson.sample is None and (inputs.reads or inputs.uses_arguments):
        raise NoTaskFits("The solution reads input, so give it a sample. That becomes the first test.")
    name = lesson.name or _name_for(lesson)
    folder = handout_folder(name)
    keys = {"inputs": folder, "solution": lesson.place, **(lesson.keys if lesson.tests else _channels(inputs))}
    is_worded = not lesson.tests and inputs.uses_arguments and not inputs.reads
    tests = lesson.tests or {"sample.args" if is_worded else "sample.in": (lesson.sample or "").encode()}
    sections = {
        "Set up": [f"A folder of tests, {folder}. The right answers are what the solution prints."],
        "Lost": list(lesson.lost),
        "To do": []
        if lesson.tests
        else [f"Add .in files to {folder}, and some that students do not get to {folder}/hidden."],
    }
    table = table_text(["task", name], {key: value for key, value in keys.items() if value is not None})
    return Offer(name, "io", table, listed(sections), {f"{folder}/{file}": data for file, data in tests.items()})


def _name_for(lesson: Lesson) -> str:
    stem = re.sub(r"[^a-z0-9]+", "-", lesson.path.resolve().stem.lower()).strip("-")[:40]
    return (
        "exercise"
        if re.fullmatch(r"|sol(ution|n)?|main|answer|src|ref(erence)?|id|name|status|score|notes", stem)
        else stem
    )


def _channels(inputs: Inputs) -> dict[str, object]:
    """Gives the keys for the files that the solution reads and writes."""
    keys: dict[str, object] = {}
    if len(inputs.files_read) == 1 and not inputs.reads_stdin:
        keys["input_file"] = PureWindowsPath(inputs.files_read[0]).name
    elif inputs.computes_file_name and inputs.uses_arguments:
        keys |= {"input_file": _INPUT_FILE, "arguments": [_INPUT_FILE]}
    if len(inputs.files_written) == 1:
        keys["output_file"] = PureWindowsPath(inputs.files_written[0]).name
    return keys
