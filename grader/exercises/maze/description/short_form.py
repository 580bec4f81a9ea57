"""The tables `[dfs]` and `[bfs]`: a few keys that change the handouts' presets."""

from grader.exercises.maze.description.loading import Table, merged

_OWN_KEYS = ("directions", "print_order", "queue_size", "phrases")
_DFS_PHRASES = {"heading": "< Path >", "columns": "row col"}
_LINES = {"no_path": "not_found", "success": "found", "failure": "not_found", "queue_full": "full"}
_SEARCH_KEYS = {"directions": "directions", "queue_size": "slots"}


def as_task_table(name: str, table: Table) -> Table:
    """Gives the `[task.NAME]` that means the same."""
    phrases = table.get("phrases", {})
    output = {key: _line(phrases[phrase]) for phrase, key in _LINES.items() if phrase in phrases}
    if "queue_label" in phrases:
        output["step"] = "\n{grid}\n" + _literal(phrases["queue_label"]) + "{waiting}\n"
    if name == "dfs":
        heading = "".join(_line(text) for key, usual in _DFS_PHRASES.items() if (text := phrases.get(key, usual)))
        output["found"] = heading + ("{path_backwards}" if table.get("print_order") == "exit-first" else "{path}")
    search = {key: table[own] for own, key in _SEARCH_KEYS.items() if own in table}
    shared = {key: value for key, value in table.items() if key not in _OWN_KEYS}
    return merged(shared, {"preset": name, "search": search, "output": output})


def _line(text: str) -> str:
    return _literal(text) + "\n"


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
