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
# What a table must reach, by its seat count and bots, so that the rare rules are checked too.
RARE = {
    (3, ("easy",)): {"awakened", "defeated_titan", "advanced_dummy", "restocked"},
    (5, (Hoarder, "easy")): {"empty barracks"},
}


def happenings(game):
    seen = set()
    tiles = game.view(None).state.box.tiles
    for event in game.log(None):
        seen.add(event.kind)
        if event.kind == "recruits_arrived":
            _, city, units, _ = event.args
            if units != tiles[city].recruits:
                seen.add("empty barracks")
    return seen


def test_conforms(conformance_table):
    game = conform(SUBJECT, every=60, **conformance_table)
    check_log(game)
    rare = RARE.get((conformance_table["players"], conformance_table.get("bots")), set())
    assert happenings(game) >= {"won", *rare}
