"""Writes single TOML keys and values on one line. tomli-w gives each item of a list a line of its own."""

import json
import re
from collections.abc import Mapping

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def key_text(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else value_text(name)


def value_text(value: object) -> str:
    """JSON and TOML spell strings, numbers and lists alike, but for the delete character."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key_text(key)} = {value_text(each)}" for key, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
