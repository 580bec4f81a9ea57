"""Messages between the grader and the supervisor: lists of byte strings, each after its length."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAX_FIELDS, MAX_BYTES = 10_000, 256 << 20
ALIVE, RESULT, FAULT = b"alive", b"result", b"fault"


def pack(*fields: bytes) -> bytes:
    return b"".join([size.to_bytes(4, "big") for size in (len(fields), *map(len, fields))] + list(fields))


def unpack(read: Callable[[int], bytes]) -> list[bytes]:
    def exactly(count: int) -> bytes:
        data = read(count)
        if len(data) < count:
            raise EOFError("the connection closed")
        return data

    count = int.from_bytes(exactly(4), "big")
    header = exactly(4 * count) if 0 < count <= MAX_FIELDS else b""
    sizes = [int.from_bytes(header[at : at + 4], "big") for at in range(0, len(header), 4)]
    if not sizes or sum(sizes) > MAX_BYTES:
        raise EOFError("the reply is not a message")
    return [exactly(size) for size in sizes]
