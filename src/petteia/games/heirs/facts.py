"""What the balance report is told about a game of Heirs of Prometheus."""

from petteia.engine import NONE, Game, View
from petteia.engine.facts import Facts
from petteia.games.heirs.box import Box
from petteia.games.heirs.scoring import wins_by_monument
from petteia.games.heirs.state import State

BUILT, EVENTS, MONUMENTS = "cards built", "events played", "monuments consecrated"


def cards(box: Box) -> dict[str, list[str]]:
    return {
        BUILT: [card.name for card in box.cards if card.type in ("building", "tradesman")],
        EVENTS: [card.name for card in box.cards if card.type == "event"],
        MONUMENTS: [monument.name for monument in box.monuments],
    }


def facts(game: Game, opening: View) -> Facts:
    s: State = game.view(None).state
    box = s.box
    by_monument = any(wins_by_monument(s, seat) for seat in range(box.seats))
    found = Facts(s.round, "rounds", "A monument wins" if by_monument else "Glory alone decides")
    found.sides["polis"] = [box.poleis[player.polis].name for player in s.players]
    trades = 0
    for event in game.log(None):
        match event.kind, event.args:
            case "developed" | "expanded", (seat, *_, int(card)):
                found.taken.append((seat, BUILT, box.cards[card].name))
            case "used", (seat, ability, *_) if box.abilities[ability].card != NONE:
                found.taken.append((seat, EVENTS, box.abilities[ability].name))
            case "consecrated", (seat, _, monument):
                found.taken.append((seat, MONUMENTS, box.monuments[monument].name))
            case "answered", (_, accepted):
                trades += accepted
    found.figures = {"Contentions": s.contentions, "Trades accepted": trades}
    return found
