"""Tells from a program's words whether it claims to have found a way out."""

import re
from collections.abc import Iterable, Mapping

from grader.exercises.maze.reading import vocabulary as words
from grader.exercises.maze.reading.lines import Line, phrase_pattern, wording

Claims = frozenset[bool]

_CLAUSE_END = re.compile(r"[,;/|]|(?<=!)|\.\s|\b(?:or|but)\b|또는|혹은", re.I)
_BOTH = re.compile(r"(성공(?! ?여부)|\bsuccess).{0,20}(실패|fail)|(실패|fail).{0,20}(성공|\bsuccess)", re.I)
_FIGURE = re.compile(r"[:=] ?(\d+)\s?\w{0,5}!?$")
_FLAGS = ("-1", "0", "1")  # a bare number that the runs may show to be an outcome
_LINE_END = 200  # characters at each end of a long line, such as a whole path, that can hold an outcome


def outcome_of(earlier: list[Line], ending: list[Line], phrases: Mapping[str, bool]) -> tuple[Claims, frozenset[str]]:
    """The ending of a search holds its outcome. Earlier words can contradict it, but not stand in for it."""
    said = {line.text for line in earlier}
    routine = set(map(wording, said)) - {""}  # what the steps say too, such as "cannot go up"
    fresh = {line.text for line in ending if wording(line.text) not in routine and not line.is_banner}
    plain = {text for text in {line.text for line in ending} if plain_claims([text], phrases)}
    claims, unknown = read_outcome(fresh | plain, phrases)
    early = plain_claims(said, phrases)
    return claims | early if claims else claims, frozenset() if early else unknown


def read_outcome(lines: Iterable[str], phrases: Mapping[str, bool]) -> tuple[Claims, frozenset[str]]:
    """The claims that closing lines make, and the wording of those whose meaning is unknown."""
    longest_first = sorted(phrases, key=len, reverse=True)  # one may hold the other
    known = [(phrase_pattern(phrase), _in_known_words(phrase, phrases[phrase])) for phrase in longest_first]
    claims: set[bool] = set()
    unknown = set()
    for line in _clipped(lines):
        for pattern, meaning in known:
            line = pattern.sub(meaning, line)
        quiet = words.NOISE.sub(",", line)
        said = {claim for clause in set(_CLAUSE_END.split(quiet)) for claim in _claims(clause.strip())}
        claims |= said
        if not said and quiet == line and not words.HOUSEKEEPING.search(line):
            unknown.add(line if line in _FLAGS else wording(line))
    return frozenset(claims), frozenset(unknown - {""})


def _in_known_words(phrase: str, claim: bool) -> str:
    """A phrase of failure is a clause of its own, but one word belongs with its neighbours, as in "도달 실패"."""
    if claim:
        return " success "
    return ", fail, " if " " in phrase else " fail "


def plain_claims(lines: Iterable[str], phrases: Mapping[str, bool]) -> Claims:
    """The claims in unmistakable words, which count wherever they stand."""
    claims = set()
    for line in _clipped(lines):
        if line in phrases:
            claims.add(phrases[line])
        elif not words.DEAD_END.search(line):
            claims |= {claim for claim, said in ((False, words.NO_PATH), (True, words.ESCAPED)) if said.search(line)}
    return frozenset(claims)


def _clipped(lines: Iterable[str]) -> set[str]:
    return {line if len(line) < 2 * _LINE_END else f"{line[:_LINE_END]} {line[-_LINE_END:]}" for line in lines}


def _claims(clause: str) -> set[bool]:
    figure = _FIGURE.search(clause)
    is_negated = words.NEGATION.search(clause)
    if _BOTH.search(clause):
        return {True, False}
    if words.NO_PATH.search(clause):
        return {False}
    if words.HOUSEKEEPING.search(clause):
        return set()
    if words.FAILURE.search(clause) or (is_negated and words.WAY_OUT.search(clause)):
        return set() if figure else {False}  # "cells not reached: 3" is a statistic
    if words.SUCCESS.search(clause) and not is_negated:
        return {not figure or figure[1] != "0"}  # "paths found: 0"
    return set()
