"""Choosing Tactics in secret, and paying for them (BAT-9 to BAT-12)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import Label, Move, Question, Refusal, Sealed, Step
from petteia.engine.words import Line, detail, plain, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import ONE, TROOPS, kinds
from petteia.games.heroes.board import RESOURCES
from petteia.games.heroes.box import Box
from petteia.games.heroes.card_text import requirement
from petteia.games.heroes.conditions import holds
from petteia.games.heroes.powers import Tactic
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.continuous import price
from petteia.games.heroes.rules.effects import Apply
from petteia.games.heroes.rules.piece_effects import absent
from petteia.games.heroes.rules.strength import total
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.state import State


def tactic_price(s: State, seat: int, tactic: Tactic) -> int:
    """How much of the Tactic's one resource it costs."""
    return price(s, seat, "tactic", tactic.cost)[tactic.res]


def expendable(s: State, seat: int) -> int:
    """The army that a side could still sacrifice (BAT-11)."""
    return pieces.available(s, seat, s.fight().region) & TROOPS


def _allowed(s: State, seat: int, tactic: Tactic) -> bool:
    battle = s.fight()
    return holds(s, tactic.when, seat, battle.against(seat).seat, battle.region)


def needs_sacrifice(s: State, seat: int, tactic: Tactic) -> bool:
    """BAT-12"""
    return tactic_price(s, seat, tactic) > s.players[seat].resources[tactic.res]


def _shortfall(s: State, seat: int, tactic: Tactic) -> int:
    means = s.faction(seat).natural_strength(expendable(s, seat))
    return tactic_price(s, seat, tactic) - means - s.players[seat].resources[tactic.res]


class ChooseTactic(Question[State]):
    kind: ClassVar[str] = "tactic"
    rule: ClassVar[str] = "BAT-9"

    def moves(self, s: State) -> Sequence[Move]:
        return [
            s.box.moves.tactic[i]
            for i, tactic in enumerate(s.box.tactics)
            if _allowed(s, self.seat, tactic) and _shortfall(s, self.seat, tactic) <= 0
        ]

    def prompt(self, s: State) -> str:
        battle = s.fight()
        odds = f"your {total(s, self.seat)} against {total(s, battle.against(self.seat).seat)}"
        where = wording.region(s.box, battle.region)
        return f"{strong('Battle')} in {where}, {odds}: choose a Tactic in secret."

    def label(self, s: State, move: Move) -> Label:
        card = move.a
        tactic = s.box.tactics[card]
        owed = tactic_price(s, self.seat, tactic)
        terms = f"pay {wording.some(tactic.res, owed)}" if owed else "free"
        if needs_sacrifice(s, self.seat, tactic):
            terms += " with a sacrifice"
        if tactic.vp:
            terms += f", {'score' if tactic.vp > 0 else 'lose'} {wording.vp(abs(tactic.vp))}"
        return Label(wording.tactic(s.box, card), terms)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "tactic":
            return None
        card = move.a
        tactic, name = s.box.tactics[card], wording.tactic(s.box, card)
        if not _allowed(s, self.seat, tactic):
            need = plain(requirement(s.box, tactic))
            return Refusal(f"{name} can be played {need}", "BAT-9", "condition")
        short = f"{_shortfall(s, self.seat, tactic)} more {RESOURCES[tactic.res].title()}"
        return Refusal(
            f"{name} needs {short}, even with every sacrifice", "BAT-10", "cannot_afford"
        )


class Tactics(Sealed[State]):
    doing: ClassVar[str] = "to choose a Tactic"

    def ask(self, s: State, seat: int, picks: tuple[Move, ...]) -> Question[State] | None:
        return None if picks or not s.fight().involves(seat) else ChooseTactic(seat)

    def reveal(self, s: State, picks: tuple[tuple[Move, ...], ...]) -> None:
        """BAT-10"""
        battle = s.fight()
        battle.stage = "payment"
        defender, attacker = battle.sides
        for side in battle.sides:
            side.tactic = picks[side.seat][0].a
        s.say(revealed_tactics, attacker.seat, attacker.tactic, defender.seat, defender.tactic)
        cancels = _cancels(s, attacker.seat), _cancels(s, defender.seat)
        defender.cancelled, attacker.cancelled = cancels
        payments: list[Step[State]] = []
        effects: list[Step[State]] = []
        for side in battle.sides:
            if side.cancelled:
                s.say(cancelled_tactic, side.tactic)
                continue
            tactic, foe = s.box.tactics[side.tactic], battle.against(side.seat).seat
            payments.append(Payment(side.seat, tactic_price(s, side.seat, tactic)))
            effects.append(Apply(Use(tactic.number, side.seat, foe, battle.region)))
        s.then(*payments, *effects)
        s.beat()


