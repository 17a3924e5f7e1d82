"""What the balance report is told about a game of Perikles."""

from petteia.engine import Game, View
from petteia.engine.facts import Facts
from petteia.games.perikles.box import Box
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import CITIES

TILES, LOCATIONS, CITIES_LED = "influence tiles taken", "locations won", "cities led"


def cards(box: Box) -> dict[str, list[str]]:
    return {
        TILES: [tile.id.capitalize() for tile in box.tiles],
        LOCATIONS: [location.name for location in box.locations],
        CITIES_LED: [box.data.powers[city].name for city in CITIES],
    }


def facts(game: Game, opening: View) -> Facts:
    s: State = game.view(None).state
    box, names = s.box, cards(s.box)
    found = Facts(s.turn, "turns", "The last turn was played", opening.state.first)
    found.sides["special tile"] = [
        box.data.specials[game.view(seat).state.specials[seat]].name for seat in range(box.seats)
    ]
    played, persia = 0, False
    for event in game.log(None):
        match event.kind, event.args:
            case "played_special", _:
                played += 1
            case "took_persia", _:
                persia = True
            case "took_tile", (seat, tile):
                found.taken.append((seat, TILES, names[TILES][tile]))
            case "ended_early", _:
                found.ending = "Early, by a city's defeats"
    for seat, won in enumerate(s.won):
        found.taken += [(seat, LOCATIONS, names[LOCATIONS][location]) for location in won]
    for city, statues in enumerate(s.statues):
        found.taken += [(seat, CITIES_LED, names[CITIES_LED][city]) for seat in statues]
    found.figures = {"Special tiles played": played, "Persia was commanded": persia}
    return found
