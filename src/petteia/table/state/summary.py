"""What a list of tables shows, stored with each so that the list needs no replay."""

from __future__ import annotations

from msgspec import Struct

from petteia.table.state.snapshot import TableState

KEY_DIGITS = 32  # of a token's hash: enough to know its seat again


class SeatSummary(Struct, array_like=True):
    name: str
    kind: str
    key: str
    asked: bool  # the table waits for its person: for a move, a start or a word on an undo
    standing_in: bool
    resigned: bool


class Summary(Struct):
    game: str
    places: list[SeatSummary]
    started: bool
    to_move: list[int]
    winners: list[int] | None
    totals: list[int | None]
    rewound: bool
    updated: float


def summary_of(state: TableState) -> Summary:
    seating, result = state.seating, state.game.result
    ready = not state.started and not seating.has_open_seat()
    places = [
        SeatSummary(
            seat.called,
            seat.kind,
            (seat.key or "")[:KEY_DIGITS],
            state.asks(number) or (ready and seat.host) or seating.awaits_consent(number),
            seat.stand_in is not None,
            seat.resigned,
        )
        for number, seat in enumerate(seating.seats)
    ]
    return Summary(
        state.header.game,
        places,
        state.started,
        list(state.to_move),
        list(result.winners) if result else None,
        [score.get("total") for score in result.scores] if result else [],
        state.header.rewound,
        state.updated,
    )
