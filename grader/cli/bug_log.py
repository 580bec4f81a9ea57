"""Keeps the traceback of a bug of ours in a private file, and tells the user where it is."""

import logging
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from grader import __version__
from grader.support.errors import GraderFault, InputError
from grader.support.text import one_line, printable

MOST_BYTES = 1 << 20  # then the file becomes bugs.log.1, in place of the one before
_MOST_CHARACTERS = 50_000  # of one traceback
_NAME = "bugs.log"
_LOGGERS = ("grader", "waitress")  # the desk's server logs what the desk could not catch
_log = logging.getLogger(__name__)


class BugLog(logging.Handler):
    """Nothing is written before the first bug. A bug that hits a whole class is announced once."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        system = f"mazegrade {__version__}, Python {sys.version.split()[0]}, {sys.platform}"
        self.setFormatter(logging.Formatter(f"%(asctime)s {system}: %(message)s"))
        self._folder = Path(click.get_app_dir("mazegrade"), "log")
        self._has_told = False

    def stopped_by(self, error: BaseException) -> None:
        self._has_told = False  # the user must learn why the command ended, even after an earlier bug
        _log.error("the command stopped", exc_info=error)

    def emit(self, record: logging.LogRecord) -> None:
        try:
            where = f"Its traceback is in {self._write(printable(self.format(record)[:_MOST_CHARACTERS]))}"
        except OSError as error:
            where = f"Its traceback could not be saved: {error}"
        if not self._has_told:
            self._has_told = True
            what = record.getMessage().partition("\n")[0]
            click.echo(one_line(f"Error: a bug in mazegrade: {what}. {where}"), err=True)

    def _write(self, text: str) -> Path:
        try:
            return _append(self._folder, text)
        except OSError:  # a container's user often has no home
            self._folder = Path(tempfile.mkdtemp(prefix="mazegrade-log-"))
            return _append(self._folder, text)


def _append(folder: Path, text: str) -> Path:
    """A traceback may quote a student's work, so only the user can enter the folder, and git ignores it."""
    from logging.handlers import RotatingFileHandler

    folder.mkdir(0o700, parents=True, exist_ok=True)
    (folder / ".gitignore").write_bytes(b"*\n")
    file = RotatingFileHandler(folder / _NAME, maxBytes=MOST_BYTES, backupCount=1, encoding="utf-8")
    with closing(file):
        if file.shouldRollover(logging.makeLogRecord({"msg": text})):
            file.doRollover()
    with (folder / _NAME).open("a", encoding="utf-8", errors="replace") as log:
        log.write(f"{text}\n\n")  # `emit` would print a traceback of its own on a full disk
    return folder / _NAME


def _log_thread(ended: threading.ExceptHookArgs) -> None:
    """A thread that works ahead may meet an expected failure first. The command meets it too, and explains it."""
    if not isinstance(ended.exc_value, InputError | GraderFault | SystemExit):
        _log.error("a thread stopped", exc_info=ended.exc_value)


@contextmanager
def logging_bugs() -> Iterator[BugLog]:
    """While it is open, whatever is logged as an error or ends a thread goes to the file."""
    handler, earlier_hook = BugLog(), threading.excepthook
    threading.excepthook = _log_thread
    for name in _LOGGERS:
        logging.getLogger(name).addHandler(handler)
    try:
        yield handler
    finally:
        threading.excepthook = earlier_hook
        for name in _LOGGERS:
            logging.getLogger(name).removeHandler(handler)
