"""Choosing and using abilities, and the windows in which they are used (ABI-3, EVT, WIN)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Refusal
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.card_text import TIMING, effects_text
from petteia.games.heirs.cards import FREE, Ability
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.rules.decks import Resolved, lay_out, not_in_hand
from petteia.games.heirs.rules.draft import Draft, Menu, spend_action
from petteia.games.heirs.rules.effects import Resolve
from petteia.games.heirs.rules.influence import pay
from petteia.games.heirs.rules.passives import applies, card_source, table_abilities
from petteia.games.heirs.rules.sides import NEUTRAL, defenders_of
from petteia.games.heirs.rules.targets import can_use, targets, why_not_target, why_unusable
from petteia.games.heirs.state import State


def table_moves(s: State, seat: int, trigger: str) -> list[Move]:
    box = s.box
    used = s.players[seat].used
    moves = []
    found = table_abilities(s, seat, trigger)
    for number in found:
        if not used >> number & 1:
            for source in found[number]:
                if can_use(s, seat, box.abilities[number], source):
                    moves.append(box.moves.use[number])
                    break
    return moves


def card_moves(s: State, seat: int, trigger: str, source: int = NONE) -> list[Move]:
    """The events in hand that can be played now. Only an action is given its source."""
    events = s.box.events.get(trigger)
    moves: list[Move] = []
    if not events:
        return moves
    last = NONE
    for card in s.players[seat].hand.cards:
        if card in events and card != last:
            last = card
            ability = events[card]
            start = card_source(s, seat) if source == NONE else source
            if applies(s, seat, ability, NONE) and can_use(s, seat, ability, start):
                moves.append(s.box.moves.use[ability.number])
    return moves


def choose(s: State, menu: Menu, ability: Ability, source: int = NONE) -> None:
    """Go on from a chosen ability to its source and target, and then use it."""
    if source == NONE:
        sources = _sources(s, menu.seat, ability)
        alike = ability.cost == FREE and all(each.do == "power" for each in ability.effects)
        if len(sources) > 1 and not alike:
            s.agenda.append(Source(menu, ability.number))
            return
        source = sources[0]
    if ability.target == "source":
        use(s, menu, ability, source, source)
    else:
        s.agenda.append(Target(menu, ability.number, source))


def use(s: State, menu: Menu, ability: Ability, source: int, target: int) -> None:
    seat = menu.seat
    s.say(used, seat, ability.number, source, target)
    s.agenda.append(menu.again())
    if ability.trigger == "action":
        spend_action(s, source)
    elif ability.card == NONE:
        s.players[seat].used |= 1 << ability.number
    if ability.card != NONE:
        lay_out(s, seat, ability.card)
        s.agenda.append(Resolved(ability.card))
    s.agenda.append(Resolve(seat, ability.number, source, target))
    pay(s, seat, ability.cost, source)


def _sources(s: State, seat: int, ability: Ability) -> list[int]:
    if ability.card != NONE:
        return [card_source(s, seat)]
    copies = table_abilities(s, seat, ability.trigger)[ability.number]
    return [source for source in copies if can_use(s, seat, ability, source)]


def ability_label(ability: Ability) -> Label:
    cost = "" if ability.cost == FREE else f"pay {wording.influence(ability.cost)}; "
    verb = "Use" if ability.card == NONE else "Play"
    return Label(f"{verb} {ability.name}", f"{cost}{effects_text(ability)}")


def why_not_now(s: State, seat: int, ability: Ability, trigger: str, source: int) -> Refusal:
    """Why a card or table ability is not offered at a moment for `trigger`."""
    player = s.players[seat]
    if ability.card != NONE and ability.card not in player.hand.cards:
        return not_in_hand(s.box, ability.card, "EVT-1")
    if ability.trigger != trigger:
        moment = TIMING[ability.trigger].lower()
        moment = "as a district's action" if ability.trigger == "action" else moment
        return Refusal(f"{ability.name} is used {moment}", "ABI-5", "not_now")
    if ability.card != NONE:
        if not applies(s, seat, ability, NONE):
            return Refusal(f"The conditions of {ability.name} do not hold", "ABI-7", "condition")
        return why_unusable(s, seat, ability, card_source(s, seat) if source == NONE else source)
    sources = table_abilities(s, seat, trigger).get(ability.number)
    if not sources:
        return Refusal(f"You have no {ability.name} that applies now", "ABI-2", "not_held")
    if player.used >> ability.number & 1:
        return Refusal(f"You have already used {ability.name}", "ABI-5", "already_used")
    return why_unusable(s, seat, ability, sources[0])


class Source(Draft):
    kind: ClassVar[str] = "source"
    rule: ClassVar[str] = "ABI-4"

    def __init__(self, menu: Menu, ability: int) -> None:
        super().__init__(menu, NONE)
        self.ability = ability

    def moves(self, s: State) -> Sequence[Move]:
        sources = _sources(s, self.seat, s.box.abilities[self.ability])
        return [s.box.moves.source[source] for source in sources if source in s.box.moves.source]

    def play(self, s: State, move: Move) -> None:
        source = move.a
        choose(s, self.menu, s.box.abilities[self.ability], source)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(ability=self.ability)

    def prompt(self, s: State) -> str:
        return f"{strong(s.box.abilities[self.ability].name + ':')} choose which building uses it."

    def label(self, s: State, move: Move) -> Label:
        source = move.a
        store = wording.influence(s.stores[source])
        return Label(f"From {wording.district(s.box, source)}", f"it stores {store}")


class Target(Draft):
    kind: ClassVar[str] = "target"
    rule: ClassVar[str] = "ABI-6"

    def __init__(self, menu: Menu, ability: int, source: int) -> None:
        super().__init__(menu, source)
        self.ability = ability

    def moves(self, s: State) -> Sequence[Move]:
        found = targets(s, self.seat, s.box.abilities[self.ability], self.source)
        return [s.box.moves.target[target] for target in found]

    def play(self, s: State, move: Move) -> None:
        target = move.a
        use(s, self.menu, s.box.abilities[self.ability], self.source, target)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(source=self.source, ability=self.ability)

    def prompt(self, s: State) -> str:
        ability = s.box.abilities[self.ability]
        return f"{strong(ability.name + ':')} choose where to {effects_text(ability)}."

    def label(self, s: State, move: Move) -> Label:
        target = move.a
        ability = s.box.abilities[self.ability]
        if ability.target == "polis":
            return Label(f"Target {who(s.owner(target))}")
        name = f"Target {wording.district(s.box, target)}"
        if not ability.contest:
            return Label(name)
        found = defenders_of(s, ability.contest, target)
        return Label(
            name, f"against {wording.seats(found & s.box.all_seats, found >> NEUTRAL > 0)}"
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "target":
            return None
        target = move.a
        return why_not_target(s, self.seat, s.box.abilities[self.ability], self.source, target)


class Window(Menu):
    """A seat uses abilities of one trigger until it passes. Being asked tells nothing (WIN-2)."""

    rule: ClassVar[str] = "WIN-1"
    doing: ClassVar[str] = "to use an ability or pass"
    skippable: ClassVar[bool] = True
    trigger: ClassVar[str] = ""

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        moves = table_moves(s, self.seat, self.trigger)
        decks = box.decks_with.get(self.trigger)
        if decks:
            for card in s.players[self.seat].hand.cards:
                if box.decks[card] in decks:
                    return [*moves, *card_moves(s, self.seat, self.trigger), box.moves.pass_]
        return [*moves, box.moves.pass_] if moves else moves

    def play(self, s: State, move: Move) -> None:
        if move is not s.box.moves.pass_:
            ability = move.a
            choose(s, self, s.box.abilities[ability])

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.pass_

    def label(self, s: State, move: Move) -> Label:
        ability = move.a
        return (
            Label("Pass") if move is s.box.moves.pass_ else ability_label(s.box.abilities[ability])
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb not in ("use", "play"):
            return None
        ability = move.a
        return why_not_now(s, self.seat, s.box.abilities[ability], self.trigger, NONE)


def used(box: Box, seat: int, number: int, source: int, target: int) -> Line:
    ability = box.abilities[number]
    text = f"{who(seat)} {'used' if ability.card == NONE else 'played'} {strong(ability.name)}"
    if ability.trigger == "action":
        text += f" from {wording.district(box, source)}"
    if ability.target == "polis":
        text += f" on {who(box.board.polis_districts.index(target))}"
    elif ability.target != "source":
        text += f" on {wording.district(box, target)}"
    return Line(text) if ability.trigger in ("action", "special_turn") else detail(text)
