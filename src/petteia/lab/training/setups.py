"""The set-ups that training plays: every seat count, map and option that is not fixed."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from petteia.engine import Setup, SetupError, Value

USUAL_SEATS = 0.35  # the share of games that have the usual seat count for sure
DRAWN_OPTION = 0.5  # how often an option is drawn from its choices, not left at its default


@dataclass(frozen=True)
class Setups:
    usual: Setup  # it also gives the rules and the components
    players: tuple[int, ...]
    options: Mapping[str, Value] = field(default_factory=dict)  # the fixed ones

    def draw(self, rng: Random) -> Setup:
        """Options with a range of numbers, such as a round limit, keep their defaults."""
        # A game's cost grows with the square of its seats, so each count gets about equal time.
        (drawn,) = rng.choices(self.players, [max(2, count) ** -2 for count in self.players])
        players = self.usual.players if rng.random() < USUAL_SEATS else drawn
        chosen = dict(self.options)
        for name, option in self.usual.offered.items():
            listed = isinstance(option.choices, tuple) and name not in self.options
            if listed and rng.random() < DRAWN_OPTION:
                # The first that suits the seat count and the earlier options.
                for choice in rng.sample(option.choices, len(option.choices)):
                    with suppress(SetupError):
                        self.usual.changed(players, {**chosen, name: choice})
                        chosen[name] = choice
                        break
        return self.usual.changed(players, chosen)
