"""Fills in a template. Every value is escaped, and its control codes are spelled out."""

import hashlib
import math
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from grader.grading.cache import grader_version
from grader.reports.changes import shown
from grader.reports.excerpts import around, parted, source_lines
from grader.reports.findings import rule_sentences
from grader.reports.names import page_name
from grader.support.messages import catalogue
from grader.support.sheets import number
from grader.support.text import printable

if TYPE_CHECKING:
    from jinja2 import BytecodeCache, Environment

_TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, language: str, values: Mapping[str, object]) -> bytes:
    return filled(environment(), template, language, values).encode()


def filled(templates: "Environment", template: str, language: str, values: Mapping[str, object]) -> str:
    words = catalogue(language)

    def t(key: str, /, **values: object) -> str:
        return words[key if "." in key else f"page.{key}"].format(**values)

    return templates.get_template(template).render(values, language=language, words=words, t=t)


@cache
def environment() -> "Environment":
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    from grader.reports.sentences import sentence

    environment = Environment(
        loader=FunctionLoader(asset),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
        bytecode_cache=compiled_templates("reports"),
    )
    environment.globals.update(asset=asset, script_hash=_script_hash, around=around, parted=parted)
    environment.globals.update(rule_sentences=rule_sentences)
    environment.filters.update(number=number, score=shown, sentence=sentence, height=_height)
    environment.filters.update(lines=source_lines, page=lambda id: quote(page_name(id)))
    return environment


def compiled_templates(name: str) -> "BytecodeCache | None":
    """Gives Jinja's cache in the user's temporary folder. Compiling a template takes longer than filling it."""
    from jinja2 import FileSystemBytecodeCache

    try:
        return FileSystemBytecodeCache(pattern=f"mazegrade-{grader_version()}-{name}-%s.cache")
    except (OSError, RuntimeError):  # there is no safe folder for it
        return None


def _height(steps: float) -> float:
    """Gives the place of so many steps in a curve's figure. The scale is logarithmic, up to 10,000."""
    return round(106 - 23 * min(4, math.log10(max(steps, 1))), 1)


def _shown(value: object) -> object:
    return printable(value) if type(value) is str and not value.replace("\n", "").isprintable() else value


@cache
def asset(*names: str) -> str:
    return re.sub(r"(?m)^ +", "", "".join((_TEMPLATES / name).read_text("utf-8") for name in names))


@cache
def _script_hash(*names: str) -> str:
    """For the content security policy, which lets this one script run and no other."""
    return "sha256-" + b64encode(hashlib.sha256(asset(*names).encode()).digest()).decode()
