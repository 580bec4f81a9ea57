"""The languages, as rows of data."""

from pathlib import Path, PurePosixPath

from msgspec import Struct

from grader.sandbox.inside.supervisor import PYTHON as INTERPRETER

BINARY = "program.exe"  # the ending suits Windows and harms nobody else


class Language(Struct, frozen=True):
    """In `build`, `{units}` stands for the files. In `run`, `{entry}`, `{classes}` and `{memory}` for what they say."""

    name: str
    endings: tuple[str, ...]
    version: tuple[str, ...]
    build: tuple[str, ...]
    built: tuple[str, ...]  # endings of the files that a run needs
    run: tuple[str, ...]
    proof: str  # a program that prints the number after the one it reads
    uncaught: bytes = rb"(?!)"  # on the error stream
    out_of_memory: bytes = rb"std::bad_alloc"
    sanitizes: bool = False
    comment: str = "//"
    run_ms: int = 2  # roughly, what a small run and a build cost; budgets are counted in these, never by a clock
    build_ms: int = 60
    cpu_factor: float = 1
    extra_cpu_seconds: float = 0
    extra_memory_mb: int = 0


# -O0 is the level of the debug builds that students test. Visual Studio accepts what the rest let through.
_SHARED = ("-O0", "-pipe", "-fsigned-char", "-fdiagnostics-color=never", "-w", "-Wno-return-type")
_ONCE_WARNINGS = (
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
)
_LINK = ("{units}", "-o", BINARY, "-lm")
_QUICK_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:ActiveProcessorCount=1")
_UTF8 = tuple(f"-D{stream}.encoding=UTF-8" for stream in ("file", "stdout", "stderr"))
# Verifying the compiler's own classes takes a quarter of a build. A newer JVM may not know the option.
_TRUSTING_JVM = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-PrintWarnings",
    "-XX:-BytecodeVerificationRemote",
)
_JAVAC_JVM = (*_QUICK_JVM, *_TRUSTING_JVM, *_UTF8, "-Xms128m", "-Xmx512m", "-Duser.language=en")
_CHECK_SYNTAX = """\
import sys
for name in sys.argv[1:]:
    try:
        compile(open(name, "rb").read(), name, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, code = getattr(error, "lineno", 1) or 1, getattr(error, "text", "") or ""
        sys.exit(f"{name}:{line}: error: {getattr(error, 'msg', error)}\\n{code.rstrip()}")
"""
_PYTHON = (INTERPRETER, "-S", "-B", "-X", "utf8", "-c")  # -S: no installed package, the grader's least of all

C = Language(
    name="c",
    endings=(".c",),
    version=("gcc", "--version"),
    build=("gcc", "-std=gnu17", *_SHARED, "-fcommon", "-fgnu89-inline", *_ONCE_WARNINGS, "-x", "c", *_LINK),
    built=(BINARY,),
    run=(f"./{BINARY}",),
    sanitizes=True,
    proof='#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d", n + 1); }\n',
)
CPP = Language(
    name="cpp",
    endings=(".cpp", ".cc", ".cxx", ".c++"),
    version=("g++", "--version"),
    build=("g++", "-std=gnu++17", *_SHARED, "-fpermissive", "-Wno-narrowing", "-x", "c++", *_LINK),
    built=(BINARY,),
    run=(f"./{BINARY}",),
    sanitizes=True,
    proof="#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n + 1; }\n",
    build_ms=400,
)
JAVA = Language(
    name="java",
    endings=(".java",),
    version=("javac", "-J-fullversion"),
    build=(
        *("javac", *(f"-J{option}" for option in _JAVAC_JVM)),
        *("-encoding", "UTF-8", "-nowarn", "-proc:none", "-XDstringConcat=inline", "-d", "classes", "{units}"),
    ),
    built=(".class",),
    run=("java", *_QUICK_JVM, *_UTF8, "-Dline.separator=\n", "-Xss16m", "-Xmx{memory}m", "-cp", "{classes}", "{entry}"),
    proof="class Proof { public static void main(String[] a) {\n"
    "System.out.print(new java.util.Scanner(System.in).nextInt() + 1); } }\n",
    uncaught=rb'Exception in thread "|(?m:^Error: (Could not find or load|Main method))',
    out_of_memory=rb"java\.lang\.OutOfMemoryError(?!: unable to create)",
    cpu_factor=2,
    extra_cpu_seconds=2,
    extra_memory_mb=256,
    run_ms=100,
    build_ms=600,
)
PYTHON = Language(
    name="python",
    endings=(".py", ".pyw"),
    version=(INTERPRETER, "-V"),
    build=(*_PYTHON, _CHECK_SYNTAX, "{units}"),
    built=(),
    run=(*_PYTHON, Path(__file__).with_name("launch.py.txt").read_text("utf-8"), "{entry}"),
    proof="print(int(input()) + 1, end='')\n",
    uncaught=rb"mazegrade: uncaught exception|Exception in thread ",
    out_of_memory=rb"(?m)^MemoryError",
    cpu_factor=2,
    extra_cpu_seconds=1,
    extra_memory_mb=32,
    comment="#",
    run_ms=15,
    build_ms=0,
)
LANGUAGES = {language.name: language for language in (C, CPP, JAVA, PYTHON)}
HEADER_ENDINGS = (".h", ".hpp", ".hh", ".hxx", ".inl", ".inc", ".tpp")
SOURCE_ENDINGS = HEADER_ENDINGS + tuple(ending for each in LANGUAGES.values() for ending in each.endings)


def language_of(path: str) -> Language | None:
    ending = PurePosixPath(path).suffix.lower()
    return next((language for language in LANGUAGES.values() if ending in language.endings), None)
