"""File names for students, whose ids can be any text."""

import hashlib
import re

_UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f<>:"/\\|?*~\u2028-\u202e\u2066-\u2069\ud800-\udfff]|^[. ]+|[. ]+$')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.I)
_MOST_BYTES, _KEPT = 150, 30


def page_name(student_id: str) -> str:
    """`<id>.html` if every system allows that. Otherwise a hash follows a `~`, which no plain name holds."""
    encoded = student_id.encode(errors="surrogatepass")
    if 0 < len(encoded) <= _MOST_BYTES and not _UNSAFE.search(student_id) and not _DEVICE.match(student_id):
        return f"{student_id}.html"
    readable = _UNSAFE.sub("_", student_id[:_KEPT]).replace(".", "_")
    return f"{readable}~{hashlib.sha256(encoded).hexdigest()[:16]}.html"
