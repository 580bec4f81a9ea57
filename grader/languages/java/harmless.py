"""Decides from a Java program's compiled classes whether its runs can share a JVM."""

import re
import struct
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from grader.languages.java.class_files import Reference, references

_EXCEPTION = re.compile(r"java/(?:lang|io|util)/\w*(?:Exception|Error)")
_FINALIZER = b"\x00\x08finalize"  # as a class file spells it


def is_harmless(classes: Mapping[str, bytes]) -> bool:
    """`classes` are by name, as in maze/Main."""
    if any(_FINALIZER in code for code in classes.values()):  # it runs when the heap is full
        return False
    try:
        used = {reference for code in classes.values() for reference in references(code)}
    except (KeyError, struct.error):  # a newer kind of class file
        return False
    return all(_is_allowed(each, classes) for each in used)


def _is_allowed(reference: Reference, own: Mapping[str, bytes]) -> bool:
    owner = reference.owner
    whole, members, harmful = _library()
    if _is_among(reference, harmful):
        return False
    if owner in own or owner in whole or owner.startswith("[") or _EXCEPTION.fullmatch(owner):
        return True
    return _is_among(reference, members.get(owner, []))


def _is_among(reference: Reference, members: list[str]) -> bool:
    spelled = reference.name + reference.signature
    return any(spelled.startswith(member) if "(" in member else member == reference.name for member in members)


@cache
def _library() -> tuple[set[str], dict[str, list[str]], list[str]]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    whole = {f"{package}/{name}" for package, names in table["classes"].items() for name in names.split()}
    members = {owner: names.split() for owner, names in table["members"].items()}
    return whole, members, " ".join(table["harmful"].values()).split()
