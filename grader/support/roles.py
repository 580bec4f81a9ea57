"""What a sentence is for, and who may see it. Results keep only a sentence's id, so its roles follow from that."""

from enum import Enum, auto


class Role(Enum):
    ADVICE = auto()  # it tells a student what to change, even if every test passes
    CONSOLE_HABIT = auto()  # the program was run as if its input were typed
    FROM_VERDICTS = auto()  # it means nothing while a program awaits review
    REASON_FOR_STUDENTS = auto()  # a reason for no score that the student's own page may give
    ROUTINE = auto()  # the staff need not act on it
    LOOK_AGAIN = auto()  # a decision wants another look
    OF_THE_JOURNAL = auto()
    OF_THE_ADJUSTMENTS = auto()
    OF_THE_TERM = auto()


# A sentence's id, or a whole section's.
SENTENCES = {
    Role.ADVICE: {"near", "habit", "note.unset"},
    Role.CONSOLE_HABIT: {"habit"},
    Role.FROM_VERDICTS: {"note.same-output", "note.no-maze"},
    Role.REASON_FOR_STUDENTS: {"review", "lacks"},
    Role.ROUTINE: {
        *("note.maze-in-source", "note.groups-scaled", "note.minimum-share", "note.accepted"),
        *("intake.attempts", "intake.partners", "adjustment.override"),
    },
    Role.LOOK_AGAIN: {"flag"},
    Role.OF_THE_JOURNAL: {"journal"},
    Role.OF_THE_ADJUSTMENTS: {"adjustments"},
    Role.OF_THE_TERM: {"term"},
}
