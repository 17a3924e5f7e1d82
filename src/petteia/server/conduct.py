"""What people do at a table besides moving. Each function edits a sitting, or refuses."""

from __future__ import annotations

import secrets

from petteia.bots import bots_for
from petteia.engine import IllegalMove
from petteia.server import timing
from petteia.server.chat import with_message
from petteia.server.errors import Refused
from petteia.server.room import seat_at
from petteia.server.seating import HUMAN, News, Seat, UndoRequest, hashed, new_token
from petteia.server.sitting import Sitting

UNWATCHED = 60.0  # a clock that ran out this long ago did so while no server was running


def usual_stand_in(sitting: Sitting) -> str:
    return "normal" if "normal" in bots_for(sitting.game.info) else "easy"


def say(sitting: Sitting, seat: int | None, text: str, to: int | None) -> None:
    """`seat` is None for a host who does not play."""
    held = None if seat is None else sitting.seating.seats[seat]
    name, colour = (held.called, held.colour) if held else ("The host", None)
    if to is None:
        sitting.chat = with_message(sitting.chat, sitting.at, text, name, colour)
        return
    if not sitting.seating.private_messages:
        raise Refused(403, "This table does not allow private messages.")
    if seat is None or not sitting.started:
        raise Refused(409, "Private messages are for players, once the game has started.")
    if to == seat or seat_at(sitting, to).kind != HUMAN:
        raise Refused(422, "A private message must go to another person.")
    sitting.chat = with_message(sitting.chat, sitting.at, text, name, colour, (seat, to))


def reissue(sitting: Sitting, number: int) -> str:
    """Revoke a seat's token. The code that is returned fetches a new one, once."""
    seat = seat_at(sitting, number)
    if seat.kind != HUMAN:
        raise Refused(409, "Only a person's seat has a link.")
    code = new_token()
    seat.key, seat.claim, seat.webhook = None, hashed(code), None
    sitting.renew_prompt(number)
    sitting.announce(f"The host reissued {seat.called}’s link. The old one no longer works.")
    return code


def reclaim(sitting: Sitting, code: str, token: str) -> int | None:
    for number, seat in enumerate(sitting.seating.seats):
        if seat.claim == hashed(code):
            seat.key, seat.claim = hashed(token), None
            sitting.announce(f"{seat.called}’s new link has been used.")
            return number
    return None


def hand_over(sitting: Sitting, number: int, bot: str | None) -> None:
    """Have a bot stand in, or with None take the seat back."""
    seat = _in_play(sitting, number)
    if seat.stand_in == bot:
        return
    seat.stand_in = bot
    sitting.renew_prompt(number)
    if bot is None:
        timing.take_back(sitting.seating, seat)
        sitting.announce(f"{seat.called} is back.")
    else:
        sitting.announce(f"{seat.called} handed the seat to the {bot} bot.")


def resign(sitting: Sitting, number: int) -> None:
    seat = _in_play(sitting, number)
    seat.stand_in, seat.resigned, seat.webhook = (
        seat.stand_in or usual_stand_in(sitting),
        True,
        None,
    )
    sitting.renew_prompt(number)
    sitting.announce(f"{seat.called} resigned. A bot plays the seat to the end.")
    request = sitting.seating.undo_request
    if request is not None and request.seat == number:
        sitting.seating.undo_request = None
    _rewind_if_agreed(sitting)


def pause(sitting: Sitting, number: int, paused: bool) -> None:
    seat, seating = _in_play(sitting, number), sitting.seating
    if seating.timing is None:
        raise Refused(409, "This table has no clocks.")
    if seating.paused != paused:
        seating.paused = paused
        sitting.announce(f"{seat.called} {'paused' if paused else 'restarted'} the clocks.")


def call_time(sitting: Sitting) -> None:
    """A bot stands in for each seat whose clock has run out."""
    for number, seat in enumerate(sitting.seating.seats):
        deadline = timing.deadline(seat)
        if deadline is None or deadline > sitting.at:
            continue
        if sitting.at - deadline > UNWATCHED:
            seat.since = sitting.at
            timing.take_back(sitting.seating, seat)
            sitting.announce(f"The server was away, so {seat.called} has that time back.")
        else:
            seat.stand_in, seat.news = usual_stand_in(sitting), News("clock", sitting.at)
            sitting.renew_prompt(number)
            sitting.announce(f"{seat.called} ran out of time. A bot stands in until they return.")


def can_ask_rewind(sitting: Sitting, number: int) -> bool:
    seating = sitting.seating
    return (
        sitting.game.result is None
        and seating.undo_request is None
        and not seating.seats[number].is_bot
        and not seating.has_open_seat()  # its person has not yet come to be asked
        and sitting.last_own(number) >= 0
    )


def ask_rewind(sitting: Sitting, number: int) -> None:
    """Back to before the seat's last move, once every other person has agreed."""
    seating = sitting.seating
    if seating.undo_request is not None:
        raise Refused(409, "The table has yet to answer another request to undo.")
    if not can_ask_rewind(sitting, number):
        raise IllegalMove("There is no move that this seat can ask to take back")
    kept = sum(move.seat == number for move in sitting.moves[: sitting.last_own(number)])
    seating.undo_request = UndoRequest(secrets.token_hex(6), number, kept, [number])
    if not _rewind_if_agreed(sitting):
        sitting.announce(f"{seating.seats[number].called} asks to take back a move.")
        for other in seating.people():
            if other != number:
                seating.seats[other].news = News("undo", sitting.at)


def consent(sitting: Sitting, number: int, id: str, agreeing: bool) -> None:
    """The seat that asked withdraws its request by not agreeing."""
    seat, request = _in_play(sitting, number), sitting.seating.undo_request
    if request is None or request.id != id:
        raise Refused(409, "That request is no longer open.")
    seat.news = None
    if not agreeing:
        _close_request(sitting)
        verb = "withdrew" if number == request.seat else "declined"
        sitting.announce(f"{seat.called} {verb} the request to undo.")
    elif number not in request.agreed:
        request.agreed.append(number)
        _rewind_if_agreed(sitting)


def _rewind_if_agreed(sitting: Sitting) -> bool:
    seating = sitting.seating
    request = seating.undo_request
    if request is None or not set(seating.people()) <= set(request.agreed):
        return False
    _close_request(sitting)
    own = [number for number, move in enumerate(sitting.moves) if move.seat == request.seat]
    sitting.rewind(own[request.kept])
    if seating.timing is not None and seating.timing.per_turn:
        for seat in seating.seats:
            timing.new_turn(seating, seat, sitting.at, earned=False)
    if len(request.agreed) > 1:
        name = seating.seats[request.seat].called
        sitting.announce(f"Everyone agreed: play goes back to before {name}’s move.")
    return True


def _close_request(sitting: Sitting) -> None:
    sitting.seating.undo_request = None
    for seat in sitting.seating.seats:
        if seat.news and seat.news.kind == "undo":
            seat.news = None


def _in_play(sitting: Sitting, number: int) -> Seat:
    if not sitting.to_move:
        raise Refused(409, "The game is over." if sitting.started else "The game has not started.")
    if sitting.seating.seats[number].resigned:
        raise Refused(409, "This seat has resigned.")
    return sitting.seating.seats[number]
