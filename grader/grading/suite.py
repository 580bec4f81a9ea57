"""A course's tasks, with the seed of their hidden cases."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache
from typing import NamedTuple

from grader.course.hidden_sources import refuse_hidden_folders
from grader.course.settings import Course, private_seed
from grader.grading.sandboxes import NoSandbox, first_working
from grader.programs.build import Builder
from grader.sandbox.session import Sandbox
from grader.support.errors import GraderFault, InputError

BUILT_IN_SEED = "mazegrade"


class Suite(NamedTuple):
    """With no `seed` there are no hidden cases."""

    course: Course
    seed: str | None

    @property
    def fingerprint(self) -> dict[str, object]:
        """It reads the course's files, and raises the mistakes of all tasks at once."""
        fingerprints, mistakes = {}, []
        for name, assignment in self.course.tasks.items():
            try:
                fingerprints[name] = assignment.task.fingerprint
            except InputError as mistake:
                mistakes.append(str(mistake))
        if mistakes:
            raise InputError("\n".join(dict.fromkeys(mistakes)))
        return fingerprints

    @property
    def is_seeded(self) -> bool:
        return any(each.task.is_seeded for each in self.course.tasks.values())

    @property
    def warnings(self) -> list[str]:
        """Says which tasks have no hidden test, and which name a solution that is not there."""
        found = []
        for name, assignment in self.course.tasks.items():
            task = assignment.task
            if not (self.seed and (task.is_seeded or any(case.hidden for case in task.cases(self.seed)))):
                found.append(f"The task {name} has no hidden input, so a program can pass by fitting the public ones.")
            if missing := [path for path in task.paths[1:] if not path.exists()]:
                found.append(f"The tests of {name} are not proved, because {missing[0]} does not exist.")
        return found

    def prepare(self, sandboxes: Sequence[str], progress: Callable[[str], None]) -> None:
        """Prove the tests, and raise the mistakes of all tasks at once. A sandbox opens only if a solution must run."""
        mistakes = []
        with ExitStack() as stack:

            @cache
            def builder() -> Builder:
                try:
                    opened = stack.enter_context(first_working(sandboxes, self.course, [], progress))
                except NoSandbox as causes:
                    raise GraderFault(f"no sandbox works here to run the course's solution ({causes})") from None
                return Builder(stack.enter_context(Sandbox(opened.backend)), opened.toolchain, self.course.limits)

            for assignment in self.course.tasks.values():
                try:
                    assignment.task.prepare(self.seed, builder)
                except InputError as mistake:
                    mistakes.append(str(mistake))
        if mistakes:
            raise InputError("\n".join(dict.fromkeys(mistakes)))


def course_suite(course: Course, *, hidden: bool) -> Suite:
    """A bad file is refused here, before anything is run."""
    suite = Suite(course, (private_seed(course) or BUILT_IN_SEED) if hidden and course.hidden_mazes else None)
    _ = suite.fingerprint
    refuse_hidden_folders(course)
    return suite
