"""What the balance report is told about a game of Concordia."""

from petteia.engine import NONE, Game, View
from petteia.engine.facts import Facts
from petteia.games.concordia.box import GODS, Box
from petteia.games.concordia.state import State

BOUGHT = "cards bought"
TILES = "forum tiles taken"


def cards(box: Box) -> dict[str, list[str]]:
    dealt = [box.face_of[i] for i, card in enumerate(box.cards) if card.stack <= box.seats]
    found = {BOUGHT: [_name(box, face) for face in dealt]}
    return found | {TILES: [tile.name for tile in box.tiles]} if box.tiles else found


def facts(game: Game, opening: View) -> Facts:
    s: State = game.view(None).state
    found = Facts(s.round, "rounds", "The round limit")
    active = 0
    for event in game.log(None):
        if event.kind in ("played", "kept_patrician"):
            active = event.args[0]
        if event.kind in ("took_tile", "kept_patrician"):
            found.taken.append((active, TILES, s.box.tiles[event.args[-1]].name))
        if event.kind == "triggered_end":
            found.ending = "The last card was bought" if event.args[1] else "A last house was built"
    for seat, player in enumerate(s.players):
        bought = list(player.hand + player.pile)
        for face in s.box.starting_hand:
            bought.remove(face)
        found.taken += [(seat, BOUGHT, _name(s.box, face)) for face in bought]
    found.figures["Houses built"] = sum(player.houses.bit_count() for player in s.players)
    won = s.concordia != NONE and s.result is not None and s.concordia in s.result.winners
    found.figures["The seat that ended it won"] = won
    return found


def _name(box: Box, face: int) -> str:
    return f"{box.faces[face].name} ({GODS[box.faces[face].god].title()})"
