"""Finds a student's program for each task, by what each task says that it wants."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import NamedTuple

from grader.programs.finding.drivers import discover_with_drivers
from grader.programs.finding.given import Given, with_given
from grader.programs.finding.hints import Hints, is_named_for
from grader.programs.finding.makefiles import made_program
from grader.programs.finding.review import Found, NeedsReview, review
from grader.sources.program import Program
from grader.sources.recipe import Recipe
from grader.sources.source import Source


class Work(NamedTuple):
    """One student's files. Of `other_files` only the paths are known. `makefiles` also marks each folder."""

    sources: list[Source]
    other_files: list[str] = []  # noqa: RUF012
    makefiles: Mapping[str, bytes] = {}


# For a kind of task that calls the student's code itself. It gets all sources, and those that may be the task's own.
Finder = Callable[[list[Source], list[Source]], Found]


@dataclass(frozen=True)
class Wanted:
    """How one task's program is found and built. `patterns` name its files for the whole class."""

    hints: Hints = field(default_factory=Hints)
    patterns: tuple[str, ...] = ()
    given: Given = field(default_factory=Given)
    recipe: Recipe = field(default_factory=Recipe)
    finder: Finder | None = None

    @property
    def stands_apart(self) -> bool:
        """Whether it knows its files, so that it competes with no other task for them."""
        return bool(self.patterns or self.finder)

    @property
    def takes_any_program(self) -> bool:
        """Whether a whole program can be tried on it just as it was found."""
        return not (self.stands_apart or self.given.sources or self.recipe.make)

    def matches(self, path: str) -> bool:
        """Whether a pattern fits the file's name, or the end of its path. Letter case is ignored."""
        return any(fnmatchcase(f"/{path.lower()}", f"*/{pattern.lower()}") for pattern in self.patterns)


def find(work: Work, wanted: Mapping[str, Wanted], tasks: Iterable[str], pins: Mapping[str, str]) -> dict[str, Found]:
    """Gives what was found for each of `tasks`. `wanted` may have more, whose programs are then not taken."""
    tasks = list(tasks)
    handed_in = work.sources
    work = work._replace(sources=not_handed_out(handed_in, wanted.values()))
    apart = {task: _alone(task, work, each, pins.get(task)) for task, each in wanted.items() if each.stands_apart}
    others = {task: each for task, each in wanted.items() if task not in apart}
    taken = [program for program in apart.values() if isinstance(program, Program)]
    found = apart | _together(work, others, [task for task in tasks if task in others], pins, taken)
    return {task: _equipped(task, found[task], work._replace(sources=handed_in), wanted[task]) for task in tasks}


def not_handed_out(sources: list[Source], wanted: Iterable[Wanted]) -> list[Source]:
    given = [each.given for each in wanted if each.given.files]
    return [source for source in sources if not any(each.is_unchanged(source) for each in given)]


def _discover(work: Work, wanted: Mapping[str, Wanted], tasks: list[str], pins: Mapping[str, str]) -> dict[str, Found]:
    hints = {task: each.hints for task, each in wanted.items()}
    drivers = {task: each.given for task, each in wanted.items() if each.given.drivers}
    return discover_with_drivers(work.sources, work.other_files, tasks, pins, hints, drivers)


def _alone(task: str, work: Work, wanted: Wanted, pin: str | None) -> Found:
    """Finds the program of a task that stands apart. It starts in a file that is named, and may need any other."""
    naming = (
        replace(wanted, patterns=(pin.replace("\\", "/").removeprefix("./").replace("[", "[[]"),)) if pin else wanted
    )
    named = [source for source in work.sources if not naming.patterns or naming.matches(source.path)]
    if wanted.finder:
        return wanted.finder(work.sources, named) if named else _misnamed(task, work, wanted)
    if not pin:
        other_files = list(filter(wanted.matches, work.other_files))
        found = _discover(Work(named, other_files), {task: wanted}, [task], {})[task]
        if not isinstance(found, Program):
            return found or _misnamed(task, work, wanted)
        pin = found.written[0].path
    return _discover(work, {task: wanted}, [task], {task: pin})[task]


def _misnamed(task: str, work: Work, wanted: Wanted) -> NeedsReview | None:
    """Asks about the other files, since a wrong name is no zero. Those that other tasks take are struck off later."""
    paths = [source.path for source in work.sources if not source.is_header and not wanted.given.has_copy(source)]
    return review("misnamed", task, paths, shown=paths) if paths else None


def _together(
    work: Work, wanted: Mapping[str, Wanted], tasks: list[str], pins: Mapping[str, str], taken: list[Program]
) -> dict[str, Found]:
    """Finds the programs of the tasks that share the files out. They take one that is `taken` only if none is left."""
    pins = {task: path for task, path in pins.items() if task in wanted or not taken}
    starts = {program.written[0].path for program in taken}
    starts = {path for path in starts if not any(is_named_for(path, task) for task in wanted)}
    if starts and tasks:
        free = work._replace(sources=[source for source in work.sources if source.path not in starts])
        first = _discover(free, wanted, tasks, pins)
        pins = {task: found.written[0].path for task, found in first.items() if isinstance(found, Program)} | pins
    return _discover(work, wanted, tasks, pins) if tasks else {}


def without_spent_doubts(found: Mapping[str, Found], wanted: Mapping[str, Wanted]) -> dict[str, Found]:
    """Takes a task for missing if it is in doubt only over files that are other tasks' programs."""
    programs = {task: program for task, program in found.items() if isinstance(program, Program)}

    def settled(task: str, doubt: NeedsReview) -> Found:
        owners = [other for other in programs if wanted[task].stands_apart or wanted[other].stands_apart]
        spent = {source.path for other in owners for source in programs[other].written}
        left = [path for path in doubt.files if path not in spent or is_named_for(path, task)]
        return doubt if left or not doubt.files or any(map(wanted[task].matches, doubt.files)) else None

    return {task: settled(task, each) if isinstance(each, NeedsReview) else each for task, each in found.items()}


def _equipped(task: str, found: Found, work: Work, wanted: Wanted) -> Found:
    """Adds the course's files, and the task's way to build."""
    given, recipe = wanted.given, wanted.recipe
    if isinstance(found, Program) and wanted.finder:
        return found
    if isinstance(found, Program) and given.sources and not given.drivers:
        found = with_given(task, found, given, work.sources)
    if isinstance(found, Program):
        found = found.with_recipe(replace(recipe, make=None))
    return made_program(task, found, work.sources, work.makefiles, given, recipe) if recipe.make else found
