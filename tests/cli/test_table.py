"""A misspelt name in a claim of table.py fails, though the file leaves out what is 0."""

import unittest

from table import hero, lookup


class Claims(unittest.TestCase):
    def test_paths(self) -> None:
        after = {"stock": {}, "Ada": hero("Ada", gear={}, resources={})}
        for path in ["day", "stock.ration", "Ada.gear.torch", "Ada.fatigue", "Ada.temp_hp"]:
            self.assertEqual(lookup(after, path, "ashkrim"), "0")
        for path in ["dya", "stock.raton", "stok.ration", "Adda.fatigue", "Ada.fatgue", "Ada.drain",
                     "Ada.gear.troch", "Ada.resources.ki", "Ada.abilities.fatigue"]:
            with self.subTest(path), self.assertRaises(KeyError):
                lookup(after, path, "ashkrim")
