"""Decides which of a student's files are which task's program."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.languages.families import FAMILIES
from grader.programs.finding.hints import CLEAR_WORDS, Hints, Strength, TaskGuesser, is_named_for
from grader.programs.finding.review import Found, NeedsReview, review
from grader.sources.program import Program
from grader.sources.source import Source
from grader.support.messages import message

_TEST_NAME = re.compile(r"(?<![a-z])test|Test|TEST|테스트")  # not "latest"
# It is looked for in comments too, where no syntax tree reaches.
_SET_ASIDE_MAIN = re.compile(r"\b(?:int|void)\s+\w{0,20}main\w{0,20}\s*\(", re.I)
_OUR_FOLDER = re.compile(r"\.?mazegrade(-\w+)?")  # it has the name of the task `maze` in it
_OTHER_LANGUAGES = (".ipynb", ".cs", ".js", ".ts", ".kt", ".go", ".rs", ".swift", ".rb", ".php", ".pas", ".scala")
_DOCUMENTS = (".rtf", ".doc", ".docx", ".hwp", ".hwpx", ".pdf", ".md", ".html", ".png", ".jpg")
_MADE_FROM_SOURCE = (".exe", ".out", ".class", ".jar", ".pyc", ".sln", ".vcxproj")
_LISTED_FILES = 10


def discover(
    sources: list[Source],
    other_files: list[str],
    tasks: Iterable[str],
    pins: Mapping[str, str],
    hints: Mapping[str, Hints],
) -> dict[str, Found]:
    """`hints` may cover more than the wanted `tasks`, so that another task's program is not taken for one of them."""
    tasks = list(tasks)
    guesser = TaskGuesser({task: Hints() for task in tasks} | dict(hints))
    everything = _Files(sources, other_files, guesser, pins)
    # A copy in a `.txt` file must not compete with the real program.
    labelled = [source for source in sources if not source.guessed_language]
    preferred = everything if len(labelled) == len(sources) else _Files(labelled, other_files, guesser, pins)

    def find(task: str) -> Found:
        found = preferred.find(task)
        return found if isinstance(found, Program) or preferred is everything else everything.find(task)

    return everything.pinned | {task: find(task) for task in tasks if task not in everything.pinned}


class Unnamed(NamedTuple):
    """A program that neither a pin nor a task's name ties to a task."""

    program: Program
    guess: str | None  # the task that its words suggest
    may_be_for: tuple[str, ...]
    speaks_of: tuple[str, ...]  # the tasks of which it has clear signs, so that it may do them all


def unnamed_programs(
    sources: list[Source], tasks: Iterable[str], pins: Mapping[str, str], hints: Mapping[str, Hints]
) -> list[Unnamed]:
    labelled = [source for source in sources if not source.guessed_language]
    return _Files(labelled, [], TaskGuesser(hints), pins).unnamed(list(tasks))


