"""How a program talks to the world, as its syntax tree shows. Comments and `#if 0` blocks never count."""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from msgspec import Struct

from grader.programs.analysis import standard_input
from grader.programs.analysis.values import Expression, Values, function_around
from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON
from grader.sources.program import Program
from grader.sources.source import Source


class Inputs(Struct, frozen=True):
    """File names are as the program spells them, such as `C:\\work\\maze.txt`."""

    files_read: tuple[str, ...] = ()
    computes_file_name: bool = False  # of a file that it reads
    files_written: tuple[str, ...] = ()
    uses_arguments: bool = False
    reads_stdin: bool = False  # values, not a key to go on
    uses_random: bool = False
    uses_clock: bool = False
    repeats: bool = False  # it has a loop or recursion

    @property
    def reads(self) -> bool:
        """Whether it takes any value from outside. Waiting for a key is not reading."""
        return self.reads_stdin or bool(self.files_read) or self.computes_file_name


class _Opener(NamedTuple):
    name_at: int = 0  # the argument that names the file; a mode may follow it
    writes: bool = False  # whatever the mode


_OPENERS = {
    **dict.fromkeys(("fopen", "freopen", "_wfopen", "_fsopen", "open", "_open", "ifstream", "wifstream"), _Opener()),
    **dict.fromkeys(("fopen_s", "freopen_s", "_wfopen_s"), _Opener(name_at=1)),
    **dict.fromkeys(("fstream", "FileReader", "FileInputStream", "RandomAccessFile", "Scanner"), _Opener()),
    **dict.fromkeys(("readAllLines", "readAllBytes", "readString", "lines", "newBufferedReader"), _Opener()),
    **dict.fromkeys(("newInputStream", "getResourceAsStream", "loadtxt", "genfromtxt", "read_csv"), _Opener()),
    **dict.fromkeys(("ofstream", "wofstream", "FileWriter", "FileOutputStream", "PrintWriter"), _Opener(writes=True)),
    **dict.fromkeys(("PrintStream", "write", "writeString", "newBufferedWriter", "savetxt"), _Opener(writes=True)),
}
_OF_JAVA_FILES = {"write", "writeString", "lines", "readString", "readAllBytes"}  # only as `Files.write` and so on
_OF_PYTHON_PATHS = {"read_text": False, "read_bytes": False, "write_text": True, "write_bytes": True, "open": False}
_WRITING_MODE = re.compile(r"""["'][bt]?[wax]|\b(?:out|app|O_WRONLY|O_CREAT)\b""")
_DEVICES = {"/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null", "con", "conin$", "conout$"}
_RANDOM_CALLS = {"rand", "rand_s", "random", "drand48", "arc4random", "random_shuffle", "shuffle", "urandom"} | {
    *("randint", "randrange", "choice", "choices", "sample", "uniform", "getrandbits")
}
_RANDOM_TYPES = {"mt19937", "mt19937_64", "random_device", "default_random_engine", "minstd_rand"} | {
    *("Random", "SecureRandom", "ThreadLocalRandom")
}
_CLOCK_CALLS = {"time", "clock", "gettimeofday", "clock_gettime", "timespec_get", "now", "timeGetTime"} | {
    *("GetTickCount", "GetTickCount64", "QueryPerformanceCounter", "nanoTime", "currentTimeMillis", "Date"),
    *("perf_counter", "perf_counter_ns", "process_time", "monotonic", "time_ns", "default_timer"),
}
_REPEATING = syntax.LOOPS | {"for_in_clause", "goto_statement"}


def inputs_of(program: Program) -> Inputs:
    values = Values(program.sources)
    calls = [call for source in values.sources for call in syntax.calls(source)]
    library = [call for call in calls if call.name not in values.functions or call.receiver]
    read: set[str | None] = set()
    written: set[str | None] = set()
    for call in library:
        for name, writes in _opened(call, values):
            (written if writes else read).add(name)
    called = {call.name for call in library if call.name not in values.functions}
    is_redirected = any(map(_redirects_stdin, library))
    return Inputs(
        files_read=_file_names(read),
        computes_file_name=None in read,
        files_written=_file_names(written),
        uses_arguments=any(_uses_arguments(source, values) for source in program.sources),
        reads_stdin="/dev/stdin" in read or (not is_redirected and standard_input.reads_values(values)),
        uses_random=bool(called & _RANDOM_CALLS) or any(map(_makes_a_generator, values.sources)),
        uses_clock=bool(called & _CLOCK_CALLS),
        repeats=any(node.type in _REPEATING for each in values.sources for node in syntax.nodes(each))
        or _recurses(calls, values),
    )


