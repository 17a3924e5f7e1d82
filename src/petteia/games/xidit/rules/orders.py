"""The programs are carried out, one order at a time (ORD-3 to ORD-9)."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Step
from petteia.engine.words import Line, heading, who
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.rules.recruit import recruit
from petteia.games.xidit.rules.threat import fight_threat
from petteia.games.xidit.rules.titan import ChooseTitan
from petteia.games.xidit.state import Player, State
from petteia.games.xidit.terms import ACTION, SLOTS, WAIT


class ResolveOrders(Step[State]):
    """Runs orders until one leaves steps on the agenda, and resumes after them (ORD-4)."""

    def run(self, s: State) -> None:
        agenda = s.agenda
        agenda.append(self)
        seats = s.box.seats
        exits = s.box.board.exits
        turn_order = s.turn_order()
        for number in range(s.orders_begun, SLOTS * seats):
            s.orders_begun = number + 1
            slot = number // seats
            turn = number % seats
            if turn == 0:
                s.say(orders_began, s.year, slot)
            seat = turn_order[turn]
            player = s.players[seat]
            order = player.program[slot]
            if order == WAIT:
                s.say(waited, seat)
            elif order == ACTION:
                act(s, seat)
                if agenda[-1] is not self:
                    return
            elif exits[player.city][order] == NONE:  # ORD-6
                s.say(found_no_road, seat, player.city, order)
                s.mark("vain")
            else:
                player.city = exits[player.city][order]
                s.say(moved, seat, player.city, order)
                s.mark("move")
        agenda.pop()


RESOLVE_ORDERS: Final = ResolveOrders()


def hindrance(s: State, player: Player) -> str:
    """The id of the rule by which an action would do nothing now; empty if it would work."""
    city = player.city
    if city in s.recruits:  # REC-4: an empty tile is cleared regardless
        return "REC-2" if player.recruited >> city & 1 and s.recruits[city] else ""
    if city in s.threats:
        if player.beat_titan >> city & 1:
            return "TTN-5"
        return "" if s.box.tiles[city].falls_to(player.units) else "THR-1"
    if not s.raging:
        return "TTN-1"
    if (player.beat_threat | player.beat_titan) >> city & 1:
        return "TTN-4"
    return "TTN-6" if sum(player.units) < s.box.titans[s.raging[0]].size else ""


def act(s: State, seat: int) -> None:
    """ORD-8"""
    player = s.players[seat]
    rule = hindrance(s, player)
    if rule:
        s.say(acted_in_vain, seat, player.city, rule)
        s.mark("vain")
    elif player.city in s.recruits:
        recruit(s, seat)
    elif player.city in s.threats:
        fight_threat(s, seat)
    else:
        s.agenda.append(ChooseTitan(seat))


IN_VAIN: Final = {
    "REC-2": "had already recruited this year",
    "THR-1": "lacked the units for the threat",
    "TTN-1": "found nothing to do",
    "TTN-4": "had already fought this year",
    "TTN-5": "had already fought a titan this year",
    "TTN-6": "had too few units for a titan",
}


def orders_began(box: Box, year: int, slot: int) -> Line:
    return heading(f"Year {year}, order {slot + 1}")


def waited(box: Box, seat: int) -> str:
    return f"{who(seat)} waited"


def moved(box: Box, seat: int, city: int, colour: int) -> str:
    return f"{who(seat)} took the {wording.order(colour)} road to {wording.city(box, city)}"


def found_no_road(box: Box, seat: int, city: int, colour: int) -> str:
    return f"{who(seat)} found no {wording.order(colour)} road from {wording.city(box, city)}"


def acted_in_vain(box: Box, seat: int, city: int, rule: str) -> str:
    return f"{who(seat)} {IN_VAIN[rule]} in {wording.city(box, city)}"
