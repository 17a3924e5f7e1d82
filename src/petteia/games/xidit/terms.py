"""The numbers that stand for the rules' terms. Each tuple of ids is indexed by them."""

from typing import Final

UNITS: Final = ("militia", "archer", "infantry", "cleric", "mage")
ORDERS: Final = ("black", "red", "blue", "action", "wait")  # a road's order is its colour
ACTION: Final = 3
WAIT: Final = 4
SLOTS: Final = 6  # orders in a program
ASSESSMENTS: Final = ("wealth", "influence", "reputation")
WEALTH: Final = 0
INFLUENCE: Final = 1
REPUTATION: Final = 2

Units = tuple[int, ...]  # how many of each type, weakest first
