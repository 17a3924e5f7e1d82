"""The Tribune (TRIB-1 to TRIB-3), and the intermediate scoring that it sets off (INT-1 to 4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, bits
from petteia.engine.words import Line, count, detail, listed, strong, who
from petteia.games.concordia import scoring, wording
from petteia.games.concordia.box import Box, Face
from petteia.games.concordia.rules import citizens
from petteia.games.concordia.rules.exchange import Exchange
from petteia.games.concordia.rules.forum import TakeTile
from petteia.games.concordia.rules.placement import (
    place,
    placement_label,
    placements,
    why_not_place,
)
from petteia.games.concordia.state import State


def tribune_coins(box: Box, cards: int) -> int:
    return max(0, cards - box.data.actions.tribune_unpaid_cards)


def tribune(s: State, seat: int, face: Face) -> None:
    player = s.players[seat]
    cards = len(player.pile)
    player.hand = tuple(sorted(player.hand + player.pile))
    player.pile = ()
    player.coins += tribune_coins(s.box, cards)
    s.say(took_back, cards)
    if s.box.intermediate_scoring and s.intermediate[seat] == NONE:
        _score_early(s, seat)
    s.agenda.append(Recruit(seat))
    if s.box.forum is not None:  # FORUM-3: the tile comes first, so that it can serve at once
        for tile in bits(s.box.tiles_with["tribune_exchange"]):
            s.agenda.append(Exchange(seat, tile, s.box.tiles[tile].amount))
        s.agenda.append(TakeTile(seat, cards))


def _score_early(s: State, seat: int) -> None:
    points = sum(scoring.points_by_god(s, s.players[seat]))
    s.intermediate = (*s.intermediate[:seat], points, *s.intermediate[seat + 1 :])
    s.say(scored_early, points)
    if NONE in s.intermediate:
        return
    best = sorted(set(s.intermediate), reverse=True)
    for level, coins in zip(best, s.box.data.intermediate_scoring.coins_by_rank, strict=False):
        for other, frozen in enumerate(s.intermediate):
            if frozen == level:
                s.players[other].coins += coins
                s.say(paid_early, other, coins)


class Recruit(Question[State]):
    kind: ClassVar[str] = "tribune"
    rule: ClassVar[str] = "TRIB-3"
    doing: ClassVar[str] = "to decide on a colonist"

    def moves(self, s: State) -> Sequence[Move]:
        player = s.players[self.seat]
        moves = placements(s, player, 0, s.box.colonist_cost)
        if player.tiles:
            moves += citizens.usable(s, self.seat)
        moves.append(s.box.moves.done)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "place":
            place(s, self.seat, move, s.box.colonist_cost)
        elif move.verb == "use":
            citizens.use_during(s, self, move)
        else:
            citizens.finish_turn(s)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def prompt(self, s: State) -> str:
        box, player = s.box, s.players[self.seat]
        if not placements(s, player, 0, box.colonist_cost):
            return f"{strong('Your Tribune:')} use a citizen, or finish."
        capitals = listed(box.board.city_names[box.board.capital :], "or")
        cost = wording.cost(box, player.payment(box.colonist_cost))
        return f"{strong('Your Tribune:')} you may place a colonist in {capitals} for {cost}."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "place":
            return placement_label(s.box, s.players[self.seat], move, s.box.colonist_cost)
        if move.verb == "use":
            return citizens.label(s, self.seat, move)
        return Label("Finish turn" if citizens.usable(s, self.seat) else "No colonist")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "use":
            return citizens.why_not_use(s, self.seat, move.a)
        if move.verb != "place":
            return None
        city, kind = move.a, move.b
        box = s.box
        if city < box.board.capital:
            capital = wording.city(box, box.board.start[kind])
            return Refusal(f"A Tribune's colonist goes to {capital}", "TRIB-3", "bad_target")
        return why_not_place(box, s.players[self.seat], move, "TRIB-3", box.colonist_cost)


def took_back(box: Box, cards: int) -> Line:
    coins = tribune_coins(box, cards)
    pay = f" and {wording.coins(coins)}" if coins else ""
    return detail(f"took back {count(cards, 'card')}{pay}")


def scored_early(box: Box, points: int) -> Line:
    return detail(f"stood at {count(points, 'point')} for the intermediate scoring")


def paid_early(box: Box, seat: int, coins: int) -> Line:
    return detail(f"{who(seat)} won {wording.coins(coins)} in the intermediate scoring")
