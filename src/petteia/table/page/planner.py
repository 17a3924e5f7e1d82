"""One page's private board, and what it shows of its seat's pre-moves and time off."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

import msgspec

from petteia.client import TEMPLATES
from petteia.engine import projection
from petteia.engine.planning import planning_of
from petteia.screen.scene import Pen
from petteia.table.errors import Refused
from petteia.table.page.controls import Regions
from petteia.table.state import actions, plans, standing_answers
from petteia.table.state.plans import Click, Plan
from petteia.table.state.prepared import StandingAnswer
from petteia.table.state.snapshot import TableState
from petteia.table.state.time_off import QuietHours

STOPS = {
    projection.RIVAL: "Your plan stops here: another player decides next.",
    projection.UNKNOWN: "Your plan stops here: chance or a secret comes next.",
    projection.BLIND: "Your last move meets chance or a secret, so it is not shown.",
    projection.DONE: "That is all that you decide on this occasion.",
}
NOTHING_TO_PLAN = "No move of yours can be foreseen from here."

Clicks = Annotated[list[Click], msgspec.Meta(max_length=2 * plans.MOST_MOVES)]


class Edit(msgspec.Struct):
    """A change to what the page's seat has prepared, or to its time off. It has one field."""

    keep: tuple[plans.Text, bool] | None = None  # the plan's prompt, and whether it is exact
    answer: StandingAnswer | None = None
    remove: int | None = None
    quiet: QuietHours | Literal["none"] | None = None
    holiday: int | None = None  # in days


class Planner:
    """It serves a page with one seat: a shared screen has no time to wait."""

    def __init__(self, seats: list[int]) -> None:
        self.seat = seats[0] if len(seats) == 1 else None
        self.prompt = ""  # stands for the plan as it was last drawn
        self._clicks: list[Click] | None = None
        self._requests = 0
        self._plan: Plan | None = None
        self._planned_from: object = None
        self._drawn_from: object = None

    def show(self, clicks: list[Click] | None) -> None:
        """None goes back to the table."""
        self._clicks = clicks
        self._requests += 1

    def plan(self, state: TableState) -> Plan | None:
        """The open plan, played out anew if the table has moved on."""
        seat = self.seat
        if seat is None or self._clicks is None or state.over or state.seat(seat).is_bot:
            self._clicks = self._plan = self._planned_from = None
            return None
        source = state.scene, state.asks(seat) and state.prompt_of(seat), self._requests
        if source != self._planned_from:
            view = state.game.view(seat)
            plan = self._plan = Plan(view if state.asks(seat) else view.unasked(), self._clicks)
            self._planned_from = source
            terms = zlib.crc32(msgspec.json.encode([[p.key, p.moves] for p in plan.parts]))
            self.prompt = f"plan {self._requests} {terms:x}"
        return self._plan

    def edit(self, request: Edit) -> tuple[Callable[[TableState], None], str]:
        """The change that a request asks for, and the words that confirm it."""
        seat = self.seat
        if seat is None:
            raise Refused(403, "This needs a page with one seat of its own.")
        if request.keep is not None:
            prompt, exact = request.keep
            if self._plan is None or prompt != self.prompt or not self._plan.length:
                raise Refused(409, "The table has changed your plan. Look at it again.")
            parts = self._plan.parts
            kept = "" if parts[0].occasion == plans.NOW else "Kept. Only you can see it."
            return partial(plans.keep, number=seat, parts=parts, exact=exact), kept
        if request.answer is not None:
            return partial(plans.add_answer, number=seat, answer=request.answer), ""
        if request.remove is not None:
            return partial(plans.remove, number=seat, id=request.remove), ""
        if request.quiet is not None:
            quiet = None if request.quiet == "none" else request.quiet
            return partial(actions.set_quiet_hours, number=seat, quiet=quiet), ""
        if request.holiday is not None:
            return partial(actions.take_holiday, number=seat, days=request.holiday), ""
        return partial(TableState.dismiss_notices, number=seat), ""

    def regions(self, state: TableState, idle: bool, drafting: bool) -> Regions:
        """Those that may have changed. `idle` is whether the page is waiting for other people."""
        if self.seat is None:
            return {}
        seat, game, plan = state.seating.seats[self.seat], state.game, self._plan
        prepared, roster = seat.prepared, state.seating.roster(self.seat)
        moments = game.moments if prepared.answers else tuple(game.moments)
        off = seat.time_off
        holiday = max(0.0, off.holiday - state.at.date) if off else 0
        own = prepared.premoves, prepared.answers, prepared.notices, seat.invited, off, holiday > 0
        source = own, roster, moments, idle, state.over, plan, plan and state.asks(self.seat)
        macros = TEMPLATES.macros("planning.html")
        drawn = {}
        if source != self._drawn_from:
            self._drawn_from, pen, timing = source, Pen(roster), state.seating.timing
            answers = [
                (each.id, standing_answers.described(game, each))
                for each in standing_answers.current(game, prepared.answers)
            ]
            topics = planning_of(game.info).topics
            spans = tuple(standing_answers.spans(game).items())
            offered = idle and not plan and not state.over
            timed = timing and timing.per_turn and not state.over
            drawn = {
                "plan": macros.card(pen, plan, state.asks(self.seat)) if plan else "",
                "ahead": macros.offer(pen, prepared, offered, seat.invited, bool(plan)),
                "prepared": macros.prepared(pen, prepared.premoves, answers),
                "topics": macros.topics(pen, topics, spans),
                "time-off": macros.time_off(off and off.quiet, holiday) if timed else "",
            }
        if plan:
            drawn |= {"controls": macros.bar(drafting, len(plan.clicks) > 1), "offer": ""}
        return {name: [html] for name, html in drawn.items()}


def waiting(plan: Plan) -> str:
    """Words for the bar, where the plan has no question."""
    return STOPS.get(plan.at.stop, "") if plan.parts else NOTHING_TO_PLAN
