"""Makes or drops a seat's pre-moves. It reads only that seat's view, so a notice tells nothing."""

from __future__ import annotations

import logging
from collections.abc import Collection, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from petteia.engine import Game
from petteia.engine.planning import key_of, planning_of
from petteia.engine.projection import Projection, Tried, project
from petteia.table.state import standing_answers, standing_orders
from petteia.table.state.prepared import PlannedMove, Premove, Prepared, Ready
from petteia.table.state.seating import Seat

KEPT_NOTICES = 6

log = logging.getLogger(__name__)


class _Dropped(Exception):
    """Holds the reason, marked up."""


def considered(game: Game, number: int, seat: Seat) -> Prepared:
    """Work out the move that the seat has ready for its new prompt, and drop what fails."""
    answers = standing_answers.current(game, seat.prepared.answers)
    prepared = replace(seat.prepared, answers=answers, considered=seat.prompt, ready=None)
    view = game.view(number)
    answer = standing_answers.first_fitting(view, answers)
    if prepared.premoves:
        present = project(view)
        lapsed = [each.id for each in prepared.premoves if each.period < present.period]
        prepared = without(prepared, lapsed)
        answered = answer or standing_orders.standing_move(game, number, seat.orders)
        while (premove := _next_for(prepared, present)) is not None:
            kinds = [planned.kind for planned in premove.moves]
            if premove.begun and answered and present.kind not in kinds[: _choice(premove) + 1]:
                break  # a question that came in between, and needs nobody
            try:
                return replace(prepared, ready=_checked(premove, present))
            except _Dropped as reason:
                prepared = dropped(prepared, [premove], str(reason))
            except Exception:  # or the rival's move that led here could never be made
                log.exception("A pre-move could not be checked")
                prepared = dropped(prepared, [premove], "it could not be checked")
    return replace(prepared, ready=answer and Ready(answer.move, answer.id))


def played(prepared: Prepared, move: str) -> Prepared:
    """The seat has moved, by itself or as it had prepared."""
    ready, prepared = prepared.ready, replace(prepared, ready=None)
    if ready is None:
        return prepared
    made = next((each for each in prepared.premoves if each.id == ready.source), None)
    if made is None:
        spent = ready.source, "once"
        answers = tuple([each for each in prepared.answers if (each.id, each.lasts) != spent])
        return replace(prepared, answers=answers)
    if not made.begun:
        others = [each for each in _due(prepared) if each.key == made.key and each is not made]
        prepared = without(prepared, [each.id for each in others])
    if move != ready.move:
        return dropped(prepared, [made], "you made another move")
    rest = replace(made, moves=made.moves[ready.used :], begun=True)
    goes_on = _choice(rest) < len(rest.moves)
    kept = [
        rest if each is made else each for each in prepared.premoves if goes_on or each is not made
    ]
    return replace(prepared, premoves=tuple(kept))


def dropped(prepared: Prepared, premoves: Sequence[Premove], reason: str) -> Prepared:
    if not premoves:
        return prepared
    notices = [
        f"{'The rest of your' if each.begun else 'Your'} pre-move "
        f"“{each.moves[min(_choice(each), len(each.moves) - 1)].name}” was dropped: {reason}."
        for each in premoves
    ]
    prepared = without(prepared, [each.id for each in premoves])
    return replace(prepared, notices=(*prepared.notices, *notices)[-KEPT_NOTICES:])


def without(prepared: Prepared, ids: Collection[int]) -> Prepared:
    """Remove these pre-moves and standing answers, and the pre-moves that were to follow them."""
    gone, kept = set(ids), []
    for each in prepared.premoves:
        if each.id in gone or each.after in gone:
            gone.add(each.id)
        else:
            kept.append(each)
    answers = tuple([each for each in prepared.answers if each.id not in gone])
    return replace(prepared, premoves=tuple(kept), answers=answers)


def invited(game: Game, seats: Sequence[Seat]) -> dict[int, str]:
    """By seat, the key of a question that it will be asked next, and has no answer ready for."""
    planning = planning_of(game.info)
    pending = game.pending if planning.queues else None
    if pending is None or pending.kinds[game.to_move[0]] not in planning.queues:
        return {}
    public, found = game.view(None).state, {}
    for question in planning.queued(public):
        seat, key = seats[question.seat], key_of(public, question)
        matter = planning.matter(public, question)
        orders = [
            standing_orders.in_force(game, routine, seat.orders).mode
            for routine in game.info.routines
            if question.kind in routine.kinds
        ]
        ready = (
            any(each.key == key for each in _due(seat.prepared))
            or any(matter and each.topic == matter.topic for each in seat.prepared.answers)
            or any(mode != "ask" for mode in orders)
        )
        if not (ready or seat.is_bot or question.seat in game.to_move):
            found[question.seat] = key
    return found


def _due(prepared: Prepared) -> list[Premove]:
    """Those that wait for no other."""
    waiting = {each.id for each in prepared.premoves}
    return [each for each in prepared.premoves if each.after not in waiting]


def _next_for(prepared: Prepared, present: Projection) -> Premove | None:
    due = _due(prepared)
    begun = [each for each in due if each.begun]
    return next(iter(begun or [each for each in due if each.key == present.key]), None)


def _choice(premove: Premove) -> int:
    """Where its first move is that was not forced."""
    moves = premove.moves
    return next((n for n, planned in enumerate(moves) if not planned.forced), len(moves))


def _checked(premove: Premove, at: Projection) -> Ready:
    """Try the whole of it, so that none of it is made unless all of it can be."""
    plan, place, ready = premove.moves, 0, None
    tried: list[Tried] = []
    while True:
        while place < len(plan) and plan[place].forced and plan[place].kind != at.kind:
            place += 1
        if place == len(plan):
            break
        planned = plan[place]
        if planned.kind != at.kind:
            raise _Dropped("play no longer goes as you planned it")
        if not at.offers(planned.move):
            refusal = at.view().refusal(planned.move)
            assert refusal is not None
            raise _Dropped(f"“{planned.name}” is not allowed. {refusal.reason.rstrip('.')}")
        at = at.after(planned.move)
        for each in at.tried:
            if place < len(plan) and plan[place].kind == each.kind:
                _compare(plan[place], each, premove.exact)
                place += 1
        tried += at.tried
        ready = ready or Ready(planned.move, premove.id, place)
    if any(now > then for now, then in zip_longest(_cost(tried), _cost(plan), fillvalue=0)):
        raise _Dropped("it would now cost you more")
    assert ready is not None
    return ready


def _compare(planned: PlannedMove, now: Tried, exact: bool) -> None:
    if now.move != planned.move:
        raise _Dropped(f"“{planned.name}” is not allowed")
    if exact and now.label != (planned.name, planned.detail):
        raise _Dropped(f"it would now be “{now.label.text}”")


def _cost(moves: Sequence[Tried] | Sequence[PlannedMove]) -> list[int]:
    return [sum(each) for each in zip_longest(*[move.cost for move in moves], fillvalue=0)]
