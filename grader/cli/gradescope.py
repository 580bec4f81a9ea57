"""What `init --gradescope` builds, and what it tells the TA to set up."""

from grader.cli.progress import note
from grader.course.kit.contents import Kit
from grader.course.kit.gradescope import gradescope_bundle
from grader.course.lateness import Policy
from grader.course.settings import BASE_IMAGE, Course
from grader.grading.sandboxes import NoSandbox, first_working
from grader.languages.releases import IMAGE_RELEASES, release
from grader.support.errors import GraderFault
from grader.support.sheets import number


def autograder(kit: Kit, seed: str) -> bytes:
    """The zip. What must be set on Gradescope goes to the error stream."""
    course = kit.course
    Policy.of(course.late)  # a bad deadline is refused here, and not at each submission
    releases = _releases(course)
    note(f"On Gradescope, set the autograder's points to {number(course.max_score)}.")
    for name, points in course.manual.items():
        note(f"Add a manually graded question for {name}, worth {number(points)}.")
    if course.late.slip_days:
        note("The autograder cannot see other assignments' slip days, so it gives late work no score. Use `grade`.")
    elif course.late.has_penalty:
        note("The autograder takes off for lateness. Give extensions on Gradescope; it reads no adjustments file.")
    tools = f"gcc {releases['c']}, Java {releases['java']} and Python {releases['python']}"
    note(f"The autograder installs {tools}, as `grade` has in Docker.")
    return gradescope_bundle(kit, seed, releases)


def _releases(course: Course) -> dict[str, str]:
    if course.base_image == BASE_IMAGE:
        return IMAGE_RELEASES
    try:
        with first_working(["docker"], course, [], note) as opened:
            return {language: release(language, line) for language, line in opened.toolchain.items()}
    except NoSandbox as cause:
        raise GraderFault(f"the autograder needs the compilers' versions in {course.base_image} ({cause})") from None
