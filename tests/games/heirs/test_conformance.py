from petteia.testing import conform
from tests.games.heirs.subject import SUBJECT

TABLES = [
    {"players": 2},
    {"players": 3, "bots": ("easy",)},
    {"players": 4, "bots": ("random", "easy", "easy"), "every": 80},
    {"players": 5, "every": 120},
    {"players": 6, "bots": ("easy", "easy", "random"), "every": 120},
]


def test_conforms(conformance_table):
    result = conform(SUBJECT, **conformance_table).result
    assert len(result.winners) == conformance_table["players"] // 2
