"""Packs the running grader as a wheel, so that it can be installed where no index or repository has it."""

import base64
import hashlib
import io
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

import reference
from grader import __version__
from grader.engine.hiding import is_hidden
from grader.exercises.registry import HANDOUTS
from grader.support import bundled

WHEEL_NAME = f"mazegrade-{__version__}-py3-none-any.whl"
_MAZES = "grader/shipped/test_mazes"
_SAMPLES = "grader/shipped/submissions/", "grader/shipped/examples/"  # right programs are not put in students' hands
_INFO = f"mazegrade-{__version__}.dist-info"


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes. Scripts are marked executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the mode would be ignored
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def files_under(folder: Path, prefix: str) -> dict[str, bytes]:
    """Without caches and names that begin with a dot."""
    paths = {f"{prefix}/{path.relative_to(folder).as_posix()}": path for path in sorted(folder.rglob("*"))}
    kept = [name for name, path in paths.items() if path.is_file() and "/." not in name and "/__pycache__/" not in name]
    return {name: paths[name].read_bytes() for name in kept}


def _shipped_mazes() -> dict[str, bytes]:
    """In a checkout that serves as a course, the course's own mazes lie among them."""
    files = files_under(bundled.MAZES, _MAZES)
    handouts = tuple(f"{_MAZES}/{task}" for task in HANDOUTS)
    return {name: content for name, content in files.items() if name.startswith(handouts) and not is_hidden(name)}


def own_wheel() -> bytes:
    installed = metadata.distribution("mazegrade")
    package = files_under(bundled.PACKAGE, "grader")
    files = {
        **{name: data for name, data in package.items() if not name.startswith(_SAMPLES)},
        **files_under(Path(reference.__file__).parent, "reference"),
        **_shipped_mazes(),
        "grader/shipped/Dockerfile": bundled.DOCKERFILE.read_bytes(),
        f"{_INFO}/WHEEL": b"Wheel-Version: 1.0\nGenerator: mazegrade\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    for name in "METADATA", "entry_points.txt", "licenses/LICENSE":
        files[f"{_INFO}/{name}"] = (installed.read_text(name) or "").encode()
    record = "".join(f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items())
    return zipped(files | {f"{_INFO}/RECORD": f"{record}{_INFO}/RECORD,,\n".encode()})


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
