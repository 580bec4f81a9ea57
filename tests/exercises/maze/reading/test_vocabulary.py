import re

import pytest

from grader.exercises.maze.reading import vocabulary


@pytest.mark.parametrize(
    "name", [name for name, each in vars(vocabulary).items() if isinstance(each, vocabulary.Words)]
)
def test_each_pattern_matches_its_example(name):
    for pattern, example in getattr(vocabulary, name).examples.items():
        assert re.search(pattern, example, re.IGNORECASE), pattern
