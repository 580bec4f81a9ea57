"""A task's rules, and the check of one program against them."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from grader.programs.rules.experiment import Workload
from grader.programs.rules.findings import KEPT
from grader.programs.rules.forbidden import Forbidden, forbidden_use
from grader.programs.rules.structure import Structure, circular_by_experiment
from grader.results import RuleFinding
from grader.sources.languages import CPP, C
from grader.sources.program import Program
from grader.support.messages import message

CIRCULAR, FORBIDDEN, LANGUAGES = "circular-queue", "forbidden", "languages"
NO_WARNINGS, NO_MEMORY_ERRORS, NO_LEAKS, GROWTH = "no-warnings", "no-memory-errors", "no-leaks", "growth"
BY_RUNS = (NO_WARNINGS, NO_MEMORY_ERRORS, NO_LEAKS, GROWTH)  # these take a build or a run
MEMORY_NOTES = {NO_MEMORY_ERRORS: 0.0, NO_LEAKS: 0.0}
TITLES = {"c": "C", "cpp": "C++", "java": "Java", "python": "Python"}
_ON_STRUCTURE: dict[str, Callable[[Structure], RuleFinding]] = {
    "no-recursion": Structure.no_recursion,
    "recursion": Structure.recursion,
    "own-container": Structure.own_container,
    CIRCULAR: Structure.circular_queue,
    "linked": Structure.linked,
}
RULE_NAMES = (*_ON_STRUCTURE, FORBIDDEN, LANGUAGES, *BY_RUNS)
_MOST_BYTES = 200 << 10
_MOST_FUNCTIONS = 500
_ONLY_IN_CPP = re.compile(rb"\busing\s+namespace\b|\w::\w|\btemplate\s*<|\bclass\s+\w+\s*[{:]")


class Rules(Struct, frozen=True):
    """`shares` has each rule in force, with the share of the task that breaking it costs."""

    shares: dict[str, float] = {}
    languages: tuple[str, ...] = ()
    forbidden: Forbidden = field(default_factory=Forbidden)
    is_search: bool = True  # the task is a search, so recursion that does something else may be beside the point

    @property
    def fingerprint(self) -> object:
        """All that a finding depends on."""
        return self.languages, self.forbidden, self.is_search

    def listed_for(self, rule: str) -> list[str]:
        """The languages that are allowed, or the names that are forbidden."""
        if rule == LANGUAGES:
            return [TITLES[each] for each in self.languages]
        return [f"`{name}`" for name in (*self.forbidden.headers, *self.forbidden.imports, *self.forbidden.calls)]

    def are_settled_by(self, findings: Mapping[str, RuleFinding]) -> bool:
        """Whether earlier findings will do. A rule that now costs points may need the experiment that was spared."""
        return all(rule in findings and (findings[rule].is_final or not share) for rule, share in self.shares.items())


def check_rules(
    program: Program, rules: Rules, workload: Callable[[], Workload | None], thorough: bool
) -> dict[str, RuleFinding]:
    """Checks the rules that the code shows.

    The experiment takes two builds. It is for a rule that costs points, a `thorough` check, and an open case.
    """
    check = _Check(_as_built(program), rules, workload, thorough)
    return {rule: replace(_fair(check.of(rule), program), rule=rule) for rule in rules.shares if rule not in BY_RUNS}


def _as_built(program: Program) -> Program:
    """C++ in a `.c` file is built as C++, so the file's name must not hide it from the rules."""
    if program.language is not C:
        return program
    codes = [source.code for source in program.sources if b"__cplusplus" not in source.code]
    if not any(map(_ONLY_IN_CPP.search, codes)):
        return program
    sources = tuple(dataclasses.replace(each, guessed_language=CPP) for each in program.sources)
    return dataclasses.replace(program, language=CPP, sources=sources)


@dataclasses.dataclass
class _Check:
    program: Program
    rules: Rules
    workload: Callable[[], Workload | None]
    thorough: bool

    @cached_property
    def _structure(self) -> Structure:
        return Structure(self.program, self.rules.is_search)

    def of(self, rule: str) -> RuleFinding:
        if rule == LANGUAGES:
            return _language(self.program, self.rules)
        is_small = sum(len(source.data) for source in self.program.sources) <= _MOST_BYTES
        with suppress(LookupError, ValueError, RecursionError):  # a tree of an unforeseen shape costs nobody a score
            if is_small and len(self._structure.flow.reached) <= _MOST_FUNCTIONS:
                if rule == FORBIDDEN:
                    return forbidden_use(self._structure.flow, self.rules.forbidden, self.program.written)
                by_code = _ON_STRUCTURE[rule](self._structure)
                return self._tried(by_code) if rule == CIRCULAR else by_code
        return RuleFinding(rule, "undecided", self.program.written[0].path, 1, message("doubt.unreadable"))

    def _tried(self, by_code: RuleFinding) -> RuleFinding:
        queue = self._structure.queue
        if not queue:
            return by_code
        if not (self.thorough or self.rules.shares[CIRCULAR] or by_code.state == "undecided"):
            return replace(by_code, is_final=False)
        workload = self.workload()
        return circular_by_experiment(by_code, queue.container, workload) if workload else by_code


def _fair(finding: RuleFinding, program: Program) -> RuleFinding:
    """What stands in the course's driver is not the student's doing."""
    if finding.state == "kept" or any(source.path == finding.file for source in program.written):
        return finding
    doubt = message("doubt.driver", file=finding.file, line=finding.line)
    return RuleFinding(finding.rule, "undecided", program.written[0].path, 1, doubt)


def _language(program: Program, rules: Rules) -> RuleFinding:
    language, allowed = program.language, rules.languages
    if language.name in allowed:
        return KEPT
    titles = {"language": TITLES[language.name], "allowed": ", ".join(rules.listed_for(LANGUAGES))}
    file, line = program.written[0].path, 1
    if language is CPP and C.name in allowed:  # Visual Studio names a new file .cpp, whatever is written in it
        signs = ((source, sign) for source in program.written for sign in _ONLY_IN_CPP.finditer(source.code))
        source, sign = next(signs, (None, None))
        if not source or not sign:
            return RuleFinding("", "undecided", file, line, message("doubt.language"))
        file, line = source.path, source.line_at(sign.start())
    return RuleFinding("", "broken", file, line, message("breach.language", **titles))
