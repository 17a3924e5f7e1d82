"""A browser's own tables, and how it has fared at them. Only that browser knows which they are."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from petteia import catalogue
from petteia.engine import GameInfo
from petteia.table.state.seating import HUMAN, hashed
from petteia.table.state.summary import KEY_DIGITS, SeatSummary, Summary


class Row(NamedTuple):
    id: str
    summary: Summary
    info: GameInfo
    own: list[int]

    @property
    def wanted(self) -> list[SeatSummary]:
        """The browser's seats that the table waits for."""
        return [place for seat in self.own if (place := self.summary.places[seat]).asked]

    @property
    def standing_in(self) -> bool:
        places = (self.summary.places[seat] for seat in self.own)
        return any(place.standing_in and not place.resigned for place in places)


@dataclass
class Tally:
    games: int = 0
    wins: int = 0
    best: int | None = None
    best_rewound: bool = False
    against: dict[str, Tally] = field(default_factory=dict)

    def add(self, won: bool, score: int | None, rewound: bool) -> None:
        self.games += 1
        self.wins += won
        if score is not None and (self.best is None or score > self.best):
            self.best, self.best_rewound = score, rewound


def rows_of(summaries: Mapping[str, Summary], tokens: Mapping[str, Sequence[str]]) -> list[Row]:
    """Those that wait for the browser come first, then the most recently played."""
    games, rows = catalogue.games(), []
    for id, summary in summaries.items():
        keys = {hashed(token)[:KEY_DIGITS] for token in tokens[id]}
        own = [seat for seat, place in enumerate(summary.places) if place.key in keys]
        if summary.game in games:
            rows.append(Row(id, summary, games[summary.game], own))
    return sorted(rows, key=lambda row: (not row.wanted, -row.summary.updated))


def tallies(rows: Iterable[Row]) -> dict[str, Tally]:
    """By game's title. A shared screen has no one "you", so its games are left out."""
    found: dict[str, Tally] = {}
    for _, summary, info, own in rows:
        if summary.winners is None or len(own) != 1:
            continue
        seat = own[0]
        resigned = summary.places[seat].resigned
        score = None if resigned else summary.totals[seat]
        outcome = (seat in summary.winners and not resigned, score, summary.rewound)
        tally = found.setdefault(info.title, Tally())
        tally.add(*outcome)
        rivals = (place for other, place in enumerate(summary.places) if other != seat)
        for name in {p.name if p.kind == HUMAN else f"{p.kind.title()} bot" for p in rivals}:
            tally.against.setdefault(name, Tally()).add(*outcome)
    return dict(sorted(found.items()))
