"""A browser's own tables, and its results at them. Only that browser knows which they are."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from petteia import catalogue
from petteia.bots.names import titled
from petteia.engine import GameInfo
from petteia.table.live.services import Store
from petteia.table.state import player_clocks
from petteia.table.state.seating import HUMAN, Seating
from petteia.table.state.summary import Summary

MOST_REMATCHES = 10  # in a row, that a browser can have missed


class Row(NamedTuple):
    id: str
    info: GameInfo
    summary: Summary
    seating: Seating
    own: list[int]
    host: bool
    tokens_of: str  # the table whose tokens hold here: this one, or one that it is a rematch of

    @property
    def over(self) -> bool:
        return self.summary.winners is not None

    @property
    def wanted(self) -> list[int]:
        """The browser's seats that the table waits for."""
        return [seat for seat in self.own if self.summary.places[seat].asked]

    @property
    def deadline(self) -> float | None:
        return player_clocks.deadline(self.seating.seats[self.wanted[0]])

    @property
    def playing(self) -> list[int]:
        """The browser's seats that have not resigned, while the game lasts."""
        return [] if self.over else [n for n in self.own if not self.seating.seats[n].resigned]

    @property
    def others(self) -> list[str]:
        """The people on other devices."""
        seats = enumerate(self.seating.seats)
        return [seat.mention for n, seat in seats if seat.kind == HUMAN and n not in self.own]

    @property
    def counts(self) -> bool:
        """Whether it is a result. A shared screen has no one "you", so its games are not."""
        played_out = self.over and not self.summary.stopped
        return played_out and len(self.own) == 1 and not self.seating.practice


@dataclass
class Results:
    games: int = 0
    wins: int = 0
    best: int | None = None
    best_rewound: bool = False
    against: dict[str, Results] = field(default_factory=dict)

    def add(self, won: bool, score: int | None, rewound: bool) -> None:
        self.games += 1
        self.wins += won
        if score is not None and (self.best is None or score > self.best):
            self.best, self.best_rewound = score, rewound


async def rows_of(store: Store, tokens: Mapping[str, Sequence[str]]) -> list[Row]:
    """The tables and their rematches: first those that wait for the browser, then the latest."""
    games, rows = catalogue.games(), dict[str, Row]()
    sources = {id: id for id in tokens}  # the tables to read, and whose tokens to try at each
    for _ in range(1 + MOST_REMATCHES):
        listed, rematches = await store.listings(list(sources)), {}
        for id, (summary, seating) in listed.items():
            holders = [h for h in map(seating.holder, tokens[sources[id]]) if h is not None]
            if summary.game not in games or not (holders or id in tokens):
                continue
            own = sorted({holder.seat for holder in holders if holder.seat is not None})
            host = any(holder.host for holder in holders)
            rows[id] = Row(id, games[summary.game], summary, seating, own, host, sources[id])
            if seating.rematch is not None and seating.rematch not in tokens:
                rematches[seating.rematch] = sources[id]
        if not (sources := rematches):
            break
    return sorted(rows.values(), key=lambda row: (not row.wanted, -row.summary.updated))


def results_of(rows: Iterable[Row]) -> dict[str, Results]:
    """By the game's title."""
    found: dict[str, Results] = {}
    for row in rows:
        if not row.counts:
            continue
        summary, seat = row.summary, row.own[0]
        resigned = row.seating.seats[seat].resigned
        score = None if resigned else summary.totals[seat]
        outcome = (seat in (summary.winners or ()) and not resigned, score, summary.rewound)
        results = found.setdefault(row.info.title, Results())
        results.add(*outcome)
        rivals = (rival for other, rival in enumerate(row.seating.seats) if other != seat)
        for name in {r.called if r.kind == HUMAN else titled(r.kind) for r in rivals}:
            results.against.setdefault(name, Results()).add(*outcome)
    return dict(sorted(found.items()))
