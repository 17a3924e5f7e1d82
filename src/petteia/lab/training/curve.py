"""The learning curve, as an SVG chart."""

from __future__ import annotations

import io
from collections.abc import Sequence

import matplotlib
from matplotlib.figure import Figure

from petteia.lab.intervals import Z_95
from petteia.lab.training.history import Generation

PANELS = {
    "probe": "One seat against a table of easy, on fixed deals",
    "test": "Half of the seats against the champion of the time",
}


def svg(title: str, history: Sequence[Generation]) -> bytes:
    figure = Figure(figsize=(8, 7), layout="constrained")
    figure.suptitle(f"{title}: learning curve, with 95% intervals")
    panels = figure.subplots(len(PANELS), sharex=True)
    for axes, (name, caption) in zip(panels, PANELS.items(), strict=True):
        points = [(each, score) for each in history if (score := getattr(each, name))]
        games, leads = [each.games for each, _ in points], [score.lead for _, score in points]
        errors = [Z_95 * score.error for _, score in points]
        axes.errorbar(games, leads, errors, marker="o", capsize=3, label="generation")
        champions = [(each.games, score.lead) for each, score in points if each.verdict == "better"]
        if champions:
            axes.plot(*zip(*champions, strict=True), "*", ms=15, zorder=3, label="new champion")
            axes.legend()
        axes.axhline(0, color="grey", linewidth=0.8)
        axes.set(title=caption, ylabel="Lead over the table's average")
        axes.grid(alpha=0.3)
    panels[-1].set_xlabel("Games learned from")
    file = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "petteia"}):
        figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()
