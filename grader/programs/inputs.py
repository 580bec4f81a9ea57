"""What a program's text says about where it looks for input. It only explains; it never decides a grade."""

import re

from grader.programs.program import Program

_READERS = re.compile(
    r"\w*scanf\w*|f?gets(_s)?|f?getc|getline|f?read|f(re)?open(_s)?|open|cin|i?fstream|stdin|input|fileinput|Scanner|\w*Reader|Files"
)
_FILE_NAME = re.compile(r"""["']([^"'\n]{1,200}\.(?:txt|dat|in|csv|map|maze))["']""", re.I)


def may_read(program: Program) -> bool:
    return any(_READERS.fullmatch(name) for source in program.sources for name in source.names)


def other_files(program: Program) -> list[str]:
    names = (name for source in program.sources for name in _FILE_NAME.findall(source.text))
    return sorted({name for name in names if name.lower().removeprefix("./") != "maze.txt"})[:3]
