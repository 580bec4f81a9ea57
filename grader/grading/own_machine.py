"""Where `check` on a student's own machine may differ from `grade`, and why."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from grader.languages.c_family.compilers import Compiler
from grader.languages.toolchain import Toolchain, system_of
from grader.record import Record
from grader.results import TaskResult, Verdict
from grader.sources.languages import CPP, C
from grader.sources.source import Source
from grader.support.messages import Message, message

_OVER_A_LIMIT = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)
_TITLES = {"java": "Java", "python": "Python"}
# These say that "the grader" lacks something. In `check`, only this machine is known to.
_LACKS_A_VERSION = {"lacks.newer-name", "lacks.newer-syntax"}
_LACKS_A_PART = {"lacks.header", "lacks.library"}


def excused(record: Record, toolchain: Toolchain) -> Record:
    """A program that only this machine's tools may be refusing gets no score, and not a zero."""
    tasks, reasons = dict(record.tasks), list(record.reasons)
    said = {reason.id for reason in record.reasons}
    for name, task in record.tasks.items():
        if not task.language:
            continue
        line = toolchain[task.language]
        tool, is_unusual = _tool(task.language, line), _is_unusual(task.language, line)
        if task.needs_review:
            if said & _LACKS_A_VERSION or (is_unusual and said & _LACKS_A_PART):
                reasons.append(message("machine.lacks", tool=tool))
        elif is_unusual and _may_build_elsewhere(task, record.evidence[name].sources):
            tasks[name] = replace(task, needs_review=True)
            reasons.append(message("machine.not-built", tool=tool, file=task.files[0]))
    if reasons == record.reasons:
        return record
    return replace(record, status="needs_review", tasks=tasks, reasons=_once_each(reasons))


def remarks(record: Record, toolchain: Toolchain) -> list[Message]:
    """What may change the score of the programs that ran."""
    ran = [task for task in record.tasks.values() if not task.build_log]
    return _once_each([remark for task in ran for remark in _remarks_on(task, toolchain)])


def _remarks_on(task: TaskResult, toolchain: Toolchain) -> Iterator[Message]:
    if not task.language:
        return
    line = toolchain[task.language]
    if task.language in (C.name, CPP.name) and _is_unusual(task.language, line):
        compiler = Compiler.of(line)
        yield message("machine.overrun" if compiler.fills_locals else "machine.unset", tool=_tool(task.language, line))
        if compiler.is_mingw and any(case.verdict is not Verdict.PASSED for case in task.cases):
            yield message("machine.no-sanitizer")
    if system_of(line) != "Linux" and any(case.verdict in _OVER_A_LIMIT for case in task.cases):
        yield message("machine.limits", system=system_of(line))


def _is_unusual(language: str, version_line: str) -> bool:
    if language in (C.name, CPP.name):
        return not Compiler.of(version_line).is_like_the_graders
    return system_of(version_line) != "Linux"


def _tool(language: str, version_line: str) -> str:
    if language in _TITLES:
        version = re.search(r"\d+(?:\.\d+)?", version_line)
        return f"{_TITLES[language]} {version[0].removesuffix('.0')}" if version else _TITLES[language]
    compiler = Compiler.of(version_line)
    return f"{'MinGW ' if compiler.is_mingw else ''}{compiler.name} {compiler.version}"


def _may_build_elsewhere(task: TaskResult, sources: dict[str, str]) -> bool:
    """A slip in the grammar, which our own parser sees too, builds nowhere. Python's grammar is the same everywhere."""
    if not task.build_log or task.language == "python":
        return False
    first = task.build_errors[0] if task.build_errors else None
    if task.language == "java":  # its compiler is too, unless it cannot open a file
        return first is None
    if not first or first.file not in sources or "expected" not in first.cause:
        return True
    return not Source(first.file, sources[first.file].encode()).root.has_error


def _once_each(messages: list[Message]) -> list[Message]:
    return [each for at, each in enumerate(messages) if each not in messages[:at]]
