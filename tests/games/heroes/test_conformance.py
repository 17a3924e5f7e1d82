from petteia.testing import conform
from tests.games.heroes.subject import SUBJECT

TABLES = [
    {"players": 1, "faction_1": "undead", "bots": ("easy",)},
    {"players": 1, "solo_cards": False, "closed_continent": "aldmark"},
    {"players": 2, "faction_0": "lionkin", "first_player": "seat 1", "bots": ("random",)},
    {"players": 3, "bots": ("easy",)},
    {"players": 4},
    {"players": 5, "bots": ("random", "easy", "easy")},
    {"players": 6, "bots": ("easy",)},
]


def test_conforms(conformance_table):
    assert conform(SUBJECT, every=90, **conformance_table).result.winners
