"""The Prefect and the Praefectus Magnus (PREF-1 to PREF-8, MAG-1 to MAG-4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal, Step, bits
from petteia.engine.words import Line, detail, strong, who
from petteia.games.concordia import wording
from petteia.games.concordia.box import Box, Face, Goods
from petteia.games.concordia.rules.storehouse import receive
from petteia.games.concordia.state import State


def prefect(s: State, seat: int, face: Face) -> None:
    s.agenda.append(Prefect(seat))


def cash_on_markers(s: State) -> int:
    return sum([s.box.marker_coins[s.markers[province]] for province in bits(s.spent)])


def output(s: State, province: int, seat: int, producer: int) -> Goods:
    """What `seat` gets when `producer` produces in a province (PREF-2, PREF-4, MAG-1)."""
    box = s.box
    batch = [0] * len(box.goods)
    for city in bits(s.players[seat].houses & box.board.cities_in[province]):
        batch[s.city_goods[city]] += 1
    if seat == producer:
        doubled = box.data.actions.praefectus_magnus_bonus_units
        batch[s.markers[province]] += doubled if s.magnus == seat else 1
    return tuple(batch)


class Prefect(Question[State]):
    kind: ClassVar[str] = "prefect"
    rule: ClassVar[str] = "PREF-1"
    doing: ClassVar[str] = "to choose a province"

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        spent = s.spent
        moves = [move for move in box.moves.produce if not spent >> move.a & 1]
        if box.prefect_needs_house:  # PREF-3
            built = 0
            for player in s.players:
                built |= player.houses
            moves = [move for move in moves if built & box.board.cities_in[move.a]]
        moves.append(box.moves.cash)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "cash":
            coins = cash_on_markers(s)
            s.players[self.seat].coins += coins
            s.spent = 0
            s.say(took_marker_coins, coins)
            return
        province = move.a
        seats = s.box.seats
        cities = s.box.board.cities_in[province]
        s.spent |= 1 << province
        s.say(produced, province)
        for seat in s.box.clockwise[self.seat][::-1]:  # PREF-5: pushed last to first
            if seat == self.seat or s.players[seat].houses & cities:
                s.agenda.append(Deliver(seat, output(s, province, seat, self.seat)))
        if s.magnus == self.seat:  # MAG-2
            s.magnus = (self.seat - 1) % seats
            s.say(passed_magnus, s.magnus)

    def prompt(self, s: State) -> str:
        return f"{strong('Your Prefect:')} choose a province to produce, or take the coins."

    def label(self, s: State, move: Move) -> Label:
        box = s.box
        if move.verb == "cash":
            return Label(
                f"Take {wording.coins(cash_on_markers(s))}", "every province becomes fresh"
            )
        province = move.a
        shares = [
            f"{who(seat)} {wording.goods(box, batch)}"
            for seat in box.clockwise[self.seat]
            for batch in [output(s, province, seat, self.seat)]
            if any(batch)
        ]
        return Label(f"Produce in {wording.province(box, province)}", " · ".join(shares))

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "produce":
            return None
        province = move.a
        name = wording.province(s.box, province)
        if s.spent >> province & 1:
            return Refusal(
                f"{name} is spent until a Prefect takes the coins", "PREF-2", "already_used"
            )
        return Refusal(
            f"Nobody has a house in {name}, which this table requires", "PREF-3", "condition"
        )


class Deliver(Step[State]):
    def __init__(self, seat: int, batch: Goods) -> None:
        self.seat = seat
        self.batch = batch

    def run(self, s: State) -> None:
        receive(s, self.seat, self.batch)


def produced(box: Box, province: int) -> Line:
    return detail(f"produced in {wording.province(box, province)}")


def passed_magnus(box: Box, seat: int) -> Line:
    return detail(f"used the Praefectus Magnus, which passed to {who(seat)}")


def took_marker_coins(box: Box, coins: int) -> Line:
    return detail(f"took {wording.coins(coins)} from the provinces")
