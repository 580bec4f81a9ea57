"""The seed of the hidden tests: private from the first run on, and never changed under a class that was graded."""

import secrets
from collections.abc import Callable

from grader.course.journal import seed_mark
from grader.course.settings import SEED_FILE, SEED_VARIABLE, Course, own_seed_file, private_seed
from grader.grading.earlier import Earlier
from grader.grading.last_run import FORGET_MISSING
from grader.grading.plan import Plan
from grader.grading.suite import BUILT_IN_SEED, Suite
from grader.support.errors import InputError
from grader.support.output_folder import make_ignored


def with_own_seed(plan: Plan, forget_missing: bool, progress: Callable[[str], None]) -> Suite:
    """Gives the suite to grade with, and makes its seed if the class has not been graded before."""
    suite, course = plan.setup.suite, plan.setup.course
    if not (suite.seed and suite.is_seeded) or private_seed(course):
        return suite
    used = _seeds_used(plan)
    if "private" in used and not forget_missing:
        cause = "This class was graded with a private seed, and with another its scores would change."
        raise InputError(f"{cause} Put {SEED_FILE} back, or set {SEED_VARIABLE}. {FORGET_MISSING}")
    if used == {"built-in"}:
        return suite
    _make_seed(course, plan.earlier)
    progress(f"Made a private seed for the hidden tests, in {SEED_FILE}. Keep it, and keep it secret.")
    return Suite(course, private_seed(course))


def _seeds_used(plan: Plan) -> set[str]:
    """Says with which seeds this class was graded before: `private`, `built-in`, both or none."""
    used = {trace.seed for trace in plan.earlier.traces if plan.earlier.is_this_class(trace)}
    for action in plan.setup.journal.actions.values():
        is_on_this_work = any(plan.files.get(change.student) == change.files for change in action.changes)
        if is_on_this_work and action.seed not in ("", seed_mark(None)):
            used.add("built-in" if action.seed == seed_mark(BUILT_IN_SEED) else "private")
    return used - {"unused"}


def _make_seed(course: Course, earlier: Earlier) -> None:
    """Writes a private seed. The folder's other assignments that were graded on the built-in seed keep that."""
    seeds = {
        own_seed_file(course.folder, trace.terms.settings): BUILT_IN_SEED
        for trace in earlier.traces
        if trace.seed == "built-in" and trace.terms.settings != course.settings_name
    }
    seeds[course.folder / SEED_FILE] = secrets.token_hex(16)
    try:
        for path, seed in seeds.items():
            make_ignored(path.parent)
            path.touch(0o600)
            path.write_text(f"{seed}\n", "utf-8")
    except OSError as error:
        raise InputError(f"A private seed cannot be saved ({error}). Set {SEED_VARIABLE} to a secret.") from None
