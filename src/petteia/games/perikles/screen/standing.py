"""How far the game has come, and what each seat has."""

from __future__ import annotations

from petteia.games.perikles.rules.turn import fallen_cities
from petteia.games.perikles.state import SETUP, State
from petteia.games.perikles.terms import CITIES
from petteia.screen import Progress


def progress(s: State) -> Progress:
    last = s.turn == s.box.turns or bool(fallen_cities(s))
    return Progress(0 if s.phase == SETUP else s.turn, last, "turn")


def assets(s: State, seat: int) -> dict[str, int]:
    rivals = [other for other in range(s.box.seats) if other != seat]
    ahead = [s.cubes[city][seat] > max(s.cubes[city][each] for each in rivals) for city in CITIES]
    return {
        "location|locations": len(s.won[seat]),
        "city led|cities led": s.leaders.count(seat),
        "side commanded|sides commanded": sum(side[0].seat == seat for side in s.sides if side),
        "candidate|candidates": sum(standing.count(seat) for standing in s.candidates),
        "city with the most cubes|cities with the most cubes": sum(ahead),
        "cube|cubes": sum(s.cubes[city][seat] + s.candidates[city].count(seat) for city in CITIES),
    }
