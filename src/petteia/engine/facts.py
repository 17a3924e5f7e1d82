"""What a game tells the balance report, from its optional `facts` module.

That module has `facts(game, opening)`, which gets a finished game and the spectator's view of its
deal. It may have `cards(box)`, every name by group, so that the report shows those never taken,
and `vary(setup, rng)`, which draws a set-up for each deal, as the sentence `VARIED` explains.
"""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass
class Facts:
    length: int
    unit: str  # of the length, such as "rounds"
    ending: str  # how the game ended, in a few words
    first: int = 0  # the seat that began
    sides: dict[str, list[str]] = field(default_factory=dict)  # such as "faction", by seat
    taken: list[tuple[int, str, str]] = field(default_factory=list)  # seat, group and card
    figures: dict[str, int | bool] = field(default_factory=dict)  # counts and yes-or-no facts
