"""Which actions are this desk's own. A name cannot tell, since two people may share a login."""

import hashlib
import platform
import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from grader.course.journal import Action, Journal
from grader.support.output_folder import PRIVATE

_FIRST, _FURTHER = "0", "1"


class Seat:
    """An action's id starts with a hash of the reviewer and machine, and says if another desk of theirs was open."""

    def __init__(self, report: Path, reviewer: str) -> None:
        # With the machine in the file's name, two people who are both called "ta" never copy over each other.
        self.writer = f"{reviewer}@{hashlib.sha256(platform.node().encode()).hexdigest()[:4]}"
        self._login = hashlib.sha256(self.writer.encode(errors="replace")).hexdigest()[:8]
        self._lock = FileLock(report / PRIVATE / f"desk-{self._login}.lock", thread_local=False)
        with suppress(OSError):  # it is taken, which is all that we want to know
            self._lock.acquire(blocking=False)
        self.made: list[str] = []  # the ids of its actions since it started
        self.steps_back: set[str] = set()  # those of them that `u` made, which the next `u` goes past

    def close(self) -> None:
        self._lock.release()

    def new_id(self) -> str:
        self.made.append(self._login + (_FIRST if self._lock.is_locked else _FURTHER) + secrets.token_hex(8))
        return self.made[-1]

    def last_action(self, journal: Journal) -> Action | None:
        """Finds what `u` takes back. The order is that of writing, so no clock has a say."""
        recent = [journal.actions[id] for id in self.made if id in journal.actions and id not in self.steps_back]
        own = [*self._before_restart(journal), *recent]
        return next((action for action in reversed(own) if not journal.is_undone(action)), None)

    def _before_restart(self, journal: Journal) -> list[Action]:
        """Gives this login's earlier decisions, unless two desks have used it at once and they may be anyone's."""
        of_login = [action for id, action in journal.actions.items() if id.startswith(self._login)]
        if not self._lock.is_locked or any(action.id.startswith(self._login + _FURTHER) for action in of_login):
            return []
        return [action for action in of_login if action.id not in self.made and not action.is_undo]
