"""Every move that a set-up allows."""

from __future__ import annotations

from petteia.engine import NONE, Move
from petteia.engine.move import MoveTable
from petteia.games.perikles.terms import CITIES, PERSIAN_FLEET, POWERS, SIDES, SPECIALS, TYPES


class Moves:
    def __init__(
        self,
        table: MoveTable,
        seats: int,
        tiles: list[str],
        counters: list[str],
        locations: list[str],
    ) -> None:
        add = table.add
        self.place = _by_city(table, "place")
        self.take = [add(f"take {tile}", i) for i, tile in enumerate(tiles)]
        self.nominate = _by_city_and_seat(table, seats, "nominate")
        self.assassinate = _by_city_and_seat(table, seats, "assassinate")
        self.assassinate_candidate = _by_city_and_seat(table, seats, "assassinate", "candidate")
        self.play: list[list[Move]] = []  # by special tile; a token tile has a move for each side
        for i, name in enumerate(SPECIALS):
            if i < PERSIAN_FLEET:
                self.play.append([add(f"play {name}", i)])
            else:
                self.play.append([add(f"play {name} {SIDES[side]}", i, side) for side in range(2)])
        self.pass_ = add("pass")
        self.plague = _by_city(table, "plague")
        self.lift = _by_city_and_seat(table, seats, "lift")
        self.move = _by_city(table, "move")
        self.opener = [add(f"opener seat {seat}", seat) for seat in range(seats)]
        self.recover = [add(f"recover {TYPES[type]}", type) for type in range(2)]
        self.send = [add(f"send {counter}", i) for i, counter in enumerate(counters)]
        self.target = [  # by location, then side
            [add(f"attack {location}", i, 0), add(f"defend {location}", i, 1)]
            for i, location in enumerate(locations)
        ]
        self.permit = add("permit")
        self.refuse = add("refuse")
        self.pay = _by_city(table, "pay")
        self.done = add("done")
        self.revolt_in_reserve = add("revolt reserve", NONE)
        self.revolt = [add(f"revolt at {place}", i) for i, place in enumerate(locations)]
        self.lose = [add(f"lose {name}", i) for i, name in enumerate(POWERS)]


def _by_city(table: MoveTable, verb: str) -> list[Move]:
    return [table.add(f"{verb} {POWERS[city]}", city) for city in CITIES]


def _by_city_and_seat(
    table: MoveTable, seats: int, verb: str, suffix: str = ""
) -> list[list[Move]]:
    """`c` is 1 for a move with the suffix."""
    return [
        [
            table.add(f"{verb} {POWERS[city]} seat {seat} {suffix}", city, seat, 1 if suffix else 0)
            for seat in range(seats)
        ]
        for city in CITIES
    ]