TACTICS: Final = Tactics()


def _cancels(s: State, seat: int) -> bool:
    battle = s.fight()
    foe = battle.against(seat).seat
    for effect in s.box.tactics[battle.side(seat).tactic].effects:
        if effect.op == "cancel" and holds(s, effect.when, seat, foe, battle.region):
            return True
    return False


class Payment(Question[State]):
    kind: ClassVar[str] = "payment"
    rule: ClassVar[str] = "BAT-11"
    doing: ClassVar[str] = "to pay for a Tactic"

    def __init__(self, seat: int, owed: int) -> None:
        self.seat = seat
        self.owed = owed

    def tactic(self, s: State) -> Tactic:
        return s.box.tactics[s.fight().side(self.seat).tactic]

    def moves(self, s: State) -> Sequence[Move]:
        player, table = s.players[self.seat], s.box.moves
        moves = [table.pay] if player.resources[self.tactic(s).res] >= self.owed else []
        if self.owed:
            sacrifice = table.sacrifice[player.faction]
            moves += [sacrifice[kind] for kind in kinds(expendable(s, self.seat))]
        return moves

    def play(self, s: State, move: Move) -> None:
        player, side = s.players[self.seat], s.fight().side(self.seat)
        if move.verb == "sacrifice":
            kind = move.a
            side.sacrificed += ONE[kind]
            worth = s.faction(self.seat).strength[kind]
            s.agenda.append(Payment(self.seat, max(0, self.owed - worth)))  # BAT-12
            return
        tactic, before = self.tactic(s), player.vp
        player.resources[tactic.res] -= self.owed
        pieces.score(player, tactic.vp)
        points = player.vp - before
        if self.owed or side.sacrificed or points:
            s.say(paid, self.seat, player.faction, side.tactic, self.owed, side.sacrificed, points)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(owed=self.owed)

    def prompt(self, s: State) -> str:
        tactic = self.tactic(s)
        owed = wording.some(tactic.res, self.owed)
        ask = f"you owe {owed}. Pay it, or sacrifice a troop; it still counts in this battle"
        return f"{wording.power(s.box, tactic.number)}: {ask}."

    def label(self, s: State, move: Move) -> Label:
        res = self.tactic(s).res
        if move.verb == "pay":
            return Label("Pay", wording.some(res, self.owed))
        kind = move.a
        name = wording.piece(s.box, s.players[self.seat].faction, kind)
        worth = min(self.owed, s.faction(self.seat).strength[kind])
        return Label(f"Sacrifice {name}", f"covers {wording.some(res, worth)}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "sacrifice":
            return absent(s, self.seat, s.fight().region, move, "BAT-11")
        if move.verb != "pay":
            return None
        res = self.tactic(s).res
        short = wording.some(res, self.owed - s.players[self.seat].resources[res])
        return Refusal(f"You are {short} short, so sacrifice a troop", "BAT-12", "cannot_afford")


def revealed_tactics(box: Box, attacker: int, attack: int, defender: int, defence: int) -> Line:
    first = f"{who(attacker)} played {wording.tactic(box, attack)}"
    return detail(f"{first}, and {who(defender)} played {wording.tactic(box, defence)}")


def cancelled_tactic(box: Box, tactic: int) -> Line:
    return detail(f"{wording.tactic(box, tactic)} was cancelled")


def paid(box: Box, seat: int, faction: int, card: int, rest: int, army: int, points: int) -> Line:
    deeds = [f"sacrificed {wording.army(box, faction, army)}"] if army else []
    if rest:
        deeds.append(f"paid {wording.some(box.tactics[card].res, rest)}")
    if points:
        deeds.append(f"{'scored' if points > 0 else 'lost'} {wording.vp(abs(points))}")
    return detail(f"{wording.tactic(box, card)}: {who(seat)} {', '.join(deeds)}")
