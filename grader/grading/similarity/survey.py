"""Similarity across a class: it collects each student's features, then names the pairs."""

from collections.abc import Callable, Iterator
from functools import cached_property

from msgspec.structs import replace

from grader.course.settings import Course
from grader.grading.similarity import dictated, reasons
from grader.grading.similarity.features import Kind, fingerprints, kind_of, unpacked
from grader.grading.similarity.outsiders import Outsider, earlier_work, published
from grader.grading.similarity.pairs import Field
from grader.record import Comparison, Evidence
from grader.results import SimilarPair
from grader.sources.languages import Language, language_of
from grader.support.errors import InputError
from grader.support.messages import Message, message

_JUST_THE_STARTER = 0.9
_IDENTICAL = 1.0

SourcesOf = Callable[[str, str], dict[str, str]]  # gives a student's files for a task again


class Survey:
    def __init__(self, course: Course) -> None:
        self._course = course
        for name in course.similarity.earlier:
            if not (course.folder / name).exists():
                raise InputError(f"similarity.earlier: {course.folder / name} does not exist")
        sources = dictated.handed_out(course)
        self._starters = [(source.path, set(unpacked(fingerprints([source])))) for source in sources]
        self._given = set[int]().union(*(keys for _, keys in self._starters))
        self._programs: dict[str, dict[str, bytes]] = {task: {} for task in course.tasks}
        self._languages: dict[str, set[Language]] = {task: set() for task in course.tasks}
        self._fields: dict[str, Field] = {}
        self._outsiders: dict[str, dict[str, Outsider]] = {}

    def add(self, id: str, evidence: dict[str, Evidence]) -> list[Message]:
        """Gives a note for each program that is little more than what the course handed out."""
        notes = []
        for task, each in evidence.items():
            self._programs[task][id] = each.fingerprints
            self._languages[task].update(filter(None, map(language_of, each.sources)))
            own = {key for key in unpacked(each.fingerprints) if kind_of(key) is Kind.SHAPE} if self._given else set()
            if own and len(own & self._given) >= _JUST_THE_STARTER * len(own):
                closest, _ = max(self._starters, key=lambda starter: len(own & starter[1]))
                notes.append(message("class.just-the-starter", task=task, file=closest))
        return notes

    def pairs(self) -> list[SimilarPair]:
        """Gives the most alike first."""
        found = [pair for task in self._programs for pair in self._pairs_in(task)]
        return sorted(found, key=lambda pair: (-pair.share, pair.first, pair.second, pair.task))

    def explained_pairs(self, sources_of: SourcesOf) -> list[SimilarPair]:
        """Gives the pairs with their reasons. They are worked out by student, so that each is read once."""
        pairs = self.pairs()
        for place in sorted(range(len(pairs)), key=lambda place: pairs[place].first):
            pairs[place] = self.explained(pairs[place], sources_of)
        return pairs

    def explained(self, pair: SimilarPair, sources_of: SourcesOf) -> SimilarPair:
        """Adds why it is listed. Call `pairs` first."""
        if pair.share == _IDENTICAL:
            return replace(pair, reasons=[message("similar.identical")])
        evidence = self._fields[pair.task].evidence(pair.first, pair.second)
        return replace(pair, reasons=reasons.reasons(evidence, sources_of(pair.first, pair.task)))

    def comparison(self, pair: SimilarPair, sources_of: SourcesOf) -> Comparison:
        """Gives both programs, with what they share marked. Call `pairs` first."""
        evidence = self._fields[pair.task].evidence(pair.first, pair.second)
        keys = None if pair.share == _IDENTICAL else reasons.rare(evidence)
        outsider = self._outsiders[pair.task].get(pair.second)
        second = outsider.texts() if outsider else sources_of(pair.second, pair.task)
        first = reasons.marked(sources_of(pair.first, pair.task), keys)
        return Comparison(
            pair if pair.reasons else self.explained(pair, sources_of), first, reasons.marked(second, keys)
        )

    def _pairs_in(self, task: str) -> Iterator[SimilarPair]:
        students, languages = dict(sorted(self._programs[task].items())), self._languages[task]
        ours = {label: each for language in languages for label, each in published(language).items()}
        ignored = self._given | dictated.of_the_task(self._course, task, languages) | dictated.textbook(ours)
        # A class that is one of our own examples would otherwise be found to have copied itself.
        is_an_example = any(students.get(each.owner) == each.fingerprints for each in ours.values())
        ours = {} if is_an_example else dict(sorted(ours.items()))
        self._outsiders[task] = outsiders = ours | self._earlier[task]
        programs = {label: each.fingerprints for label, each in outsiders.items()} | students
        self._fields[task] = Field(programs, ignored, published=ours.keys())
        for first, second, share in self._fields[task].pairs(self._course.similarity.threshold):
            if first in students and second in students:
                yield SimilarPair(task, first, second, share)
            elif second in students:
                yield SimilarPair(task, second, first, share, "mazegrade" if first in ours else "earlier")

    @cached_property
    def _earlier(self) -> dict[str, dict[str, Outsider]]:
        return earlier_work(self._course)
