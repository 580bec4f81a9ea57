import unittest

from unique import unique


class UniqueTest(unittest.TestCase):
    def test_repeats_go(self):
        self.assertEqual(unique([1, 1, 2]), [1, 2])

    def test_the_order_stays(self):
        self.assertEqual(unique([3, 1, 3]), [3, 1])
