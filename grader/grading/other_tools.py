"""What a real grade must say, or withhold, when it is made with other compilers than those of the Docker image."""

from msgspec.structs import replace

from grader.languages.c_family.compilers import Compiler
from grader.languages.releases import IMAGE_RELEASES, release
from grader.languages.toolchain import Toolchain
from grader.record import Record
from grader.results import TaskResult, Verdict
from grader.support.messages import Message, message

_TOOLS = {"c": "gcc", "cpp": "g++", "java": "Java", "python": "Python"}


def doubted(record: Record, toolchain: Toolchain) -> tuple[Record, list[Message]]:
    """Withholds the score where these tools may have cost points. The messages name the tools that differ."""
    tasks, reasons, remarks = dict(record.tasks), list(record.reasons), []
    for name, task in record.tasks.items():
        if task.language not in IMAGE_RELEASES:
            continue
        line, wanted = toolchain[task.language], IMAGE_RELEASES[task.language]
        if release(task.language, line) == wanted:
            continue
        remark = message("gradescope.other-tools", task=name, found=line, wanted=f"{_TOOLS[task.language]} {wanted}")
        remarks.append(remark)
        if _may_have_cost_points(task, line):
            tasks[name] = replace(task, needs_review=True)
            reasons.append(message("gradescope.tools-in-doubt", task=name))
    if reasons == record.reasons:
        return record, remarks
    return replace(record, status="needs_review", tasks=tasks, reasons=reasons), remarks


def _may_have_cost_points(task: TaskResult, version_line: str) -> bool:
    if task.build_log:
        return True
    runs_alike = task.language not in ("c", "cpp") or Compiler.of(version_line).is_like_the_graders
    return not runs_alike and any(case.verdict is not Verdict.PASSED for case in task.cases)
