"""The effects `spawn`, `promote` and `destroy` (FX-39 to FX-41)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Move, Question, Refusal
from petteia.engine.words import Line, count, detail, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import (
    FIELD,
    ONE,
    SEA,
    SERF,
    SERFS,
    TROOPS,
    VESSELS,
    WARRIOR,
    kinds,
    size,
)
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import Effect, Token
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.continuous import room
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.state import State


def spawn(s: State, use: Use, effect: Effect, n: int) -> None:
    seat, player = use.seat, s.players[use.seat]
    region = use.place(s, effect.data.at, seat)
    if region == NONE or _contested(s, seat, region):
        return
    if effect.data.kind == "self":
        kind = s.box.abilities[use.power].kind
    else:
        kind = SERF if effect.data.kind == "serf" else WARRIOR
    n = min(n, pieces.supply(s, player, kind), room(s, seat, region) if kind < SEA else n)
    if n:
        s.say(spawned, use.power, seat, player.faction, n * ONE[kind], region)
        pieces.enlist(s, seat, region, n * ONE[kind])


def _contested(s: State, seat: int, region: int) -> bool:
    """A spawn is no arrival (FX-39), so it may meet a rival only in an open battle."""
    battle = s.battle
    if battle is not None and battle.region == region and battle.winner == NONE:
        return not battle.involves(seat)
    return s.rival_in(seat, region) != NONE


def promote(s: State, use: Use, effect: Effect, n: int) -> None:
    seat, player = use.seat, s.players[use.seat]
    region = use.place(s, effect.data.at, seat)
    n = min(n, pieces.available(s, seat, region) & SERFS, pieces.supply(s, player, WARRIOR))
    if n:
        s.say(promoted, use.power, seat, n, region)
        pieces.dismiss(player, region, n * ONE[SERF])
        pieces.enlist(s, seat, region, n * ONE[WARRIOR])


def destroy(s: State, use: Use, effect: Effect, n: int) -> None:
    owner = use.party(effect)
    picker = use.foe if effect.data.picker == "foe" else use.seat
    if owner == NONE or picker == NONE:
        return
    region = use.place(s, effect.data.at, owner)
    if not exposed(s, use.seat, owner, region):
        return
    allowed = effect.kinds
    exploring = isinstance(s.box.powers[use.power], Token)
    if exploring and not pieces.available(s, owner, region) & TROOPS:
        allowed, n = VESSELS, 1  # EXP-4
    _destroy_some(s, Casualty(picker, use.power, owner, region, allowed, n))


def exposed(s: State, seat: int, owner: int, region: int) -> bool:
    """Whether a seat's effect can reach `owner`'s pieces in a region (SPL-6)."""
    if seat == owner or region != s.players[owner].capital:
        return True
    return s.battle is not None and s.battle.region == region


def _destroy_some(s: State, choice: Casualty) -> None:
    victims = choice.victims(s)
    if choice.left and size(victims) > choice.left:
        s.agenda.append(choice)
    elif choice.left and victims:
        choice.strike(s, victims)


class Casualty(Question[State]):
    kind: ClassVar[str] = "casualty"
    rule: ClassVar[str] = "FX-41"
    doing: ClassVar[str] = "to choose a casualty"

    def __init__(
        self, seat: int, power: int, owner: int, region: int, allowed: int, left: int
    ) -> None:
        self.seat = seat
        self.power = power
        self.owner = owner
        self.region = region
        self.allowed = allowed
        self.left = left

    def victims(self, s: State) -> int:
        return pieces.available(s, self.owner, self.region) & self.allowed

    def strike(self, s: State, army: int) -> None:
        gone = pieces.destroy(s, self.owner, self.region, army)
        s.say(destroyed, self.power, self.owner, s.players[self.owner].faction, gone, self.region)

    def moves(self, s: State) -> Sequence[Move]:
        moves = s.box.moves.destroy[s.players[self.owner].faction]
        return [moves[kind] for kind in kinds(self.victims(s))]

    def play(self, s: State, move: Move) -> None:
        kind = move.a
        self.strike(s, ONE[kind])
        left = self.left - 1
        _destroy_some(
            s, Casualty(self.seat, self.power, self.owner, self.region, self.allowed, left)
        )

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(power=self.power, owner=self.owner, region=self.region, left=self.left)

    def prompt(self, s: State) -> str:
        what = count(self.left, "piece" if self.owner == self.seat else "enemy piece")
        fate = "lose" if self.owner == self.seat else "destroy"
        where = wording.region(s.box, self.region)
        return f"{wording.power(s.box, self.power)}: choose {what} to {fate} in {where}."

    def label(self, s: State, move: Move) -> str:
        kind = move.a
        name = wording.piece(s.box, s.players[self.owner].faction, kind)
        return f"{'Lose' if self.owner == self.seat else 'Destroy'} {name}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "destroy":
            return None
        kind = move.a
        if not self.allowed & FIELD[kind]:
            return Refusal(
                f"{wording.power(s.box, self.power)} cannot destroy that", "FX-41", "bad_target"
            )
        return absent(s, self.owner, self.region, move, "FX-41")


def absent(s: State, owner: int, region: int, move: Move, rule: str) -> Refusal:
    """The refusal of a unit that is not at hand in a region."""
    kind = move.a
    player = s.players[owner]
    if kind == SERF and region == player.capital and player.locked():
        return Refusal("Serfs on slots and Buildings are locked", "GEN-4", "blocked")
    name = s.faction(owner).names[kind]
    missing = Refusal(
        f"There is no {name} left to choose in {wording.region(s.box, region)}", rule, "empty"
    )
    return wording.foreign(s.box, player, move) or missing


def spawned(box: Box, power: int, seat: int, faction: int, army: int, region: int) -> Line:
    gained = f"gained {wording.army(box, faction, army)} in {wording.region(box, region)}"
    return detail(f"{wording.power(box, power)}: {who(seat)} {gained}")


def promoted(box: Box, power: int, seat: int, number: int, region: int) -> Line:
    change = "a Serf into a Warrior" if number == 1 else f"{number} Serfs into Warriors"
    where = wording.region(box, region)
    return detail(f"{wording.power(box, power)}: {who(seat)} turned {change} in {where}")


def destroyed(box: Box, power: int, seat: int, faction: int, army: int, region: int) -> Line:
    lost = f"lost {wording.army(box, faction, army)} in {wording.region(box, region)}"
    return detail(f"{wording.power(box, power)}: {who(seat)} {lost}")
