"""Casting: the Cast action, Combat spells and Interrupts (SPL-1 to SPL-7, INT-1, INT-2)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import EVERYONE, NONE, Label, Move, Question, Refusal, Step
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.board import MANA
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import Cost
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.abilities import MOURN, fire
from petteia.games.heroes.rules.continuous import price
from petteia.games.heroes.rules.effects import Apply
from petteia.games.heroes.rules.targets import Aim, has_target
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.state import EXHAUSTED, READY, Casting, NeedsCard, Player, State

WHEN_CAST: Final = {
    "cast": "is cast only with the Cast action",
    "combat": "is cast only in a battle",
    "interrupt": "is cast only in answer to an opponent's spell",
}


def spell_price(s: State, seat: int, card: int) -> Cost:
    return price(s, seat, "spell", s.box.spells[card].cost)


def might_cast(player: Player) -> bool:
    """The public test of whether a seat is asked (INT-2)."""
    return bool(player.hand.cards) and player.resources[MANA] > 0


def castable(s: State, seat: int, gone: int = 0) -> list[Move]:
    """What the Cast action could cast, if the army `gone` had left the Courtyard."""
    player, box = s.players[seat], s.box
    moves: list[Move] = []
    if not player.resources[MANA]:
        return moves
    for card in player.hand.cards:
        move = box.moves.cast[card]
        if box.spells[card].type == "cast" and move not in moves and _can(s, seat, card, gone):
            moves.append(move)
    for card, stage in player.scribed:
        move = box.moves.cast_scribed[card]
        if stage == READY and move not in moves and _can(s, seat, card, gone):
            moves.append(move)
    return moves


def _can(s: State, seat: int, card: int, gone: int) -> bool:
    spell = s.box.spells[card]
    if not s.players[seat].has(spell_price(s, seat, card)):
        return False
    return spell.target is None or has_target(s, seat, spell, gone)  # SPL-4


def _from_hand(s: State, seat: int, type: str, answering: str = "") -> list[Move]:
    player, box = s.players[seat], s.box
    moves: list[Move] = []
    for card in player.hand.cards:
        spell, move = box.spells[card], box.moves.cast[card]
        fits = spell.type == type and (not answering or answering in spell.answers)
        if fits and move not in moves and player.has(spell_price(s, seat, card)):
            moves.append(move)
    moves.append(box.moves.pass_)
    return moves


def _show(s: State, seat: int, move: Move, foe: int) -> None:
    """Step 1 of SPL-3."""
    card, scribed = move.a, move.b == 1
    if not scribed:
        s.players[seat].hand.remove(card, s.chance)
    s.casting += (Casting(seat, card, scribed, foe, NONE),)
    spell = s.box.spells[card]
    if spell.target is None:
        _pay(s)
    else:
        s.agenda.append(AimSpell(seat, spell.number))


class AimSpell(Aim):
    def aimed(self, s: State, foe: int, region: int) -> None:
        shown = s.casting[-1]
        s.casting = (*s.casting[:-1], Casting(self.seat, shown.spell, shown.scribed, foe, region))
        _pay(s)


def _pay(s: State) -> None:
    casting = s.casting[-1]
    seat, card = casting.seat, casting.spell
    player = s.players[seat]
    cost = spell_price(s, seat, card)
    player.pay(cost)
    if casting.scribed:
        at = player.scribed.index((card, READY))
        player.scribed = (*player.scribed[:at], (card, EXHAUSTED), *player.scribed[at + 1 :])
    aimed = s.box.spells[card].target is not None
    s.say(cast, seat, card, casting.scribed, cost, casting.foe if aimed else NONE, casting.target)
    s.beat()
    s.agenda.append(Poll(seat))


class Poll(Step[State]):
    """Asks the next opponent after `last` about the newest spell, or resolves it (INT-1)."""

    def __init__(self, last: int) -> None:
        self.last = last

    def run(self, s: State) -> None:
        casting = s.casting[-1]
        seat = (self.last + 1) % len(s.players)
        while seat != casting.seat and not casting.cancelled:
            if might_cast(s.players[seat]):
                s.agenda.append(Poll(seat))
                s.agenda.append(Interrupt(seat))
                return
            seat = (seat + 1) % len(s.players)
        s.agenda.append(FINISH)
        if casting.cancelled:
            return
        spell = s.box.spells[casting.spell]
        if spell.vp:
            pieces.score(s.players[casting.seat], spell.vp)
            s.say(took_effect, casting.seat, casting.spell)
        battle = s.battle
        here = battle.region if battle is not None and battle.involves(casting.seat) else NONE
        s.agenda.append(Apply(Use(spell.number, casting.seat, casting.foe, here, casting.target)))


class Finish(Step[State]):
    """Steps 5 and 6 of SPL-3."""

    def run(self, s: State) -> None:
        casting = s.casting[-1]
        s.casting = s.casting[:-1]
        if not casting.scribed:
            s.discards.add(casting.spell, EVERYONE)
        if not casting.cancelled:
            s.agenda.append(MOURN)
            fire(s, casting.seat, "spell_resolved")


FINISH: Final = Finish()


def _label(s: State, seat: int, move: Move) -> Label:
    if move.verb == "pass":
        return Label("Pass")
    card, scribed = move.a, move.b
    name = f"{'your Scribed ' if scribed else ''}{wording.spell(s.box, card)}"
    cost = wording.resources(spell_price(s, seat, card))
    return Label(f"Cast {name}", f"pay {cost}, score {wording.vp(s.box.spells[card].vp)}")


def why_not_cast(s: State, seat: int, move: Move, type: str) -> Refusal | None:
    """Why a spell cannot be cast when one of this `type` is called for."""
    if move.verb != "cast":
        return None
    card, scribed = move.a, move.b
    player, spell = s.players[seat], s.box.spells[card]
    name = wording.spell(s.box, card)
    if scribed and card not in [each for each, _ in player.scribed]:
        return Refusal(f"You have not Scribed {name}", "SPL-1", "not_held")
    if not scribed and card not in player.hand.cards:
        return Refusal(f"You do not hold {name}", "SPL-1", "not_held")
    if spell.type != type:
        return Refusal(f"{name} {WHEN_CAST[spell.type]}", "SPL-2", "not_now")
    if scribed and (card, READY) not in player.scribed:
        return Refusal(f"Your Scribed {name} is not Ready yet", "RND-3", "not_now")
    cost = spell_price(s, seat, card)
    if not player.has(cost):
        return Refusal(f"{name} needs {wording.lacking(player, cost)}", "SPL-1", "cannot_afford")
    if type == "interrupt":
        return Refusal(f"{name} does not answer that type of spell", "INT-1", "bad_target")
    return Refusal(f"{name} has no legal target", "SPL-4", "no_target")


class Cast(NeedsCard):
    kind: ClassVar[str] = "cast"
    rule: ClassVar[str] = "SPL-1"
    doing: ClassVar[str] = "to cast a spell"
    always_ask: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        return castable(s, self.seat)

    def play(self, s: State, move: Move) -> None:
        _show(s, self.seat, move, NONE)

    def prompt(self, s: State) -> str:
        return f"{strong('Cast:')} choose a spell from your hand, or a Ready Scribed one."

    def label(self, s: State, move: Move) -> Label:
        return _label(s, self.seat, move)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return why_not_cast(s, self.seat, move, "cast")


class Interrupt(Question[State]):
    kind: ClassVar[str] = "interrupt"
    rule: ClassVar[str] = "INT-1"
    doing: ClassVar[str] = "to answer a spell"
    always_ask: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        return _from_hand(s, self.seat, "interrupt", s.box.spells[s.casting[-1].spell].type)

    def play(self, s: State, move: Move) -> None:
        if move.verb == "cast":
            _show(s, self.seat, move, s.casting[-1].seat)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.pass_

    def prompt(self, s: State) -> str:
        casting = s.casting[-1]
        aimed = s.box.spells[casting.spell].target is not None
        aim = _aim(s.box, casting.foe if aimed else NONE, casting.target)
        news = f"{who(casting.seat)} cast {wording.spell(s.box, casting.spell)}{aim}"
        return f"{news}. {strong('Interrupt')} it, or pass."

    def label(self, s: State, move: Move) -> Label:
        return _label(s, self.seat, move)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return why_not_cast(s, self.seat, move, "interrupt")


class CombatSpell(Question[State]):
    kind: ClassVar[str] = "combat_spell"
    rule: ClassVar[str] = "BAT-5"
    doing: ClassVar[str] = "to consider a Combat spell"
    always_ask: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        return _from_hand(s, self.seat, "combat")

    def play(self, s: State, move: Move) -> None:
        if move.verb == "cast":
            card = move.a
            battle = s.fight()
            battle.side(self.seat).spell = card
            _show(s, self.seat, move, battle.against(self.seat).seat)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.pass_

    def prompt(self, s: State) -> str:
        where = wording.region(s.box, s.fight().region)
        return f"{strong('Battle')} in {where}: cast one Combat spell, or pass."

    def label(self, s: State, move: Move) -> Label:
        return _label(s, self.seat, move)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "tactic":
            return Refusal(
                "Combat spells come before Tactics: cast one or pass", "BAT-5", "not_now"
            )
        return why_not_cast(s, self.seat, move, "combat")


def _aim(box: Box, foe: int, target: int) -> str:
    if target != NONE:
        return f" on {wording.region(box, target)}"
    return "" if foe == NONE else f" on {who(foe)}"


def cast(box: Box, seat: int, card: int, scribed: bool, cost: Cost, foe: int, target: int) -> Line:
    name = f"{'the Scribed ' if scribed else ''}{wording.spell(box, card)}"
    return detail(f"{who(seat)} cast {name}{_aim(box, foe, target)} for {wording.resources(cost)}")


def took_effect(box: Box, seat: int, card: int) -> Line:
    points = wording.vp(box.spells[card].vp)
    return detail(f"{wording.spell(box, card)}: {who(seat)} scored {points}")
