"""Help during a game, from the seat's view: hints, the next click of one, and the coach."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, TypeVar

import msgspec

from petteia.client import TEMPLATES
from petteia.engine import View
from petteia.pages.host import HINTS, Rate
from petteia.pages.routing import Body, Call, Json, Text, route
from petteia.school.analysis import hints
from petteia.school.analysis.decisions import decisions_in, positions_of
from petteia.school.lessons.clicks import ClickFinder
from petteia.screen.scene import Pen
from petteia.table.errors import Busy, Refused
from petteia.table.live import access
from petteia.table.live.table import Table
from petteia.table.state.snapshot import TableState
from petteia.table.state.standing_orders import made_by_order

T = TypeVar("T")
CLICKS = Rate(60, 2, "requests for a hint's next click")
COACHING = Rate(60, 1, "requests to the coach")
BLUNDER = 0.05  # of the chance of winning
RECENT = 120  # moves, among which the coach looks for the seat's last decision


class Wanted(Body):
    moves: Annotated[list[Text], msgspec.Meta(min_length=1, max_length=60)]
    draft: Annotated[str, msgspec.Meta(max_length=500)] = ""


class OwnMove(Body):
    """It counts only the seat's own moves, since how many others have made can be a secret."""

    own_move: int


async def _helped(call: Call, rate: Rate) -> tuple[Table, int]:
    table = await call.table()
    seat = call.seat(table)
    if not table.state.require_started().seating.gives_hints():
        raise Refused(403, "This table plays without hints.")
    call.host.spend(rate, (table.id, seat))
    return table, seat


def _asked(state: TableState, seat: int) -> View:
    if not state.asks(seat):
        raise Refused(409, "A hint is for when it is your move.")
    return state.game.view(seat)


async def _think(call: Call, function: Callable[..., T], *arguments: object) -> T:
    try:
        return await call.host.think(function, *arguments)
    except TimeoutError:
        raise Busy from None


@route("POST", "/tables/{id}/hint")
async def hint(call: Call) -> str:
    table, seat = await _helped(call, HINTS)
    seating, view = table.state.seating, _asked(table.state, seat)
    advice = await _think(call, hints.hints, view, seating.live_score)
    orders = seating.seats[seat].orders
    by_order = [made_by_order(view, plan.moves, orders) for plan in advice.plans]
    return TEMPLATES.macros("coach.html").hints(Pen(seating.roster(seat)), advice, by_order)


@route("POST", "/tables/{id}/hint/click")
async def next_click(call: Call) -> Json:
    """The control that leads on from a draft towards some moves, if there is one."""
    table, seat = await _helped(call, CLICKS)
    body = call.body(Wanted)
    finder = ClickFinder(
        _asked(table.state, seat), table.state.seating.roster(seat), any_order=True
    )
    clicks = await call.host.run(finder.route, body.moves, body.draft)
    return {"target": clicks and {"run": clicks[0].run, "draft": clicks[0].draft}}


def _require_alone(state: TableState) -> None:
    if not state.seating.is_alone() or state.over:
        raise Refused(403, "The coach is for a running game against bots.")


def _own_places(state: TableState, seat: int) -> list[int]:
    return [number for number, move in enumerate(state.moves) if move.seat == seat]


def _last_decision(state: TableState, seat: int) -> tuple[int, View, tuple[str, ...]] | None:
    start = max(0, len(state.moves) - RECENT)
    moves = [move[:2] for move in state.moves[start:]]
    positions = positions_of(state.game_after(start), moves)
    own = [each for each in decisions_in(positions, moves) if each.seat == seat]
    if not own or state.moves[start + own[-1].move].automatic:
        return None
    own_move = _own_places(state, seat).index(start + own[-1].move)
    return own_move, positions[own[-1].move].view(seat), own[-1].moves


@route("POST", "/tables/{id}/coach")
async def coach(call: Call) -> Json:
    """Judge the seat's last decision, unless it began before `own_move`."""
    table, seat = await _helped(call, COACHING)
    state = table.state
    _require_alone(state)
    last = await call.host.run(_last_decision, state, seat)
    if last is None or last[0] < call.body(OwnMove).own_move:
        return {}
    own_move, view, moves = last
    scored = state.seating.live_score
    found = await _think(call, hints.judge, view, moves, scored, False, (), BLUNDER)
    pen = Pen(state.seating.roster(seat))
    html = found and TEMPLATES.macros("coach.html").blunder(pen, found, own_move)
    return {"own_move": own_move, "html": html}


@route("POST", "/tables/{id}/coach/take-back")
async def take_back(call: Call) -> Json:
    table, _ = await _helped(call, COACHING)
    own_move = call.body(OwnMove).own_move

    def edit(state: TableState) -> None:
        _require_alone(state)
        seat = access.seat_of(state.seating, call.token)
        state.seat_in_play(seat)
        places = _own_places(state, seat)
        if not 0 <= own_move < len(places):
            raise Refused(409, "That move has been taken back already.")
        state.rewind(places[own_move])

    await table.change(edit)
    return {}