class _Files:
    def __init__(
        self, sources: list[Source], other_files: list[str], guesser: TaskGuesser, pins: Mapping[str, str]
    ) -> None:
        self._sources, self._other_files, self._guesser = sources, other_files, guesser
        self._by_family = {
            family: [source for source in sources if FAMILIES[source.language.name] is family]
            for family in FAMILIES.values()
        }
        programs: list[Program] = [each for family, own in self._by_family.items() for each in family.programs(own)]
        self.pinned: dict[str, Found] = {task: self._pinned(task, path) for task, path in pins.items()}
        pinned = [each for each in self.pinned.values() if isinstance(each, Program)]
        pinned_paths = {each.path for each in pinned}
        self._claims = [(guesser.claim(each), each) for each in programs if each.path not in pinned_paths]
        used = {source.path for program in programs + pinned for source in program.sources}
        self._unused = [Program(source.language, (source,), ()) for source in sources if source.path not in used]

    def find(self, task: str) -> Found:
        topic = self._guesser.topic(task)
        best = _best([(claim.strength, each) for claim, each in self._claims if claim and claim.task == task], topic)
        unclaimed = [each for claim, each in self._claims if not claim and _may_be_an_attempt(each, topic)]
        rivals = [each for each in unclaimed if not best or _is_about(each, topic)]
        # Visual Studio allows a project one `main`, so students rename the other or comment it out.
        set_aside = [each for each in self._unused if _has_set_aside_main(each) and self._task_of(each) == task]
        if best and (_is_about(best[0], topic) or not (rivals or set_aside)):
            return _only(task, best)
        if set_aside:
            return review("no-main", task, _paths(set_aside))
        if unsure := best + rivals or [each for _, each in self._claims if self._may_also_be(task, each)]:
            return review("which-task", task, _paths(unsure), shown=_all_paths(unsure))
        return self._without_a_start(task) or self._in_other_files(task)

    def unnamed(self, tasks: list[str]) -> list[Unnamed]:
        """Copies count once."""
        found: dict[tuple[bytes, ...], Unnamed] = {}
        for claim, program in sorted(self._claims, key=lambda pair: len(pair[1].path)):
            if program.doubts or (claim and claim.strength is Strength.NAME_IN_PATH):
                continue
            attempts = tuple(task for task in tasks if _may_be_an_attempt(program, self._guesser.topic(task)))
            spoken = tuple(task for task in tasks if self._may_also_be(task, program))
            unnamed = Unnamed(program, claim.task if claim else None, attempts, spoken)
            found.setdefault(tuple(source.data for source in program.sources), unnamed)
        return list(found.values())

    def _without_a_start(self, task: str) -> Found:
        """Code that nothing calls may have been written for a driver that the course supplies."""
        own = [each for each in self._unused if self._task_of(each) in (task, None)]
        topic = self._guesser.topic(task)
        searches = [
            each for each in own if _may_be_an_attempt(each, topic) and (_is_about(each, topic) or not self._claims)
        ]
        if searches:
            return review("no-start", task, _paths(searches))
        named = [each for each in self._unused if not each.sources[0].is_header and is_named_for(each.path, task)]
        return self._starting_in(named[0].sources[0]) if named else None

    def _in_other_files(self, task: str) -> NeedsReview | None:
        paths = [path for path in self._other_files if self._may_hold(task, path)]
        return review("not-source", task, paths, shown=[]) if paths else None

    def _may_hold(self, task: str, path: str) -> bool:
        ending = PurePosixPath(path).suffix.lower()
        claim = self._guesser.claim_of_path(path)
        if ending == ".out" and path.removesuffix(".out") + ".in" in self._other_files:  # a test, and no `a.out`
            return False
        if ending in _OTHER_LANGUAGES or (ending in _MADE_FROM_SOURCE and not self._sources):
            return not claim or claim.task == task
        if ending in ("", ".txt"):
            return is_named_for(path, task) and not _OUR_FOLDER.fullmatch(PurePosixPath(path).name)
        # A report beside another task's program may be named for both.
        is_for_this_task = bool(claim and claim.task == task and is_named_for(path, task))
        return is_for_this_task and ending in _DOCUMENTS + _MADE_FROM_SOURCE

    def _task_of(self, program: Program) -> str | None:
        claim = self._guesser.claim(program)
        return claim.task if claim else None

    def _may_also_be(self, task: str, program: Program) -> bool:
        """A program that went to another task may be misnamed, or do both."""
        return is_named_for(program.path, task) or len(self._guesser.words(task, program.sources[:1])) >= CLEAR_WORDS

    def _starting_in(self, source: Source) -> Program:
        family = FAMILIES[source.language.name]
        program: Program = family.program(source, self._by_family[family])
        return program

    def _pinned(self, task: str, path: str) -> Found:
        wanted = "/" + path.replace("\\", "/").removeprefix("./")
        exact = [each for each in self._sources if f"/{each.path}" == wanted]
        matches = exact or [each for each in self._sources if f"/{each.path}".lower().endswith(wanted.lower())]
        if len(matches) == 1 and not matches[0].is_header:
            return self._starting_in(matches[0])
        return NeedsReview(message("review.bad-pin", task=task, path=path), tuple(each.path for each in matches))


def _has_loop(program: Program) -> bool:
    return any(source.names & {"for", "while"} for source in program.sources)


def _has_set_aside_main(program: Program) -> bool:
    return bool(_SET_ASIDE_MAIN.search(program.sources[0].text))


def _may_be_an_attempt(program: Program, topic: str) -> bool:
    return not topic or _has_loop(program)


def _is_about(program: Program, topic: str) -> bool:
    return any(re.search(topic, source.text, re.I) for source in program.sources)


def _best(claims: list[tuple[Strength, Program]], topic: str) -> list[Program]:
    """The programs with the best claim. Copies count once."""
    needed = {source.path for _, program in claims for source in program.sources[1:]}

    def rank(strength: Strength, program: Program) -> tuple[int, ...]:
        is_off_topic = not _is_about(program, topic)
        is_other_exercise = is_off_topic and strength is not Strength.NAME_IN_PATH
        is_test = bool(_TEST_NAME.search(PurePosixPath(program.path).stem))
        return is_other_exercise, is_test, program.path in needed, strength, is_off_topic

    best = min((rank(*claim) for claim in claims), default=None)
    winners = [program for strength, program in claims if rank(strength, program) == best]
    distinct: dict[tuple[bytes, ...], Program] = {}
    for program in sorted(winners, key=lambda program: len(program.path)):
        distinct.setdefault(tuple(source.data for source in program.sources), program)
    return list(distinct.values())


def _only(task: str, programs: list[Program]) -> Program | NeedsReview:
    if len(programs) > 1:
        return review("two-programs", task, _paths(programs), shown=_all_paths(programs))
    [program] = programs
    if program.doubts:
        return review("two-parts", task, list(program.doubts), shown=[*_all_paths(programs), *program.doubts])
    return program


def _paths(programs: list[Program]) -> list[str]:
    return [program.path for program in programs]


def _all_paths(programs: list[Program]) -> list[str]:
    return [source.path for program in programs[:_LISTED_FILES] for source in program.sources]
