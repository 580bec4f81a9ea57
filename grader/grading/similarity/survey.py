"""Similarity across a class: it collects each student's fingerprints, then names the pairs."""

from collections.abc import Callable, Iterator
from pathlib import Path

from grader.course.settings import Course
from grader.grading.similarity.fingerprints import fingerprints, lines_with, unpacked
from grader.grading.similarity.pairs import alike, commonplace
from grader.record import Comparison, Evidence, Listing
from grader.results import SimilarPair
from grader.sources.languages import SOURCE_ENDINGS
from grader.sources.loading import read_source
from grader.sources.source import Source
from grader.support.errors import InputError
from grader.support.messages import Message, message

_JUST_THE_STARTER = 0.9


class Survey:
    def __init__(self, course: Course) -> None:
        self._threshold = course.similarity.threshold
        files = [path for name in course.similarity.starter for path in _source_files(course.folder / name)]
        sources = [read_source(path.name, path.read_bytes(), course.encoding) for path in files]
        sources += [source for wanted in course.wanted.values() for source in wanted.given.sources]
        self._starters = [(source.path, set(unpacked(fingerprints([source])))) for source in sources]
        self._given = set[int]().union(*(prints for _, prints in self._starters))
        self._programs: dict[str, dict[str, bytes]] = {task: {} for task in course.tasks}
        self._ignored: dict[str, set[int]] = {}

    def add(self, id: str, evidence: dict[str, Evidence]) -> list[Message]:
        """Gives a note for each program that is little more than what the course handed out."""
        notes = []
        for task, each in evidence.items():
            self._programs[task][id] = each.fingerprints
            own = set(unpacked(each.fingerprints)) if self._given else set()
            if own and len(own & self._given) >= _JUST_THE_STARTER * len(own):
                closest, _ = max(self._starters, key=lambda starter: len(own & starter[1]))
                notes.append(message("class.just-the-starter", task=task, file=closest))
        return notes

    def pairs(self) -> list[SimilarPair]:
        """The most alike first."""
        self._ignored = {task: commonplace(programs) | self._given for task, programs in self._programs.items()}
        found = [
            SimilarPair(task, *pair)
            for task, programs in self._programs.items()
            for pair in alike(programs, self._ignored[task], self._threshold)
        ]
        return sorted(found, key=lambda pair: (-pair.share, pair.first, pair.second, pair.task))

    def comparison(self, pair: SimilarPair, sources_of: Callable[[str, str], dict[str, str]]) -> Comparison:
        """Call `pairs` first. `sources_of(id, task)` gives a program's text again."""
        first, second = (set(unpacked(self._programs[pair.task][id])) for id in (pair.first, pair.second))
        shared = first & second - self._ignored[pair.task]

        def listings(id: str) -> list[Listing]:
            texts = sources_of(id, pair.task).items()
            return [Listing(file, text, lines_with(Source(file, text.encode()), shared)) for file, text in texts]

        return Comparison(pair, listings(pair.first), listings(pair.second))


def _source_files(path: Path) -> Iterator[Path]:
    if not path.exists():
        raise InputError(f"similarity.starter: {path} does not exist")
    if path.is_file():
        yield path
    yield from sorted(each for each in path.rglob("*") if each.name.lower().endswith(SOURCE_ENDINGS) and each.is_file())
