from petteia.testing import conform
from tests.games.perikles.subject import SUBJECT

TABLES = [
    {"players": 3},
    {"players": 4, "bots": ("easy",)},
    {"players": 5},
    {"players": 3, "bots": ("random",)},
    {"players": 4},
    {"players": 5, "bots": ("random",)},
]


def test_conforms(conformance_table):
    assert conform(SUBJECT, **conformance_table).result.winners
