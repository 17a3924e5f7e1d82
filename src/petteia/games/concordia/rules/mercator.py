"""The Mercator (MERC-1 to MERC-4, SALT-3), and buying the starting goods (SET-12)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal
from petteia.engine.words import Line, count, detail, strong, who
from petteia.games.concordia import wording
from petteia.games.concordia.box import SALT, Box, Cost, Face
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules import citizens
from petteia.games.concordia.rules.storehouse import take_coins
from petteia.games.concordia.state import Player, State


def mercator(s: State, seat: int, face: Face) -> None:
    take_coins(s, seat, face.coins)
    s.agenda.append(Trade(seat, ()))


def free_units(s: State, player: Player, good: int) -> int:
    return len([tile for tile in s.tiles_with(player, "free_goods") if tile.names(good)])


def buying_price(s: State, player: Player, good: int, units: int) -> int:
    if player.tiles:
        units = max(0, units - free_units(s, player, good))
    return units * s.box.prices[good]


def selling_price(s: State, player: Player, good: int, units: int) -> int:
    return units * (s.box.prices[good] + (player.tiles and s.power(player, "dearer_sales")))


class Trade(Question[State]):
    kind: ClassVar[str] = "trade"
    rule: ClassVar[str] = "MERC-2"
    doing: ClassVar[str] = "to trade"

    def __init__(self, seat: int, traded: tuple[int, ...]) -> None:
        self.seat = seat
        self.traded = traded

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        player = s.players[self.seat]
        room, salt, tiles = s.room(player), player.salt(), player.tiles
        buy, sell = box.moves.buy, box.moves.sell
        moves: list[Move] = []
        for good, price in enumerate(box.prices[:SALT]):
            if good not in self.traded:
                most = player.coins // price + (tiles and free_units(s, player, good))
                moves += buy[good][: most if most < room else room]
                moves += sell[good][: player.goods[good] + salt]
        if tiles:
            moves += citizens.usable(s, self.seat)
        moves.append(box.moves.done)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "done":
            citizens.finish_turn(s)
            return
        if move.verb == "use":
            citizens.use_during(s, self, move)
            return
        good, units = move.a, move.b
        player = s.players[self.seat]
        if move.verb == "buy":
            coins = buying_price(s, player, good, units)
            player.goods[good] += units
            player.coins -= coins
            s.say(bought, good, units, coins)
        else:
            coins = selling_price(s, player, good, units)
            player.coins += coins
            s.say(sold, good, player.pay(((good, units),)), coins)
        if self._left(s) > 1:
            s.agenda.append(Trade(self.seat, (*self.traded, good)))

    def _left(self, s: State) -> int:
        player = s.players[self.seat]
        extra = player.tiles and s.power(player, "extra_trades")
        return s.box.data.actions.mercator_max_good_types + extra - len(self.traded)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(traded=self.traded)

    def prompt(self, s: State) -> str:
        left = count(self._left(s), "trade")
        return f"{strong('Your Mercator:')} buy or sell one type of good ({left} left)."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "done":
            return Label("Finish turn")
        if move.verb == "use":
            return citizens.label(s, self.seat, move)
        good, units = move.a, move.b
        player = s.players[self.seat]
        if move.verb == "buy":
            return _purchase_label(s.box, good, units, buying_price(s, player, good, units))
        given = wording.sale(s.box, good, player.payment(((good, units),)))
        return Label(f"Sell {given}", f"get {wording.coins(selling_price(s, player, good, units))}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "use":
            return citizens.why_not_use(s, self.seat, move.a)
        if move.verb not in ("buy", "sell"):
            return None
        good, units = move.a, move.b
        player, name = s.players[self.seat], s.box.goods[good]
        if good in self.traded:
            return Refusal(f"You have already traded {name} this turn", "MERC-4", "already_used")
        if move.verb == "buy":
            return _why_not_buy(s, player, good, units, buying_price(s, player, good, units))
        if good == SALT:
            return Refusal("Salt has no price: sell it as another good", "SALT-3", "bad_target")
        salt = f", and {player.salt()} salt" if player.salt() else ""
        reason = f"You have {player.goods[good] or 'no'} {name} to sell{salt}"
        return Refusal(reason, "MERC-2", "not_held")


class BuyStartingGoods(Question[State]):
    kind: ClassVar[str] = "buy_start"
    rule: ClassVar[str] = "SET-12"
    doing: ClassVar[str] = "to buy starting goods"

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        player = s.players[self.seat]
        moves: list[Move] = []
        for good in range(SALT):
            moves += box.moves.buy[good][: min(s.room(player), player.coins // box.prices[good])]
        moves.append(box.moves.done)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "buy":
            good, units = move.a, move.b
            player, coins = s.players[self.seat], units * s.box.prices[good]
            player.goods[good] += units
            player.coins -= coins
            s.say(bought_to_start, self.seat, good, units)
            s.agenda.append(self)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def prompt(self, s: State) -> str:
        return f"{strong('Your first turn:')} buy any goods that you want to start with."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "done":
            return Label("Finish buying")
        good, units = move.a, move.b
        return _purchase_label(s.box, good, units, units * s.box.prices[good])

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "buy":
            good, units = move.a, move.b
            return _why_not_buy(s, s.players[self.seat], good, units, units * s.box.prices[good])
        if move.verb == "sell":
            return Refusal("You can only buy now; undo takes a purchase back", "SET-12", "not_now")
        return Refusal("Finish buying your starting goods first", "SET-12", "not_now")


def _purchase_label(box: Box, good: int, units: int, coins: int) -> Label:
    return Label(f"Buy {wording.units(box, good, units)}", f"pay {wording.cost(box, (), coins)}")


def _why_not_buy(s: State, player: Player, good: int, units: int, coins: int) -> Refusal:
    if good == SALT:
        return Refusal("Salt cannot be bought", "SALT-3", "bad_target")
    if units > s.room(player):
        reason = f"Your storehouse has {count(s.room(player), 'free slot')}"
        return Refusal(reason, "MERC-2", "no_room")
    short = wording.lacking(s.box, player, (), coins)
    return Refusal(f"{units} {s.box.goods[good]} needs {short}", "MERC-3", "cannot_afford")


def bought(box: Box, good: int, units: int, coins: int) -> Line:
    return detail(f"bought {wording.units(box, good, units)} for {wording.cost(box, (), coins)}")


def bought_to_start(box: Box, seat: int, good: int, units: int) -> str:
    coins = wording.coins(units * box.prices[good])
    return f"{who(seat)} bought {wording.units(box, good, units)} for {coins}"


def sold(box: Box, good: int, given: Cost, coins: int) -> Line:
    return detail(f"sold {wording.sale(box, good, given)} for {wording.coins(coins)}")
