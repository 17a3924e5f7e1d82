"""Standing orders: a seat's answers, given ahead, to the questions that are `Routine`s."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from random import Random

from petteia.engine import Game, GameInfo, Move, Routine, View
from petteia.engine.errors import quoted
from petteia.table.errors import Refused
from petteia.table.state.seating import Order

ASK = Order("ask")


def usual_orders(info: GameInfo, shared: bool = False) -> dict[str, Order]:
    """What a person at a page starts with: to pass only when there is no other move.

    A shared screen asks every window, or the room would see who is handed it and who is not.
    """
    return {r.name: Order("empty") for r in info.routines if r.style == "window" and not shared}


def routine_of(game: Game, seat: int) -> Routine | None:
    pending = game.pending if game.info.routines and seat in game.to_move else None
    kind = pending and pending.kinds[seat]
    return next((routine for routine in game.info.routines if kind in routine.kinds), None)


def in_force(game: Game, routine: Routine, orders: dict[str, Order] | None) -> Order:
    order = (orders or {}).get(routine.name, ASK)
    if order.mode == "until" and repr(game.moments.get(order.moment)) != order.value:
        return order.lasting()
    return ASK if routine.style == "chore" and not order.given else order


def standing_move(game: Game, seat: int, orders: dict[str, Order] | None) -> Move | None:
    """The move that the seat's orders make now, if they make one."""
    routine = routine_of(game, seat) if orders else None
    if routine is None:
        return None
    mode = in_force(game, routine, orders).mode
    if mode == "ask" or (mode == "empty" and len(game.legal_moves(seat)) > 1):
        return None
    question = game.view(seat).question
    assert question is not None
    return question.usual_move if routine.style == "chore" else question.pass_move


def made_by_order(view: View, plan: Sequence[str], orders: dict[str, Order] | None) -> list[bool]:
    """For each move of a plan, whether the seat's orders will make it.

    The list ends where they would depart from the plan. The seat is being asked for the first.
    """
    game, seat, found = view.sample(Random(0)), view.viewer, [False]
    for move, following in pairwise(plan):
        game.play(seat, move)
        ordered = standing_move(game, seat, orders)
        if following not in (game.legal_moves(seat) if ordered is None else (ordered,)):
            break
        found.append(ordered is not None)
    return found


@cache
def choices(style: str, moments: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """The orders that can be given now, as they are sent, with their words."""
    if style == "chore":
        return ("ask", "Ask me"), ("always", "Choose for me")
    verb = "Pass" if style == "window" else "Decline"
    offered = {"ask": "Always ask me"}
    if style == "window":
        offered["empty"] = "Pass if I have nothing"
    for moment in moments:
        offered[f"until {moment}"] = f"{verb} for the rest of this {moment}"
    return *offered.items(), ("always", f"Always {verb.lower()}")


def as_sent(order: Order) -> str:
    return f"{order.mode} {order.moment}".strip()


def parsed(game: Game, name: str, text: str, orders: dict[str, Order] | None) -> Order:
    routine = next((routine for routine in game.info.routines if routine.name == name), None)
    if routine is None:
        raise Refused(422, f"{game.info.title} has no standing order {quoted(name)}.")
    allowed = dict(choices(routine.style, tuple(game.moments)))
    if text not in allowed:
        raise Refused(422, f"The order for {name} must be one of: {', '.join(allowed)}.")
    if text.startswith("until "):
        moment = text.removeprefix("until ")
        now = in_force(game, routine, orders)
        after = now.after if now.mode == "until" else now.mode
        return Order(
            "until", moment, repr(game.moments[moment]), "empty" if after == "empty" else "ask"
        )
    return Order(text, given=True)  # type: ignore[arg-type]
