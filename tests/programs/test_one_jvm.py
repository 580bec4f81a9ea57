"""A shared JVM may only confirm what a process of its own would give."""

import pytest

from grader.programs.build import Builder
from grader.programs.limits import RunLimits
from grader.programs.shortcuts.running import run_all
from grader.sandbox.session import Sandbox
from grader.sources.languages import JAVA
from grader.sources.program import Program
from grader.sources.source import Source

INPUTS = [b"1\n", b"2\n", b"3\n", b"4\n"]
PROGRAM = """
import java.io.*; import java.util.*;
class Sly extends %s { Sly() { super("x"); } }
public class Main {
    static int count;
    public static void main(String[] words) throws Exception { int n = new Scanner(System.in).nextInt(); %s }
}
"""


class Counting(Sandbox):
    def __init__(self, backend):
        super().__init__(backend)
        self.processes = 0

    def run(self, files, jobs):
        self.processes += sum(not job.is_build for job in jobs)
        return super().run(files, jobs)


@pytest.fixture
def run(any_sandbox):
    """What the program printed for each input, and in how many processes. Any output may count as a pass."""

    def run(body, is_right=lambda at, run: True, parent="Exception", limits=None):
        source = Source("Main.java", (PROGRAM % (parent, body)).encode())
        with Counting(any_sandbox.backend) as sandbox:
            builder = Builder(sandbox, any_sandbox.toolchain, limits or RunLimits())
            built = builder.build(Program(JAVA, (source,), (source.path,)))
            jobs = [
                builder.job(built, each, 1000, {"in.txt": each}, {"ROW": each.decode()}, ["in.txt"]) for each in INPUTS
            ]
            runs = run_all(builder, built, jobs, is_right)
        return [each.limit or each.output.decode() for each in runs], sandbox.processes

    return run


def test_each_run_has_its_own_statics_streams_files_and_exit(run):
    body = """
        count += n;
        String line = new BufferedReader(new FileReader(words[0])).readLine();
        System.out.print(count + line + System.getenv("ROW").trim());
        try { System.exit(3); } finally { System.out.print("after"); System.in.close(); System.out.close(); }
    """
    assert run(body) == (["111", "222", "333", "444"], 2)


def test_what_is_not_a_pass_is_run_again_alone(run):
    assert run("System.out.print(n);", is_right=lambda at, run: run.output != b"2") == (["1", "2", "3", "4"], 3)


def test_the_runs_from_a_crash_on_are_run_alone(run):
    assert run("System.out.print(n); count = 1 / (n - 3);") == (["1", "2", "3", "4"], 4)


def test_bytes_that_a_real_jvm_would_lose_are_not_confirmed(run):
    assert run("System.out.write('x');")[0] == [""] * 4


def test_one_run_cannot_use_the_room_of_the_others(run):
    assert run('System.out.print("x".repeat(n == 2 ? 1500 : 1));')[0] == ["x", "output", "x", "x"]


def test_a_run_near_its_memory_limit_gets_a_process_of_its_own(run):
    body = "System.out.print(new byte[n == 4 ? 36 << 20 : 1].length > 0);"
    assert run(body, limits=RunLimits(memory_mb=64)) == (["true"] * 4, 3)


def test_catching_the_end_of_the_smaller_heap_or_stack_changes_nothing(run):
    body = """
        class Deep { int down(int left) { return left == 0 ? 0 : 1 + down(left - 1); } }
        try { count = n == 1 ? new byte[36 << 20].length : 0; } catch (Error error) { n = 0; }
        System.out.print(n);
    """
    assert run(body, limits=RunLimits(memory_mb=64))[0] == ["1", "2", "3", "4"]
    overflowing = body.replace("new byte[36 << 20].length", "new Deep().down(9_000_000)")
    assert run(overflowing) == (["0", "2", "3", "4"], 5)


def test_a_difference_that_no_list_names_ends_the_sharing(run):
    body = 'System.out.print(new File("classes/Main.class").exists() ? "alone" : "shared");'
    assert run(body)[0] == ["alone"] * 4


@pytest.mark.parametrize(
    ("body", "parent"),
    [
        ('System.setProperty("seen", "yes");', "Exception"),
        ("new Thread(() -> count++).start();", "Exception"),
        ('new PrintWriter("/tmp/seen").close();', "Exception"),
        ("new HashSet<int[]>().iterator();", "Exception"),
        ('"a".intern(); ', "Exception"),
        ("System.in.read(new byte[9]);", "Exception"),
        ("if (n > 9) new Sly().delete();", "File"),
    ],
)
def test_a_program_that_could_leave_something_behind_never_shares(run, body, parent):
    assert run(body + " System.out.print(n);", parent=parent) == (["1", "2", "3", "4"], len(INPUTS))
