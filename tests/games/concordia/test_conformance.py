from petteia.testing import conform
from tests.games.concordia.subject import SUBJECT

TABLES = [
    {"players": 2},
    {"players": 3, "map": "italia", "intermediate_scoring": True},
    {"players": 3, "map": "imperium", "prefect_needs_house": True},
    {"players": 4, "map": "italia", "bots": ("easy",)},
    {"players": 4, "max_rounds": 12},
    {"players": 5, "bots": ("random",), "intermediate_scoring": True},
]


def test_conforms(conformance_table):
    assert conform(SUBJECT, **conformance_table).result.winners
