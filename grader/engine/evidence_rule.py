"""A low score needs evidence. This is the one place that decides whether a program that ran has given it.

A score is final when the student's fault can be shown: an answer that was read and is wrong, a crash or a hang that
our way of giving the input did not cause, or no attempt at all. Otherwise a person must look.
"""

from grader.engine.findings import Conduct
from grader.programs.analysis.inputs import Inputs, inputs_of
from grader.results import TaskResult
from grader.sources.program import Program
from grader.support.messages import Message, message


def reason_for_review(task: str, program: Program, result: TaskResult, conduct: Conduct) -> Message | None:
    """None if the score is final."""
    if conduct.doubt:
        return conduct.doubt
    if not conduct.fails_outright:
        return None
    inputs = inputs_of(program)
    if not conduct.got_input and (elsewhere := _looked_elsewhere(task, inputs, conduct)):
        return elsewhere
    if conduct.was_read:
        return None
    if inputs.files_written:
        return message("review.writes-file", task=task, files=", ".join(inputs.files_written))
    is_an_attempt = conduct.says_something and inputs.repeats and not (result.same_output and _reads(inputs, conduct))
    return message("review.unreadable", task=task) if is_an_attempt else None


def took_its_input(program: Program, conduct: Conduct) -> bool:
    """Whether the runs or the source show that what the program was given reached it."""
    return conduct.got_input or conduct.is_input_in_source or _reads(inputs_of(program), conduct)


def _reads(inputs: Inputs, conduct: Conduct) -> bool:
    """Whether the program takes input from a place where it was given."""
    places = {name.lower().removeprefix("./") for name in inputs.files_read}
    places |= {"stdin"} if inputs.reads_stdin else set()
    places |= {"argument"} if inputs.uses_arguments else set()
    return bool(places & {each.lower() for each in conduct.channels})


def _looked_elsewhere(task: str, inputs: Inputs, conduct: Conduct) -> Message | None:
    given = {each.lower() for each in conduct.channels}
    other_files = [name for name in inputs.files_read if name.lower().removeprefix("./") not in given]
    if other_files and "argument" not in given:
        return message("review.other-file", task=task, files=", ".join(other_files))
    if inputs.computes_file_name and "argument" not in given:
        return message("review.argument" if inputs.uses_arguments else "review.asks-for-file", task=task)
    if conduct.wants_other_input:
        return message("review.other-input", task=task)
    if _reads(inputs, conduct) or conduct.is_input_in_source:
        return None
    if other_files:
        return message("review.other-file", task=task, files=", ".join(other_files))
    if inputs.reads_stdin:
        return message("review.stdin", task=task)
    if inputs.uses_random:
        return message("review.random-input", task=task)
    if inputs.repeats and conduct.says_something:
        return message("review.own-input", task=task)
    return None
