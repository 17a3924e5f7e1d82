"""The lines of the log that one page holds, and how they change."""

from __future__ import annotations

from typing import Any

from petteia.engine import Event, Game, View
from petteia.screen.frame import log_line, shown_events
from petteia.screen.players import Roster

RECENT = 200  # events that a page starts with; it can ask for the rest
UNREAD = 1_000  # or up to this many, to reach back to its seat's last move


class PageLog:
    def __init__(self) -> None:
        self.whole = False
        self.start = 0  # how many of the seat's events come before those on the page
        self._reader: tuple[int | None, Roster, bool] | None = None
        self._mark: object = None
        self._events: list[Event] = []  # from `start`, even those that the screen leaves out
        self._shown: list[Event] = []

    def change(self, game: Game, view: View, roster: Roster, read: int) -> dict[str, Any] | None:
        """How many lines to keep and which to add, or None if the log is as it was."""
        reader = (view.seat, roster, self.whole)
        same = reader == self._reader
        events, added = game.log_since(view.seat, self._mark if same else None)
        if added and same:
            self._events += events
        else:
            if not same or self.start >= len(events):
                recent = max(min(len(events) - RECENT, read), len(events) - UNREAD, 0)
                self.start = 0 if self.whole else recent
            self._events = events[self.start :]
        self._reader, self._mark = reader, game.log_mark()
        before, shown = self._shown, shown_events(view, self._events)
        self._shown = shown
        kept = _in_common(before, shown) if same else 0
        if kept == len(before) == len(shown):
            return None
        return {"keep": kept, "add": [log_line(event, roster) for event in shown[kept:]]}

    def lines_before(self, view: View, read: int) -> int:
        """How many of the page's lines are among the seat's first `read` events."""
        cut = max(0, read - self.start)
        if 2 * cut < len(self._events):  # count the shorter part
            return len(shown_events(view, self._events[:cut]))
        return len(self._shown) - len(shown_events(view, self._events[cut:]))


def _in_common(before: list[Event], after: list[Event]) -> int:
    if before == after[: len(before)]:  # by identity, and so at once, unless after an undo
        return len(before)
    pairs = enumerate(zip(before, after, strict=False))
    return next((number for number, (old, new) in pairs if old != new), len(after))
