"""Sentences as a page shows them."""

import re

from markupsafe import Markup, escape

from grader.support.messages import Message, catalogue
from grader.support.text import printable


def sentence(message: Message, language: str) -> Markup:
    """Gives the message as HTML. What the catalogue puts in backticks is code; a backtick in a value stays as it is."""
    values = {name: printable(value) for name, value in message.values.items()}
    phrases = {name: _pattern(id, language).format(**values) for name, id in values.items() if name.endswith("_word")}
    return _pattern(message.id, language).format(**values | phrases)


def _pattern(id: str, language: str) -> Markup:
    return with_code(catalogue(language)[id])


def with_code(text: str) -> Markup:
    """Gives the text as HTML, with what it puts in backticks as code."""
    return Markup(re.sub("`(.+?)`", r"<code>\1</code>", str(escape(printable(text)))))
