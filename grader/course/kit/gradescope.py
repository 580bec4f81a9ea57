"""The Gradescope autograder, as a zip."""

from grader.course.kit.contents import Kit
from grader.course.kit.rendering import rendered
from grader.course.kit.wheel import WHEEL_NAME, zipped
from grader.course.settings import SEED_FILE


def gradescope_bundle(kit: Kit, seed: str) -> bytes:
    """It always carries this very grader, so that it gives the grades that `grade` would."""
    scripts = {name: rendered(name, wheel=WHEEL_NAME) for name in ("setup.sh", "run_autograder")}
    return zipped({**scripts, **kit.public_course(seed), SEED_FILE: seed.encode(), WHEEL_NAME: kit.wheel})
