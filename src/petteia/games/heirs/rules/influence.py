"""Paying and gaining influence (INF-1, INF-4 to INF-6)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, bits
from petteia.engine.words import Line, detail, listed, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import (
    ANY,
    COLOURS,
    EACH_COLOUR,
    EMPTY,
    FREE,
    ONE,
    Cost,
    Influence,
    changed,
)
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.rules.connection import connected_stores, network, why_cut_off
from petteia.games.heirs.rules.stores import ColourQuestion, add_to_store, room_for
from petteia.games.heirs.state import State

Payments = tuple[tuple[int, Influence], ...]  # by district, or NONE for the bank


def means(s: State, seat: int, source: int) -> list[int]:
    """What an ability can be paid from: the bank, and its source's store if owned (INF-4)."""
    player = s.players[seat]
    bank = player.bank
    store = s.stores[source]
    if store == EMPTY or not player.owned >> source & 1:
        return bank
    return [bank[0] + store[0], bank[1] + store[1], bank[2] + store[2], bank[3] + store[3]]


def connected_means(s: State, seat: int) -> list[int]:
    """The bank together with every connected store that the seat owns."""
    return _pooled(s, seat, connected_stores(s, seat))


def _pooled(s: State, seat: int, stores: int) -> list[int]:
    total = s.players[seat].bank.copy()
    for district in bits(stores):
        store = s.stores[district]
        if store != EMPTY:
            for colour in EACH_COLOUR:
                total[colour] += store[colour]
    return total


def covers(held: list[int], cost: Cost) -> bool:
    if held[0] < cost[0] or held[1] < cost[1] or held[2] < cost[2] or held[3] < cost[3]:
        return False
    return not cost[ANY] or sum(held) >= sum(cost)


def too_dear(name: str, held: list[int], cost: Cost) -> Refusal:
    short = [f"{cost[i] - held[i]} more {COLOURS[i]}" for i in EACH_COLOUR if cost[i] > held[i]]
    lack = listed(short) if short else f"{sum(cost) - sum(held)} more"
    return Refusal(f"{name} needs {lack} influence", "INF-4", "cannot_afford")


def pay(s: State, seat: int, cost: Cost, source: int) -> None:
    """Pay for an ability. It may ask, so call it after pushing what follows."""
    if cost == FREE:
        return
    player = s.players[seat]
    if player.owned >> source & 1 and s.stores[source] != EMPTY:
        s.agenda.append(Pay(seat, cost, 1 << source))
    elif cost[ANY]:
        s.agenda.append(Pay(seat, cost, 0))
    else:
        for colour in EACH_COLOUR:
            player.bank[colour] -= cost[colour]
        s.say(paid, seat, ((NONE, cost[:ANY]),))


class Pay(Question[State]):
    """One unit of a cost, from the bank or from one of `stores`. Named colours come first."""

    kind: ClassVar[str] = "pay"
    rule: ClassVar[str] = "INF-4"
    doing: ClassVar[str] = "to pay"

    def __init__(self, seat: int, cost: Cost, stores: int, paid: Payments = ()) -> None:
        self.seat = seat
        self.cost = cost
        self.stores = stores
        self.paid = paid

    def due(self) -> int:
        colour = 0
        while not self.cost[colour]:
            colour += 1
        return colour

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        bank = s.players[self.seat].bank
        due = self.due()
        moves = []
        held = 0
        for colour in EACH_COLOUR if due == ANY else (due,):
            if bank[colour]:
                held += bank[colour]
                moves.append(box.moves.pay_from_bank[colour])
            for district in bits(self.stores):
                if s.stores[district][colour]:
                    held += s.stores[district][colour]
                    moves.append(box.moves.pay[colour][district])
        return moves[:1] if held == self.cost[due] else moves  # all of it goes anyway

    def play(self, s: State, move: Move) -> None:
        district, colour = move.a, move.b
        if district == NONE:
            s.players[self.seat].bank[colour] -= 1
        else:
            add_to_store(s, district, colour, -1)
        cost = changed(self.cost, self.due(), -1)
        payments = dict(self.paid)
        payments[district] = changed(payments.get(district, EMPTY), colour, 1)
        spent = tuple(sorted(payments.items()))
        if cost == FREE:
            s.say(paid, self.seat, spent)
        else:
            s.agenda.append(Pay(self.seat, cost, self.stores, spent))

    def usual_move(self, s: State, moves: Sequence[Move]) -> Move | None:
        # A store refills by production and serves only its own district, so it goes first.
        held = _pooled(s, self.seat, self.stores)
        return max(moves, key=lambda move: (move.a != NONE, held[move.b]))

    def facts(self, s: State) -> QuestionFacts:
        so_far = [sum([units[colour] for _, units in self.paid]) for colour in EACH_COLOUR]
        return QuestionFacts(cost=self.cost, stores=self.stores, paid=tuple(so_far))

    def prompt(self, s: State) -> str:
        rest = f" ({wording.influence(self.cost)} to go)" if sum(self.cost) > 1 else ""
        return f"{strong('Pay:')} choose where {wording.units(self.due())} is paid from{rest}."

    def label(self, s: State, move: Move) -> Label:
        district, colour = move.a, move.b
        return Label(f"Pay from {wording.place(s.box, district)}", wording.units(colour))

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "pay":
            return None
        district, colour = move.a, move.b
        place = wording.place(s.box, district)
        if district != NONE and not self.stores >> district & 1:
            return Refusal(f"This cannot be paid from {place}", "INF-4", "bad_target")
        if self.due() not in (ANY, colour):
            return Refusal(f"{wording.units(self.due())} is due next", "INF-4", "not_now")
        return Refusal(
            f"There is no {COLOURS[colour]} influence in {place}", "INF-4", "cannot_afford"
        )


