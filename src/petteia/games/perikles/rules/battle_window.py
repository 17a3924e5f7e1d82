"""The special tiles of a contested round, and the asking for them (SPE-10 to SPE-13, WIN-3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal
from petteia.engine.words import Line, detail, icon, strong
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.combat import counters_at, odds_now, strength
from petteia.games.perikles.dice import column_of
from petteia.games.perikles.pieces import Battle
from petteia.games.perikles.rules import specials
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import (
    ATHENS,
    ATTACK,
    BRASIDAS,
    DEFENCE,
    HOPLITE,
    PERSIAN_FLEET,
    PHORMIO,
    SIDES,
    SPARTA,
    THESSALIAN_ALLIES,
    TRIREME,
    TYPES,
)


def current(s: State) -> Battle:
    battle = s.battle
    assert battle is not None
    return battle


def weigh(s: State, battle: Battle) -> None:
    """Work out the round's strengths, and its column if both sides are present (RND-2)."""
    attack = strength(s, 2 * battle.slot, battle.type, battle.doubled)
    defence = strength(s, 2 * battle.slot + 1, battle.type, battle.doubled)
    battle.strengths = (attack, defence)
    battle.column = column_of(attack, defence) if attack and defence else NONE


def ask_from(s: State, start: int, waiting: int) -> None:
    """Ask the next seat, clockwise from `start`, in the mask of those yet to pass."""
    if waiting:
        for seat in s.box.clockwise[start % s.box.seats]:
            if waiting >> seat & 1:
                s.agenda.append(BattleWindow(seat, waiting))
                return


def round_type(special: int) -> int:
    return HOPLITE if special in (BRASIDAS, THESSALIAN_ALLIES) else TRIREME


def doubles(special: int) -> int:
    return ATHENS if special == PHORMIO else SPARTA


def offered(s: State, seat: int) -> list[Move]:
    special = s.specials[seat]
    battle = current(s)
    if special < BRASIDAS or round_type(special) != battle.type:
        return []
    moves = s.box.moves.play[special]
    if special >= PERSIAN_FLEET:
        return [move for move in moves if not battle.tokens[move.b]]
    back = 2 * doubles(special) + battle.type
    present = counters_at(s, 2 * battle.slot) + counters_at(s, 2 * battle.slot + 1)
    return moves if back in [s.box.backs[counter] for counter in present] else []


def apply(s: State, battle: Battle, move: Move) -> None:
    special, side = move.a, move.b
    if special < PERSIAN_FLEET:
        battle.doubled = doubles(special)
        weigh(s, battle)
    elif side == ATTACK:
        battle.tokens = (1, battle.tokens[DEFENCE])
    else:
        battle.tokens = (battle.tokens[ATTACK], 1)


class BattleWindow(Question[State]):
    kind: ClassVar[str] = "battle_window"
    rule: ClassVar[str] = "WIN-3"
    doing: ClassVar[str] = "to play a special tile or pass"
    always_ask: ClassVar[bool] = True
    starts_turn: ClassVar[bool] = True

    def __init__(self, seat: int, waiting: int) -> None:
        self.seat = seat
        self.waiting = waiting  # a mask of the armed seats that have not passed since a play

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.pass_, *offered(s, self.seat)]

    def play(self, s: State, move: Move) -> None:
        if move.verb == "pass":
            ask_from(s, self.seat + 1, self.waiting & ~(1 << self.seat))
            return
        special, side = move.a, move.b
        battle = current(s)
        specials.show(s, self.seat)
        apply(s, battle, move)
        if special < PERSIAN_FLEET:
            s.say(doubled, battle.doubled, battle.type)
        else:
            s.say(gave_token, side)
        ask_from(s, self.seat + 1, s.armed)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.pass_

    def prompt(self, s: State) -> str:
        battle = current(s)
        attack, defence = battle.strengths
        place = wording.location(s.box, battle.location)
        scene = (
            f"{strong('Before the dice')} at {place}, {TYPES[battle.type]}s {attack} to {defence}"
        )
        name = wording.special(s.box, s.specials[self.seat])
        if offered(s, self.seat):
            return f"{scene}: play {name}, or pass."
        return f"{scene}: pass, as {name} cannot be played now."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "pass":
            return Label("Pass")
        special, side = move.a, move.b
        after = current(s).copy()
        apply(s, after, move)
        name = s.box.data.specials[special].name
        if special >= PERSIAN_FLEET:
            name += f" for the {SIDES[side]}"
        was, now = [wording.percent(odds_now(s.box, each)) for each in (current(s), after)]
        return Label(f"Play {name}", f"the attack's chance in this round goes from {was} to {now}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "play":
            return None
        special, side = move.a, move.b
        type = current(s).type
        if special != s.specials[self.seat] or special < BRASIDAS or round_type(special) != type:
            return specials.not_now(s, self.seat, move)
        if special >= PERSIAN_FLEET:
            return Refusal(
                f"The {SIDES[side]} already has a battle token", "SPE-11", "already_used"
            )
        counter = wording.back(s.box, 2 * doubles(special) + type)
        return Refusal(f"There is no {counter} here to double", "SPE-13", "empty")


def doubled(box: Box, power: int, type: int) -> Line:
    return detail(f"every {wording.back(box, 2 * power + type)} counted double")


def gave_token(box: Box, side: int) -> Line:
    return detail(f"the {SIDES[side]} gained a {icon('token', 'battle token')}")
