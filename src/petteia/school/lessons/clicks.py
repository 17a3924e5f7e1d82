"""Finds the clicks on a game's own screen that make a given run of moves."""

from __future__ import annotations

import heapq
import html
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from petteia.engine import View
from petteia.screen.frame import draw_table
from petteia.screen.players import Roster

CONTROL = re.compile(
    r' data-(move|draft)="([^"]*)"(?: data-then="([^"]*)")?'
    r' role="button" tabindex="0" aria-label="([^"]*)"'
)
MOST_DRAWINGS = 120


class Click(NamedTuple):
    """A control: it plays `run`, or if that is empty, changes the draft."""

    run: tuple[str, ...]
    draft: str
    label: str


def clicks_in(regions: dict[str, str]) -> list[Click]:
    found = []
    for kind, value, then, label in CONTROL.findall("".join(regions.values())):
        text, words = html.unescape(value), html.unescape(label)
        if kind == "move":
            found.append(Click((text, *json.loads(html.unescape(then) or "[]")), "", words))
        else:
            found.append(Click((), text, words))
    return found


class Screenful:
    """One question on the screen, with every draft of it that has been drawn."""

    def __init__(self, view: View, roster: Roster) -> None:
        self._view = view
        self._roster = roster
        self._drawn: dict[str, list[Click]] = {}

    def clicks(self, draft: str) -> list[Click]:
        if draft not in self._drawn:
            regions = draw_table(self._view, roster=self._roster, draft=draft).regions
            self._drawn[draft] = clicks_in(regions)
        return self._drawn[draft]

    def offers(self, draft: str) -> bool:
        drawn = list(self._drawn.values())
        return any(not click.run and click.draft == draft for each in drawn for click in each)

    def route(self, wanted: Sequence[str], draft: str = "") -> list[Click] | None:
        """Drafts, then a click that plays the first of the wanted moves, or several.

        The search tries first the drafts whose controls agree longest with the wanted moves.
        """
        words = set(re.split(r"\W+", " ".join(wanted)))
        queue: list[tuple[int, int, int, int, str, list[Click]]] = [(0, 0, 0, 0, draft, [])]
        seen = {draft}
        for _ in range(MOST_DRAWINGS):
            if not queue:
                break
            *_, text, path = heapq.heappop(queue)
            clicks = self.clicks(text)
            right = [c for c in clicks if c.run and _agreed(c.run, wanted) == len(c.run)]
            if right:
                return [*path, max(right, key=lambda click: len(click.run))]
            agreed = max((_agreed(click.run, wanted) for click in clicks), default=0)
            for click in clicks:
                if not click.run and click.draft not in seen:
                    seen.add(click.draft)
                    named = sum(1 if w in words else -1 for w in re.findall(r"\w+", click.draft))
                    named += re.split(r"\W", click.label.lower())[0] in words
                    rank = (-agreed, len(path) - 2 * named, len(path), len(seen))
                    heapq.heappush(queue, (*rank, click.draft, [*path, click]))
        return None


def _agreed(run: Sequence[str], wanted: Sequence[str]) -> int:
    pairs = enumerate(zip(run, wanted, strict=False))
    return next((n for n, (one, other) in pairs if one != other), min(len(run), len(wanted)))
