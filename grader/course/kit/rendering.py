"""Fills in the templates in `files/`, and each kind of task's part of the sheet."""

import json
import re

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=ChoiceLoader([PackageLoader("grader.course.kit", "files"), PackageLoader("grader", "exercises")]),
    undefined=StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"plain": "{:g}".format, "percent": lambda share: f"{round(100 * share, 1):g}%"}


def rendered(name: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(f"{name}.jinja").render(values).encode()


def _code(text: str) -> str:
    """Gives inline code, in quotes if it has spaces or line ends that could not be seen."""
    if text != text.strip() or not text.isprintable() or not text or "`" in text:
        text = json.dumps(text, ensure_ascii=False)
    fence = _fence(text, least=1)
    return fence + text + fence


def _block(data: bytes | str) -> str:
    text = data if isinstance(data, str) else data.decode(errors="replace")
    fence = _fence(text, least=3)
    return f"{fence}text\n" + text.removesuffix("\n") + f"\n{fence}"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


_TEMPLATES.globals |= {"code": _code, "block": _block}
_TEMPLATES.filters["code"] = _code
