"""One open page: which seat it shows, at what pace, and what it has already been sent."""

from __future__ import annotations

import asyncio
import contextlib
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from petteia.engine import Event, Game
from petteia.screen.company import Company
from petteia.screen.table import draw_table, log_line, shown_events
from petteia.server import controls
from petteia.server.sitting import Sitting
from petteia.server.table import Table

BACKLOG = 300  # moments that a page may fall behind before it skips some
STILL = 1.6  # how much longer than a bot's move a moment between decisions is held
UNEVENTFUL = 0.3  # and how much shorter a move that the log does not mention


class Moment(NamedTuple):
    sitting: Sitting
    game: Game  # the sitting's own, or a still on the way to it


class Watcher:
    def __init__(
        self,
        table: Table,
        seats: list[int],
        host: bool,
        send: Callable[[dict[str, Any]], Awaitable[None]],
    ) -> None:
        self.table = table
        self.seats = seats
        self.host = host
        self.pace = 0.0  # seconds for which each of a bot's moves is shown
        self.caught_up = asyncio.Event()
        self._send = send
        self._moments = deque([Moment(table.now, table.now.game)], maxlen=BACKLOG)
        self._stirred = asyncio.Event()
        self._hurried = asyncio.Event()
        self._dismissed = False
        self._skipping = False
        self._shared = len(seats) > 1
        self._covers = self._shared and table.now.game.info.secrets
        self._seat = seats[0] if seats and not self._covers else None
        self._lingering = False  # the seat was uncovered on purpose while another is asked
        self._covered_for: int | None = None
        self._draft = ("", "")  # the prompt that it belongs to, and its text
        self._regions: dict[str, str] = {}
        self._facts: dict[str, Any] = {}
        self._events: list[Event] = []
        self._company: Company | None = None
        self._last: Moment | None = None

    def show(self, sitting: Sitting) -> None:
        last = self._last
        if last is not None and len(sitting.moves) < len(last.sitting.moves):
            self._moments.clear()  # an undo: what led up to it is no longer worth watching
            self._hurried.set()
        self._moments.extend(Moment(sitting, game) for game in (*sitting.stills, sitting.game))
        self._stir()

    def refresh(self) -> None:
        if not self._moments:
            self._moments.append(Moment(self.table.now, self.table.now.game))
            self._stir()

    def dismiss(self) -> None:
        self._dismissed = True
        self._hurried.set()
        self._stir()

    def skip(self) -> None:
        """Hold nothing until this page is next asked."""
        self._skipping = True
        self._hurried.set()

    def uncover(self, seat: int) -> None:
        if seat in self.seats:
            self._seat = seat
            self._lingering = seat not in self.table.now.game.to_move
            self.refresh()

    def set_draft(self, prompt: str, text: str) -> None:
        self._draft = (prompt, text)
        self._facts = {}  # the page waits for an answer, even if nothing changes
        self.refresh()

    async def run(self) -> None:
        """Send each moment in turn, until dismissed."""
        try:
            while not self._dismissed:
                if not self._moments:
                    self.caught_up.set()
                    self._stirred.clear()
                    await self._stirred.wait()
                    continue
                if self._skipping or not self.pace:
                    moment = self._moments.pop()
                    self._moments.clear()
                else:
                    moment = self._moments.popleft()
                self._hurried.clear()
                message, hold = self._update(moment)
                if message:
                    await self._send(message)
                if hold and self.pace and not self._skipping:
                    await self._hold(hold * self.pace)
        finally:
            self.caught_up.set()

    def _stir(self) -> None:
        self.caught_up.clear()
        self._stirred.set()

    async def _hold(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._hurried.wait(), seconds)

    def _turn_to(self, asked: list[int], advanced: bool) -> None:
        """On a shared screen, follow the seat that is asked: at once, or behind a cover."""
        if advanced:
            self._lingering = False
        self._covered_for = None
        if not asked or self._seat in asked or self._lingering:
            return
        if self._covers:
            self._covered_for = asked[0]
        else:
            self._seat = asked[0]

    def _update(self, moment: Moment) -> tuple[dict[str, Any], float]:
        """What has changed on this page, and for how many paces to hold it."""
        sitting, game = moment
        still = game is not sitting.game
        unattended = [] if still else sitting.unattended()
        window = None if still or sitting is not self.table.now else self.table.window
        asked = [seat for seat in self.seats if seat in game.to_move and seat not in unattended]
        self._turn_to(asked, self._last is None or self._last.sitting is not sitting)
        self._last = moment
        seat = self._seat if self._covered_for is None else None
        if asked or game.result:
            self._skipping = False

        view = game.view(seat)
        prompt = sitting.seating.seats[seat].prompt if seat is not None and seat in asked else None
        company = sitting.seating.company(None if self._shared else seat)
        picture = draw_table(
            view if prompt else view.unasked(),
            company=company,
            draft=self._draft[1] if self._draft[0] == prompt else "",
            actions=controls.after_game(self.table.id, self.host) if game.result else "",
        )
        # Whether a person's standing order is next is that person's secret.
        bots_next = any(sitting.seating.seats[other].is_bot for other in unattended)
        playing = still or (bots_next and not asked)
        regions = picture.regions | controls.regions(
            sitting, seat, self.host, playing, window, [s for s in asked if s != seat]
        )
        if self._covered_for is not None:
            regions |= controls.cover(company, self._covered_for, self._seat)
        facts = {
            "seat": seat,
            "prompt": prompt,
            "asked": bool(asked),
            "attend": picture.attend,
        }

        message: dict[str, Any] = {}
        changed = {name: html for name, html in regions.items() if self._regions.get(name) != html}
        log = self._log_change(shown_events(view, game.log(seat)), company)
        if changed or log or facts != self._facts:
            message = facts | {"regions": changed, "log": log}
        self._regions, self._facts = regions, facts
        if not message or not playing or window:
            return message, 0
        return message, STILL if still else 1 if log else UNEVENTFUL

    def _log_change(self, events: list[Event], company: Company) -> dict[str, Any] | None:
        before = self._events if company == self._company else []
        kept = 0
        for old, new in zip(before, events, strict=False):
            if old.wording is not new.wording or old.args != new.args:
                break
            kept += 1
        unchanged = kept == len(self._events) == len(events)
        self._events, self._company = events, company
        if unchanged:
            return None
        return {"keep": kept, "add": [log_line(event, company) for event in events[kept:]]}
