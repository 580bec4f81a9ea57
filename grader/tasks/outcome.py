"""Tells from a program's words whether it claims to have found a way out."""

import re
from collections.abc import Iterable, Mapping

NO_PATH = re.compile(r"\bno\s*(path|route|way out|solution)|not have a path|path not found|(경로|길)\S*\s*없", re.I)
_FAILURE = re.compile(
    r"실패|없|못|불가|않|막혔|막혀|갇|\bno\b(?!\s*(\.|error))|\bnot\b|n['’]t|cannot|unable|fail|impossible"
    r"|unreachable|unsolv|unsuccess|stuck|trapped|nopath|notfound|\bfalse\b",
    re.I,
)
_SUCCESS = re.compile(
    r"성공|도착|찾았|찾음|발견|탈출\s*(!|했|하였|완료)|success|solved|found|escaped|reached|arrived|congrat|\byes\b",
    re.I,
)


def read_outcome(lines: Iterable[str], phrases: Mapping[str, bool]) -> tuple[frozenset[bool], frozenset[str]]:
    """The claims that the lines make, and the lines whose meaning is unknown."""
    known = [
        (re.compile(r"\s*".join(map(re.escape, "".join(phrase.split()))), re.I), phrases[phrase])
        for phrase in sorted(phrases, key=len, reverse=True)
    ]
    claims, unknown = set(), set()
    for line in set(lines):
        for pattern, claim in known:
            line, count = pattern.subn(" ", line)
            if count:
                claims.add(claim)
        if _FAILURE.search(line):
            claims.add(False)
        elif _SUCCESS.search(line):
            claims.add(True)
        elif words := re.sub(r"[\W\d]+", "", line.lower()) or "-1" * (line.strip() == "-1"):
            unknown.add(words)
    return frozenset(claims), frozenset(unknown)
