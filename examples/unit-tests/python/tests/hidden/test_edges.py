import unittest

from brackets import is_balanced


class Edges(unittest.TestCase):
    def test_closed_first(self):
        self.assertFalse(is_balanced(")("))
