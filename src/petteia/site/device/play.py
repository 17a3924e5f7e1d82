"""The part of the JSON API that a page needs to play on one device."""

from __future__ import annotations

from collections.abc import Callable

from msgspec import field

from petteia.pages.routing import Body, Call, Json, Reply, Text
from petteia.screen.players import tidy_line
from petteia.site.device.routing import route
from petteia.table.errors import Refused
from petteia.table.live import access
from petteia.table.state import actions, consent, waiting_room
from petteia.table.state.snapshot import TableState

TABLE = "/api/tables/{id}"


class Answer(Body):
    prompt: Text | None
    move: Text
    then: list[Text] = field(default_factory=list)


class Undo(Body):
    whole_turn: bool = False


class Orders(Body):
    orders: dict[str, Text]


class Hold(Body):
    hold: bool = True


class StandIn(Body):
    bot: Text | None


class Pause(Body):
    paused: bool


class Consent(Body):
    request: Text
    agree: bool


class Say(Body):
    text: str
    to: int | None = None


async def _as_seat(call: Call, edit: Callable[[TableState, int], object]) -> Json:
    await access.as_seat(await call.table(), call.token, edit)
    return {}


@route("GET", TABLE)
async def find_table(call: Call) -> Json:
    table = await call.table()
    seat = call.viewer(table)
    return {"seat": seat, "prompt": table.state.prompt_of(seat)}


@route("DELETE", TABLE)
async def delete_table(call: Call) -> Json:
    """Every table on a device is its owner's, even one that no longer replays."""
    await call.host.tables.delete(call.params["id"])
    return {}


@route("POST", f"{TABLE}/moves")
async def play(call: Call) -> Json:
    table, body = await call.table(), call.body(Answer)
    await table.play(call.seat(table), body.prompt, [body.move, *body.then])
    return {}


@route("POST", f"{TABLE}/undo")
async def undo(call: Call) -> Json:
    return await _as_seat(call, lambda state, seat: state.undo(seat, call.body(Undo).whole_turn))


@route("POST", f"{TABLE}/orders")
async def give_orders(call: Call) -> Json:
    orders = call.body(Orders).orders
    return await _as_seat(call, lambda state, seat: actions.give_orders(state, seat, orders))


@route("POST", f"{TABLE}/wait")
async def hold_window(call: Call) -> Json:
    return await _as_seat(call, lambda state, seat: actions.hold(state, seat, call.body(Hold).hold))


@route("POST", f"{TABLE}/stand-in")
async def hand_over(call: Call) -> Json:
    info, bot = (await call.table()).state.game.info, call.body(StandIn).bot
    bot = None if bot is None else waiting_room.checked_kind(info, bot)
    return await _as_seat(call, lambda state, seat: actions.hand_over(state, seat, bot))


@route("POST", f"{TABLE}/resign")
async def resign(call: Call) -> Json:
    return await _as_seat(call, actions.resign)


@route("POST", f"{TABLE}/clocks")
async def pause(call: Call) -> Json:
    paused = call.body(Pause).paused
    return await _as_seat(call, lambda state, seat: actions.pause(state, seat, paused))


@route("POST", f"{TABLE}/rewind")
async def rewind(call: Call) -> Json:
    return await _as_seat(call, consent.ask)


@route("POST", f"{TABLE}/consent")
async def answer_request(call: Call) -> Json:
    body = call.body(Consent)
    return await _as_seat(
        call, lambda state, seat: consent.answer(state, seat, body.request, body.agree)
    )


@route("POST", f"{TABLE}/chat")
async def say(call: Call) -> Json:
    body = call.body(Say)
    if not (text := tidy_line(body.text)):
        raise Refused(422, "The message is empty.")
    return await _as_seat(call, lambda state, seat: actions.say(state, seat, text, body.to))


@route("GET", f"{TABLE}/record")
async def get_record(call: Call) -> Reply:
    table = await call.table()
    record = table.state.finished_record()
    return Reply(record.to_json(), "application/json", f"{record.game}-{table.id}.json")
