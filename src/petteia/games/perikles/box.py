"""Perikles' components as numbers."""

from __future__ import annotations

from petteia.engine import BaseBox, Setup, clockwise
from petteia.engine.schema import require
from petteia.games.perikles import components
from petteia.games.perikles.dice import round_odds
from petteia.games.perikles.moves import Moves
from petteia.games.perikles.terms import (
    ANY_CITY,
    POWERS,
    TYPES,
)


class Counter:
    """A kind of counter. Kinds are numbered by power, then type, then strength."""

    def __init__(self, power: int, type: int, strength: int) -> None:
        self.id = f"{POWERS[power]} {TYPES[type]} {strength}"
        self.power = power
        self.type = type
        self.strength = strength
        self.back = 2 * power + type


class Tile:
    """A kind of influence tile."""

    def __init__(self, data: components.Tile) -> None:
        self.colour = ANY_CITY if data.colour == "any" else POWERS.index(data.colour)
        self.shards: int = data.shards
        self.action: str = data.action
        self.id = f"{data.colour} {self.shards}"
        if self.action != "none":
            self.id += f" {self.action}"


class Location:
    def __init__(self, data: components.Location) -> None:
        self.id = data.id
        self.name = data.name
        self.owner = POWERS.index(data.owner)
        self.points = data.points
        self.rounds = tuple([TYPES.index(name) for name in data.rounds])
        self.position = data.position
        # By side, then type: the rebels and the garrison.
        self.printed = [
            [side.count("hoplite"), side.count("trireme")] for side in (data.rebels, data.garrison)
        ]


class Box(BaseBox):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        data = self.data = setup.components(components.Components)
        figures = data.game
        self.turns = figures.turns
        self.picks = figures.picks_per_seat[self.seats - 3]
        self.slots = figures.locations_per_turn
        self.free_sends = figures.free_sends
        self.most_sends = figures.free_sends + figures.extra_sends
        self.attack_fronts = sum([1 << 2 * slot for slot in range(self.slots)])
        self.all_fronts = 3 * self.attack_fronts
        self.clockwise = clockwise(self.seats)

        self.counters: list[Counter] = []
        self.forces: list[tuple[int, ...]] = []  # by power, all its counters
        for number, power in enumerate(data.powers):
            force: list[int] = []
            for type, strengths in enumerate([power.hoplites, power.triremes]):
                for strength in sorted(set(strengths)):
                    force += [len(self.counters)] * strengths.count(strength)
                    self.counters.append(Counter(number, type, strength))
            self.forces.append(tuple(force))
        self.backs = [counter.back for counter in self.counters]

        self.tiles = [Tile(tile) for tile in data.influence.tiles]
        self.all_tiles = [i for i, t in enumerate(data.influence.tiles) for _ in range(t.count)]
        self.colours = [1 << tile.colour for tile in self.tiles]
        self.locations = [Location(location) for location in data.locations]
        self.needs = [(c.attack_needs, c.defence_needs) for c in data.combat.columns]
        # By column, attack's tokens and defence's tokens: how often the attack wins the round.
        self.odds = [
            [[float(round_odds(attack, defence, a, d)) for d in range(3)] for a in range(3)]
            for attack, defence in self.needs
        ]
        needed = figures.influence_display + self.picks * self.seats
        too_few = f"{self.seats} seats need {needed} influence tiles"
        require(len(self.all_tiles) >= needed, ("influence", "tiles"), too_few)
        self.moves = Moves(
            self.table,
            self.seats,
            [tile.id for tile in self.tiles],
            [counter.id for counter in self.counters],
            [location.id for location in self.locations],
        )

    def back(self, counter: int) -> int:
        """The back of a counter, whether or not it is blank."""
        return self.backs[counter] if counter >= 0 else -1 - counter
