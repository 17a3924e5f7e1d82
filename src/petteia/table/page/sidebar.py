"""What a page shows of the people at its table: the waiting room, chat, presence and clocks.

It is sent at once, even while the page is still showing earlier moves.
"""

from __future__ import annotations

from typing import Any
from urllib.parse import urlsplit

from petteia.bots import bots_for
from petteia.client import TEMPLATES
from petteia.screen.players import COLOURS, MAX_NAME
from petteia.table.live.table import Table
from petteia.table.page.diff import RegionDiff
from petteia.table.state import actions, waiting_room
from petteia.table.state.chat import heard_by
from petteia.table.state.seating import HUMAN, Seating
from petteia.table.state.snapshot import TableState

CHAT_SHOWN = 200


class Sidebar:
    def __init__(self, table: Table, seats: list[int], host: bool) -> None:
        self._table = table
        self._seats = seats
        self._host = host
        self._regions = RegionDiff()
        self._facts: dict[str, Any] = {}
        self._drawn_from: object = None

    def update(self, showing: int | None) -> dict[str, Any]:
        """`showing` is the seat whose secrets the page may hold. Empty if nothing has changed."""
        state = self._table.state
        pages = self._table.presence.everywhere()
        facts = {"seats": _presence(state.seating, pages), "watching": pages.count([])}
        changed = self._regions.changed(self._draw(state, showing))
        if not changed and facts == self._facts:
            return {}
        self._facts = facts
        return {"sidebar": facts | {"regions": changed, "now": self._table.clock.uptime()}}

    def _draw(self, state: TableState, seat: int | None) -> dict[str, list[str]]:
        seating = state.seating
        webhook = None if seat is None else seating.seats[seat].webhook
        # Most moves change none of this, and a seat's own change is always announced.
        source = (
            *(state.chat, seat, webhook, seating.undo_request, bool(state.to_move)),
            *(seating.roster(None), None if state.started else seating),
        )
        if source == self._drawn_from:
            return {}
        self._drawn_from = source
        macros = TEMPLATES.macros("sidebar.html")
        own, host = self._seats, self._host
        bots, stand_in = bots_for(state.game.info), actions.usual_stand_in(state)
        seed = state.known_seed
        heard = heard_by(state.chat, seat)[-CHAT_SHOWN:]
        drawn = {"said": macros.said(heard, seating.seats, seat)}
        if state.started:
            others = [
                (number, other.called)
                for number, other in enumerate(seating.seats)
                if other.kind == HUMAN and seat not in (None, number) and seating.private_messages
            ]
            playing = bool(state.to_move)
            drawn |= {
                "recipient": macros.recipient(others),
                "banner": macros.banner(seating, own, host, playing, seed),
                "people": macros.people(seating, seat, own, host, playing, bots, stand_in),
                "hooked": macros.hooked(webhook and urlsplit(webhook.url).hostname),
            }
        else:
            info = state.game.info
            options = [
                waiting_room.own_options(info, number) for number in range(len(seating.seats))
            ]
            drawn["room"] = TEMPLATES.macros("room_parts.html").room(
                seating,
                own,
                host,
                options,
                waiting_room.seat_counts(state),
                bots,
                COLOURS,
                MAX_NAME,
            )
        return {name: [html] for name, html in drawn.items()}


def _presence(seating: Seating, pages: list[list[int]]) -> list[dict[str, Any] | None]:
    """By seat, for people: whether a page of theirs is open, and their clock."""
    return [
        {
            "here": any(number in seats for seats in pages),
            "clock": [seat.left, seat.since]
            if seating.timing and not seating.room and not seat.is_bot
            else None,
        }
        if seat.kind == HUMAN
        else None
        for number, seat in enumerate(seating.seats)
    ]
