from petteia.bots import EasyBot
from petteia.testing import conform
from tests.games.heroes.subject import SUBJECT


class Necromancer(EasyBot):
    """Saves its Mana for the Undead's Heroes, whom `easy` seldom buys, and marches them out."""

    WISHES = ("use ", "recruit banshee", "recruit knight", "upgrade", "load banshee", "load knight")

    def decide(self, view):
        moves = view.legal_moves()
        wished = [move for move in moves if move.startswith(self.WISHES)]
        choice = wished[0] if wished else super().decide(view)
        if choice.endswith(" cast"):
            return next(move for move in ("action recruit", "pass", "decline") if move in moves)
        return "tax mana" if "tax mana" in moves and self.rng.random() < 0.5 else choice


TABLES = [
    {"players": 1, "faction_1": "undead", "bots": ("easy",)},
    {"players": 1, "solo_cards": False, "closed_continent": "aldmark"},
    {"players": 2, "faction_0": "lionkin", "first_player": "seat 1", "bots": ("random",)},
    {"players": 3, "bots": ("easy",)},
    {"players": 4},
    {"players": 5, "bots": ("random", "easy", "easy")},
    {"players": 6, "bots": ("easy",)},
    {"players": 3, "faction_0": "undead", "bots": (Necromancer, "easy", "easy")},
]


def test_conforms(conformance_table):
    assert conform(SUBJECT, every=90, **conformance_table).result.winners
