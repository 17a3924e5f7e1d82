"""Finds the clicks on a game's own screen that make a given run of moves."""

from __future__ import annotations

import heapq
import re
from collections import Counter
from collections.abc import Sequence

from petteia.engine import View
from petteia.screen.frame import draw_table
from petteia.screen.players import Roster
from petteia.screen.scene import Control

MOST_DRAWINGS = 120


class ClickFinder:
    """Searches the drafts of one question, and caches the controls of each."""

    def __init__(self, view: View, roster: Roster, any_order: bool = False) -> None:
        """With `any_order`, a click may make the moves in another order, to the same end."""
        self._any_order = any_order and not view.state.picks  # the order of sealed picks counts
        self._view = view
        self._roster = roster
        self._drawn: dict[str, tuple[Control, ...]] = {}

    def clicks(self, draft: str) -> tuple[Control, ...]:
        if draft not in self._drawn:
            self._drawn[draft] = draw_table(self._view, roster=self._roster, draft=draft).controls
        return self._drawn[draft]

    def offers(self, draft: str) -> bool:
        drawn = list(self._drawn.values())
        return any(not click.run and click.draft == draft for each in drawn for click in each)

    def route(self, wanted: Sequence[str], draft: str = "") -> list[Control] | None:
        """Drafts, then a click that plays the first of the wanted moves, or several.

        A best-first search: it prefers drafts whose controls agree longest with the wanted moves,
        then those whose text names them.
        """
        words = set(re.split(r"\W+", " ".join(wanted)))
        queue: list[tuple[int, int, int, int, str, list[Control]]] = [(0, 0, 0, 0, draft, [])]
        seen = {draft}
        for _ in range(MOST_DRAWINGS):
            if not queue:
                break
            *_, text, path = heapq.heappop(queue)
            clicks = self.clicks(text)
            right = [c for c in clicks if c.run and self._begins(c.run, wanted)]
            if right:
                return [*path, max(right, key=lambda click: len(click.run))]
            agreed = max((self._agreement(click.run, wanted) for click in clicks), default=0)
            for click in clicks:
                if not click.run and click.draft not in seen:
                    seen.add(click.draft)
                    named = sum(1 if w in words else -1 for w in re.findall(r"\w+", click.draft))
                    named += any(move in wanted for move in click.leads_to)
                    rank = (-agreed, len(path) - 2 * named, len(path), len(seen))
                    heapq.heappush(queue, (*rank, click.draft, [*path, click]))
        return None

    def _agreement(self, run: Sequence[str], wanted: Sequence[str]) -> int:
        if self._view.state.picks:  # a draft of sealed picks can be filled in at any place
            return sum(one == other for one, other in zip(run, wanted, strict=False))
        return _shared(run, wanted) if self._any_order else _agreed(run, wanted)

    def _begins(self, run: Sequence[str], wanted: Sequence[str]) -> bool:
        start = wanted[: len(run)]
        if list(run) == list(start):
            return True
        if not self._any_order or sorted(run) != sorted(start):
            return False
        # The last move may roll dice or end the turn, so the positions before it are compared.
        end = self._position_after(run[:-1])
        return run[-1] == start[-1] and end is not None and end == self._position_after(start[:-1])

    def _position_after(self, moves: Sequence[str]) -> View | None:
        view: View | None = self._view
        for move in moves:
            view = view.after(move) if view and move in map(str, view.legal_moves()) else None
        return view


def _shared(run: Sequence[str], wanted: Sequence[str]) -> int:
    return (Counter(run) & Counter(wanted[: len(run)])).total()


def _agreed(run: Sequence[str], wanted: Sequence[str]) -> int:
    pairs = enumerate(zip(run, wanted, strict=False))
    return next((n for n, (one, other) in pairs if one != other), min(len(run), len(wanted)))
