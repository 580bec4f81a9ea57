"""What an undo has to leave in place."""

from collections.abc import Collection

from grader.course.journal import CLASS, Change, Journal


def items_in_use(journal: Journal, undone: Collection[str]) -> list[Change]:
    """Finds the rubric items that would go with the `undone` actions, although other decisions have given them out."""
    given = {
        change.key
        for action in journal.actions.values()
        if action.id not in undone
        for change in action.changes
        if change.what == "rubric" and not change.withdrawn and not journal.is_undone(action, change.student)
        if ("rubric", journal.rubric.first(change.key)) in journal.standing(change.student)
    }
    written = (change for id in undone for change in journal.actions[id].changes if change.what == "item")
    used = [item for item in written if item.key in given and item.key in journal.rubric.values and not item.withdrawn]
    return [item for item in used if not _is_written_elsewhere(journal, item, undone)]


def _is_written_elsewhere(journal: Journal, item: Change, undone: Collection[str]) -> bool:
    actions = (made.action for made in journal.history(CLASS, ("item", item.key)))
    return any(action.id not in undone and not journal.is_undone(action) for action in actions)
