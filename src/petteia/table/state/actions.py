"""What people do at a table besides moving. Each function edits a state, or refuses."""

from __future__ import annotations

import secrets

from petteia.bots import bots_for
from petteia.engine import IllegalMove
from petteia.table.errors import Refused
from petteia.table.state import player_clocks
from petteia.table.state.chat import with_message
from petteia.table.state.seating import HUMAN, Alert, Seat, UndoRequest, hashed, new_token
from petteia.table.state.snapshot import TableState
from petteia.table.state.waiting_room import seat_at


def usual_stand_in(state: TableState) -> str:
    return "normal" if "normal" in bots_for(state.game.info) else "easy"


def say(state: TableState, seat: int | None, text: str, to: int | None) -> None:
    """`seat` is None for a host who does not play."""
    held = None if seat is None else state.seating.seats[seat]
    name, colour = (held.called, held.colour) if held else ("The host", None)
    if to is None:
        state.chat = with_message(state.chat, state.at.date, text, name, colour)
        return
    if not state.seating.private_messages:
        raise Refused(403, "This table does not allow private messages.")
    if seat is None or not state.started:
        raise Refused(409, "Private messages are for players, once the game has started.")
    if to == seat or seat_at(state, to).kind != HUMAN:
        raise Refused(422, "A private message must go to another person.")
    state.chat = with_message(state.chat, state.at.date, text, name, colour, (seat, to))


def reissue(state: TableState, number: int) -> str:
    """Revoke a seat's token. The code that is returned fetches a new one, once."""
    seat = seat_at(state, number)
    if seat.kind != HUMAN:
        raise Refused(409, "Only a person's seat has a link.")
    code = new_token()
    seat.key, seat.claim, seat.webhook = None, hashed(code), None
    state.renew_prompt(number)
    state.announce(f"The host reissued {seat.called}’s link. The old one no longer works.")
    return code


def reclaim(state: TableState, code: str, token: str) -> int | None:
    for number, seat in enumerate(state.seating.seats):
        if seat.claim == hashed(code):
            seat.key, seat.claim = hashed(token), None
            state.announce(f"{seat.called}’s new link has been used.")
            return number
    return None


def hand_over(state: TableState, number: int, bot: str | None) -> None:
    """Have a bot stand in, or with None take the seat back."""
    seat = _in_play(state, number)
    if seat.stand_in == bot:
        return
    seat.stand_in = bot
    state.renew_prompt(number)
    if bot is None:
        player_clocks.take_back(state.seating, seat)
        state.announce(f"{seat.called} is back.")
    else:
        state.announce(f"{seat.called} handed the seat to the {bot} bot.")


def resign(state: TableState, number: int) -> None:
    seat = _in_play(state, number)
    seat.stand_in, seat.resigned, seat.webhook = (
        seat.stand_in or usual_stand_in(state),
        True,
        None,
    )
    state.renew_prompt(number)
    state.announce(f"{seat.called} resigned. A bot plays the seat to the end.")
    request = state.seating.undo_request
    if request is not None and request.seat == number:
        state.seating.undo_request = None
    _rewind_if_agreed(state)


def pause(state: TableState, number: int, paused: bool) -> None:
    seat, seating = _in_play(state, number), state.seating
    if seating.timing is None:
        raise Refused(409, "This table has no clocks.")
    if seating.paused != paused:
        seating.paused = paused
        state.announce(f"{seat.called} {'paused' if paused else 'restarted'} the clocks.")


def call_time(state: TableState) -> None:
    """A bot stands in for each seat whose clock has run out."""
    for number, seat in enumerate(state.seating.seats):
        deadline = player_clocks.deadline(seat)
        if deadline is None or deadline > state.at.uptime:
            continue
        seat.stand_in, seat.alert = usual_stand_in(state), Alert("clock", state.at.uptime)
        state.renew_prompt(number)
        state.announce(f"{seat.called} ran out of time. A bot stands in until they return.")


def can_ask_rewind(state: TableState, number: int) -> bool:
    seating = state.seating
    return (
        state.game.result is None
        and seating.undo_request is None
        and not seating.seats[number].is_bot
        and not seating.has_open_seat()  # its person has not yet come to be asked
        and state.last_own(number) >= 0
    )


def ask_rewind(state: TableState, number: int) -> None:
    """Back to before the seat's last move, once every other person has agreed."""
    seating = state.seating
    if seating.undo_request is not None:
        raise Refused(409, "The table has yet to answer another request to undo.")
    if not can_ask_rewind(state, number):
        raise IllegalMove("There is no move that this seat can ask to take back")
    kept = sum(move.seat == number for move in state.moves[: state.last_own(number)])
    seating.undo_request = UndoRequest(secrets.token_hex(6), number, kept, [number])
    if not _rewind_if_agreed(state):
        state.announce(f"{seating.seats[number].called} asks to take back a move.")
        for other in seating.people():
            if other != number:
                seating.seats[other].alert = Alert("undo", state.at.uptime)


def consent(state: TableState, number: int, id: str, agreeing: bool) -> None:
    """The seat that asked withdraws its request by not agreeing."""
    seat, request = _in_play(state, number), state.seating.undo_request
    if request is None or request.id != id:
        raise Refused(409, "That request is no longer open.")
    seat.alert = None
    if not agreeing:
        _close_request(state)
        verb = "withdrew" if number == request.seat else "declined"
        state.announce(f"{seat.called} {verb} the request to undo.")
    elif number not in request.agreed:
        request.agreed.append(number)
        _rewind_if_agreed(state)


def _rewind_if_agreed(state: TableState) -> bool:
    seating = state.seating
    request = seating.undo_request
    if request is None or not set(seating.people()) <= set(request.agreed):
        return False
    _close_request(state)
    own = [number for number, move in enumerate(state.moves) if move.seat == request.seat]
    state.rewind(own[request.kept])
    if seating.timing is not None and seating.timing.per_turn:
        for seat in seating.seats:
            player_clocks.new_turn(seating, seat, state.at.uptime, earned=False)
    if len(request.agreed) > 1:
        name = seating.seats[request.seat].called
        state.announce(f"Everyone agreed: play goes back to before {name}’s move.")
    return True


def _close_request(state: TableState) -> None:
    state.seating.undo_request = None
    for seat in state.seating.seats:
        if seat.alert and seat.alert.kind == "undo":
            seat.alert = None


def _in_play(state: TableState, number: int) -> Seat:
    if not state.to_move:
        raise Refused(409, "The game is over." if state.started else "The game has not started.")
    if state.seating.seats[number].resigned:
        raise Refused(409, "This seat has resigned.")
    return state.seating.seats[number]
