"""Counts anonymous shared mappings, whose pages stay in memory even when no process has them resident."""

_ANONYMOUS = b"/dev/zero (deleted)"  # as /proc/PID/maps names them


class SharedMemory:
    """For one run. The kernel does not tell how much of a mapping is in use, so all of it counts, once."""

    def __init__(self) -> None:
        self._sizes: dict[bytes, int] = {}  # by inode

    def beyond_resident(self, processes: list[int]) -> int:
        """The bytes to add to the resident memory of these processes."""
        sizes: dict[bytes, int] = {}
        resident = 0
        for pid in processes:
            maps = _read(f"/proc/{pid}/maps")
            if _ANONYMOUS not in maps:
                continue
            resident += _resident_shared(pid)
            for line in maps.splitlines():
                if line.endswith(_ANONYMOUS):
                    span, _, offset, _, inode = line.split()[:5]
                    start, end = span.split(b"-")
                    size = int(offset, 16) + int(end, 16) - int(start, 16)
                    # Unmapping a part frees nothing.
                    sizes[inode] = max(size, sizes.get(inode, 0), self._sizes.get(inode, 0))
        self._sizes = sizes
        return sum(sizes.values()) - resident


def _resident_shared(pid: int) -> int:
    kibibytes = _read(f"/proc/{pid}/status").partition(b"\nRssShmem:")[2].partition(b"kB")[0]
    return int(kibibytes or 0) << 10


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:  # the process ended meanwhile
        return b""
