"""Builds a file of tests, so that a function which the student lacks costs only the tests that call it."""

import re
from dataclasses import replace

from grader.languages.attempt import BuildMode
from grader.programs.build import Builder
from grader.programs.executable import BuildFailure, Executable
from grader.sources import syntax
from grader.sources.languages import JAVA, PYTHON
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.messages import Message, message

LACKS = "mazegrade lacks: "  # on the error stream, before what a test needed
_ROUNDS = 4  # the linker speaks only once the compiler is content
_ERROR = re.compile(r"(?m)^(?:\./)?(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.+(?:\n.*\n.*\n +symbol:.*)?)")
_ANY_ERROR = re.compile(r"(?:error:|undefined reference|multiple definition).*")
_UNDEFINED = re.compile(r"undefined reference to [`‘'](\w+)['’]")
_MANGLED = "-Wl,--no-demangle"
# It ends the process with status 0 and no report, which no test can take for the crash or the exception that was due.
_REFUSALS = {
    JAVA.name: '{ System.err.println("%s"); Runtime.getRuntime().halt(0); throw new Error(); }',
    "c": '{ __builtin_puts("%s"); mazegrade_leave(); }',
}
_LEAVE = (
    b'#ifdef __cplusplus\nextern "C"\n#endif\nint mazegrade_flush(void *) __asm__("fflush");\n'
    b"__attribute__((noreturn)) static void mazegrade_leave(void) { mazegrade_flush(0); __builtin__Exit(0); }\n"
    b"#line 1\n"
)


def build(program: Program, names: list[str], builder: Builder, mode: BuildMode) -> Executable | BuildFailure:
    """Gives the build, or else its first failure that is the student's. `names` are those of the solution."""
    if program.language is PYTHON:
        return builder.build(program, mode=mode)
    for _ in range(_ROUNDS):
        built = builder.build(program, mode=mode, is_final=lambda failure: bool(_mended(program, failure, names)))  # noqa: B023
        mended = _mended(program, built, names) if isinstance(built, BuildFailure) else None
        if not mended:
            break
        program = mended
    return built


def doubt_about(failure: BuildFailure, program: Program, task: str, is_secret: bool) -> Message | None:
    """An error that lies only in the tests may be ours, and a hidden test's is never quoted."""
    own = {source.path for source in program.written}
    if failure.lacks or any(error.file in own for error in failure.errors):
        return failure.lacks
    return message("review.tests-not-built", task=task, error="-" if is_secret else first_error(failure))


def first_error(failure: BuildFailure) -> str:
    if failure.errors:
        return "{0.file}:{0.line}: {0.cause}".format(failure.errors[0])
    found = _ANY_ERROR.search(failure.log)
    return found[0] if found else "-"


def _mended(program: Program, failure: BuildFailure, names: list[str]) -> Program | None:
    tests = program.sources[1]
    errors = _ERROR.findall(failure.whole_log)
    if errors:
        is_in_tests = all(file == tests.path for file, _, _ in errors)
        edited = _without_bodies(tests, {int(line): cause for _, line, cause in reversed(errors)})
        return program.with_source(edited) if is_in_tests and edited else None
    if "undefined reference" not in failure.whole_log:
        return None
    flags = program.recipe.flags_for(program.language.name)
    if _MANGLED not in flags and re.search(r"undefined reference to .*[(:]", failure.whole_log):
        added = tuple((language, (*own, _MANGLED)) for language, own in program.recipe.flags)
        return replace(program, recipe=replace(program.recipe, flags=added))
    symbols = {symbol: _spelled(symbol, names) for symbol in _UNDEFINED.findall(failure.whole_log)}
    if not symbols or not all(symbols.values()):
        return None
    support = program.sources[0]
    stubs = "".join(
        f'void mazegrade_{symbol}(void) __asm__("{symbol}");\nvoid mazegrade_{symbol}(void) {_refusal(support, name)}\n'
        for symbol, name in symbols.items()
    )
    return program.with_source(replace(support, data=_with_leave(support.data) + stubs.encode()))


def _spelled(symbol: str, names: list[str]) -> str:
    """Gives a symbol as the source spells it, if it is a function of the solution's or a method of its class."""
    parts, rest = [], symbol.removeprefix("_Z").lstrip("NK")
    while symbol.startswith("_Z") and (length := re.match(r"\d+", rest)):
        end = length.end() + int(length[0])
        parts.append(rest[length.end() : end])
        rest = rest[end:]
    parts = parts or [symbol]
    return "::".join(parts) if any(part in names or f"{part}::" in names for part in parts) else ""


def _without_bodies(tests: Source, errors: dict[int, str]) -> Source | None:
    """Gives the tests without each function that has an error. None if one lies outside all functions."""
    kind = "block" if tests.language is JAVA else "compound_statement"
    bodies = [node for node in syntax.nodes(tests) if node.type == kind and not syntax.enclosing(node, {kind})]
    edits = {}
    for line, cause in errors.items():
        body = next((node for node in bodies if node.start_point.row < line <= node.end_point.row + 1), None)
        if not body or LACKS in tests.spelling(body):
            return None
        lines = "\n" * tests.spelling(body).count("\n")
        edits[body.byte_range] = (_refusal(tests, re.sub(r"\n.*\n.*\n +symbol:", ":", cause)) + lines).encode()
    edited = tests.edited((*span, text) for span, text in edits.items())
    return edited if tests.language is JAVA else replace(edited, data=_with_leave(edited.data))


def _refusal(source: Source, cause: str) -> str:
    text = LACKS + " ".join(re.sub(r'[\\"?%]', " ", cause).split())[:200]
    return _REFUSALS.get(source.language.name, _REFUSALS["c"]) % text


def _with_leave(code: bytes) -> bytes:
    return code if code.startswith(_LEAVE) else _LEAVE + code
