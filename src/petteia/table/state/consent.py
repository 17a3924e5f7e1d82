"""Undo past another seat's move or a reveal, which needs every other person's consent.

Bots and standing orders wait while a request is open, and a person's move makes it lapse. So
what is taken back is just what was named when it was asked.
"""

from __future__ import annotations

import secrets
from itertools import groupby

from petteia.engine import IllegalMove
from petteia.engine.words import DETAIL, LINE, Line
from petteia.table.errors import Refused
from petteia.table.state import player_clocks
from petteia.table.state.seating import Alert, UndoRequest
from petteia.table.state.snapshot import TableState


def can_ask(state: TableState, number: int) -> bool:
    seating = state.seating
    return (
        not state.over
        and seating.undo_request is None
        and not seating.seats[number].is_bot
        and not seating.has_open_seat()  # its person has not yet come to be asked
        and state.last_own(number) >= 0
    )


def ask(state: TableState, number: int) -> None:
    """Ask to go back to before the seat's last move."""
    seating = state.seating
    if seating.undo_request is not None:
        raise Refused(409, "The table has yet to answer another request to undo.")
    if not can_ask(state, number):
        raise IllegalMove("There is no move that this seat can ask to take back", code="no_undo")
    request = seating.undo_request = UndoRequest(secrets.token_hex(6), number, [number])
    if _rewind_if_agreed(state):
        return
    request.move, request.later = _described(state, state.last_own(number))
    state.announce(f"{seating.seats[number].mention} asks to take back a move.")
    for other in seating.people():
        if other != number:
            seating.seats[other].alert = Alert("undo", state.at.uptime)


def answer(state: TableState, number: int, id: str, agreeing: bool) -> None:
    """The seat that asked withdraws its request by not agreeing."""
    seat, request = state.seat_in_play(number), state.seating.undo_request
    if request is None or request.id != id or not request.move:
        raise Refused(409, "That request is no longer open.")
    if seat.alert and seat.alert.kind == "undo":
        seat.alert = None
    if not agreeing:
        state.seating.undo_request = None
        verb = "withdrew" if number == request.seat else "declined"
        state.announce(f"{seat.mention} {verb} the request to undo.")
    elif number not in request.agreed:
        request.agreed.append(number)
        _rewind_if_agreed(state)


def _rewind_if_agreed(state: TableState) -> bool:
    seating = state.seating
    request = seating.undo_request
    if request is None or not set(seating.people()) <= set(request.agreed):
        return False
    seating.undo_request = None
    state.rewind(state.last_own(request.seat))
    for seat in seating.seats:
        player_clocks.renew_allowance(seating, seat, state.at.uptime)
    if len(request.agreed) > 1:
        name = seating.seats[request.seat].mention
        state.announce(f"Everyone agreed: play goes back to before {name}’s move.")
    return True


def _described(state: TableState, index: int) -> tuple[str, list[int]]:
    """A move in marked-up words, and the seat of each turn since, from what spectators saw."""
    game = state.game_after(index)
    secret, known = game.sealed or len(game.to_move) > 1, game.log_length(None)
    movers = [state.moves[index].seat]
    own_lines = known
    for move in state.moves[index:]:
        waiting, mark = game.to_move, game.log_mark()
        game.play(move.seat, move.text)
        if game.to_move != waiting or game.log_since(None, mark)[0]:
            movers.append(move.seat)
        if set(movers) == {move.seat}:
            own_lines = game.log_length(None)
    later = [seat for seat, _ in groupby(movers)][1:]
    if secret:
        return "a secret choice", later
    return _named([event.line() for event in game.log(None)[:own_lines]], known), later


def _named(lines: list[Line], known: int) -> str:
    """A move by the first line that it added to the `known` ones, or else by what it followed."""
    context = next((text for text, depth in reversed(lines[:known]) if depth == LINE), "")
    for text, depth in lines[known:]:
        if depth == LINE or (depth == DETAIL and not context):
            return f"“{text}”"
        if depth == DETAIL:
            return f"“{context}: {text}”"
    return f"their last move, made after “{context}”" if context else "the first move"
