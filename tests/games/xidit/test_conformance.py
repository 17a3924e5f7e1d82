from functools import cache

from petteia.bots import RandomBot
from petteia.games.xidit.strategy.routes import Planner
from petteia.testing import conform
from tests.games.xidit.subject import SUBJECT, check_log


class Hoarder(RandomBot):
    """Plans only to recruit. Other bots spend their units, so the barracks seldom runs out."""

    def decide(self, view):
        if view.legal_moves()[0].verb != "order":
            return super().decide(view)
        s = view.state.copy()
        s.threats = s.raging = ()
        values = Planner(s, view.seat).values([pick.a for pick in view.picks])
        return view.legal_moves()[values.index(max(values))]


TABLES = [
    {"players": 3, "bots": ("easy",)},
    {"players": 4, "length": "short", "open_log": True},
    {"players": 5, "length": "short", "bots": ("easy", "easy", "random")},
    {"players": 3, "length": "short", "bots": ("random",)},
    {"players": 4, "bots": ("easy",)},
    {"players": 5, "open_log": True, "bots": ("easy",)},
    {"players": 5, "bots": (Hoarder, "easy")},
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
