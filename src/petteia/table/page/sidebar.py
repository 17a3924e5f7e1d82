"""What a page shows of the people at its table: the waiting room, chat, presence and clocks.

It is sent at once, even while the page is still showing earlier moves.
"""

from __future__ import annotations

from typing import Any
from urllib.parse import urlsplit

from petteia.bots import bots_for
from petteia.client import TEMPLATES
from petteia.screen.markup import as_html
from petteia.screen.players import COLOURS, MAX_NAME
from petteia.table.live.table import Table
from petteia.table.page.diff import RegionDiff
from petteia.table.page.shared_screen import SharedScreen
from petteia.table.state import actions, waiting_room
from petteia.table.state.chat import heard_by
from petteia.table.state.seating import HUMAN, Holder
from petteia.table.state.snapshot import TableState

CHAT_SHOWN = 200


class Sidebar:
    def __init__(self, table: Table, screen: SharedScreen, host: bool) -> None:
        self._table = table
        self._screen = screen
        self._host = host
        self._regions = RegionDiff()
        self._facts: dict[str, Any] = {}
        self._drawn_from: object = None

    def update(self) -> dict[str, Any]:
        """A message for the page, which is empty if nothing has changed."""
        state = self._table.state
        pages = self._table.presence.everywhere()
        seats = [self._status(state, seat, pages) for seat in range(len(state.seating.seats))]
        facts = {"seats": seats, "watching": pages.count([])}
        changed = self._regions.changed(self._draw(state))
        if not changed and facts == self._facts:
            return {}
        self._facts = facts
        return {"sidebar": facts | {"regions": changed, "now": self._table.clock.uptime()}}

    def _status(self, state: TableState, number: int, pages: list[list[int]]) -> object:
        """For a person's seat: whether a page of theirs is open, and their clock."""
        seat = state.seating.seats[number]
        if seat.kind != HUMAN:
            return None
        timed = state.seating.timing and state.started and not seat.is_bot
        return {
            "here": any(number in seats for seats in pages),
            "clock": state.shown_clock(number, self._screen.seats) if timed else None,
        }

    def _draw(self, state: TableState) -> dict[str, list[str]]:
        seating, seat = state.seating, self._screen.showing
        webhook = None if seat is None else seating.seats[seat].webhook
        # Most moves change none of this, and a seat's own change is always announced.
        source = (
            *(state.chat, seat, webhook, seating.undo_request, state.over),
            *(seating.roster(None), None if state.started else seating),
        )
        if source == self._drawn_from:
            return {}
        self._drawn_from = source
        reader = Holder(seat, self._host) if self._screen.seats or self._host else None
        heard = heard_by(state.chat, seating, reader)[-CHAT_SHOWN:]
        drawn: dict[str, str] = {
            "said": TEMPLATES.macros("sidebar.html").said(heard, seating.seats, seat)
        }
        drawn |= self._table_regions(state) if state.started else {"room": self._room(state)}
        return {name: [html] for name, html in drawn.items()}

    def _table_regions(self, state: TableState) -> dict[str, str]:
        macros, seating, host = TEMPLATES.macros("sidebar.html"), state.seating, self._host
        own, seat, playing = self._screen.seats, self._screen.showing, not state.over
        webhook = None if seat is None else seating.seats[seat].webhook
        recipients = [
            (number, other.called)
            for number, other in enumerate(seating.seats)
            if other.kind == HUMAN and seat not in (None, number) and seating.private_messages
        ]
        request = seating.undo_request
        move = request and as_html(request.move, seating.roster(None))
        bots, stand_in = bots_for(state.game.info), actions.usual_stand_in(state)
        acting = self._screen.acting()
        return {
            "recipient": macros.recipient(recipients),
            "banner": macros.banner(seating, own, acting, move, host, playing, state.known_seed),
            "people": macros.people(seating, seat, own, acting, host, playing, bots, stand_in),
            "hooked": macros.hooked(webhook and urlsplit(webhook.url).hostname),
        }

    def _room(self, state: TableState) -> str:
        offered, seats = waiting_room.offered(state), range(len(state.seating.seats))
        html: str = TEMPLATES.macros("room_parts.html").room(
            state.seating,
            self._screen.seats,
            self._host,
            [waiting_room.own_options(offered, seat) for seat in seats],
            waiting_room.seat_counts(state),
            bots_for(state.game.info),
            COLOURS,
            MAX_NAME,
        )
        return html
