"""The adversity phase (ADV-1 to ADV-8)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import EVERYONE, NONE, Label, Move, Question, Refusal, Step, bits
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import ADVERSITY, ANY, EMPTY, ONE
from petteia.games.heirs.components import Effect
from petteia.games.heirs.rules.abilities import Window
from petteia.games.heirs.rules.connection import connected_stores, network, why_cut_off
from petteia.games.heirs.rules.decks import Resolved, take_top
from petteia.games.heirs.rules.effects import Resolve, threshold_change
from petteia.games.heirs.rules.influence import Pay, unit_price
from petteia.games.heirs.rules.officials import place_revolt
from petteia.games.heirs.rules.passives import passives
from petteia.games.heirs.scoring import top_territories
from petteia.games.heirs.state import State


def adversity(s: State) -> None:
    seat = s.active
    s.phase = "adversity"
    if s.revolts & s.players[seat].controls:  # a failed roll adds one, but allows no quell
        s.agenda.append(Quell(seat))
    if s.tranquility != NONE:
        return
    card = s.adversity = take_top(s, ADVERSITY, EVERYONE)
    ability = s.box.cards[card].ability
    assert ability is not None
    s.played += (card,)
    s.say(faced, seat, card)
    s.beat()
    polis = s.box.board.polis_districts[seat]
    s.then(Resolve(seat, ability.number, polis, polis), Resolved(card))


def seek_support(s: State, use: Resolve, effect: Effect) -> None:
    for _, passive in passives(s, use.seat, "threshold"):
        s.threshold += threshold_change(s, use.seat, passive)
    s.then(SupportWindow(use.seat), SupportRoll())


def held_threshold(s: State) -> int:
    """The number that the support roll has to beat."""
    return max(0, min(s.threshold, s.box.data.constants.threshold_max))


def chance_of_support(s: State) -> float:
    return max(0.0, 1 - held_threshold(s) / s.box.data.dice.black)


def support_failed(s: State) -> bool:
    return 0 < s.support <= s.threshold


class SupportWindow(Window):
    kind: ClassVar[str] = "support_window"
    rule: ClassVar[str] = "ADV-4"
    trigger: ClassVar[str] = "special_support"

    def prompt(self, s: State) -> str:
        need = f"you must roll above {held_threshold(s)} ({round(100 * chance_of_support(s))}%)"
        return f"{wording.card(s.box, s.adversity)}: {need}. Use an ability first, or pass."


class SupportRoll(Step[State]):
    def run(self, s: State) -> None:
        s.threshold = held_threshold(s)
        s.support = s.chance.die(s.box.data.dice.black)
        s.say(sought_support, s.support, s.threshold)
        s.beat()
        if support_failed(s):
            s.agenda.append(PlaceRevolt(s.active))


class PlaceRevolt(Question[State]):
    kind: ClassVar[str] = "place_revolt"
    rule: ClassVar[str] = "ADV-5"
    doing: ClassVar[str] = "to place a revolt"

    def moves(self, s: State) -> Sequence[Move]:
        board = s.box.board
        ruled = [each for each in top_territories(s, self.seat) if s.controller[each] == self.seat]
        return [
            s.box.moves.revolt[district]
            for territory in ruled or [board.homes[self.seat]]
            for district in board.districts_in[territory]
            if not s.has_monument(district)
        ]

    def play(self, s: State, move: Move) -> None:
        district = move.a
        place_revolt(s, district)

    def prompt(self, s: State) -> str:
        return f"{strong('Your support failed:')} choose where a revolt breaks out."

    def label(self, s: State, move: Move) -> Label:
        district = move.a
        territory = s.box.board.territory_of[district]
        name = f"Revolt on {wording.district(s.box, district)}"
        if s.revolts >> territory & 1:
            return Label(name, "a second one, which costs an official")
        return Label(name, "it removes the precept") if s.precepts >> territory & 1 else Label(name)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "revolt":
            return None
        district = move.a
        if s.has_monument(district):
            return Refusal("A revolt never lies on a monument", "ADV-6", "bad_target")
        where = "where your tyrant is the top official, or failing that in your Acropolis"
        return Refusal(f"The revolt goes {where}", "ADV-5", "bad_target")


class Quell(Question[State]):
    kind: ClassVar[str] = "quell"
    rule: ClassVar[str] = "ADV-7"
    doing: ClassVar[str] = "to quell a revolt"
    skippable: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        player = s.players[self.seat]
        revolts = s.revolts & player.controls
        if not revolts or support_failed(s):
            return ()
        if not any(player.bank) and all(s.stores[each] == EMPTY for each in bits(self._stores(s))):
            return ()
        reached = bits(revolts & network(s, self.seat))
        return [
            *[s.box.moves.quell[s.token_at[territory]] for territory in reached],
            s.box.moves.pass_,
        ]

    def _stores(self, s: State) -> int:
        """ADV-8"""
        owned = bits(connected_stores(s, self.seat))
        return sum([1 << district for district in owned if not s.has_treasurer(district)])

    def play(self, s: State, move: Move) -> None:
        if move is not s.box.moves.pass_:
            district = move.a
            s.say(quelled, self.seat, district)
            s.clear_token(s.box.board.territory_of[district])
            s.agenda.append(Pay(self.seat, ONE[ANY], self._stores(s)))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.pass_

    def prompt(self, s: State) -> str:
        return f"{strong('Revolts:')} you may quell one for {wording.units(ANY)}."

    def label(self, s: State, move: Move) -> Label:
        if move is s.box.moves.pass_:
            return Label("Quell nothing")
        district = move.a
        price = unit_price(s, self.seat, ANY, self._stores(s))
        return Label(f"Quell {wording.district(s.box, district)}", price)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "quell":
            return None
        district = move.a
        name = wording.district(s.box, district)
        territory = s.box.board.territory_of[district]
        if not s.has_revolt(district):
            return Refusal(f"There is no revolt on {name}", "ADV-7", "empty")
        if s.controller[territory] != self.seat:
            return Refusal(f"You do not control {name}", "ADV-7", "not_held")
        return why_cut_off(s, self.seat, territory)


def faced(box: Box, seat: int, card: int) -> str:
    return f"{who(seat)} faced {wording.card(box, card)}"


def sought_support(box: Box, face: int, threshold: int) -> Line:
    verdict = "support held" if face > threshold else strong("support failed")
    return detail(f"{wording.die('black', face)} against {threshold}: {verdict}")


def quelled(box: Box, seat: int, district: int) -> str:
    return f"{who(seat)} quelled the revolt on {wording.district(box, district)}"
