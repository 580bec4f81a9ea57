"""Builds a student's structure, without the operations that cannot be called as they are declared."""

import re
from functools import partial

from msgspec.structs import replace

from grader.exercises.structure.dialects.dialect import MARK
from grader.exercises.structure.finding import Dropped, Harnessing
from grader.languages.attempt import BuildMode
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure, Executable
from grader.sources.program import Program
from grader.support.messages import Message, message

_ROUNDS = 3  # the linker speaks only once the compiler is content


def build(
    harnessing: Harnessing, program: Program, builder: Builder, mode: BuildMode
) -> tuple[Program, Dropped, Executable | BuildFailure]:
    """Gives the program that was built in the end, the operations that it leaves out, and the outcome."""
    dropped = harnessing.lacking(program)
    for _ in range(_ROUNDS):
        built = builder.build(program, mode=mode, is_final=partial(_is_blamed, harnessing, program))
        blamed = _blamed(harnessing, program, built) if isinstance(built, BuildFailure) else {}
        if not blamed or harnessing.interface.maker in blamed:
            break
        dropped |= blamed
        program = harnessing.without(program, dropped)
    if isinstance(built, BuildFailure):
        own = {source.path for source in program.written}
        errors = [error for error in built.errors if error.file in own]
        is_ours = not errors and (built.errors or program.path.rpartition("/")[2] in built.log)
        cause = built.errors[0].cause if built.errors else built.log.strip().partition("\n")[0]
        doubt = message("review.not-callable", task=harnessing.task, error=cause) if is_ours else None
        built = replace(built, errors=errors, lacks=built.lacks or doubt)
    return program, dropped, built


def _is_blamed(harnessing: Harnessing, program: Program, failure: BuildFailure) -> bool:
    return bool(_blamed(harnessing, program, failure))


def _blamed(harnessing: Harnessing, program: Program, failure: BuildFailure) -> dict[int, Message]:
    """Gives the operations whose calls are at fault, if nothing else is."""
    operations, lines = harnessing.interface.operations, program.sources[0].text.split("\n")
    errors = re.findall(r"(?m)^(?:\./)?(.+?):(\d+):(?:\d+:)? error: (.+)", failure.whole_log)
    blamed: dict[int, Message] = {}
    for file, line, cause in errors:
        mark = re.search(rf"{MARK}(\d+)$", lines[int(line) - 1]) if file == program.path else None
        if not mark:
            return {}
        number = int(mark[1])
        is_named = any(operations[number].name in source.names for source in program.written)
        sentence = "call.refused" if is_named else "call.missing"
        blamed.setdefault(number, message(sentence, due=operations[number].declaration, error=cause[:200]))
    undefined = re.findall(
        r"undefined reference to [`‘'](?:[^'’(]*::)?(~?\w+)|\"_(\w+)\", referenced", failure.whole_log
    )
    for name in map("".join, undefined):
        numbers = [number for number, operation in enumerate(operations) if operation.name == name]
        if not numbers or f"{MARK}{numbers[0]}\n" not in program.sources[0].text:
            return {}
        blamed |= {number: message("call.missing", due=operations[number].declaration) for number in numbers}
    return blamed
