"""What the syntax tree says about how a program talks to the world."""

import pytest
from helpers import sample
from msgspec.structs import asdict

from grader.programs.analysis.inputs import inputs_of
from grader.sources.program import Program
from grader.sources.source import Source


def facts(name, text):
    source = Source(name, text.encode())
    found = inputs_of(Program(source.language, (source,), (name,)))
    return {key: value for key, value in asdict(found).items() if value}


def c(body, before="", name="a.c"):
    return name, f"{before}\nint main(int argc, char *argv[]) {{\n{body}\n}}"


def cpp(body, before=""):
    return c(body, before, "a.cpp")


def java(body, before=""):
    return "A.java", f"class A {{ {before}\npublic static void main(String[] args) {{ {body} }} }}"


def python(text):
    return "a.py", text


READS, WRITES, STDIN = {"files_read": ("in.txt",)}, {"files_written": ("out.txt",)}, {"reads_stdin": True}
COMPUTED, ARGUMENTS, REPEATS = {"computes_file_name": True}, {"uses_arguments": True}, {"repeats": True}
RANDOM, CLOCK = {"uses_random": True}, {"uses_clock": True}
CASES = [
    (c('// fopen("a", "r");\n#if 0\nfor (;;) scanf("%d", &m[rand()]);\n#endif\nputs("time(0) b.txt");'), {}),
    (c('fopen("in.txt", "r"); fopen_s(&f, "out.txt", "wt");'), READS | WRITES),
    (c('fopen(NAME, "r");', '#define NAME "in.txt" // the maze'), READS),
    (c('const char name[] = "in.txt"; fopen(name, "r");'), READS),
    (c('load("in.txt"); save("out.txt");', 'load(char *n) {}\nvoid save(char *n) { fopen(n, "w"); }'), WRITES),
    (c('load("in.txt");', 'void load(const char *name) { fopen(name, "r"); }'), READS),
    (c('fopen("C:\\\\hw\\\\in.txt", "r");'), {"files_read": ("C:\\hw\\in.txt",)}),
    (c('char name[9] = ""; scanf("%s", name); fopen(name, "r");'), COMPUTED | STDIN),
    (c('fopen(argc > 1 ? argv[1] : "in.txt", "r");'), READS | COMPUTED | ARGUMENTS),
    (c('freopen("in.txt", "r", stdin); scanf("%d", &m[0]);'), READS),
    (c("(void)argv; puts(argv[0]); getchar(); fflush(stdin);"), {}),
    (c("int k; while ((k = getchar()) != '\\n' && k != EOF);"), REPEATS),
    (c('char key; scanf("%c", &key);'), {}),
    (c("int k = getchar(); m[0] = k;"), STDIN),
    (c("char line[9]; fgets(line, sizeof line, stdin); puts(line);"), STDIN),
    (c("READ(m[0]);", '#define READ(x) scanf("%d", &x)'), STDIN),
    (c("srand(time(0)); rand();"), RANDOM | CLOCK),
    (c("a();", "void a() { b(); } void b() { a(); }"), REPEATS),
    (cpp('std::ifstream in("in.txt"); ofstream out; out.open("out.txt");'), READS | WRITES),
    (cpp('string name = "in.txt"; ifstream in(name);'), READS),
    (cpp('string name("in.txt"); fstream f; f.open(name.c_str(), ios::in);'), READS),
    (cpp("string name; cin >> name; ifstream in(name);"), COMPUTED | STDIN),
    (cpp("cin.tie(0); cin.get(); int wait; std::cin >> wait;", "using std::cin;"), {}),
    (cpp("int a, b; std::cin >> a >> b;"), STDIN),
    (cpp("std::mt19937 g; chrono::steady_clock::now();"), RANDOM | CLOCK),
    (
        java('var s = new Scanner(new File("in.txt")); int n = s.nextInt(); f(n); new PrintWriter("out.txt");'),
        READS | WRITES,
    ),
    (java("Files.readAllLines(Paths.get(NAME));", 'static final String NAME = "in.txt";'), READS),
    (java("new BufferedReader(new FileReader(args[0]));"), COMPUTED | ARGUMENTS),
    (java('var s = new Scanner(System.in); s.nextLine(); new PrintWriter(System.out); new Scanner("1 2");'), {}),
    (java("var r = new InputStreamReader(System.in); var b = new BufferedReader(r); f(b.readLine());"), STDIN),
    (java("new Random(); System.nanoTime();"), RANDOM | CLOCK),
    (python('NAME = "in.txt"\nwith open(NAME, encoding="ascii") as f: open("out.txt", mode="w")'), READS | WRITES),
    (python('Path("in.txt").read_text()'), READS),
    (python('open(f"{n}.txt")'), COMPUTED),
    (python("import sys\nopen(sys.argv[1])"), COMPUTED | ARGUMENTS),
    (python('import random, time\ninput("Enter")\nkey = input()'), {}),
    (python("rows = [line for line in sys.stdin]"), STDIN | REPEATS),
    (python("n = int(input())"), STDIN),
    (python("print(open(0).read())"), STDIN),
    (python("def 탐색(): 탐색()\nrandom.shuffle(a)\ntime.time()"), REPEATS | RANDOM | CLOCK),
]


@pytest.mark.parametrize(("program", "expected"), CASES)
def test_what_a_program_touches(program, expected):
    assert facts(*program) == expected


@pytest.mark.parametrize("path", ["right-c/bfs.c", "right-cpp/dfs.cpp", "right-java/Bfs.java", "right-python/dfs.py"])
def test_a_right_program_reads_its_input_and_loops(path):
    assert facts(path, sample(path)) == STDIN | REPEATS
