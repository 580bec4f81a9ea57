"""Reads what a compiled class refers to. The format is chapter 4 of the Java Virtual Machine Specification."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

_POOL_START = 8
_TEXT, _LONG, _DOUBLE = 1, 5, 6
_MEMBERS = (9, 10, 11)  # a field, a method, a method of an interface
_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}
_EVERY_MEMBER = "*"


class Reference(NamedTuple):
    owner: str  # as in java/util/Scanner
    name: str  # as in nextInt
    signature: str = ""  # as in ()I


def references(code: bytes) -> Iterator[Reference]:
    """The fields and methods that it names. A class can reach every member of those that it extends."""
    pool, end = _constant_pool(code)

    def indices(number: int) -> tuple[int, ...]:
        content = pool[number][1]
        return struct.unpack(f">{len(content) // 2}H", content)

    def texts(number: int) -> list[str]:
        return [pool[each][1].decode(errors="replace") for each in indices(number)]

    for number, (tag, _) in pool.items():
        if tag in _MEMBERS:
            owner, member = indices(number)
            yield Reference(*texts(owner), *texts(member))
    _flags, _own, parent, interface_count = struct.unpack_from(">4H", code, end)
    for number in parent, *struct.unpack_from(f">{interface_count}H", code, end + 8):
        if number:
            yield Reference(texts(number)[0], _EVERY_MEMBER)


def _constant_pool(code: bytes) -> tuple[dict[int, tuple[int, bytes]], int]:
    """Each entry's tag and content by its number, and where the pool ends."""
    [count] = struct.unpack_from(">H", code, _POOL_START)
    pool, at, number = {}, _POOL_START + 2, 1
    while number < count:
        tag = code[at]
        at += 1
        if tag == _TEXT:
            [size] = struct.unpack_from(">H", code, at)
            at += 2
        else:
            size = _SIZES[tag]
        pool[number] = tag, code[at : at + size]
        at += size
        number += 2 if tag in (_LONG, _DOUBLE) else 1
    return pool, at
