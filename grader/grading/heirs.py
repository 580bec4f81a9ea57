"""Who may be the student of a decision whose id is no longer in the class, as after a folder was renamed."""

import re
from collections import defaultdict

from grader.course.ledger import Ledger
from grader.lms.matching import Lookup
from grader.lms.submission import Submission


class Heirs:
    def __init__(self, submissions: list[Submission], files: dict[str, str], ledger: Ledger) -> None:
        """`files` is the fingerprint of each owner's work."""
        self._students, self._ledger = Lookup(submissions), ledger
        self._by_files: dict[str, set[str]] = defaultdict(set)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for owner, fingerprint in files.items():
            self._by_files[fingerprint].add(owner)
            for word in _words(owner):
                self._by_word[word].add(owner)

    def of(self, owner: str, files: str) -> set[str]:
        """Gives those with a like id and the same files, or else with either. Never one who was graded beside them."""
        classmates = self._ledger.classmates_of(owner)
        named = {student.owner for student in self._students.named(owner).students}
        words = _words(owner)
        sharing = {other for word in words for other in self._by_word.get(word, ())}
        named |= {other for other in sharing if words <= _words(other) or _words(other) <= words}
        named -= classmates
        same_files = self._by_files.get(files, set()) - classmates
        return named & same_files or named or same_files


def _words(id: str) -> set[str]:
    return {word.lstrip("0") for word in re.findall(r"\d+|[^\W\d_]+", id.casefold())}
