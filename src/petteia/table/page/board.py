"""What one open page shows: whose view, and how it differs from what the page was last sent."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from petteia.engine import Game, GameInfo
from petteia.screen.frame import draw_table, spectator_of
from petteia.screen.players import Roster
from petteia.table.live.response_window import ResponseWindow
from petteia.table.page import controls
from petteia.table.page.diff import RegionDiff
from petteia.table.page.log import PageLog
from petteia.table.state.snapshot import TableState

STILL = 1.6  # a moment between decisions is held longer than a bot's move
UNEVENTFUL = 0.3  # and a move that the log does not mention, shorter

# A table's pages draw one moment one after another, and share its public parts.
_spectator = lru_cache(maxsize=8)(spectator_of)


class Update(NamedTuple):
    message: dict[str, Any]  # empty if the page would not change
    asked: bool  # a seat of this page is being waited for
    paces: float  # how long to hold it, in moves of a bot; 0 if a person is to move


class Board:
    def __init__(self, id: str, seats: list[int], host: bool, info: GameInfo) -> None:
        self.showing: int | None = None  # the seat whose secrets are on the page
        self._id = id
        self._seats = seats
        self._host = host
        self._shared = len(seats) > 1
        self._covers = self._shared and info.secrets
        self._seat = seats[0] if seats and not self._covers else None
        self._uncovered_at: object = None  # until play moves on, the choice stands
        self._draft = ("", "")  # the prompt that it belongs to, and its text
        self._regions = RegionDiff()
        self._log = PageLog()
        self._facts: dict[str, Any] = {}
        self._drawn_from: tuple[object, ...] = ()
        self._drawn_facts: dict[str, Any] = {}
        self._linger = 1.0

    def uncover(self, seat: int, state: TableState) -> None:
        if seat in self._seats:
            self._seat, self._uncovered_at = seat, self._progress(state)

    def set_draft(self, prompt: str, text: str) -> None:
        self._draft = (prompt, text)
        self._facts = {}  # the page waits for an answer, even if nothing changes

    def show_whole_log(self) -> None:
        self._log.whole, self._drawn_from = True, ()

    def update(self, state: TableState, game: Game, window: ResponseWindow | None) -> Update:
        """`game` is the state's own, or a moment on the way to it."""
        still = game is not state.game
        asked = [] if still else [seat for seat in self._seats if state.asks(seat)]
        covered_for = self._turn_to(asked, state)
        seat = self.showing = self._seat if covered_for is None else None
        prompt = state.prompt_of(seat) if seat in asked else None
        # Only bots count: whether a person's standing order is next is that person's secret.
        bots_next = any(state.seating.seats[other].is_bot for other in state.to_move)
        playing = still or (bots_next and not asked)

        roster = state.seating.roster(None if self._shared else seat)
        regions, log = self._draw(state, game, prompt, roster, covered_for)
        others = [other for other in asked if other != seat and covered_for is None]
        undoers = [seat] if self._covers and seat is not None else self._seats
        regions |= controls.regions(state, seat, playing, window, others, undoers)
        facts = {"seat": seat, "prompt": prompt, "asked": bool(asked), **self._drawn_facts}

        changed = self._regions.changed(regions)
        news = changed or log or facts != self._facts
        self._facts = facts
        paces = STILL * self._linger if still and not game.to_move else 1 if log else UNEVENTFUL
        # A window is not held here: it would then last longer for a bot than for a person.
        held = playing and window is None
        message = facts | {"regions": changed, "log": log} if news else {}
        return Update(message, bool(asked), paces if held else 0)

    def _draw(
        self,
        state: TableState,
        game: Game,
        prompt: str | None,
        roster: Roster,
        covered_for: int | None,
    ) -> tuple[dict[str, Sequence[str]], dict[str, Any] | None]:
        """The game's own regions and log, unless nothing that they show has changed."""
        seat = self.showing
        held = None if seat is None else state.seating.seats[seat]
        draft = self._draft[1] if self._draft[0] == prompt else ""
        moment = state.scene if game is state.game else game
        asking = (held and held.prompt, prompt, draft, covered_for)
        source = (moment, seat, roster, asking, state.seating.rematch)
        if source == self._drawn_from:
            return {}, None
        self._drawn_from = source
        view = game.view(seat)
        actions = controls.after_game(self._id, self._host, state) if game.result else ""
        spectator = _spectator(game, roster._replace(addressed=None))
        shown = view if prompt else view.unasked()
        picture = draw_table(shown, (), roster, draft, actions, spectator=spectator)
        regions = picture.parts
        if covered_for is not None:
            regions |= controls.cover(roster, covered_for, self._seat)
        if state.seating.has_guests():
            regions["tabs"] = [*regions["tabs"], controls.CHAT_TAB]
        read = held.read if held else 10**9
        log = self._log.change(game, view, roster, read)
        self._linger = picture.linger
        self._drawn_facts = {
            "attend": picture.attend,
            "read": self._log.lines_before(view, read),
            "earlier": self._log.start > 0,
        }
        return regions, log

    def _progress(self, state: TableState) -> object:
        return [state.seating.seats[seat].prompt for seat in self._seats]

    def _turn_to(self, asked: list[int], state: TableState) -> int | None:
        """A shared screen follows the seat that is asked. Returns it, if it needs a cover."""
        if not asked or self._seat in asked or self._uncovered_at == self._progress(state):
            return None
        if self._covers:
            return asked[0]
        self._seat = asked[0]
        return None
