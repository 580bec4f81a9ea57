"""Students whose programs behave the same, and rings of students whose code is alike."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from grader.grading.cache import digest
from grader.results import SimilarPair, Student, Verdict
from grader.review.paper import Likeness, Paper

KINDS = ("review", "undecided", "rule", "mistake", "unbuilt", "answers")  # those that wait for a person first


class Group(NamedTuple):
    id: str
    likeness: Likeness
    papers: list[Paper]

    @property
    def members(self) -> list[Paper]:
        """Without those who were taken out."""
        return [paper for paper in self.papers if self.id not in paper.marks.of("apart")]


class Ring(NamedTuple):
    """Its id follows from its members, so a ring that grows has not been seen."""

    id: str
    papers: list[Paper]
    pairs: list[SimilarPair]


def likenesses(scored: Student) -> Iterator[Likeness]:
    for reason in scored.reasons if scored.status == "needs_review" else ():
        yield Likeness("review", reason.values.get("task", ""), reason.id)
    for name, task in scored.tasks.items():
        yield from (Likeness("undecided", name, each.rule) for each in task.undecided_rules)
        yield from (Likeness("rule", name, each.rule) for each in task.broken_rules)
        yield from (Likeness("mistake", name, each.id) for each in task.mistakes)
        failures = [case for case in task.cases if case.verdict is not Verdict.PASSED]
        if task.needs_review or task.mistakes or not failures:
            continue
        if all(case.verdict is Verdict.COMPILE_ERROR for case in task.cases):
            yield Likeness("unbuilt", name, "")
        elif task.failing_call:
            yield Likeness("answers", name, digest(task.failing_call))
        else:
            yield Likeness("answers", name, digest([(case.name, case.verdict, case.difference) for case in failures]))


def groups_of(papers: Iterable[Paper]) -> dict[str, Group]:
    alike: dict[Likeness, list[Paper]] = defaultdict(list)
    for paper in papers:
        for likeness in dict.fromkeys(paper.likenesses):
            alike[likeness].append(paper)
    groups = [Group(digest(likeness)[:12], likeness, those) for likeness, those in alike.items() if len(those) > 1]
    groups.sort(key=lambda group: (KINDS.index(group.likeness.kind), -len(group.papers), group.likeness))
    return {group.id: group for group in groups}


def rings_of(pairs: list[SimilarPair], papers: Iterable[Paper]) -> dict[str, Ring]:
    """Pairs that share a student are one ring. The ring with the most alike pair comes first."""
    by_student = {paper.submission.id: paper for paper in papers}
    ring_of: dict[str, set[str]] = {}
    for pair in pairs:
        smaller, larger = sorted((ring_of.setdefault(id, {id}) for id in (pair.first, pair.second)), key=len)
        if smaller is not larger:
            larger |= smaller
            ring_of |= dict.fromkeys(smaller, larger)
    pairs_of: dict[int, list[SimilarPair]] = defaultdict(list)
    for pair in pairs:
        pairs_of[id(ring_of[pair.first])].append(pair)
    rings = []
    for own in pairs_of.values():
        members = sorted(ring_of[own[0].first])
        rings.append(Ring(digest(members)[:12], [by_student[each] for each in members if each in by_student], own))
    return {ring.id: ring for ring in rings}
