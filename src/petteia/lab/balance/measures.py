"""Turns the rows of one component set into figures, each with what every game added to it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from petteia.engine import Setup
from petteia.engine.box import open_box
from petteia.lab.balance.games import hook
from petteia.lab.intervals import Ratio
from petteia.lab.running import Row

Scale = Literal["rate", "share", "mean"]  # a share is wins over fair wins, so 1 is even
ORDINALS = ("1st", "2nd", "3rd")

SHARE, WINS = "Against a fair share", "Win rate"
TAKEN, TIMES, TAKERS = "Taken in games", "Times a game", "Takers against a fair share"


class Cell(NamedTuple):
    """Where a figure stands in the report."""

    chapter: str
    section: str
    line: str
    column: str
    scale: Scale


def measured(
    rows: Sequence[Row], setups: Sequence[Setup], endings: list[tuple[int, str]]
) -> dict[Cell, Ratio]:
    """`endings` are those of every set, each with its seat count: one set may never reach one."""
    figures = _Figures(rows)
    counts = sorted({row["players"] for row in rows})
    for players in counts:
        games = [i for i, row in enumerate(rows) if row["players"] == players]
        ways = [ending for count, ending in endings if count == players]
        figures.table(f"{players} player{'s' * (players > 1)}", games, ways)
    figures.sides()
    listing = hook(setups[0].info, "cards")
    known: defaultdict[str, defaultdict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for setup in setups:
        for group, names in (listing(open_box(setup)) if listing else {}).items():
            for name in names:
                known[group][name].add(setup.players)
    for row in rows:
        for _, group, name, _ in row["taken"]:
            known[group][name].add(row["players"])
    figures.cards(known)
    return figures.cells


class _Figures:
    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.cells: dict[Cell, Ratio] = {}

    def table(self, chapter: str, games: list[int], endings: list[str]) -> None:
        """All that depends on the number of seats."""
        rows = [(game, self.rows[game]) for game in games]
        seats = len(rows[0][1]["places"])
        for seat in range(seats):
            self._wins(chapter, "Wins by seat", f"Seat {seat}", [(game, seat) for game in games])
        if any(row["first"] for _, row in rows):
            for turn in range(seats):
                holders = [(game, (row["first"] + turn) % seats) for game, row in rows]
                label = ORDINALS[turn] if turn < len(ORDINALS) else f"{turn + 1}th"
                self._wins(chapter, "Wins by turn order", label, holders)
        for ending in endings:
            cell = Cell(chapter, "How games end", ending, "Games", "rate")
            self._add(cell, [(game, row["ending"] == ending) for game, row in rows])
        for label, key in ((rows[0][1]["unit"].capitalize(), "length"), ("Moves", "moves")):
            cell = Cell(chapter, "In a game", label, "Mean", "mean")
            self._add(cell, [(game, row[key]) for game, row in rows])
        for name, sample in rows[0][1]["figures"].items():
            cell = Cell(chapter, "In a game", name, "Mean", "mean")
            if isinstance(sample, bool):
                cell = Cell(chapter, "How often", name, "Games", "rate")
            self._add(cell, [(game, row["figures"][name]) for game, row in rows])
        for category in rows[0][1]["scores"][0]:
            for column in ("Every seat", "Winners"):
                points = [
                    (game, score.get(category, 0))
                    for game, row in rows
                    for seat, score in enumerate(row["scores"])
                    if column != "Winners" or seat in row["winners"]
                ]
                cell = Cell(chapter, "Score by category", category.capitalize(), column, "mean")
                self._add(cell, points)

    def sides(self) -> None:
        for side in self.rows[0]["sides"]:
            holders = defaultdict(list)
            for game, row in enumerate(self.rows):
                for seat, name in enumerate(row["sides"][side]):
                    holders[name].append((game, seat))
            for name in sorted(holders, key=lambda name: (len(name) * name[-1].isdigit(), name)):
                self._wins("All games", f"Wins by {side}", name, holders[name])

    def cards(self, known: defaultdict[str, defaultdict[str, set[int]]]) -> None:
        """`known` gives, by group and card, the seat counts at which it is in the box."""
        takes = defaultdict(list)
        for game, row in enumerate(self.rows):
            for seat, group, name, times in row["taken"]:
                takes[group, name].append((game, seat, times))
        for group, cards in known.items():
            for name, counts in cards.items():
                totals = {i: 0 for i, row in enumerate(self.rows) if row["players"] in counts}
                for game, _, times in takes[group, name]:
                    totals[game] += times
                place = ("Cards", group.capitalize(), name)
                self._add(Cell(*place, TAKEN, "rate"), [(g, n > 0) for g, n in totals.items()])
                self._add(Cell(*place, TIMES, "mean"), totals.items())
                takers = [(game, seat) for game, seat, _ in takes[group, name]]
                self.cells[Cell(*place, TAKERS, "share")] = self._share(takers)

    def _wins(self, chapter: str, section: str, line: str, holders: list[tuple[int, int]]) -> None:
        wins = [(game, seat in self.rows[game]["winners"]) for game, seat in holders]
        self._add(Cell(chapter, section, line, WINS, "rate"), wins)
        self.cells[Cell(chapter, section, line, SHARE, "share")] = self._share(holders)

    def _share(self, holders: list[tuple[int, int]]) -> Ratio:
        wins, fair = np.zeros(len(self.rows)), np.zeros(len(self.rows))
        for game, seat in holders:
            row = self.rows[game]
            wins[game] += seat in row["winners"]
            fair[game] += len(row["winners"]) / len(row["places"])
        return Ratio(wins, fair, len(holders))

    def _add(self, cell: Cell, values: Iterable[tuple[int, float]]) -> None:
        tops, bottoms = np.zeros(len(self.rows)), np.zeros(len(self.rows))
        for game, value in values:
            tops[game] += value
            bottoms[game] += 1
        trials = float(bottoms.sum()) if cell.scale == "rate" else None
        self.cells[cell] = Ratio(tops, bottoms, trials)
