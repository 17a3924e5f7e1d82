"""Standing orders. They work from a seat's view, and their moves are ordinary moves."""

from __future__ import annotations

from functools import cache

from petteia.engine import Game, GameInfo, Move, Question, Routine
from petteia.engine.errors import quoted
from petteia.engine.strategy import position
from petteia.table.errors import Refused
from petteia.table.state.seating import Order

ASK = Order("ask")


def usual_orders(info: GameInfo, shared: bool = False) -> dict[str, Order]:
    """What a person at a page starts with. A program starts with none.

    A shared screen asks every window, or the room would see who is handed it and who is not.
    """
    modes = {"window": ASK if shared else Order("empty"), "offer": ASK, "chore": Order("always")}
    return {routine.name: modes[routine.style] for routine in info.routines}


def routine_of(game: Game, seat: int) -> Routine | None:
    if not game.info.routines or seat not in game.to_move:
        return None
    top = position(game).agenda[-1]
    step = top if isinstance(top, Question) else game.view(seat).step
    kind = step.kind if step else None
    return next((routine for routine in game.info.routines if kind in routine.kinds), None)


def in_force(game: Game, routine: Routine, orders: dict[str, Order] | None) -> Order:
    order = (orders or {}).get(routine.name, ASK)
    if order.mode == "until" and repr(game.moments.get(order.moment)) != order.value:
        return Order(order.after)
    return order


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


def lapsed_move(game: Game, seat: int, orders: dict[str, Order] | None) -> Move | None:
    """A seat that passes when it has nothing must seem to do so when it lets its time run out."""
    routine, question = routine_of(game, seat), game.view(seat).question
    if routine is None or question is None or in_force(game, routine, orders).mode != "empty":
        return None
    return question.pass_move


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
    return Order(text)  # type: ignore[arg-type]
