"""The routes that make tables on a device. A page calls them as it does a server's."""

from __future__ import annotations

import base64
import contextlib
import zlib
from typing import Annotated, Any

from msgspec import Meta, field

from petteia import catalogue
from petteia.engine import ComponentError, Record, RecordError, Setup
from petteia.engine.record import MAX_BYTES, MAX_MOVES
from petteia.engine.setup import checked_setup
from petteia.pages.routing import Body, Call, Json, Reply, Text, once
from petteia.screen.players import MAX_NAME, tidy_name
from petteia.site.device.host import keys_of
from petteia.site.device.routing import device, route
from petteia.table.errors import Refused, WriteConflict
from petteia.table.live import access
from petteia.table.state import new_table, waiting_room
from petteia.table.state.seating import HUMAN, TimeControl, hashed
from petteia.trials import vet

BROKEN_LINK = "This link is cut short or damaged. Ask for it again, or for the game's file."


class Clocks(Body):
    bank: Annotated[float, Meta(ge=1, le=86_400)]
    increment: Annotated[float, Meta(ge=0, le=86_400)] = 0


class NewTable(Body):
    game: Text
    seats: list[Text]
    solo_opponent: Text = "easy"
    options: dict[str, Any] = field(default_factory=dict)
    seed: str | int | None = None
    components: str | None = None
    component_set: Text | None = None
    names: list[Annotated[str, Meta(max_length=MAX_NAME)]] = field(default_factory=list)
    live_score: bool = True
    waiting_room: bool = False  # there is nobody to wait for
    draw_lots: bool = False
    private_messages: bool = False
    hints: bool | None = None
    clocks: Clocks | None = None


class Rematch(Body):
    same_deal: bool = False


class Branch(Body):
    moves: Annotated[int, Meta(ge=0)]
    seat: int
    bot: Text | None = None


class Link(Body):
    fragment: str


@route("POST", "/api/tables")
async def create_table(call: Call) -> Json:
    body = call.body(NewTable)
    body.names = list(map(tidy_name, body.names))
    info = catalogue.find(body.game)
    kinds = [waiting_room.checked_kind(info, kind, HUMAN) for kind in body.seats]
    setup = checked_setup(info, len(kinds), body.options, body.components, None, body.component_set)
    await _vet(call, setup)
    timing = TimeControl(body.clocks.bank, body.clocks.increment) if body.clocks else None
    seating = new_table.seating_for(setup, kinds, body, timing)
    game = new_table.deal(setup, body.seed, seating, body.options, body.draw_lots, waiting=False)
    return await call.host.create_table(game, seating)


async def _vet(call: Call, setup: Setup, record: Record | None = None) -> None:
    if setup.custom is not None:
        try:
            await call.host.think(vet, setup, record)
        except TimeoutError:
            raise ComponentError("A trial game with these components took too long.") from None


@route("POST", "/api/tables/{id}/rematch")
async def rematch(call: Call) -> Json:
    table = await call.table()
    access.require_host(table.state.seating, call.token)
    id = new_table.rematch_id(table.id, table.state)
    game, seating = new_table.rematch(table.id, table.state, call.body(Rematch).same_deal)
    try:
        keys = await device(call).create_table(game, seating, id)
    except WriteConflict:
        keys = await _further_keys(call, id)
    await table.change(lambda state: new_table.announce_rematch(state, id))
    return keys


async def _further_keys(call: Call, id: str) -> Json:
    table = await call.host.tables.table(id)
    return keys_of(await table.change(lambda state: new_table.host_keys(id, state.seating)))


@route("POST", "/api/tables/{id}/branch")
async def branch(call: Call) -> Json:
    old, body = (await call.table()).state, call.body(Branch)
    bot = None if body.bot is None else waiting_room.checked_kind(old.game.info, body.bot)
    return await call.host.create_table(*new_table.practice(old, body.moves, body.seat, bot))


@route("POST", "/api/records")
async def upload_record(call: Call) -> Json:
    return await _table_of(call, catalogue.read_record(call.content))


async def _table_of(call: Call, record: Record, id: str = "") -> Json:
    if record.component_text is not None:
        await _vet(call, catalogue.setup_of(record), record)
    game = catalogue.load(record)
    keys = await device(call).create_table(game, new_table.seating_of_record(record, game), id)
    return keys | {"over": game.result is not None or len(record.moves) >= MAX_MOVES}


@route("GET", "/tables/{id}/link")
async def link_to_game(call: Call) -> Json:
    """A finished game's record, as a fragment."""
    record = (await call.table()).state.finished_record()
    packed = zlib.compress(record.to_json().encode(), 9)
    return {"fragment": base64.urlsafe_b64encode(packed).decode().rstrip("=")}


@route("GET", "/shared", prebuilt=once)
def shared_page(call: Call) -> Reply:
    return call.page("shared_game.html")


@route("POST", "/shared")
async def open_link(call: Call) -> Json:
    """The table's id follows from the record, so a link that is opened twice makes one table."""
    unpacking = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(call.body(Link).fragment + "==")
        data = unpacking.decompress(packed, MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise RecordError(BROKEN_LINK) from None
    if not unpacking.eof and len(data) <= MAX_BYTES:
        raise Refused(422, BROKEN_LINK)
    record = catalogue.read_record(data)
    id = hashed(record.to_json())[:16]
    with contextlib.suppress(WriteConflict):
        return await _table_of(call, record, id)
    return await _further_keys(call, id) | {"over": (await call.host.tables.table(id)).state.over}
