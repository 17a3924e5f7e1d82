"""What one open page shows: whose view, and how it differs from what the page was last sent."""

from __future__ import annotations

from typing import Any, NamedTuple

from petteia.engine import Event, Game, GameInfo
from petteia.screen.company import Company
from petteia.screen.table import draw_table, log_line, shown_events
from petteia.server import controls
from petteia.server.sitting import Sitting
from petteia.server.window import Window

STILL = 1.6  # a moment between decisions is held longer than a bot's move
UNEVENTFUL = 0.3  # and a move that the log does not mention, shorter


class Update(NamedTuple):
    message: dict[str, Any]  # empty if the page would not change
    asked: bool  # a seat of this page is being waited for
    paces: float  # how long to hold it, in moves of a bot; 0 if a person is to move


class Painter:
    def __init__(self, id: str, seats: list[int], host: bool, info: GameInfo) -> None:
        self._id = id
        self._seats = seats
        self._host = host
        self._shared = len(seats) > 1
        self._covers = self._shared and info.secrets
        self._seat = seats[0] if seats and not self._covers else None
        self._uncovered_at: Sitting | None = None  # until play moves on, the choice stands
        self._draft = ("", "")  # the prompt that it belongs to, and its text
        self._regions: dict[str, str] = {}
        self._facts: dict[str, Any] = {}
        self._events: list[Event] = []
        self._company: Company | None = None

    def uncover(self, seat: int, sitting: Sitting) -> None:
        if seat in self._seats:
            self._seat, self._uncovered_at = seat, sitting

    def set_draft(self, prompt: str, text: str) -> None:
        self._draft = (prompt, text)
        self._facts = {}  # the page waits for an answer, even if nothing changes

    def update(self, sitting: Sitting, game: Game, window: Window | None) -> Update:
        """`game` is the sitting's own, or a still on the way to it."""
        still = game is not sitting.game
        unattended = [] if still else sitting.unattended()
        asked = [seat for seat in self._seats if seat in game.to_move and seat not in unattended]
        covered_for = self._turn_to(asked, sitting)
        seat = self._seat if covered_for is None else None
        prompt = sitting.seating.seats[seat].prompt if seat is not None and seat in asked else None
        # Only bots count: whether a person's standing order is next is that person's secret.
        bots_next = any(sitting.seating.seats[other].is_bot for other in unattended)
        playing = still or (bots_next and not asked)

        view = game.view(seat)
        company = sitting.seating.company(None if self._shared else seat)
        picture = draw_table(
            view if prompt else view.unasked(),
            company=company,
            draft=self._draft[1] if self._draft[0] == prompt else "",
            actions=controls.after_game(self._id, self._host) if game.result else "",
        )
        others = [other for other in asked if other != seat and covered_for is None]
        undoers = [seat] if self._covers and seat is not None else self._seats
        regions = picture.regions | controls.regions(
            sitting, seat, self._host, playing, window, others, undoers
        )
        if covered_for is not None:
            regions |= controls.cover(company, covered_for, self._seat)
        facts = {"seat": seat, "prompt": prompt, "asked": bool(asked), "attend": picture.attend}

        changed = {name: html for name, html in regions.items() if self._regions.get(name) != html}
        log = self._log_change(shown_events(view, game.log(seat)), company)
        news = changed or log or facts != self._facts
        self._regions, self._facts = regions, facts
        paces = STILL * picture.linger if still else 1 if log else UNEVENTFUL
        # A window is not held here: it would then last longer for a bot than for a person.
        held = playing and window is None
        message = facts | {"regions": changed, "log": log} if news else {}
        return Update(message, bool(asked), paces if held else 0)

    def _turn_to(self, asked: list[int], sitting: Sitting) -> int | None:
        """A shared screen follows the seat that is asked. Returns it, if it needs a cover."""
        if not asked or self._seat in asked or self._uncovered_at is sitting:
            return None
        if self._covers:
            return asked[0]
        self._seat = asked[0]
        return None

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
