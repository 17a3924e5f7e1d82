"""The actions phase: which district acts, and with which ability (ACT-1 to ACT-5)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Refusal, Step, bits
from petteia.engine.words import count, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.cards import Ability
from petteia.games.heirs.rules.abilities import (
    ability_label,
    card_moves,
    choose,
    table_moves,
    why_not_now,
)
from petteia.games.heirs.rules.connection import network, why_cut_off
from petteia.games.heirs.rules.consecrate import ChooseMonument, why_not_consecrate
from petteia.games.heirs.rules.develop import DevelopCard, why_not_develop
from petteia.games.heirs.rules.draft import Draft, Menu
from petteia.games.heirs.rules.exile import exile, why_not_exile
from petteia.games.heirs.rules.expand import ExpandTarget, why_not_expand
from petteia.games.heirs.rules.passage import Grant, askable, opening_text, why_not_ask
from petteia.games.heirs.rules.planning import Plan, why_not_plan
from petteia.games.heirs.rules.targets import can_use, why_unusable
from petteia.games.heirs.rules.trade import Partner, why_not_trade
from petteia.games.heirs.state import State

# By the text of its move, why a district cannot use a basic ability.
BASIC_ABILITIES: Final[dict[str, Callable[[State, int], Refusal | None]]] = {
    "develop": why_not_develop,
    "expand": why_not_expand,
    "consecrate": why_not_consecrate,
    "plan": why_not_plan,
    "trade": why_not_trade,
    "exile": why_not_exile,
}
BASIC_LABELS: Final = {
    "develop": Label("Develop", "build a card from your hand here"),
    "expand": Label("Expand", "place a tyrant on adjacent neutral land"),
    "consecrate": Label("Consecrate", "raise a monument here, in place of any cards"),
    "plan": Label("Planning", "1 influence for an event of its colour"),
    "trade": Label("Trade", "swap a card, influence and truce tokens with a rival"),
    "exile": Label("Exile", "take back one of your officials"),
}


def ready(s: State) -> list[int]:
    """The active seat's ready districts (ACT-2)."""
    if not s.may_act:
        return []
    reached = network(s, s.active)
    monument = s.players[s.active].monument_at
    territory_of = s.box.board.territory_of
    found = []
    for district in bits(s.may_act):
        territory = territory_of[district]
        if reached >> territory & 1 and s.token_at[territory] != district and district != monument:
            found.append(district)
    return found


def why_not_ready(s: State, district: int) -> Refusal | None:
    """Why a district cannot act for the active seat, or None if it is ready."""
    board = s.box.board
    name = wording.district(s.box, district)
    territory = board.territory_of[district]
    if s.controller[territory] != s.active:
        return Refusal(f"You do not control {name}", "ACT-1", "not_held")
    if district in board.polis_districts:
        return Refusal("The polis card itself takes no action", "ACT-1", "bad_target")
    if s.acted >> district & 1:
        return Refusal(f"{name} has already acted this turn", "ACT-1", "already_used")
    if s.has_monument(district):
        return Refusal(f"{name} holds a monument", "ACT-1", "blocked")
    if s.has_token(district):
        return Refusal(
            f"{name} holds a {'revolt' if s.has_revolt(district) else 'precept'}",
            "ACT-1",
            "blocked",
        )
    if not s.may_act >> district & 1:
        return Refusal(
            f"You have not controlled {name} since the start of this turn", "ACT-1", "condition"
        )
    return why_cut_off(s, s.active, territory)


def local_ability(s: State, district: int) -> Ability | None:
    stack = s.stacks[district]
    return s.box.cards[stack[0]].local if stack else None


def ability_moves(s: State, source: int) -> list[Move]:
    """What a ready district can do."""
    box = s.box
    moves = []
    for verb, fault in BASIC_ABILITIES.items():
        if fault(s, source) is None:
            moves.append(box.by_text[verb])
    local = local_ability(s, source)
    if local is not None and not s.has_treasurer(source) and can_use(s, s.active, local, source):
        moves.append(box.moves.use[local.number])
    return moves + card_moves(s, s.active, "action", source)


class ActionsPhase(Step[State]):
    def run(self, s: State) -> None:
        s.phase = "actions"
        s.agenda.append(FirstAction(s.active))


