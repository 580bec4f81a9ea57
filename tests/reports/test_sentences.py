"""A sentence on a page: the catalogue's backticks are code, and a student's text stays text."""

import re

import pytest

from grader.reports.rendering import environment
from grader.reports.sentences import sentence
from grader.support.messages import LANGUAGES, catalogue, message

FLAGGED = message("flag.conflict", reviewers="`a` & `b`", what_word="decision.rubric", key="<i>{key}\x1b")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_sentence_shows_a_backtick(language):
    for id, pattern in catalogue(language).items():
        if "`" in pattern:
            names = re.findall(r"{(\w+)}", pattern)
            values = {name: "verdict.passed" if name.endswith("_word") else "<b>" for name in names}
            shown = sentence(message(id, **values), language)
            assert "<code>" in shown
            assert not re.search("`|<b>", shown)


def test_values_stay_text():
    page = environment().from_string("{{ said|sentence('en') }}").render(said=FLAGGED)
    assert page.startswith("Decisions by `a` &amp; `b` conflict on the rubric item “&lt;i&gt;{key}")
    assert "\x1b" not in page
