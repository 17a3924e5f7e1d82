"""Placing and removing officials, revolts and truce tokens (OFF, REV, TRU-1)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Move, Question, Refusal, bits
from petteia.engine.words import Line, a, detail, icon, strong, who, whose
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.pieces import ARCHON, EMISSARY, TREASURER, TYRANT
from petteia.games.heirs.scoring import top_territories
from petteia.games.heirs.state import State

ALREADY_THERE: Final = Refusal(
    "You already have an official in that territory", "OFF-5", "occupied"
)
NO_SUPPLY: Final = Refusal("You have no official left in your supply", "OFF-7", "not_held")
JUST_EXILED: Final = Refusal(
    "You exiled such an official from there this turn", "EXI-2", "condition"
)


def official_of(s: State, seat: int, territory: int) -> str:
    """The type of a seat's official in a territory; empty if it has none."""
    if s.controller[territory] == seat:
        return ARCHON if s.box.board.homes[seat] == territory else TYRANT
    if s.treasurer[territory] == seat:
        return TREASURER
    return EMISSARY if s.emissary[territory] == seat else ""


def removable(s: State, seat: int) -> int:
    """The territories of a seat's officials other than its archon."""
    return s.players[seat].officials() & ~(1 << s.box.board.homes[seat])


def why_not_place(s: State, territory: int, type: str) -> Refusal | None:
    """OFF-7, for the active seat."""
    officials = s.players[s.active].officials()
    if officials >> territory & 1:
        return ALREADY_THERE
    if officials.bit_count() >= s.box.officials:
        return NO_SUPPLY
    return JUST_EXILED if (territory, type) in s.exiled else None


def place_official(s: State, district: int, type: str) -> None:
    territory = s.box.board.territory_of[district]
    if type == TYRANT:
        s.set_controller(territory, s.active)
    elif type == TREASURER:
        s.set_treasurer(district, s.active)
    else:
        if s.revolts >> territory & 1:
            remove_token(s, territory)  # REV-1
        s.set_precept(district, s.active)
    s.placed |= 1 << territory
    s.say(official_placed, s.active, type, district)


def remove_official(s: State, seat: int, territory: int) -> None:
    type = official_of(s, seat, territory)
    if type == TYRANT:
        s.set_controller(territory, NONE)
        s.may_act &= ~(1 << s.box.board.districts_in[territory][0])  # ACT-2
    elif type == TREASURER:
        s.set_treasurer(s.treasurer_at[territory], NONE)
    else:
        s.clear_token(territory)
    s.say(official_removed, seat, type, territory)


def remove_treasurer(s: State, territory: int) -> None:
    if s.treasurer[territory] != NONE:
        remove_official(s, s.treasurer[territory], territory)


def remove_token(s: State, territory: int) -> None:
    if s.emissary[territory] != NONE:
        remove_official(s, s.emissary[territory], territory)
    elif s.token_at[territory] != NONE:
        s.say(token_removed, s.token_at[territory], bool(s.revolts >> territory & 1))
        s.clear_token(territory)


def place_revolt(s: State, district: int) -> None:
    territory = s.box.board.territory_of[district]
    if not s.revolts >> territory & 1:
        remove_token(s, territory)
        s.set_revolt(district)
        s.say(revolted, district)
        return
    s.say(revolted_again, territory)
    if s.controller[territory] != NONE:  # REV-3
        s.agenda.append(LoseOfficial(s.controller[territory]))


def swap_truce(s: State, seat: int, other: int) -> None:
    if s.players[seat].truces >> other & 1 and s.players[other].truces >> seat & 1:
        return  # TRU-1: nothing changes hands
    s.players[seat].truces |= 1 << other
    s.players[other].truces |= 1 << seat
    s.say(made_truce, seat, other)


class Withdrawal(Question[State]):
    """A seat takes one of its own officials off the map."""

    def play(self, s: State, move: Move) -> None:
        territory = move.a
        remove_official(s, self.seat, territory)

    def label(self, s: State, move: Move) -> str:
        territory = move.a
        type = official_of(s, self.seat, territory)
        return f"Withdraw your {type} from {wording.territory(s.box, territory)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "withdraw":
            return None
        territory = move.a
        type = official_of(s, self.seat, territory)
        if type == ARCHON:
            return Refusal("An archon is never removed", "OFF-7", "bad_target")
        if not type:
            return Refusal(
                f"You have no official in {wording.territory(s.box, territory)}",
                self.rule,
                "not_held",
            )
        return self.why_it_stays()

    def why_it_stays(self) -> Refusal:
        raise NotImplementedError


class LoseOfficial(Withdrawal):
    kind: ClassVar[str] = "lose_official"
    rule: ClassVar[str] = "REV-2"
    doing: ClassVar[str] = "to give up an official"
    skippable: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        choices = top_territories(s, self.seat) or list(bits(removable(s, self.seat)))
        return [s.box.moves.withdraw[territory] for territory in choices]

    def prompt(self, s: State) -> str:
        return f"{strong('A second revolt')} costs you an official: choose which."

    def why_it_stays(self) -> Refusal:
        return Refusal("You must give up a top official while you have one", "REV-2", "required")


def official_placed(box: Box, seat: int, type: str, district: int) -> Line:
    piece = icon(type, a(type))
    return detail(f"{who(seat)} placed {piece} on {wording.district(box, district)}")


def official_removed(box: Box, seat: int, type: str, territory: int) -> Line:
    return detail(f"{whose(seat)} {icon(type)} left {wording.territory(box, territory)}")


def token_removed(box: Box, district: int, revolt: bool) -> Line:
    token = icon("revolt") if revolt else icon("precept", "neutral precept")
    return detail(f"The {token} on {wording.district(box, district)} ended")


def revolted(box: Box, district: int) -> Line:
    return detail(f"A {icon('revolt')} broke out on {wording.district(box, district)}")


def revolted_again(box: Box, territory: int) -> Line:
    return detail(f"A second {icon('revolt')} shook {wording.territory(box, territory)}")


def made_truce(box: Box, seat: int, other: int) -> Line:
    return detail(f"{who(seat)} and {who(other)} swapped {icon('truce')} tokens")
