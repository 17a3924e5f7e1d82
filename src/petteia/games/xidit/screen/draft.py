"""A program while it is being written (DEC-2).

Its text is a letter for each slot, then the slot being edited, from 1: "ba-r--3".
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, Label
from petteia.engine.words import count, icon
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.rules.preview import Leg, preview
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import ACTION, ORDERS, SLOTS, WAIT
from petteia.screen import Scene

LETTERS = "krbaw"  # by order
BLANK = "-"
NAMES = tuple(order.capitalize() + " road" * (i < ACTION) for i, order in enumerate(ORDERS))


class Option(NamedTuple):
    """An order that could go in the slot being edited."""

    leg: Leg
    draft: str  # with it written in
    move: str
    control: Markup


class Draft:
    """The viewer's orders: those already picked, then those only drafted."""

    def __init__(self, scene: Scene[State]) -> None:
        assert scene.seat is not None
        self._scene = scene
        self._seat = scene.seat
        self._state = scene.state
        picked = [move.a for move in scene.view.picks]
        self.picked = len(picked)
        self.editable = scene.kind == "order"
        text = scene.draft if self.editable else ""
        drafted = [LETTERS.find(letter) for letter in text[:SLOTS].ljust(SLOTS, BLANK)]
        self.orders = picked + [NONE if order < 0 else order for order in drafted[self.picked :]]
        self.legs = preview(self._state, self._seat, self.orders)
        self.blanks = self.orders.count(NONE)
        named = [slot for slot in range(self.picked, SLOTS) if text[SLOTS:] == str(slot + 1)]
        self.cursor = named[0] if named else _next_blank(self.orders, 0) if self.editable else None
        self.options: list[Option] = []
        if self.cursor is not None:
            self.options = [self._option(self.cursor, order) for order in range(len(ORDERS))]

    def slot_control(self, slot: int) -> Markup:
        scene, leg = self._scene, self.legs[slot]
        told = "Left empty, it is a wait."
        if leg.order != NONE:
            told = describe(leg).text + (
                ", if no rival changes that." if leg.order == ACTION else "."
            )
        if not self.editable:
            return scene.tip(told)
        if slot < self.picked:
            return scene.tip(f"{told} It is already sent; Undo takes it back.")
        if slot != self.cursor:
            verb = "Write" if leg.order == NONE else "Change"
            return scene.edit(_text(self.orders, slot), f"{verb} order {slot + 1}", told)
        if leg.order == NONE:
            return scene.tip("Choose an order below, or a road or city on the map.")
        return scene.edit(_text(self._with(slot, NONE), slot), f"Erase order {slot + 1}", told)

    def order_control(self, order: int) -> Markup:
        if self.options:
            return self.options[order].control
        return self._scene.refused("All six orders are written: choose one to change", "ORD-1")

    def clear_control(self) -> Markup:
        if self.picked + self.blanks == SLOTS:
            return self._scene.refused("No order is drafted yet", "ORD-1")
        return self._scene.edit("", "Clear the draft")

    def seal_control(self) -> Markup:
        scene = self._scene
        moves = scene.state.box.moves.orders
        run = [str(moves[WAIT if order == NONE else order]) for order in self.orders[self.picked :]]
        waiting = f"your hero waits in {count(self.blanks, 'empty slot')}"
        label = Label("Seal the program", waiting if self.blanks else "")
        return scene.act(*run, label=label, tip="It is final once everyone has sealed theirs.")

    def _with(self, slot: int, order: int) -> list[int]:
        return [*self.orders[:slot], order, *self.orders[slot + 1 :]]

    def _option(self, slot: int, order: int) -> Option:
        orders = self._with(slot, order)
        leg = preview(self._state, self._seat, orders[: slot + 1])[-1]
        text = _text(orders, _next_blank(orders, slot))
        move = self._state.box.moves.orders[order]
        return Option(leg, text, move, self._scene.edit(text, describe(leg), leads_to=[move]))


def describe(leg: Leg) -> Label:
    name = icon(ORDERS[leg.order], NAMES[leg.order])
    return Label(name, f"nothing, as {leg.text} ({leg.rule})" if leg.rule else leg.text)


def caption(box: Box, leg: Leg) -> str:
    """What an order does, in the few words that a slot has room for."""
    if leg.outcome in ("move", "wait"):
        return f"{'to' if leg.outcome == 'move' else 'in'} {wording.city(box, leg.city, '')}"
    if leg.outcome == "recruit":
        return "+" + wording.units(leg.unit, 1)
    return {"blank": "", "titan": "titan?"}.get(leg.outcome, leg.outcome)


def _text(orders: Sequence[int], cursor: int | None) -> str:
    letters = "".join(BLANK if order == NONE else LETTERS[order] for order in orders)
    return letters if cursor is None else f"{letters}{cursor + 1}"


def _next_blank(orders: Sequence[int], start: int) -> int | None:
    return next((i for i in (*range(start, SLOTS), *range(start)) if orders[i] == NONE), None)
