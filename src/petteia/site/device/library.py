"""All of a device's games: listing them, and moving them in a server's backup format."""

from __future__ import annotations

import contextlib
import json
import time
from typing import Annotated, Any

import msgspec

from petteia.engine.reading import read_json
from petteia.pages.routing import Call, Json, Reply
from petteia.site.device.routing import device, route
from petteia.site.device.store import ABSENT, DeviceStore, decoded, listing_in
from petteia.table.errors import Damaged, Refused, WriteConflict
from petteia.table.page import my_tables
from petteia.table.page.next_level import suggestions
from petteia.table.state.seating import HUMAN, OPEN, hashed
from petteia.table.state.stored import StoredTable, backed_up

WRITTEN_FORMAT = 1
NEWEST_FORMAT = 2  # whose players a device has no use for
MAX_BYTES = 20_000_000


class Held(msgspec.Struct):
    tables: dict[str, list[str]]  # the browser's tokens
    hidden: list[str] = msgspec.field(default_factory=list)


class Header(msgspec.Struct):
    petteia_backup: Annotated[int, msgspec.Meta(ge=1)]
    tables: Any = None
    uptime: Annotated[float, msgspec.Meta(ge=0, le=1e15)] | None = None


@route("POST", "/my-tables")
async def list_tables(call: Call) -> Reply:
    body, host = call.body(Held), device(call)
    rows = await my_tables.rows_of(host.store, body.tables)
    values = {"rows": rows, "results": my_tables.results_of(rows), "hidden": set(body.hidden)}
    values["suggestions"] = suggestions(rows)
    return call.page("my_tables.html", date_of=host.clock.date_of, **values)


@route("POST", "/device/tokens")
async def missing_tokens(call: Call) -> Json:
    """Tokens for each table where the browser holds none, as after an import."""
    store, held, found = device(call).store, call.body(Held).tables, {}
    for row in await store.rows():
        with contextlib.suppress(Damaged, WriteConflict):
            if not any(map(listing_in(row).seating.holder, held.get(row.id, ()))):
                table = decoded(row)
                people = [n for n, seat in enumerate(table.seating.seats) if seat.kind == HUMAN]
                seats: list[int | None] = [*people] or [None]
                tokens = {table.seating.add_token(seat): seat for seat in seats}
                await store.put(table, row.version, row.uptime)
                found[row.id] = tokens
    return found


@route("GET", "/device/backup")
async def export_tables(call: Call) -> Reply:
    rows, lines = await device(call).store.rows(), []
    uptime = max((row.uptime for row in rows), default=0)
    for row in rows:
        with contextlib.suppress(Damaged):  # or the file could not be restored at all
            table = decoded(row)
            table.shift(row.uptime, uptime)
            lines.append(json.dumps(msgspec.to_builtins(table), separators=(",", ":")))
    tables = ",\n".join(lines)
    text = f'{{"petteia_backup": {WRITTEN_FORMAT}, "uptime": {uptime}, "tables": [\n{tables}\n]}}\n'
    return Reply(text, "application/json", f"petteia-games-{time.strftime('%Y-%m-%d')}.json")


@route("POST", "/device/backup")
async def import_tables(call: Call) -> Json:
    """The whole file is checked first. No move that the device holds is overwritten."""
    header = _header(call.content)
    counts = dict.fromkeys(("added", "updated", "copied", "unchanged", "unstarted"), 0)
    for table in backed_up(header.tables, _refusal).values():
        table.shift(header.uptime, 0)
        try:
            counts[await _import(device(call).store, table)] += 1
        except WriteConflict:
            raise Refused(409, "Another tab is playing one of these games. Close it.") from None
    return counts


def _refusal(reason: str) -> Refused:
    return Refused(422, reason)


def _header(data: bytes) -> Header:
    if len(data) > MAX_BYTES:
        raise Refused(413, f"The file is over the limit of {MAX_BYTES // 10**6} MB.")
    try:
        header = msgspec.convert(read_json(data, _refusal, "file"), Header, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        header = None
    if header and header.petteia_backup > NEWEST_FORMAT:
        raise _refusal("The file was written by a newer Petteia.")
    if header is None or not isinstance(header.tables, list):
        raise _refusal("The file is not a Petteia backup. A single game opens under Open a record.")
    return header


async def _import(store: DeviceStore, table: StoredTable, outcome: str = "added") -> str:
    if table.seating.room is not None:
        return "unstarted"
    for seat in table.seating.seats:  # everyone now plays on this screen
        if seat.kind in (HUMAN, OPEN):
            seat.kind, seat.host = HUMAN, True
            seat.claim = seat.webhook = seat.alert = seat.time_off = seat.player = None
    table.seating.club = table.seating.host_player = None
    row = await store.row(table.id)
    if row is None:
        await store.put(table, ABSENT, 0)
        return outcome
    with contextlib.suppress(Damaged):
        old = decoded(row)
        if _leads_to(table, old):
            return "unchanged"
        if _leads_to(old, table):
            await store.put(table, row.version, 0)
            return "updated"
    table.id = hashed(f"copy of {table.id}")[:16]
    return await _import(store, table, "copied")


def _leads_to(earlier: StoredTable, later: StoredTable) -> bool:
    return earlier.record == later.record and earlier.moves == later.moves[: len(earlier.moves)]