class Actions(Menu):
    kind: ClassVar[str] = "actions"
    rule: ClassVar[str] = "ACT-1"
    doing: ClassVar[str] = "to take an action"

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        # The cheapest tests come first, and nearly always settle it.
        can_exile = why_not_exile(s, NONE) is None
        moves = []
        for district in ready(s):
            if can_exile or why_not_plan(s, district) is None or ability_moves(s, district):
                moves.append(box.moves.act[district])
        moves += table_moves(s, self.seat, "special_turn")
        moves += card_moves(s, self.seat, "special_turn")
        for other in bits(askable(s)):
            moves.append(box.moves.ask[other])
        moves.append(box.moves.end)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "act":
            district = move.a
            s.agenda.append(ChooseAbility(self, district))
        elif move.verb == "ask":
            rival = move.a
            s.asked |= 1 << rival
            s.then(Grant(rival), self.again())
        elif move is not s.box.moves.end:
            ability = move.a
            choose(s, self, s.box.abilities[ability])

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.end

    def prompt(self, s: State) -> str:
        turn = strong("Your last turn:" if s.ending else "Your turn:")
        left = len(ready(s))
        if not left:
            return f"{turn} no district is ready. End your actions when you are done."
        return f"{turn} choose a district to act ({left} ready), or end your actions."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "act":
            district = move.a
            return Label(f"Act with {wording.district(s.box, district)}")
        if move.verb == "ask":
            rival = move.a
            return Label(f"Ask {who(rival)} for passage", opening_text(s, rival))
        if move is s.box.moves.end:
            left = len(ready(s))
            return Label("End your actions", f"{count(left, 'action')} unused" if left else "")
        ability = move.a
        return ability_label(s.box.abilities[ability])

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "act":
            district = move.a
            name = wording.district(s.box, district)
            idle = Refusal(
                f"{name} has no ability that you can pay for and complete", "ACT-5", "no_target"
            )
            return why_not_ready(s, district) or idle
        if move.verb == "ask":
            rival = move.a
            return why_not_ask(s, rival)
        if move.verb in ("use", "play"):
            ability = move.a
            return why_not_now(s, self.seat, s.box.abilities[ability], "special_turn", NONE)
        if move.verb in BASIC_ABILITIES:
            return Refusal("Choose the district that acts first", "ACT-3", "not_now")
        return None


class FirstAction(Actions):
    starts_turn: ClassVar[bool] = True

    def again(self) -> Menu:
        return Actions(self.seat)


class ChooseAbility(Draft):
    kind: ClassVar[str] = "ability"
    rule: ClassVar[str] = "ACT-3"

    def moves(self, s: State) -> Sequence[Move]:
        return ability_moves(s, self.source)

    def play(self, s: State, move: Move) -> None:
        verb, menu, source = move.verb, self.menu, self.source
        if verb == "develop":
            s.agenda.append(DevelopCard(menu, source))
        elif verb == "expand":
            s.agenda.append(ExpandTarget(menu, source))
        elif verb == "consecrate":
            s.agenda.append(ChooseMonument(menu, source))
        elif verb == "plan":
            s.agenda.append(Plan(menu, source))
        elif verb == "trade":
            s.agenda.append(Partner(menu, source))
        elif verb == "exile":
            self.take_action(s)
            exile(s, source)
        else:
            number = move.a
            choose(s, menu, s.box.abilities[number], source)

    def prompt(self, s: State) -> str:
        return f"{strong('Your action:')} choose what {wording.district(s.box, self.source)} does."

    def label(self, s: State, move: Move) -> Label:
        number = move.a
        return BASIC_LABELS.get(move.verb) or ability_label(s.box.abilities[number])

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb in BASIC_ABILITIES:
            return BASIC_ABILITIES[move.verb](s, self.source)
        if move.verb not in ("use", "play"):
            return None
        number = move.a
        ability = s.box.abilities[number]
        if move.verb == "play" or ability.trigger != "action":
            return why_not_now(s, self.seat, ability, "action", self.source)
        if ability is not local_ability(s, self.source):
            return Refusal(
                f"{ability.name} is not on this district's top building", "DIS-4", "bad_target"
            )
        if s.has_treasurer(self.source):
            return Refusal("A treasurer blocks a district's local ability", "DIS-4", "blocked")
        return why_unusable(s, self.seat, ability, self.source)
