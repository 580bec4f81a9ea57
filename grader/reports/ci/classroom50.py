"""Classroom 50's `result.json`."""

from collections.abc import Mapping
from datetime import UTC, datetime

from grader.results import Student, TaskResult


def classroom50(student: Student, environment: Mapping[str, str]) -> dict[str, object]:
    """For a student who has a score. `environment` holds what the runner says about the submission."""
    points = {name: _whole_points(task) for name, task in student.tasks.items()}
    commit = environment.get("COMMIT_URL", "")
    return {
        "schema": "classroom50/result/v1",
        "classroom": environment.get("CLASSROOM", ""),
        "assignment": environment.get("ASSIGNMENT", ""),
        "owner": environment.get("OWNER", ""),
        "assignment_type": environment.get("ASSIGNMENT_TYPE") or "individual",
        "submission": environment.get("SUBMISSION_TAG", ""),
        "commit": commit,
        "release": environment.get("RELEASE_URL") or commit,
        "review": environment.get("REVIEW_URL") or commit,
        "datetime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": sum(score for score, _ in points.values()),
        "max-score": sum(most for _, most in points.values()),
        "tests": [
            {"test-name": name, "passed": score == most, "score": score, "max-score": most}
            for name, (score, most) in points.items()
        ],
    }


def _whole_points(task: TaskResult) -> tuple[int, int]:
    """The format has only integers. Rounding never makes a full score."""
    most, score = max(1, round(task.max_score)), task.score or 0
    return (most if score == task.max_score else min(round(score), most - 1)), most
