"""What a draft program would do if no rival changed the board first."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.engine import NONE, Pile
from petteia.engine.words import count
from petteia.games.xidit import wording
from petteia.games.xidit.board import COLOURS
from petteia.games.xidit.rules.orders import hindrance
from petteia.games.xidit.rules.recruit import take_unit
from petteia.games.xidit.rules.threat import pay_for_threat
from petteia.games.xidit.rules.tiles import fill
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import ACTION, WAIT


class Leg:
    """One slot of a draft.

    `outcome` is blank, move, wait, recruit, clear, fight, titan or nothing. `text` is marked up:
    what the order does or, for nothing, why not; `rule` then names the rule.
    """

    def __init__(
        self,
        order: int,
        start: int,
        city: int,
        outcome: str,
        text: str,
        rule: str = "",
        unit: int = NONE,
    ) -> None:
        self.order = order
        self.start = start
        self.city = city  # where the hero is afterwards
        self.outcome = outcome
        self.text = text
        self.rule = rule
        self.unit = unit  # the type that it recruits


def preview(s: State, seat: int, draft: Sequence[int]) -> list[Leg]:
    """While programming, a leg for each entry of `draft`: an order, or NONE for a blank slot.

    Tiles that the draft itself would bring in count, as far as the queues are in sight. Titans are
    taken to be declined.
    """
    trial = _Trial(s, seat)
    return [trial.follow(order) for order in draft]


def _in_sight(coming: int, pile: Pile) -> list[int]:
    """VIS-2. A view may remember more of a pile, but the table does not show it."""
    return [coming, *pile.cards[:1]]


class _Trial:
    def __init__(self, s: State, seat: int) -> None:
        self.s = s.copy()
        self.player = self.s.players[seat]
        self.recruitments = _in_sight(s.next_recruitment, s.recruitment_pile)
        self.threats = _in_sight(s.next_threat, s.threat_pile)

    def follow(self, order: int) -> Leg:
        here = self.player.city
        if order == NONE:
            return Leg(order, here, here, "blank", "")
        if order == WAIT:
            return Leg(order, here, here, "wait", f"stay in {wording.city(self.s.box, here)}")
        if order == ACTION:
            rule = hindrance(self.s, self.player)
            if rule:
                return Leg(order, here, here, "nothing", self._why_not(rule), rule)
            return self._act()
        there = self.s.box.board.exits[here][order]
        if there == NONE:
            text = f"{wording.city(self.s.box, here)} has no {COLOURS[order]} road"
            return Leg(order, here, here, "nothing", text, "ORD-6")
        self.player.city = there
        return Leg(order, here, there, "move", f"go to {wording.city(self.s.box, there)}")

    def _act(self) -> Leg:
        s, player = self.s, self.player
        here = player.city
        if here in s.threats:
            pay_for_threat(s, player)
            s.threats = tuple([city for city in s.threats if city != here] + self.threats[:1])
            del self.threats[:1]
            troop = wording.troop(s.box.tiles[here].needs)
            return Leg(ACTION, here, here, "fight", f"defeat the threat with {troop}")
        if here not in s.recruits:
            return Leg(ACTION, here, here, "titan", "you may fight a titan")
        done = Leg(ACTION, here, here, "clear", "clear away the empty tile")
        if s.recruits[here]:
            unit = take_unit(s, player)
            done = Leg(ACTION, here, here, "recruit", f"recruit {wording.units(unit, 1)}", "", unit)
        if not s.recruits[here]:
            del s.recruits[here]
            if self.recruitments:
                fill(s, self.recruitments.pop(0))
        return done

    def _why_not(self, rule: str) -> str:
        s, player = self.s, self.player
        here = player.city
        name = wording.city(s.box, here)
        if rule == "REC-2":
            return f"you will already have recruited in {name} this year"
        if rule == "THR-1":
            return f"the threat in {name} needs {wording.lacking(s.box.tiles[here], player.units)}"
        if rule in ("TTN-4", "TTN-5"):
            return f"you will already have fought in {name} this year"
        text = f"{name} has no tile and no titan is raging"
        if rule == "TTN-6":
            short = s.box.titans[s.raging[0]].size - sum(player.units)
            text = f"{name} has no tile and a titan needs {count(short, 'more unit')}"
        if here in self.recruitments[:1] + self.threats[:1]:
            text += ", though its tile is next to arrive"
        return text
