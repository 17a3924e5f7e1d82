"""Whose view a page shows when several people share it."""

from __future__ import annotations

from petteia.table.page.room_question import RoomQuestion
from petteia.table.state.snapshot import TableState


class SharedScreen:
    """It follows the seat that is asked. Where seats have secrets, each must uncover its view.

    That view is covered again as soon as its seat is no longer asked.
    """

    def __init__(self, seats: list[int], state: TableState) -> None:
        game = state.game
        secrets = game.info.has_secrets(game.options) or state.seating.private_messages
        self.seats = seats
        self.covers = len(seats) > 1 and secrets
        self.showing = seats[0] if seats and not self.covers else None
        self.room = RoomQuestion(seats if self.covers else [])
        self.last: int | None = None  # whose view was last uncovered
        self._chosen_at: object = None  # a chosen view stays until the table asks anew

    def uncover(self, seat: int, state: TableState) -> None:
        if seat in self.seats:
            self.showing = self.last = seat
            self._chosen_at = self._asking(state)

    def hide(self) -> None:
        if self.covers:
            self.showing = None

    def asked(self, state: TableState) -> list[int]:
        """The seats that are waited for, but for one that has said that it passes."""
        passing = self.room.pass_due(state)
        return [seat for seat in self.seats if state.asks(seat) and not passing]

    def follow(self, state: TableState, asked: list[int], still: bool) -> None:
        if self._chosen_at is not None and self._chosen_at == self._asking(state):
            return
        self._chosen_at = None
        if not self.covers:
            if asked and self.showing not in asked:
                self.showing = asked[0]
            return
        others = (seat for seat in self.seats if seat != self.showing)
        on_turn = self.showing in state.to_move and not still and not self.room.pass_due(state)
        stood_in = self.showing is not None and state.seating.seats[self.showing].is_bot
        if not on_turn or stood_in or any(map(state.seating.awaits_word, others)):
            self.showing = None

    def acting(self) -> list[int]:
        """The seats whose buttons may be drawn: in a private view, only that seat's."""
        return [self.showing] if self.covers and self.showing is not None else self.seats

    def _asking(self, state: TableState) -> object:
        seating = state.seating
        return [(seating.seats[seat].prompt, seating.awaits_word(seat)) for seat in self.seats]
