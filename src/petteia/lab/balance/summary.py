"""The report as JSON data, from which the page and the terminal's tables are made."""

from __future__ import annotations

import math
from collections import Counter
from importlib.metadata import version
from typing import Any

from petteia.lab.balance.changes import changes
from petteia.lab.balance.games import Study, hook
from petteia.lab.balance.measures import Cell, measured
from petteia.lab.intervals import Estimate, Ratio, adjusted_p_values, difference
from petteia.lab.running import Row

FAIR = (0.7, 1.3)  # a share outside this band is worth a designer's look
FALSE_FINDINGS = 0.05  # how often a comparison of equal sets may find any difference
CHAPTER_ORDER = {"All games": -1, "Cards": 1}


def summarise(study: Study, rows: dict[str, list[Row]]) -> dict[str, Any]:
    """`figures` is flat: chapter, section, line and column place each one."""
    endings = Counter((row["players"], row["ending"]) for each in rows.values() for row in each)
    seen = [ending for ending, _ in endings.most_common()]
    by_set = [measured(rows[name], setups, seen) for name, setups in study.sets.items()]
    cells = list({cell: None for each in by_set for cell in each})
    cells.sort(key=lambda cell: CHAPTER_ORDER.get(cell.chapter, 0))
    ratios = [[each.get(cell) for each in by_set] for cell in cells]
    figures = [_figure(cell, each) for cell, each in zip(cells, ratios, strict=True)]
    setups, *others = study.sets.values()
    if others:
        pairs = {i: (a, b) for i, (a, b) in enumerate(ratios) if a and b}
        for i, p_value in zip(pairs, adjusted_p_values(list(pairs.values())), strict=True):
            figures[i]["p_value"] = round(p_value, 4)
    return {
        "game": study.info.name,
        "title": study.info.title,
        "version": version("petteia"),
        "bot": study.bot,
        "seed": str(study.seed),
        "games": study.games,
        "cut_short": study.games * len(setups) - len(next(iter(rows.values()))),
        "note": hook(study.info, "VARIED"),
        "sets": list(study.sets),
        "changes": changes(setups[0], others[0][0]) if others else [],
        "tables": [_table(setup.players, setup.options, rows) for setup in setups],
        "figures": figures,
    }


def is_uneven(estimate: dict[str, Any] | None) -> bool:
    """Whether a share's whole interval lies outside the fair band."""
    return estimate is not None and (estimate["high"] < FAIR[0] or estimate["low"] > FAIR[1])


def differs(figure: dict[str, Any]) -> bool:
    """Whether the sets differ in a figure by more than chance would give among so many."""
    return bool(figure.get("p_value", 1) <= FALSE_FINDINGS)


def worded(estimate: dict[str, Any] | None, scale: str, signed: bool = False) -> tuple[str, str]:
    """A figure and its interval, as people read them."""
    if estimate is None:
        return "–", ""
    digits = 2 if scale == "share" or abs(estimate["value"]) < 3 else 1
    form = f"{'+' * signed}z.{'0%' if scale == 'rate' else f'{digits}f'}"
    value = format(estimate["value"], form)
    if estimate["low"] is None:
        return value, ""
    return value, f"{estimate['low']:{form}} to {estimate['high']:{form}}"


def sections(report: dict[str, Any]) -> dict[str, dict[str, dict[str, dict[str, Any]]]]:
    """The figures by chapter, section, line and column."""
    tree: dict[str, Any] = {}
    for figure in report["figures"]:
        lines = tree.setdefault(figure["chapter"], {}).setdefault(figure["section"], {})
        lines.setdefault(figure["line"], {})[figure["column"]] = figure
    return tree


def _table(players: int, options: dict[str, Any], rows: dict[str, list[Row]]) -> dict[str, Any]:
    games = [[row for row in each if row["players"] == players] for each in rows.values()]
    return {
        "players": players,
        "options": options,
        "unit": games[0][0]["unit"],
        "lengths": [sorted(Counter(row["length"] for row in each).items()) for each in games],
    }


def _figure(cell: Cell, ratios: list[Ratio | None]) -> dict[str, Any]:
    figure = cell._asdict() | {
        "sets": [_data(ratio.estimate()) if ratio else None for ratio in ratios],
        "counts": [round(ratio.trials or ratio.bottoms.sum()) if ratio else 0 for ratio in ratios],
    }
    if len(ratios) == 2:
        one, other = ratios
        figure["difference"] = _data(difference(one, other)) if one and other else None
    return figure


def _data(estimate: Estimate | None) -> dict[str, float | None] | None:
    if estimate is None:
        return None
    return {k: None if math.isnan(v) else round(v, 6) for k, v in estimate._asdict().items()}
