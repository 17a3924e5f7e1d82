"""An action on a recruitment tile (REC-1 to REC-4)."""

from __future__ import annotations

from petteia.engine.words import who
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.rules.tiles import remove_recruitment
from petteia.games.xidit.state import Player, State


def recruit(s: State, seat: int) -> None:
    player = s.players[seat]
    city = player.city
    if s.recruits[city]:
        s.say(recruited, seat, s.year, city, take_unit(s, player))
    else:
        s.say(cleared_tile, seat, city)  # REC-4
    if not s.recruits[city]:
        remove_recruitment(s, city)  # REC-3
    s.mark("recruit")


def take_unit(s: State, player: Player) -> int:
    """REC-1"""
    waiting = s.recruits[player.city]
    s.recruits[player.city] = waiting[1:]
    player.units[waiting[0]] += 1
    player.recruited |= 1 << player.city
    return waiting[0]


def recruited(box: Box, seat: int, year: int, city: int, unit: int) -> str:
    return f"{who(seat)} recruited {wording.units(unit, 1)} in {wording.city(box, city)}"


def cleared_tile(box: Box, seat: int, city: int) -> str:
    return f"{who(seat)} cleared the empty recruitment tile from {wording.city(box, city)}"