def unit_price(s: State, seat: int, colour: int, stores: int) -> str:
    """A price of 1 influence for a label. It names a store that would pay without a question."""
    ways = Pay(seat, ONE[colour], stores).moves(s)
    district = ways[0].a if len(ways) == 1 else NONE
    source = "" if district == NONE else f" from {wording.district(s.box, district)}"
    return wording.units(colour) + source


def redirects(s: State, seat: int, colour: int, leaving: int) -> list[int]:
    """The districts to which a gained unit may go instead of the bank (INF-5, INF-6)."""
    territory_of = s.box.board.territory_of
    stacks = s.stacks
    found = []
    reached = 0
    for district in bits(s.players[seat].owned):
        if stacks[district] and district != leaving and colour in room_for(s, district):
            territory = territory_of[district]
            reached = reached or network(s, seat)
            if reached >> territory & 1 and s.token_at[territory] != district:
                found.append(district)
    return found


class Gain(Question[State]):
    """One unit arrives. `source` is the store that it left in consolidation, if any."""

    kind: ClassVar[str] = "place_influence"
    rule: ClassVar[str] = "INF-5"
    doing: ClassVar[str] = "to place influence"

    def __init__(self, seat: int, colour: int, source: int = NONE) -> None:
        self.seat = seat
        self.colour = colour
        self.source = source

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        moves = (
            [box.moves.place_in_bank]
            if s.players[self.seat].bank[self.colour] < box.bank_cap
            else []
        )
        for district in redirects(s, self.seat, self.colour, self.source):
            moves.append(box.moves.place[district])
        return moves

    def play(self, s: State, move: Move) -> None:
        district = move.a
        if district == NONE:
            s.players[self.seat].bank[self.colour] += 1
        else:
            add_to_store(s, district, self.colour, 1)
        s.say(gained, self.seat, self.colour, self.source, district)

    def run(self, s: State) -> None:
        s.say(had_no_room, self.seat, self.colour)

    def usual_move(self, s: State, moves: Sequence[Move]) -> Move | None:
        # Failing the bank, a district that can still spend it this turn.
        return max(moves, key=lambda move: 2 if move.a == NONE else s.may_act >> move.a & 1)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(colour=self.colour, source=self.source)

    def prompt(self, s: State) -> str:
        return f"{strong('Your gain:')} choose where {wording.units(self.colour)} goes."

    def label(self, s: State, move: Move) -> Label:
        district = move.a
        return Label(f"Put in {wording.place(s.box, district)}", wording.units(self.colour))

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "place":
            return None
        district = move.a
        if district == NONE:
            return Refusal(
                f"Your bank holds at most {s.box.bank_cap} of each colour", "INF-1", "no_room"
            )
        name = wording.district(s.box, district)
        if s.owner(district) != self.seat:
            return Refusal(f"You do not own {name}", "INF-6", "not_held")
        if district == self.source:
            return Refusal(f"It cannot go back to {name}", "CSL-2", "bad_target")
        if s.has_token(district):
            return Refusal(f"{name} holds a precept or revolt", "INF-5", "blocked")
        cut = why_cut_off(s, self.seat, s.box.board.territory_of[district])
        return cut or Refusal(
            f"{name} has no room for {COLOURS[self.colour]} influence", "INF-2", "no_room"
        )


class GainAny(ColourQuestion):
    rule: ClassVar[str] = "INF-5"

    def colours(self, s: State) -> Sequence[int]:
        return EACH_COLOUR

    def play(self, s: State, move: Move) -> None:
        colour = move.a
        s.agenda.append(Gain(self.seat, colour))

    def prompt(self, s: State) -> str:
        return f"{strong('You gain 1 influence:')} choose its colour."

    def label(self, s: State, move: Move) -> Label:
        colour = move.a
        return Label(COLOURS[colour].capitalize(), gain_text(s, self.seat, colour))


def has_room(s: State, seat: int, colour: int, leaving: int = NONE) -> bool:
    if s.players[seat].bank[colour] < s.box.bank_cap:
        return True
    return bool(redirects(s, seat, colour, leaving))


def gain_text(s: State, seat: int, colour: int) -> str:
    return wording.units(colour) + ("" if has_room(s, seat, colour) else " (no room)")


def paid(box: Box, seat: int, payments: Payments) -> Line:
    from_a_store = any(district != NONE for district, _ in payments)
    parts = [
        wording.influence(units) + (f" from {wording.place(box, district)}" if from_a_store else "")
        for district, units in payments
    ]
    return detail(f"{who(seat)} paid {', and '.join(parts)}")


def gained(box: Box, seat: int, colour: int, source: int, district: int) -> Line:
    unit = wording.units(colour)
    place = wording.place(box, district)
    if source != NONE:
        return detail(f"{who(seat)} moved {unit} from {wording.district(box, source)} to {place}")
    return detail(f"{who(seat)} gained {unit}" + ("" if district == NONE else f" in {place}"))


def had_no_room(box: Box, seat: int, colour: int) -> Line:
    return detail(f"{who(seat)} had no room for {wording.units(colour)}")
