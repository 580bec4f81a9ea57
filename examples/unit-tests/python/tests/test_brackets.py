import unittest

from brackets import depth, is_balanced


class Brackets(unittest.TestCase):
    def test_nested(self):
        self.assertTrue(is_balanced("a[(b){c}]"))

    def test_crossed(self):
        self.assertFalse(is_balanced("[(])"))

    def test_left_open(self):
        self.assertFalse(is_balanced("(("))

    def test_depth(self):
        self.assertEqual(depth("(a[b])()"), 2)
