"""Checks a C or C++ program for memory errors, variables that are never set, and leaks."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Generic, TypeVar

from grader.engine.case import AnyCase, Observation
from grader.engine.runner import Runner
from grader.languages.attempt import BuildMode
from grader.languages.c_family import unset_variables
from grader.languages.c_family.compilers import Compiler
from grader.programs.crashes import LEAK_OPTIONS, crash_site, leak_site
from grader.programs.executable import Executable
from grader.programs.rules.findings import KEPT
from grader.results import RuleFinding, RuleState, Site, Verdict
from grader.sandbox.interface import Run
from grader.sources.program import Program
from grader.support.messages import Message, message

_LEAK_CASES, _MOST_CONFIRMED = 3, 3
_NOT_OF_MEMORY = ("division by zero", "Assertion", "FPE", "ABRT", "'")  # the last begins a C++ exception's name
_LEAK = b"LeakSanitizer: detected"
_UNFILLED = {"ASAN_OPTIONS": "detect_leaks=0:allocator_may_return_null=1:malloc_fill_byte=0"}

_Item = TypeVar("_Item")


class MemoryCheck(Generic[AnyCase]):
    """One checked build clears most programs. Whatever it finds is confirmed in a build that names the line."""

    def __init__(
        self,
        runner: Runner[AnyCase],
        public: Sequence[Observation[AnyCase]],
        known_site: Callable[[Observation[AnyCase]], Site | None],
        most_cases: int,
    ) -> None:
        self._most_cases = most_cases
        self._runner, self._public, self._known_site = runner, public, known_site
        self._program = runner.program

    def errors(self) -> RuleFinding:
        """Checks the rule `no-memory-errors`."""
        if not self._runner.executable.language.sanitizes:
            return KEPT
        for observation in self._public:
            if (site := self._known_site(observation)) and self._is_error(site, observation):
                return self._error_at(site)
        if not self._sample:
            return KEPT
        if not self._checked:
            return self._finding("undecided", None, message("doubt.no-sanitizer"))
        if self._checked is self._runner:  # the verdicts came from the checked build
            return KEPT
        runs = self._checked.run([observation.case for observation in self._sample])
        odd = [seen for seen, run in zip(self._sample, runs, strict=True) if _departs(run, seen)]
        findings = (self._explained(observation) for observation in odd[:_MOST_CONFIRMED])
        return next(filter(None, findings), KEPT)

    def leaks(self, cases: Sequence[AnyCase] | None = None) -> RuleFinding:
        """Checks the rule `no-leaks`, on these cases or else on a few that finished."""
        if not self._runner.executable.language.sanitizes:
            return KEPT
        if not self._checked or self._runner.builder.sandbox.backend.system != "Linux":
            return self._finding("undecided", None, message("doubt.no-sanitizer"))
        if cases is None:
            cases = _spread([seen.case for seen in self._sample if seen.finished], _LEAK_CASES)
        runs = replace(self._checked, options=LEAK_OPTIONS).run(cases)
        leaking = next((case for case, run in zip(cases, runs, strict=True) if _LEAK in run.errors), None)
        if not leaking or not self._reporting:
            return KEPT
        reporting = {"ASAN_OPTIONS": LEAK_OPTIONS["ASAN_OPTIONS"].replace("symbolize=0", "symbolize=1")}
        [run] = replace(self._reporting, options=reporting).run([leaking])
        site = leak_site(run.errors, self._own_origins(self._reporting))
        return self._finding("broken", site, message("breach.leak", case=leaking.name)) if site else KEPT

    def unset_note(self) -> list[Message]:
        """Gives a note on variables that are never set, for a task that does not have the rule."""
        if not self._runner.executable.language.sanitizes:
            return []
        finished = [seen for seen in self._sample if seen.finished]
        odd = next((seen for seen in _spread(finished, _MOST_CONFIRMED + 1) if self._depends_on_locals(seen)), None)
        site = odd and self._unset_variable(odd)
        return [message("note.unset", variables=f"{site.cause} ({site.file}:{site.line})")] if site else []

    @cached_property
    def _sample(self) -> list[Observation[AnyCase]]:
        """A few public runs, from the smallest to the largest."""
        usable = [seen for seen in self._public if (seen.finished or seen.verdict is Verdict.CRASHED)]
        usable = sorted((seen for seen in usable if not seen.case.is_huge), key=lambda seen: seen.case.size)
        return _spread(usable, self._most_cases)

    @cached_property
    def _checked(self) -> Runner[AnyCase] | None:
        checked = self._runner if self._runner.mode is BuildMode.CHECK else self._runner.built_as(BuildMode.CHECK)
        return checked if checked and checked.executable.is_sanitized else None

    @cached_property
    def _reporting(self) -> Runner[AnyCase] | None:
        return self._runner.built_as(BuildMode.SANITIZE)

    @cached_property
    def _exposing(self) -> Runner[AnyCase] | None:
        return self._runner.built_as(BuildMode.EXPOSE)

    def _explained(self, seen: Observation[AnyCase]) -> RuleFinding | None:
        """Gives the cause of a run that departs in the checked build. None if it is no fault with memory."""
        if not self._reporting:
            return None
        [reported] = self._reporting.run([seen.case])
        site = crash_site(reported.errors, self._own_origins(self._reporting))
        if site:
            return self._error_at(site) if self._is_error(site, seen) else None
        if not seen.finished or self._runner.run([seen.case])[0].output != seen.run.output:
            return None  # it prints the time, or the like
        if self._depends_on_locals(seen):
            if site := self._unset_variable(seen):
                return self._finding("broken", site, message("breach.unset", name=site.cause))
            return self._finding("undecided", None, message("doubt.unset", case=seen.case.name))
        [unfilled] = replace(self._reporting, options=_UNFILLED).run([seen.case])
        if _departs(reported, seen) and not _departs(unfilled, seen):
            blocks = unset_variables.allocations(self._program.written)
            state: RuleState = "broken" if len(blocks) == 1 else "undecided"
            return self._finding(state, next(iter(blocks), None), message("breach.unset-block", case=seen.case.name))
        return None

    def _depends_on_locals(self, seen: Observation[AnyCase]) -> bool:
        """Whether the run goes another way when locals that are never set hold a pattern, and not zero."""
        return self._exposing is not None and _departs(self._exposing.run([seen.case])[0], seen, or_limit=True)

    def _unset_variable(self, seen: Observation[AnyCase]) -> Site | None:
        """Finds a variable whose value matters in this run. Its name is the site's cause."""
        builder = self._runner.builder
        flags = Compiler.of(builder.toolchain[self._runner.executable.language.name]).unset_variable_flags()
        log, attempt = builder.remarks(self._program, flags)
        own = {source.path for source in self._program.written}
        warned = [site for site in unset_variables.sites(log, attempt.origins) if site.file in own]

        def is_as_graded(changed: Program) -> bool:
            built = builder.build(changed, mode=BuildMode.EXPOSE)
            if not isinstance(built, Executable):
                return False
            [run] = replace(self._runner, program=changed, executable=built).run([seen.case])
            return not _departs(run, seen, or_limit=True)

        return next(iter(warned), None) or unset_variables.by_halving(self._program, is_as_graded)

    def _is_error(self, site: Site, seen: Observation[AnyCase]) -> bool:
        """Whether it is an error with memory in the student's code. The checks themselves make the stack deeper."""
        if site.cause.startswith(_NOT_OF_MEMORY) or all(source.path != site.file for source in self._program.written):
            return False
        return site.cause != "stack-overflow" or seen.verdict is Verdict.CRASHED

    def _own_origins(self, runner: Runner[AnyCase]) -> dict[str, str]:
        own = {source.path for source in self._program.written}
        return {name: path for name, path in runner.executable.origins.items() if path in own}

    def _error_at(self, site: Site) -> RuleFinding:
        return self._finding("broken", site, message("breach.memory", cause=site.cause))

    def _finding(self, state: RuleState, site: Site | None, evidence: Message) -> RuleFinding:
        file, line = (site.file, site.line) if site else (self._program.written[0].path, 1)
        return RuleFinding("", state, file, line, evidence)


def _departs(run: Run, seen: Observation[AnyCase], or_limit: bool = False) -> bool:
    """Whether a run ends in another way than the one that was graded. A checked build may be too slow or too large."""
    # A failed `assert` of the course's ends every build with the same signal.
    ends_alike = seen.finished and (run.limit, run.status) == (seen.run.limit, seen.run.status)
    if run.limit and not ends_alike:
        return or_limit or run.limit == "output"
    return (run.status < 0 and not ends_alike) or b"Sanitizer" in run.errors or run.output != seen.run.output


def _spread(items: Sequence[_Item], count: int) -> list[_Item]:
    """Gives so many items at even distances, with the first and the last."""
    if len(items) <= count:
        return list(items)
    return [items[place * (len(items) - 1) // (count - 1)] for place in range(count)]
