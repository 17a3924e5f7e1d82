"""The rows that follow from a table's change, written in the same transaction."""

from __future__ import annotations

from itertools import islice

import sqlalchemy as sa

from petteia.server.storage import outbox, results, seats
from petteia.server.storage.schema import fixtures
from petteia.server.wording import ALERTS
from petteia.table.state.seating import Seat
from petteia.table.state.snapshot import TableState


def write(db: sa.Connection, id: str, old: TableState | None, new: TableState) -> None:
    seats.index_players(db, id, old.seating.players() if old else set(), new.seating.players())
    seats.index_club(db, id, _unfinished_in(old), _unfinished_in(new))
    if old is None:
        if new.seating.club is not None:
            db.execute(fixtures.update().filter_by(id=id).values(made=True))
        return
    if new.seating.club is not None and new.game.result is not None and not old.over:
        results.record_game(db, id, new)
    pairs = zip(old.seating.seats, new.seating.seats, strict=False)
    for number, (before, seat) in enumerate(pairs):
        alert, waiting = seat.alert, before.alert
        # One process claims an alert for its first try, so it is queued once.
        if seat.player and alert and alert.tries == 1 and waiting and waiting.tries == 0:
            words = ALERTS["next" if alert.kind == "turn" and not new.asks(number) else alert.kind]
            text = words.format(name=seat.mention, title=new.game.info.title)
            outbox.queue_for(db, seat.player, alert.kind, text, id, _quiet_until(seat, new.at.date))


def _quiet_until(seat: Seat, now: float) -> float:
    """The date at which the seat's quiet hours end, or 0 outside them."""
    quiet = seat.time_off and seat.time_off.quiet
    spans = islice(quiet.spans(now), 2) if quiet else ()
    return next((end for start, end in spans if start <= now < end), 0)


def _unfinished_in(state: TableState | None) -> str | None:
    return None if state is None or state.over else state.seating.club
