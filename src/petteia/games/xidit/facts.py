"""What the balance report is told about a game of Lords of Xidit."""

from petteia.engine import Game, View
from petteia.engine.facts import Facts
from petteia.games.xidit.box import Box
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import ASSESSMENTS

THREATS, TITANS, RECRUITS = "threats defeated", "titans defeated", "tiles recruited from"


def cards(box: Box) -> dict[str, list[str]]:
    tiles = [_tile(box, city) for city in box.tiles]
    return {THREATS: tiles, TITANS: [titan.id for titan in box.titans], RECRUITS: tiles}


def facts(game: Game, opening: View) -> Facts:
    s: State = game.view(None).state
    box = s.box
    found = Facts(s.year, "years", f"Decided by {ASSESSMENTS[s.assessments[-1]]}")
    starts = found.sides["starting city"] = [""] * box.seats
    for event in game.log(None):
        match event.kind, event.args:
            case "started", (seat, city):
                starts[seat] = f"City {city}"
            case "defeated_threat", (seat, city):
                found.taken.append((seat, THREATS, _tile(box, city)))
            case "defeated_titan", (seat, _, titan):
                found.taken.append((seat, TITANS, box.titans[titan].id))
            case "recruited", (seat, _, city, _):
                found.taken.append((seat, RECRUITS, _tile(box, city)))
    found.figures = {"Threats defeated": s.threats_defeated, "Awakenings": s.awakenings}
    if s.dummy:
        found.figures["The dummy won"] = all(box.dummy not in held.out for held in s.assessed)
        found.figures["The dummy went out first"] = box.dummy in s.assessed[0].out
    return found


def _tile(box: Box, city: int) -> str:
    return f"City {city} ({box.layout.map} map)"
