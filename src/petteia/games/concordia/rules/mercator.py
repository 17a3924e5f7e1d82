"""The Mercator (MERC-1 to MERC-4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal
from petteia.engine.words import Line, count, detail, strong
from petteia.games.concordia import wording
from petteia.games.concordia.box import Box, Face
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.state import State


def mercator(s: State, seat: int, face: Face) -> None:
    s.players[seat].coins += face.coins
    s.say(took_coins, face.coins)
    s.agenda.append(Trade(seat, ()))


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
        room = s.room(player)
        moves: list[Move] = []
        for good, price in enumerate(box.prices):
            if good not in self.traded:
                moves += box.moves.buy[good][: min(room, player.coins // price)]
                moves += box.moves.sell[good][: player.goods[good]]
        moves.append(box.moves.done)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "done":
            return
        good, units = move.a, move.b
        player = s.players[self.seat]
        gained = units if move.verb == "buy" else -units
        player.goods[good] += gained
        player.coins -= gained * s.box.prices[good]
        s.say(traded, good, gained)
        if len(self.traded) + 1 < s.box.data.actions.mercator_max_good_types:
            s.agenda.append(Trade(self.seat, (*self.traded, good)))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(traded=self.traded)

    def prompt(self, s: State) -> str:
        left = count(s.box.data.actions.mercator_max_good_types - len(self.traded), "trade")
        return f"{strong('Your Mercator:')} buy or sell one type of good ({left} left)."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "done":
            return Label("Finish turn")
        good, units = move.a, move.b
        coins = wording.coins(units * s.box.prices[good])
        deal = "pay" if move.verb == "buy" else "get"
        return Label(f"{move.verb.title()} {wording.units(s.box, good, units)}", f"{deal} {coins}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb not in ("buy", "sell"):
            return None
        good, units = move.a, move.b
        player = s.players[self.seat]
        name = s.box.goods[good]
        if good in self.traded:
            return Refusal(f"You have already traded {name} this turn", "MERC-4", "already_used")
        if move.verb == "sell":
            return Refusal(
                f"You have {player.goods[good] or 'no'} {name} to sell", "MERC-2", "not_held"
            )
        if units > s.room(player):
            return Refusal(
                f"Your storehouse has {count(s.room(player), 'free slot')}", "MERC-2", "no_room"
            )
        short = wording.lacking(s.box, player, (), units * s.box.prices[good])
        return Refusal(f"{units} {name} needs {short}", "MERC-3", "cannot_afford")


def took_coins(box: Box, coins: int) -> Line:
    return detail(f"took {wording.coins(coins)}")


def traded(box: Box, good: int, gained: int) -> Line:
    verb = "bought" if gained > 0 else "sold"
    coins = wording.coins(abs(gained) * box.prices[good])
    return detail(f"{verb} {wording.units(box, good, abs(gained))} for {coins}")
