"""What all special tiles share: they are held in secret and played once (SPE-1)."""

from __future__ import annotations

from petteia.engine import NONE, Label, Move, Refusal
from petteia.engine.words import who
from petteia.games.perikles import card_text, wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import PLAGUE, SLAVE_REVOLT


def holding(s: State, seat: int) -> int:
    """The seat's unplayed special tile, or NONE."""
    return s.specials[seat] if s.armed >> seat & 1 else NONE


def show(s: State, seat: int) -> None:
    s.armed &= ~(1 << seat)
    s.chance.show()
    s.say(played_special, seat, s.specials[seat])


def label(s: State, move: Move) -> Label:
    number = move.a
    special = s.box.data.specials[number]
    return Label(f"Play {special.name}", f"{special.text[0].lower()}{special.text[1:].rstrip('.')}")


def not_now(s: State, seat: int, move: Move) -> Refusal:
    """Why a `play` is refused, short of a reason of the tile's own."""
    special = move.a
    name = wording.special(s.box, special)
    if s.specials[seat] != special:
        return Refusal(f"You do not hold {name}", "SPE-1", "not_held")
    if holding(s, seat) == NONE:
        return Refusal(f"You have already played {name}", "SPE-1", "already_used")
    rule = "WIN-1" if special <= PLAGUE else "WIN-2" if special == SLAVE_REVOLT else "WIN-3"
    return Refusal(f"{name} is played {card_text.special_timing(special)}", rule, "not_now")


def played_special(box: Box, seat: int, special: int) -> str:
    return f"{who(seat)} played the special tile {wording.special(box, special)}"
