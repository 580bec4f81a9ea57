"""Sentences for people. Results hold them as an id with values, so the language is chosen last."""

import tomllib
from functools import cache
from pathlib import Path

from msgspec import Struct

from grader.support.bundled import PACKAGE
from grader.support.roles import SENTENCES, Role

LANGUAGES = ("en", "ko")


class Message(Struct, frozen=True, omit_defaults=True):
    id: str
    values: dict[str, str] = {}

    def text(self, language: str = "en") -> str:
        return say(language, self.id, **self.values)

    def has_role(self, *roles: Role) -> bool:
        return any(not SENTENCES[role].isdisjoint([self.id, self.id.partition(".")[0]]) for role in roles)


def message(id: str, /, **values: object) -> Message:
    return Message(id, {name: str(value) for name, value in values.items()})


def say(language: str, id: str, /, **values: object) -> str:
    """A value whose name ends in `_word` is the id of a phrase, which may use the other values."""
    phrases = {name: _sentence(language, str(value)) for name, value in values.items() if name.endswith("_word")}
    words = {name: phrase.format(**values) for name, phrase in phrases.items()}
    return _sentence(language, id).format(**values | words)


@cache
def catalogue(language: str) -> dict[str, str]:
    """Every sentence of a language, by `section.key`."""
    return {id: text for file in _files(language) for id, text in _sentences_in(file).items()}


@cache
def _sentence(language: str, id: str) -> str:
    """Files are read only until it is found, since a short answer needs few of them."""
    for file in _files(language):
        if id in _sentences_in(file):
            return _sentences_in(file)[id]
    raise KeyError(id)


@cache
def _files(language: str) -> list[Path]:
    return sorted((PACKAGE / "locales" / language).glob("*.toml"))


@cache
def _sentences_in(file: Path) -> dict[str, str]:
    sections = tomllib.loads(file.read_text("utf-8"))
    return {f"{section}.{key}": text for section, entries in sections.items() for key, text in entries.items()}
