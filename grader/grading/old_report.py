"""A report that another version of mazegrade made. Its findings cannot be made again here, but its sums can."""

from pathlib import Path

from msgspec.structs import replace

from grader.course.claims import earned
from grader.course.journal import Journal
from grader.course.settings import Course
from grader.grading.last_run import GRADE_AGAIN, plan_of
from grader.grading.run import Run
from grader.grading.setup import load_setup
from grader.results import Results, Student
from grader.support.errors import InputError
from grader.support.messages import message


def still_right(results: Results, report: Path, run: Run | None, course: Course) -> Results:
    """Withholds each stored score that today's settings and decisions do not give."""
    has_settings = bool(run) or (course.folder / course.settings_name).is_file()
    points = {name: task.points for name, task in course.tasks.items()}
    for student in results.students if has_settings else ():
        if {name: task.max_score for name, task in student.tasks.items()} != points:
            raise InputError(f"The settings have changed since grading. {GRADE_AGAIN}")
    if not run:
        if Journal(course.folder, course.settings_name).actions:
            raise InputError(f"There are decisions, and {report} holds no run to apply them to. {GRADE_AGAIN}")
        return results
    plan = plan_of(load_setup(course), report, run)
    if not plan.setup.journal.actions.keys() <= set(run.actions):
        raise InputError(f"Another version of mazegrade made {report}, before the last decisions. {GRADE_AGAIN}")
    stored = {student.id: student for student in results.students}
    for submission in plan.to_run:
        for now in plan.outcome(submission, _before_decisions(stored[submission.id]), []).students:
            then = stored[now.id]
            if then.score is not None and (then.score, then.max_score) != (now.score, now.max_score):
                stored[now.id] = replace(then, status="needs_review", score=None, reasons=[message("flag.outdated")])
    return replace(results, students=list(stored.values()))


def _before_decisions(student: Student) -> Student:
    is_graded = all(task.score is not None and not task.needs_review for task in student.tasks.values())
    score = earned(student) if is_graded else None
    return Student(student.id, "graded" if is_graded else "needs_review", score, 0, student.tasks, raw_score=score)
