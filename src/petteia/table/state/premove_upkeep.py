"""Keeps every seat's pre-moves and standing answers in step with the game."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.engine import Game
from petteia.table.state import premoves
from petteia.table.state.prepared import NOTHING
from petteia.table.state.seating import Seat


def prepare(game: Game, seats: Sequence[Seat], to_move: Sequence[int], over: bool) -> None:
    """Find the prepared answer of each seat that is asked, and who is next in line."""
    for number, seat in enumerate(seats):
        prepared = seat.prepared
        if over:
            seat.prepared = NOTHING
        elif seat.is_bot:
            drop(seat, "a bot took over your seat")
        elif (prepared.premoves or prepared.answers) and (
            number in to_move and prepared.considered != seat.prompt
        ):
            seat.prepared = premoves.considered(game, number, seat)
    invited = premoves.invited(game, seats) if to_move else {}
    for number, seat in enumerate(seats):
        seat.invited = invited.get(number)


def drop(seat: Seat, reason: str, only_begun: bool = False) -> None:
    going = [each for each in seat.prepared.premoves if each.begun or not only_begun]
    seat.prepared = premoves.dropped(seat.prepared, going, reason)


def follow(game: Game, seats: Sequence[Seat], number: int, move: str, in_window: bool) -> None:
    """Before a move is played. Pre-moves were written as if rivals passed in every window."""
    if seats[number].prepared.ready is not None:
        seats[number].prepared = premoves.played(seats[number].prepared, move)
    begun = [seat for seat in seats if any(each.begun for each in seat.prepared.premoves)]
    if begun and in_window:
        question = game.view(number).question
        for other in begun if question and move != question.pass_move else ():
            if other is not seats[number]:
                drop(other, "a rival responded", only_begun=True)
