"""The Prefect and the Praefectus Magnus (PREF-1 to PREF-8, MAG-1 to MAG-4, MAP-5, MAP-6)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, Step, bits
from petteia.engine.words import Line, count, detail, icon, listed, strong, who
from petteia.games.concordia import wording
from petteia.games.concordia.box import Box, Face, Goods
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules.mercator import sold
from petteia.games.concordia.rules.storehouse import receive, take_coins
from petteia.games.concordia.state import State


def prefect(s: State, seat: int, face: Face) -> None:
    s.agenda.append(Prefect(seat))


def cash_on_markers(s: State) -> int:
    if not s.spent:
        return 0
    coins = [s.box.marker_coins[s.markers[province]] for province in bits(s.spent)]
    return sum(coins) + s.box.board.data.extra_cash


def bonus_units(s: State, seat: int) -> int:
    """MAG-1"""
    return s.box.data.actions.praefectus_magnus_bonus_units if s.magnus == seat else 1


def output(s: State, province: int, seat: int, producer: int, bonus: int) -> Goods:
    """What `seat` gets when `producer` produces in a province (PREF-2, PREF-4)."""
    batch = list(s.box.no_goods)
    for city in bits(s.players[seat].houses & s.box.board.cities_in[province]):
        batch[s.city_goods[city]] += 1
    if seat == producer and bonus != NONE:
        batch[bonus] += bonus_units(s, seat)
    return tuple(batch)


def produce(s: State, producer: int, province: int) -> None:
    box = s.box
    player, bonus = s.players[producer], s.markers[province]
    cities = box.board.cities_in[province]
    s.spent |= 1 << province
    s.say(produced, province)
    if player.tiles and s.power(player, "marker_coins"):
        take_coins(s, producer, box.marker_coins[bonus])
    for seat in box.clockwise[producer][:0:-1]:  # PREF-5: pushed last to first
        if s.players[seat].houses & cities:
            s.agenda.append(Deliver(seat, output(s, province, seat, producer, bonus)))
    batch = output(s, province, producer, producer, bonus)
    if player.tiles and s.power(player, "sell_bonus"):
        s.agenda.append(SellBonus(producer, batch, bonus))
    else:
        s.agenda.append(Deliver(producer, batch))
    if s.magnus == producer:  # MAG-2
        s.magnus = (producer - 1) % box.seats
        s.say(passed_magnus, s.magnus)


def _shares(s: State, producer: int, province: int, bonus: int) -> str:
    """Who would get what, in words."""
    box = s.box
    shares = []
    for seat in box.clockwise[producer]:
        batch = output(s, province, seat, producer, bonus)
        parts = [wording.units(box, good, units) for good, units in enumerate(batch) if units]
        if seat == producer and bonus == NONE:
            parts.append(wording.any_goods(bonus_units(s, seat)))
        elif seat == producer and s.power(s.players[seat], "marker_coins"):
            parts.append(wording.coins(box.marker_coins[bonus]))
        if parts:
            shares.append(f"{who(seat)} {listed(parts)}")
    return " · ".join(shares)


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
            for province in bits(s.box.board.free_bonus):
                _set_marker(s, province, NONE)
            s.say(took_marker_coins, coins)
            return
        province = move.a
        if s.markers[province] == NONE:
            s.agenda.append(ChooseBonus(self.seat, province))
        else:
            produce(s, self.seat, province)

    def prompt(self, s: State) -> str:
        return f"{strong('Your Prefect:')} choose a province to produce, or take the coins."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "cash":
            coins = wording.coins(cash_on_markers(s))
            return Label(f"Take {coins}", "every province becomes fresh")
        province = move.a
        shares = _shares(s, self.seat, province, s.markers[province])
        return Label(f"Produce in {wording.province(s.box, province)}", shares)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "produce":
            return None
        province = move.a
        name = wording.province(s.box, province)
        if s.is_spent(province):
            reason = f"{name} is spent until a Prefect takes the coins"
            return Refusal(reason, "PREF-2", "already_used")
        reason = f"Nobody has a house in {name}, which this table requires"
        return Refusal(reason, "PREF-3", "condition")


def _set_marker(s: State, province: int, good: int) -> None:
    s.markers = (*s.markers[:province], good, *s.markers[province + 1 :])


class ChooseBonus(Question[State]):
    kind: ClassVar[str] = "choose_bonus"
    rule: ClassVar[str] = "MAP-5"
    doing: ClassVar[str] = "to choose the bonus"

    def __init__(self, seat: int, province: int) -> None:
        self.seat = seat
        self.province = province

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.choose

    def play(self, s: State, move: Move) -> None:
        good = move.a
        _set_marker(s, self.province, good)
        produce(s, self.seat, self.province)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(province=self.province)

    def prompt(self, s: State) -> str:
        name = wording.province(s.box, self.province)
        return f"{strong('Your Prefect:')} choose the bonus good of {name}."

    def label(self, s: State, move: Move) -> str:
        return f"Take {icon(s.box.goods[move.a])}"


class SellBonus(Question[State]):
    kind: ClassVar[str] = "sell_bonus"
    rule: ClassVar[str] = "FORUM-6"
    doing: ClassVar[str] = "to keep or sell the bonus"

    def __init__(self, seat: int, batch: Goods, good: int) -> None:
        self.seat = seat
        self.batch = batch
        self.good = good

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.sell[self.good][0], s.box.moves.keep[self.good]]

    def play(self, s: State, move: Move) -> None:
        batch = list(self.batch)
        if move.verb == "sell":
            coins = s.box.prices[self.good]
            batch[self.good] -= 1
            s.players[self.seat].coins += coins
            s.say(sold, self.good, ((self.good, 1),), coins)
        if any(batch):
            receive(s, self.seat, tuple(batch))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.keep[self.good]

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(arriving=self.batch)

    def prompt(self, s: State) -> str:
        player = s.players[self.seat]
        name = strong(f"{s.tiles_with(player, 'sell_bonus')[0].name}:")
        arriving, room = wording.goods(s.box, self.batch), count(s.room(player), "free slot")
        return f"{name} you have {room} for {arriving}. You may sell one bonus good."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "keep":
            return Label(f"Keep {icon(s.box.goods[self.good])}")
        coins = wording.coins(s.box.prices[self.good])
        return Label(f"Sell {wording.units(s.box, self.good, 1)} for {coins}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "sell":
            reason = f"You may sell only 1 {s.box.goods[self.good]}, from the bonus"
            return Refusal(reason, "FORUM-6", "limit")
        return None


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
