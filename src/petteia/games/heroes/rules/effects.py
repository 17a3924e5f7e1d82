"""The one interpreter of every ability, spell, Tactic, token and solo card (FX-4)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Move, Question, Refusal, Step, only
from petteia.engine.words import Line, detail, who
from petteia.games.heroes import wording
from petteia.games.heroes.box import Box
from petteia.games.heroes.conditions import amount_of, holds
from petteia.games.heroes.powers import Effect, Spell
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import cards, piece_effects, pieces, resource_effects
from petteia.games.heroes.rules.tokens import reveal
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.state import READY, Casting, Side, State


class Apply(Step[State]):
    """A power's effects, from `index` on."""

    def __init__(self, use: Use, index: int = 0) -> None:
        self.use = use
        self.index = index

    def run(self, s: State) -> None:
        use = self.use
        power = s.box.powers[use.power]
        if self.index >= len(power.effects) or s.players[use.seat].out:
            return
        if self.index + 1 < len(power.effects):
            s.agenda.append(Apply(use, self.index + 1))
        effect = power.effects[self.index]
        if holds(s, effect.when, use.seat, use.foe, use.here, power.bound, use.deeds):
            EFFECTS[effect.op](s, use, effect, amount_of(s, effect, use.seat, use.foe, use.here))


def _side(s: State, seat: int) -> Side | None:
    battle = s.battle
    return battle.side(seat) if battle is not None and battle.involves(seat) else None


def _strength(s: State, use: Use, effect: Effect, n: int) -> None:
    side = _side(s, use.party(effect))
    if side is not None and n:
        side.bonuses += ((use.power, n),)


def _damage(s: State, use: Use, effect: Effect, n: int) -> None:
    side = _side(s, use.party(effect))
    if side is not None:
        side.extra_damage += n


def _withdraw(s: State, use: Use, effect: Effect, n: int) -> None:
    s.fight().side(use.seat).withdrawn = True


def _vp(s: State, use: Use, effect: Effect, n: int) -> None:
    if n:
        pieces.score(s.players[use.seat], n)
        s.say(scored, use.power, use.seat, n)


def _draw(s: State, use: Use, effect: Effect, n: int) -> None:
    cards.draw(s, use.seat, n)


def _discard(s: State, use: Use, effect: Effect, n: int) -> None:
    if use.foe == NONE:
        return
    hand = s.players[use.foe].hand
    for _ in range(min(n, len(hand))):
        s.chance.show(only(use.foe))
        cards.discard(s, use.foe, hand.cards[s.chance.below(len(hand))])


def _reveal(s: State, use: Use, effect: Effect, n: int) -> None:
    region = use.place(s, effect.data.at, use.seat)
    if region != NONE:
        reveal(s, use.seat, s.board.within(1 << region, effect.data.range))


def _ready(s: State, use: Use, effect: Effect, n: int) -> None:
    s.agenda.append(Ready(use.seat, use.power))


def _cancel(s: State, use: Use, effect: Effect, n: int) -> None:
    if not isinstance(s.box.powers[use.power], Spell):
        return  # a Tactic's `cancel` is applied at the reveal (BAT-10)
    old = s.casting[-2]
    new = Casting(old.seat, old.spell, old.scribed, old.foe, old.target, True)
    s.casting = (*s.casting[:-2], new, s.casting[-1])
    if s.box.spells[old.spell].type == "combat":
        s.fight().side(old.seat).spell_cancelled = True
    s.say(cancelled_spell, old.spell)


class Ready(Question[State]):
    """FX-44. Of two copies of a spell, the one further from Ready is taken."""

    kind: ClassVar[str] = "ready"
    rule: ClassVar[str] = "FX-44"
    doing: ClassVar[str] = "to ready a spell"
    skippable: ClassVar[bool] = True

    def __init__(self, seat: int, power: int) -> None:
        self.seat = seat
        self.power = power

    def moves(self, s: State) -> Sequence[Move]:
        spent = [spell for spell, stage in s.players[self.seat].scribed if stage != READY]
        return [s.box.moves.ready[spell] for spell in dict.fromkeys(spent)]

    def play(self, s: State, move: Move) -> None:
        card = move.a
        player = s.players[self.seat]
        scribed = list(player.scribed)
        latest = max([stage for spell, stage in scribed if spell == card])
        scribed[scribed.index((card, latest))] = (card, READY)
        player.scribed = tuple(scribed)
        s.say(readied, self.seat, card)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(power=self.power)

    def prompt(self, s: State) -> str:
        return f"{wording.power(s.box, self.power)}: choose a Scribed spell to make Ready."

    def label(self, s: State, move: Move) -> str:
        card = move.a
        return f"Ready {wording.spell(s.box, card)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "ready":
            return None
        card = move.a
        name = wording.spell(s.box, card)
        return Refusal(f"You have no Exhausted or Preparing {name}", "FX-44", "not_held")


# The package adds "move" and "act". Four more are only ever continuous: see `continuous`.
EFFECTS: Final[dict[str, Callable[[State, Use, Effect, int], None]]] = {
    "strength": _strength,
    "damage": _damage,
    "gain": resource_effects.gain,
    "lose": resource_effects.lose,
    "steal": resource_effects.steal,
    "vp": _vp,
    "draw": _draw,
    "discard": _discard,
    "spawn": piece_effects.spawn,
    "promote": piece_effects.promote,
    "destroy": piece_effects.destroy,
    "reveal": _reveal,
    "ready": _ready,
    "cancel": _cancel,
    "withdraw": _withdraw,
}


def scored(box: Box, power: int, seat: int, points: int) -> Line:
    return detail(f"{wording.power(box, power)}: {who(seat)} scored {wording.vp(points)}")


def cancelled_spell(box: Box, spell: int) -> Line:
    return detail(f"{wording.spell(box, spell)} was cancelled")


def readied(box: Box, seat: int, spell: int) -> Line:
    return detail(f"{who(seat)} made {wording.spell(box, spell)} Ready")
