"""The words that suggest, in a file's path or text, which maze task a program is for."""

import re

from grader.exercises.maze.description.keys import Description, phrases_in
from grader.exercises.maze.description.loading import handout_of
from grader.programs.finding.hints import Hints

_DEPTH_FIRST = Hints(r"dfs|depth|stack|스택|깊이", r"dfs|stack|스택|\btop\b|backtrack")
_BREADTH_FIRST = Hints(r"bfs|breadth|queue|큐|너비|넓이", r"bfs|queue|\bque\b|큐|\bfront\b|\brear\b|popleft")
_OF_HANDOUTS = {"dfs": r"< ?Path ?>|%2d%5d|no path found", "bfs": r"탈출 성공|['\"]m['\"]"}
_TOPIC = r"maze|미로|miro|grid|board|path|\bmap\b|\b(rows?|cols?)\b|\]\s*\["
_LEAST_PHRASE = 4  # letters; shorter ones turn up anywhere


def hints_for(description: Description) -> Hints:
    usual = _BREADTH_FIRST if description.search.kind == "queue" else _DEPTH_FIRST
    if handout := handout_of(description):
        return Hints(usual.path, f"{usual.text}|{_OF_HANDOUTS[handout]}", _TOPIC)
    phrases = phrases_in(description.output.found) + phrases_in(description.output.not_found)
    own = [re.escape(phrase) for phrase in phrases if len(phrase) >= _LEAST_PHRASE]
    return Hints(usual.path, "|".join([usual.text, *own]), _TOPIC)
