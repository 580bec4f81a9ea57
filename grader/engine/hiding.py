"""The one rule for which names keep a course's file from students."""

import re
import unicodedata

_WORDS = "hidden|secrets?|private"
_JOINED = "(?:tests?|cases?|mazes?|inputs?|data|sets?|files?)*"  # as in `hiddentests`
_EDGE = "(?:(?<![A-Za-z])|(?![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
# Korean joins words without a space, so only known other meanings are excepted: a password, a picture puzzle.
_KOREAN = "비공개|미공개|비밀(?! ?번호)|숨김|숨긴|숨은(?! ?그림)|숨겨|히든|시크릿|프라이빗"
_HIDING = re.compile(f"{_EDGE}(?i:{_JOINED}(?:{_WORDS}){_JOINED}){_EDGE}|{_KOREAN}")


def is_hidden(path: str) -> bool:
    """Whether a folder or the file in `path` has hidden, secret or private as a word of its name, or their Korean."""
    return bool(_HIDING.search(unicodedata.normalize("NFKC", path)))
