"""What an undo has to leave in place."""

from collections.abc import Collection

from grader.course.journal import CLASS, Change, Journal


def items_to_keep(journal: Journal, undone: Collection[str]) -> list[Change]:
    """Finds the rubric items that would go with the `undone` actions, for the undo to write again.

    They then last if anyone else was given them, even in a file that is merged later.
    """
    written = (change for id in undone for change in journal.actions[id].changes if change.what == "item")
    return [item for item in written if not item.withdrawn and _writers(journal, item) <= set(undone)]


def _writers(journal: Journal, item: Change) -> set[str]:
    actions = (made.action for made in journal.history(CLASS, ("item", item.key)))
    return {action.id for action in actions if not journal.is_undone(action)}
