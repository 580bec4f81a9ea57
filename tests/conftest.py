import os
import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
from dask_cluster import running_cluster
from helpers import course_with, grade_files, set_up_course
from hypothesis import settings

from grader.grading.sandboxes import SAFE, NoSandbox, first_working

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


SLOW_FIXTURES = {"browser", "cluster", "engine"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "open_sandbox" in item.fixturenames:
            item.add_marker("sandbox")
        if SLOW_FIXTURES & set(item.fixturenames) or {"mazegrade", "command"} & set(item.function.__code__.co_names):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def _neutral_surroundings(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.getbasetemp() / "config"))  # for the log of bugs
    monkeypatch.chdir(tmp_path)
    for name in "MAZEGRADE_SEED", "GITHUB_STEP_SUMMARY", "NO_COLOR", "FORCE_COLOR":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def unavailable():
    """Skips a test that needs something this machine lacks. In CI nothing may be lacking."""
    return pytest.fail if os.environ.get("MAZEGRADE_TEST_EVERYTHING") else pytest.skip


@pytest.fixture(scope="module")
def browser(unavailable):
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        unavailable("no Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def open_sandbox(unavailable):
    """Opens the first of the named sandboxes that works, once for all tests."""
    opened = {}
    with ExitStack() as stack:

        def get(*names):
            if names not in opened:
                try:
                    opened[names] = stack.enter_context(first_working(names, course_with(), [Path.cwd()], print))
                except NoSandbox as causes:
                    opened[names] = causes
            if isinstance(opened[names], NoSandbox):
                unavailable(f"no sandbox: {opened[names]}")
            return opened[names]

        yield get


@pytest.fixture(scope="session", params=SAFE)
def each_sandbox(request, open_sandbox):
    return open_sandbox(request.param)


@pytest.fixture(scope="session")
def any_sandbox(open_sandbox):
    return open_sandbox("namespaces", "docker")


@pytest.fixture(scope="session")
def grade(any_sandbox):
    """`grade({"dfs.c": text})` gives the scored student, on the public mazes unless `hidden=True`."""
    return lambda files, **options: grade_files(any_sandbox, files, **options)


@pytest.fixture
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as started:
        yield started


@pytest.fixture
def course(tmp_path, any_sandbox):
    """`course(files, **task)` sets up the task `t` and gives a function that grades one student's files."""
    return partial(set_up_course, any_sandbox, tmp_path)
