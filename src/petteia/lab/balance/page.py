"""The report as one HTML page that loads nothing and runs no script."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from petteia.lab.balance import summary
from petteia.lab.balance.measures import TAKEN, WINS

MOST_BARS = 24
MOST_CHANGES = 40
SHARE_TOP = 2.5  # a rare card's wide interval must not flatten the rest


class Axis(NamedTuple):
    low: float
    high: float

    def at(self, value: float) -> str:
        share = (value - self.low) / (self.high - self.low)
        return f"{100 * min(max(share, 0), 1):.1f}%"


def html(report: dict[str, Any]) -> str:
    pages = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    chapters = summary.sections(report)
    for lines in chapters.get("Cards", {}).values():
        for name in sorted(lines, key=lambda name: -_popularity(lines[name])):
            lines[name] = lines.pop(name)
    return pages.get_template("report.html").render(
        report=report,
        chapters=chapters,
        most_changes=MOST_CHANGES,
        findings=list(findings(report)),
        axis_of=_axis,
        histogram=_histogram,
        worded=summary.worded,
        is_uneven=summary.is_uneven,
        differs=summary.differs,
        fair=summary.FAIR,
    )


def findings(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """What stands out, each as a heading and an item. Two sets are judged by how they differ."""
    for figure in report["figures"]:
        chapter, scale, first = figure["chapter"], figure["scale"], figure["sets"][0]
        title = figure["section"] + (f", {chapter}" if chapter[0].isdigit() else "")
        if "difference" in figure:
            if summary.differs(figure) and figure["column"] != WINS:
                a, b = (summary.worded(each, scale)[0] for each in figure["sets"])
                yield title, f"{figure['line']} ({figure['column'].lower()}: {a} against {b})"
        elif scale == "share" and summary.is_uneven(first):
            yield title, f"{figure['line']} ({first['value']:.2f} of a fair share)"
        elif figure["column"] == TAKEN and first and first["value"] == 0:
            yield title, f"{figure['line']} (never)"


def _popularity(line: dict[str, Any]) -> float:
    times = next(figure for figure in line.values() if figure["scale"] == "mean")["sets"][0]
    return times["value"] if times else 0


def _axis(lines: dict[str, Any], scale: str) -> Axis:
    """One axis for all of a section's figures of one scale, so that they can be compared."""
    if scale != "mean":
        return Axis(0, 1 if scale == "rate" else SHARE_TOP)
    figures = [f for line in lines.values() for f in line.values() if f["scale"] == scale]
    values = [each["value"] for figure in figures for each in figure["sets"] if each]
    return Axis(1.15 * min([0, *values]), 1.15 * max([0, *values]) or 1)


def _histogram(lengths: list[list[tuple[int, int]]]) -> list[tuple[str, list[int]]]:
    """Each bar's label, and its count for each set."""
    seen = [length for each in lengths for length, _ in each]
    width = math.ceil((max(seen) - min(seen) + 1) / MOST_BARS)
    return [
        (str(low), [sum(n for at, n in each if low <= at < low + width) for each in lengths])
        for low in range(min(seen), max(seen) + 1, width)
    ]