def uses_random(program: Program) -> bool:
    """As in `inputs_of`, but at once for most programs."""
    is_possible = any(source.names & (_RANDOM_CALLS | _RANDOM_TYPES) for source in program.sources)
    return is_possible and inputs_of(program).uses_random


def _file_names(names: set[str | None]) -> tuple[str, ...]:
    return tuple(sorted(name for name in names if name and name.lower() not in _DEVICES))


def _opened(call: syntax.Call, values: Values) -> Iterator[tuple[str | None, bool]]:
    """Each name that the call may open, and whether it is for writing."""
    source, arguments = call.source, call.arguments
    opener = _OPENERS.get(call.name)
    if source.language is PYTHON and call.name in _OF_PYTHON_PATHS and call.receiver not in ("", "io", "codecs", "os"):
        callee = call.node.child_by_field_name("function")
        arguments = [*syntax.children(callee)[:1], *arguments]
        opener = _Opener(writes=_OF_PYTHON_PATHS[call.name])
    if not opener or len(arguments) <= opener.name_at:
        return
    if call.name in _OF_JAVA_FILES and not call.receiver.endswith("Files"):
        return
    name = Expression(source, arguments[opener.name_at])
    if name.text == "0" or (call.name == "Scanner" and not _is_java_file(name, values)):
        return
    modes = [source.spelling(each) for each in arguments[opener.name_at + 1 :]]
    writes = opener.writes or _is_on_output_stream(call)
    writes = writes or any(_WRITING_MODE.search(mode) for mode in modes if not mode.startswith(("encoding", '"asc')))
    for string in values.strings(name):
        yield string, writes


def _is_on_output_stream(call: syntax.Call) -> bool:
    """By the nearest declaration above the call: two functions may each have a `file`."""
    above = call.source.code[: call.node.start_byte].decode(errors="replace")
    kinds = re.findall(rf"\bw?([io]?)fstream\s[^;()]{{0,80}}\b{re.escape(call.receiver)}\b", above)
    return bool(call.receiver) and kinds[-1:] == ["o"]


def _is_java_file(argument: Expression, values: Values) -> bool:
    """A Scanner also takes a stream, or a string that is the text itself."""
    origins = [argument, *values.of(argument.text, argument)]
    return any(re.match(r"new\s+[\w.]*\bFile\s*\(|[\w.]*\bPaths?\.", origin.text) for origin in origins)


def _redirects_stdin(call: syntax.Call) -> bool:
    if syntax.enclosing(call.node, {"preproc_ifdef", "preproc_if", "if_statement"}):
        return False
    if call.source.language is PYTHON:
        left = call.node.parent.child_by_field_name("left") if call.node.parent else None
        return call.name == "open" and call.source.spelling(left) == "sys.stdin"
    is_reopened = call.name.startswith("freopen") and "stdin" in map(call.source.spelling, call.arguments)
    return is_reopened or call.name == "setIn"


def _uses_arguments(source: Source, values: Values) -> bool:
    if source.language is PYTHON:
        uses = [
            node
            for node in syntax.mentions(source, "argv", "parse_args")
            if not _is_program_name(source, node.end_byte)
        ]
        return any(not syntax.enclosing(node, {"import_from_statement"}) for node in uses)
    mains = [each for name in ("main", "_tmain", "wmain") for each in values.functions.get(name, [])]
    for main in (each.node for each in mains if each.source is source):
        body, position = main.child_by_field_name("body"), 0 if source.language is JAVA else 1
        for parameter in syntax.parameters(main)[position : position + 1]:
            for use in syntax.mentions(source, syntax.declared_name(source, parameter)):
                is_inside = body and body.start_byte <= use.start_byte < body.end_byte
                is_program_name = source.language is not JAVA and _is_program_name(source, use.end_byte)
                if is_inside and not is_program_name and not syntax.is_discarded(use):
                    return True
    return False


def _is_program_name(source: Source, after_argv: int) -> bool:
    return source.code.startswith(b"[0]", after_argv)


def _makes_a_generator(source: Source) -> bool:
    return any(not syntax.enclosing(node, {"import_declaration"}) for node in syntax.mentions(source, *_RANDOM_TYPES))


def _recurses(calls: list[syntax.Call], values: Values) -> bool:
    graph: TopologicalSorter[str] = TopologicalSorter()
    for call in calls:
        # `items.push(x)` inside the student's own `push` is another object's method.
        if call.name in values.functions and call.receiver in ("", "self", "this"):
            graph.add(function_around(Expression(call.source, call.node)), call.name)
    try:
        graph.prepare()
    except CycleError:
        return True
    return False
