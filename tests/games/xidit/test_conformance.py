from functools import cache

from petteia.testing import conform
from tests.games.xidit.subject import SUBJECT, check_log

TABLES = [
    {"players": 3, "bots": ("easy",)},
    {"players": 4, "length": "short", "open_log": True},
    {"players": 5, "length": "short", "bots": ("easy", "easy", "random")},
    {"players": 3, "length": "short", "bots": ("random",)},
    {"players": 4, "bots": ("easy",)},
    {"players": 5, "open_log": True, "bots": ("easy",)},
]


@cache
def happenings(**table):
    game = conform(SUBJECT, every=60, **table)
    check_log(game)
    events = game.log(None)
    seen = {event.kind for event in events}
    tiles = game.view(None).state.box.tiles
    for event in events:
        if event.kind == "recruits_arrived" and event.args[2] != tiles[event.args[1]].recruits:
            seen.add("empty barracks")
    return seen


def test_conforms(conformance_table):
    assert "won" in happenings(**conformance_table)


def test_the_tables_reach_the_rare_parts():
    seen = set().union(*(happenings(seed=seed, **table) for seed, table in enumerate(TABLES)))
    assert seen >= {"awakened", "empty barracks", "defeated_titan", "advanced_dummy", "restocked"}
