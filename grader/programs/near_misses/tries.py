"""Runs a switched program many times. Java and Python start slowly, so one process makes all their tries."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.programs.build import Builder
from grader.programs.executable import Executable
from grader.sandbox.interface import Job, Run
from grader.sources.languages import JAVA, PYTHON, Language

DECLARATIONS = b"int mazegrade_at(int), mazegrade_is(int);\n"  # before each C or C++ source
_SWITCHES = {JAVA.name: ("mazegrade/Tries.java", "tries.java.txt"), PYTHON.name: ("mazegrade_tries.py", "tries.py.txt")}
_ABORTED = Run(b"", b"", -6, "sandbox")
_HEX = rb"((?>(?:[\da-f]{2})*))"
_REPLY = re.compile(rb"(?m)^mazegrade (0|-6),%s,%s,%s\." % (_HEX, _HEX, _HEX))
_MOST_PROCESSES = 3  # for one batch of tries
_SECONDS_PER_TRY = 0.01  # on top of one run's limit. Steps run out long before


class Try(NamedTuple):
    """One run under one change, or under none with 0. It is stopped after so many `steps`, whatever the machine's load.

    Under no change it reports the slots that it reaches, and its steps.
    """

    job: Job
    steps: int
    change: int = 0
    slots: tuple[int, ...] = (0,)

    @property
    def choice(self) -> str:
        return f"{self.change} {self.slots[0]} {self.slots[-1]} {self.steps}"


class Trace(NamedTuple):
    slots: set[int]
    steps: int  # 0 if the run did not end by itself
    stalls: bool  # it waited or worked where no steps are counted, until a limit stopped it


def trace_in(run: Run) -> Trace:
    steps = re.search(rb"mazegrade steps (\d{1,18})\b", run.errors)
    slots = set(map(int, re.findall(rb"mazegrade at (\d{1,9})\b", run.errors)))
    return Trace(slots, int(steps[1]) if steps else 0, run.limit in ("cpu", "wall", "sandbox"))


def switch_source(language: Language) -> tuple[str, bytes]:
    """The name and the text of the file that chooses among the changes."""
    name, file = _SWITCHES.get(language.name, ("mazegrade_tries" + language.endings[0], "tries.c.txt"))
    return name, (Path(__file__).with_name("support") / file).read_bytes()


def starting_in_the_switch(executable: Executable) -> Executable:
    """The one to make the jobs of tries from."""
    entry = "mazegrade.Tries" if executable.language is JAVA else _SWITCHES[PYTHON.name][0]
    return replace(executable, entry=entry)


def run_tries(builder: Builder, executable: Executable, tries: Sequence[Try]) -> list[Run]:
    if executable.language.name not in _SWITCHES:
        jobs = [replace(each.job, env=each.job.env | {"MAZEGRADE_TRY": each.choice}) for each in tries]
        return builder.sandbox.run(executable.files, jobs)
    runs: list[Run] = []
    for _ in range(_MOST_PROCESSES):
        if len(runs) < len(tries):
            runs += _in_one_process(builder, executable, tries[len(runs) :])
            runs += [_ABORTED] if len(runs) < len(tries) else []  # this one took the process with it
    return runs + [_ABORTED] * (len(tries) - len(runs))


def _in_one_process(builder: Builder, executable: Executable, tries: Sequence[Try]) -> list[Run]:
    """A line goes in for each try, and a line comes out. Their fields are in hexadecimal."""
    first = tries[0].job
    request = "".join(f"{_request(each, executable.entry)}\n" for each in tries)
    room = sum(4 * each.job.limits.output for each in tries)
    limits = replace(first.limits, cpu=first.limits.cpu + _SECONDS_PER_TRY * len(tries), output=room)
    [run] = builder.sandbox.run(executable.files, [replace(first, stdin=request.encode(), limits=limits, collect=())])
    replies = _REPLY.findall(run.output)
    runs = []
    for (status, *fields), each in zip(replies, tries, strict=False):
        output, errors, written = (bytes.fromhex(field.decode()) for field in fields)
        runs.append(Run(output, errors, int(status), files=dict.fromkeys(each.job.collect, written)))
    return runs


def _request(each: Try, entry: str) -> str:
    job = each.job
    files = [part for name, data in job.files.items() for part in (name.encode(), data)]
    variables = [part.encode() for pair in job.env.items() for part in pair]
    lists = [entry.encode()], [job.stdin], [name.encode() for name in job.collect], files, variables
    return ",".join(
        [f"{each.choice} {job.limits.output}", *(" ".join(part.hex() for part in parts) for parts in lists)]
    )
