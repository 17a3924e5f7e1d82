"""What a list of tables needs of a game, stored with each so that the list needs no replay."""

from __future__ import annotations

from msgspec import Struct

from petteia.table.state.snapshot import TableState


class SeatSummary(Struct, array_like=True):
    name: str
    kind: str
    key: str  # unused, but it has its place in stored rows
    asked: bool  # the table waits for its person: for a move, a start, or a word on a request


class Summary(Struct):
    game: str
    places: list[SeatSummary]
    started: bool
    to_move: list[int]  # empty in a response window, which does not say whom it waits for
    winners: list[int] | None  # None until the game is over
    totals: list[int | None]
    rewound: bool
    updated: float
    stopped: bool = False  # at the limit of moves, with no result


def summary_of(state: TableState) -> Summary:
    seating, result = state.seating, state.game.result
    ready = not state.started and not seating.has_open_seat()
    places = [
        SeatSummary(
            seat.called,
            seat.kind,
            "",
            state.asks(number) or (ready and seat.host) or seating.awaits_word(number),
        )
        for number, seat in enumerate(seating.seats)
    ]
    return Summary(
        state.header.game,
        places,
        state.started,
        [] if state.window else list(state.to_move),
        list(result.winners) if result else [] if state.over else None,
        [score.get("total") for score in result.scores] if result else [],
        state.header.rewound,
        state.updated,
        state.stopped,
    )
