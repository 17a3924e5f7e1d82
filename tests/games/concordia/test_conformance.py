from petteia.testing import conform
from tests.games.concordia.subject import SUBJECT

ALL = dict.fromkeys(("salt", "forum", "venus", "wine_row", "buy_start", "hidden_hands"), True)
TABLES = [
    {"players": 2},
    {"players": 3, "map": "italia", "intermediate_scoring": True},
    {"players": 3, "map": "imperium", "prefect_needs_house": True},
    {"players": 4, "map": "italia", "bots": ("easy",)},
    {"players": 4, "max_rounds": 12},
    {"players": 5, "bots": ("random",), "intermediate_scoring": True},
]
TABLES += [
    table | {"every": 150}
    for table in (
        {"players": 2, "map": "creta", **ALL},
        {"players": 5, "map": "ionium", "forum": True, "venus": True, "bots": ("easy",)},
        {"players": 3, "map": "britannia", "forum": True, "salt": True},
        {"players": 3, "map": "byzantium", "salt": True, "wine_row": True, "bots": ("easy",)},
        {"players": 2, "map": "corsica", "venus": True, "hidden_hands": True},
        {"players": 3, "map": "hispania", "forum": True, "buy_start": True},
        {"players": 4, "map": "cyprus", **ALL, "intermediate_scoring": True, "bots": ("easy",)},
        {"players": 2, "map": "hellas", "forum": True, "salt": True, "bots": ("random",)},
        {"players": 2, "map": "ionium_small", **ALL, "salt": False, "prefect_needs_house": True},
    )
]


def test_conforms(conformance_table):
    assert conform(SUBJECT, **conformance_table).result.winners
