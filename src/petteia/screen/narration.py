"""The drawn table as lines of text, for screen readers. It tells just what the screen shows."""

from __future__ import annotations

import re
from html.parser import HTMLParser

from petteia.engine import View
from petteia.screen.drawing import Html, parts_of
from petteia.screen.frame import screen_of
from petteia.screen.players import Roster
from petteia.screen.scene import Scene

BLOCKS = {"div", "p", "h3", "h4", "h5", "li", "tr", "section", "header", "footer", "figure"}
UNCLOSED = {"br", "input", "img", "hr"}


def narrated(view: View, roster: Roster) -> dict[str, list[str]]:
    """Lines by heading. Without its question, a view's tips describe things rather than moves."""
    drawing = screen_of(view.info).draw(Scene(view.unasked(), roster))
    told = {"Now": [drawing.status]}
    for seat, occupant in enumerate(roster.occupants):
        shown = drawing.scores and roster.live_score
        points = [f"{drawing.scores[seat]['total']} points"] if shown else []
        told[f"Seat {seat + 1}: {occupant.name}"] = points + _lines(drawing.seats[seat])
    told["The board"] = _lines(drawing.pieces, tips_only=True)
    for panel in drawing.panels:
        told[", ".join(filter(None, (panel.title, panel.note)))] = _lines(panel.html)
    return {heading: lines for heading, lines in told.items() if any(lines)}


def _lines(html: Html, tips_only: bool = False) -> list[str]:
    reader = _Reader(tips_only)
    reader.feed("".join(parts_of(html)))
    lines = (" ".join(line.split()) for line in "".join(reader.text).split("\n"))
    return [re.sub(r" ([.,:;])", r"\1", line) for line in lines if line]


class _Reader(HTMLParser):
    def __init__(self, tips_only: bool) -> None:
        super().__init__()
        self.text: list[str] = []
        self._tips_only = tips_only
        self._open: list[tuple[str, str, bool]] = []  # each tag, its tip, and whether it is mute

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in UNCLOSED:
            return
        known = dict(attrs)
        mute = self._mute() or tag == "dialog"  # those are references, not the position
        tip = "" if mute else known.get("data-tip") or ""
        if tip or tag in BLOCKS:
            self._break()
        label = known.get("aria-label") if known.get("role") == "img" else None
        if label and not mute and not self._tips_only:
            self.text.append(f" {label} ")
        self._open.append((tag, tip, mute or bool(label)))

    def handle_endtag(self, tag: str) -> None:
        if not self._open or tag in UNCLOSED:
            return
        tip = self._open.pop()[1]
        if tip:
            words = " ".join(_lines([tip]))
            self.text.append(f"\n{words}" if self._tips_only else f" ({words})")
        if tip or tag in BLOCKS:
            self._break()

    def handle_data(self, data: str) -> None:
        if not self._mute() and not self._tips_only:
            self.text.append(f" {' '.join(data.split())} ")

    def _mute(self) -> bool:
        return bool(self._open) and self._open[-1][2]

    def _break(self) -> None:
        """A thing with a tip is one line, whatever is inside it."""
        self.text.append(" " if any(tip for _, tip, _ in self._open) else "\n")
