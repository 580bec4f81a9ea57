"""The facts for a maze task's part of the assignment sheet."""

import re

from grader.exercises.maze.description.keys import Description, fields_in
from grader.exercises.maze.examples import held_example, worked_examples
from reference.views import row_of_numbers, signs_among_numbers

_WIDTH = re.compile(r"\{\w*:")


def sheet_facts(description: Description, allows_source: bool) -> dict[str, object]:
    output = description.output
    templates = output.start, output.step, output.found, output.not_found
    return {
        "description": description,
        "given_fields": fields_in(description.input.text) | fields_in(description.input.keys),
        "views": description.views,
        "row_of_numbers": row_of_numbers(output),
        "signs_among_numbers": signs_among_numbers(output),
        "cell_fields": fields_in(output.cell),
        "has_width": bool(_WIDTH.search("".join([*templates, output.cell, output.square, output.number]))),
        "examples": worked_examples(description),
        "held": held_example(description).maze if allows_source else None,
    }
