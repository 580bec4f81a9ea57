"""From a submission's bytes, as any editor saves them, to sources."""

from collections.abc import Iterator, Mapping

from grader.sources import unlabelled
from grader.sources.languages import SOURCE_ENDINGS
from grader.sources.source import Source
from grader.support.text import AUTO, KOREAN, decode

_LOST = "\ufffd"


def read_sources(files: Mapping[str, bytes], legacy_encoding: str) -> list[Source]:
    """Reads each file, in the order of their paths."""
    return [read_source(path, data, legacy_encoding) for path, data in sorted(files.items())]


def read_source(path: str, data: bytes, legacy_encoding: str) -> Source:
    return _source(path, data, decode(data, legacy_encoding).text)


def other_readings(files: Mapping[str, bytes], legacy_encoding: str) -> Iterator[dict[str, bytes]]:
    """Yields the files again, as UTF-8, for each encoding in which they are another program.

    `큐` in CP949 is `ť` in UTF-8. Only a run can tell which of the two was meant.
    """
    sources = [source for source in read_sources(files, legacy_encoding) if not source.uncommented.isascii()]
    for encoding in "utf-8", KOREAN if legacy_encoding == AUTO else legacy_encoding:
        changed = {}
        for source in sources:
            text = files[source.path].decode(encoding, "replace").removeprefix("\ufeff")
            code = _source(source.path, files[source.path], text).uncommented
            if code.split() != source.uncommented.split() and _LOST.encode() not in code:
                changed[source.path] = text.encode()
        if changed:
            yield {**files, **changed}


def _source(path: str, data: bytes, text: str) -> Source:
    is_garbled = text.count(_LOST) > data.count(_LOST.encode())
    text = unlabelled.code_in(path, text).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    guessed = None if path.lower().endswith(SOURCE_ENDINGS) else unlabelled.language_in(path, text)
    return Source(path, text.encode(errors="replace"), guessed, is_garbled)
