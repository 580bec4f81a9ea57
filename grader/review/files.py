"""What a student handed in, read from the download again. A file is found by its name there, never by a path."""

from pathlib import PurePosixPath

from grader.grading.last_run import LastRun
from grader.lms.download.contents import fingerprint, unpacked
from grader.lms.download.entries import Entry
from grader.lms.submission import Submission
from grader.review.paper import Paper
from grader.review.refusal import Refusal
from grader.sources.loading import read_sources
from grader.sources.source import Source

TEXT, PDF = "text/plain", "application/pdf"
# No type here can run a script in our origin. HTML and SVG can, so they are shown as their text.
_VIEWABLE = {".pdf": PDF, ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif"}
_VIEWABLE |= {".webp": "image/webp"} | dict.fromkeys((".txt", ".md", ".html", ".htm", ".svg"), TEXT)


def viewable_as(path: str) -> str | None:
    return _VIEWABLE.get(PurePosixPath(path).suffix.lower())


def reports_among(paths: list[str]) -> list[str]:
    """The files that a browser can show, the likeliest to be the report first."""
    types = list(_VIEWABLE.values())
    return sorted(filter(viewable_as, paths), key=lambda path: types.index(viewable_as(path) or TEXT))


class Download:
    def __init__(self, last: LastRun) -> None:
        self.path, self._encoding = last.download_path, last.plan.setup.course.encoding
        self._submissions = {submission.id: submission for submission in last.download}

    def submission(self, paper: Paper) -> Submission:
        """Only while its files are those that were graded."""
        found = self._submissions.get(paper.submission.id)
        if not found or fingerprint(found.entries()) != paper.work.files:
            raise Refusal("download", path=self.path)
        return found

    def files(self, paper: Paper) -> dict[str, Entry]:
        return unpacked(self.submission(paper).entries(), self._encoding)

    def sources(self, paper: Paper) -> dict[str, Source]:
        """As they were handed in."""
        return {each.path: each for each in read_sources(self.submission(paper).load().sources, self._encoding)}
