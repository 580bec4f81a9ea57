"""What happens when the sandbox, the machine or the grader fails."""

import marshal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from helpers import cases_of, grade_files, mazegrade, sample, suite_with, verdicts
from misbehaving import acting_on_one_maze

from grader.exercises.maze.running import trial
from grader.sandbox import session
from grader.sandbox.containers import Docker
from grader.sandbox.inside import wire
from grader.sandbox.interface import Backend, Channel, Job
from grader.support.errors import GraderFault

RIGHT = {"dfs.c": sample("right-c/dfs.c")}
TINY = b"1 2\n0 0\n"


class Meddling(Backend):
    """A real backend whose requests pass through `meddle(jobs)`, which may change them or raise."""

    name = "meddling"

    def __init__(self, real, meddle):
        super().__init__()
        self.real, self.meddle = real, meddle

    def _start(self):
        channel = self.real.connect()

        def write(request):
            files, jobs = marshal.loads(request[8:])
            if (jobs := self.meddle(jobs)) is not None:
                channel.write(wire.pack(marshal.dumps((files, jobs))))

        return Channel(write, channel.read, lambda: self.real.release(channel))


@pytest.fixture
def meddled(any_sandbox):
    def grade(meddle, files=RIGHT, **options):
        opened = any_sandbox._replace(backend=Meddling(any_sandbox.backend, meddle))
        return grade_files(opened, files, **{"tasks": ["dfs"]} | options)

    return grade


def dying(when):
    def meddle(jobs):
        if when(jobs):
            raise EOFError("gone")
        return jobs

    return meddle


def assert_not_graded(student, cause):
    assert (student.status, student.score) == ("not_graded", None)
    assert cause in student.reasons[0].text()


def test_a_sandbox_that_dies_once_costs_nothing(meddled):
    requests = iter(range(100))
    assert meddled(dying(lambda jobs: next(requests) == 2)).score == 50


def test_an_outage_that_spans_two_tries_of_a_build_costs_nothing(meddled):
    requests = iter(range(100))
    assert meddled(dying(lambda jobs: next(requests) < 2)).score == 50


@pytest.mark.parametrize("script", ["kill -TERM $$", "echo Killed signal terminated program cc1 >&2; exit 1"])
def test_a_build_that_is_killed_from_outside_is_tried_again(meddled, script):
    first = iter([{"argv": ("sh", "-c", script)}])
    assert meddled(lambda jobs: [job | next(first, {}) for job in jobs]).score == 50


def test_a_machine_that_runs_out_of_memory_is_our_fault(open_sandbox):
    opened = open_sandbox("docker")
    with closing(Docker(suite_with().course.base_image, 48 << 20, print)) as small:
        hungry = acting_on_one_maze("for (int i = 0; i < 90; i++) memset(malloc(1 << 20), 1, 1 << 20);")
        assert_not_graded(grade_files(opened._replace(backend=small), hungry, tasks=["dfs"]), "ran out of memory")


def test_a_sandbox_that_dies_twice_under_one_run_is_that_runs_crash(meddled):
    student = meddled(dying(lambda jobs: jobs[0]["stdin"] == TINY))
    assert {name: verdict for name, verdict in verdicts(student.tasks["dfs"]).items() if verdict != "passed"} == {
        "tiny": "crashed"
    }


def test_a_sandbox_that_dies_under_every_build_is_our_fault(meddled):
    assert_not_graded(meddled(dying(lambda jobs: jobs[0]["collect"])), "during a build")


def test_sandboxes_that_are_killed_at_a_certain_age_are_our_fault(any_sandbox):
    class Reaped(Meddling):
        def _start(self):
            channel = super()._start()
            threading.Timer(0.5, channel.close).start()
            return channel

    slow = Job(("sleep", "2"), session.KNOWN_GOOD.limits)
    with session.Sandbox(Reaped(any_sandbox.backend, list)) as sandbox, pytest.raises(GraderFault):
        sandbox.run({}, [slow])


def test_a_sandbox_that_always_dies_is_our_fault(meddled):
    assert_not_graded(meddled(dying(lambda jobs: True)), "sandbox failed")


def test_a_sandbox_that_hangs_is_our_fault(meddled, monkeypatch):
    monkeypatch.setattr(session, "SILENCE_SECONDS", 1)
    assert_not_graded(meddled(lambda jobs: None), "no answer")


def test_a_sandbox_that_does_not_start_is_tried_twice(any_sandbox):
    starts = []

    class Failing(Backend):
        name = "failing"

        def _start(self):
            starts.append(self)
            raise GraderFault("no room")

    assert_not_graded(grade_files(any_sandbox._replace(backend=Failing()), RIGHT), "no room")
    assert len(starts) == 2


def test_a_missing_compiler_affects_only_its_language(any_sandbox):
    without_c = any_sandbox._replace(toolchain={"python": "3"})
    assert_not_graded(grade_files(without_c, RIGHT), "gcc is not installed")
    assert grade_files(without_c, {"dfs.py": sample("right-python/dfs.py")}).score == 50


@pytest.mark.parametrize("sabotage", [("-o", "/dev/full/x"), ("-nostdinc",)])
def test_a_compiler_that_builds_nothing_is_our_fault(meddled, sabotage):
    student = meddled(lambda jobs: [job | {"argv": job["argv"] + sabotage} for job in jobs])
    assert_not_graded(student, "a correct c program does not build")


def test_a_runtime_that_runs_nothing_is_our_fault(meddled):
    student = meddled(lambda jobs: [job if job["collect"] else job | {"argv": ("false",)} for job in jobs])
    assert_not_graded(student, "a correct c program does not run")


def test_a_bug_in_judging_is_our_fault(grade, monkeypatch):
    monkeypatch.setattr(trial.Judge, "judged", lambda *_: 1 / 0)
    assert_not_graded(grade(RIGHT), "ZeroDivisionError")


def test_every_public_run_ends_before_the_first_hidden_maze_goes_in(meddled):
    hidden = {each.input for name in ("dfs", "bfs") for each in cases_of(name, hidden=True) if each.hidden}
    order = []

    def watch(jobs):
        order.extend(job["stdin"] in hidden for job in jobs)
        return jobs

    crashing = acting_on_one_maze("*(int *)0 = 1;") | {"bfs.c": sample("right-c/bfs.c")}
    meddled(watch, crashing, hidden=True, tasks=["dfs", "bfs"])
    assert order == sorted(order)
    assert sum(order) == len(hidden)


def test_a_busy_machine_fails_nobody(each_sandbox):
    # Eight of these at once take several times the wall-clock limit each.
    files = acting_on_one_maze("while (clock() < CLOCKS_PER_SEC / 2);")
    with ThreadPoolExecutor(8) as pool:
        students = pool.map(
            lambda _: grade_files(each_sandbox, files, tasks=["dfs"], limits={"wall_seconds": 0.3}), range(8)
        )
    assert [student.score for student in students] == [50] * 8


def test_doctor_proves_each_language_and_says_what_to_fix(open_sandbox):
    open_sandbox("namespaces")
    done = mazegrade("doctor", env={"DOCKER_HOST": "unix:///nonexistent/docker.sock"})
    assert done.returncode == 0
    assert "Install and start Docker" in done.stdout
    assert done.stdout.endswith("`grade` will use namespaces, and can grade c, cpp, java, python.\n")
