"""What one open page shows of the game, and how that differs from what it was last sent."""

from __future__ import annotations

import logging
from typing import Any, NamedTuple

import msgspec

from petteia.engine import Game
from petteia.table.live.response_window import ResponseWindow
from petteia.table.page import controls, planner
from petteia.table.page.frames import Frame, FrameBuilder
from petteia.table.page.last_move import LastMoves, moves_made
from petteia.table.page.room_question import Asking
from petteia.table.page.shared_screen import SharedScreen
from petteia.table.state.plans import Plan
from petteia.table.state.snapshot import TableState

STILL = 1.6  # a moment between decisions is held longer than a bot's move
UNEVENTFUL = 0.3  # and a move that the log does not mention, shorter


class Update(NamedTuple):
    message: dict[str, Any]  # empty if the page would not change
    asked: bool  # a seat of this page is being waited for
    paces: float  # how long to hold it, in moves of a bot; 0 if a person is to move


class Board:
    def __init__(self, id: str, screen: SharedScreen, host: bool) -> None:
        self._id = id
        self._screen = screen
        self._host = host
        self._draft = ("", "")  # the prompt that it belongs to, and its text
        self.planner = planner.Planner(screen.seats)
        self._frames = FrameBuilder()
        self._last_moves = LastMoves()
        self._frame: Frame = {}
        self._drawn_from: tuple[object, ...] = ()
        self._facts: dict[str, Any] = {}

    def set_draft(self, prompt: str, text: str) -> None:
        self._draft = (prompt, text)
        self._facts = {}  # the page waits for an answer, even if nothing changes

    def show_whole_log(self) -> None:
        self._frames.log.whole, self._drawn_from = True, ()

    def update(self, state: TableState, game: Game, window: ResponseWindow | None) -> Update:
        """`game` is the state's own, or a still on the way to it."""
        try:
            if (plan := self.planner.plan(state)) is not None:
                return self._update_plan(state, plan)
        except Exception:  # a page that connects anew would ask for the same plan again
            logging.getLogger(__name__).exception("A private board could not be drawn")
            self.planner.show(None)
            self.planner.plan(state)
        screen, still = self._screen, game is not state.game
        asked = [] if still else screen.asked(state)
        screen.follow(state, asked, still)
        prompt = state.prompt_of(screen.showing) if screen.showing in asked else None
        # Only bots count: whether a person's standing order is next is that person's secret.
        bots_next = any(state.seating.seats[other].is_bot for other in state.to_move)
        playing = still or (bots_next and not asked and not state.seating.undo_request)

        draft = self._draft[1] if self._draft[0] == prompt else ""
        room = screen.room.open_in(state) if asked and screen.showing is None else None
        frame = self._draw(state, game, prompt, draft, asked, room)
        idle = not asked and not playing and state.seating.has_guests()
        regions = frame.pop("regions") | self._frames.changed(
            controls.regions(state, screen, asked, playing, window, bool(draft), self._last_moves)
            | self.planner.regions(state, idle, False)
        )
        log, linger = frame.pop("log"), frame.pop("linger")
        facts = frame | {"seat": screen.showing, "prompt": prompt, "asked": bool(asked)}
        if prompt and screen.showing is not None:
            facts |= {"draft": draft, "made": moves_made(state, screen.showing)}
            self._last_moves.asked(state, screen.showing)
        changed = regions or log or facts != self._facts
        self._facts = facts
        paces = STILL * linger if still and not game.to_move else 1 if log else UNEVENTFUL
        # A window is not held here: it would then last longer for a bot than for a person.
        held = playing and window is None
        message = facts | {"regions": regions, "log": log} if changed else {}
        return Update(message, bool(asked), paces if held else 0)

    def _update_plan(self, state: TableState, plan: Plan) -> Update:
        """The private board. Nothing is held on it, since it does not show others' moves."""
        seat, prompt = self.planner.seat, self.planner.prompt
        assert seat is not None
        draft = self._draft[1] if self._draft[0] == prompt else ""
        seating, roster = state.seating, state.seating.roster(seat)
        source = (plan, draft, roster)
        if source != self._drawn_from:
            self._drawn_from = source
            self._frame = self._frames.build(
                state.game,
                seat,
                roster,
                draft if plan.at.kind else None,
                read=seating.seats[seat].read,
                waiting=planner.waiting(plan),
                extra_tab=controls.CHAT_TAB if seating.has_guests() else "",
                planned=plan.at.view(),
            )
        frame, self._frame = self._frame, self._frame | {"regions": {}, "log": None}
        regions = frame.pop("regions") | self._frames.changed(
            self.planner.regions(state, False, bool(draft))
        )
        log, asked = frame.pop("log"), state.asks(seat)
        facts = frame | {"seat": seat, "prompt": prompt, "asked": asked, "draft": draft}
        facts |= {"made": plan.length, "plan": msgspec.to_builtins(plan.clicks)}
        changed = regions or log or facts != self._facts
        self._facts = facts
        return Update(facts | {"regions": regions, "log": log} if changed else {}, asked, 0)

    def _draw(
        self,
        state: TableState,
        game: Game,
        prompt: str | None,
        draft: str,
        asked: list[int],
        room: Asking | None,
    ) -> Frame:
        """The game's own frame, which is not drawn again while nothing in it has changed."""
        seating, seat, live = state.seating, self._screen.showing, game is state.game
        held = None if seat is None else seating.seats[seat]
        addressed = seat if len(self._screen.seats) == 1 else None
        roster = seating.roster(addressed, final=game.result is not None)
        covered_for = asked[0] if asked and seat is None else None
        asking = (held and held.prompt, prompt, draft, covered_for, room)
        source = (state.scene if live else game, seat, roster, asking, seating.rematch)
        if source == self._drawn_from:
            return self._frame | {"regions": {}, "log": None}
        self._drawn_from = source
        over = live and state.over
        actions = controls.after_game(self._id, self._host, state) if over else ""
        replaced = {}
        if room is not None:
            replaced = controls.room_question(roster, room)
        elif covered_for is not None:
            replaced = controls.cover(roster, covered_for, self._screen.last)
        elif over and state.stopped:
            replaced = controls.stopped(actions)
        frame = self._frames.build(
            game,
            seat,
            roster,
            draft if prompt else None,
            log_roster=seating.roster(addressed),
            read=held.read if held else None,
            waiting=controls.waiting(state) if live and not prompt else "",
            actions=actions,
            replaced=replaced,
            extra_tab=controls.CHAT_TAB if seating.has_guests() else "",
        )
        self._frame = frame | {"regions": {}, "log": None}
        return frame
