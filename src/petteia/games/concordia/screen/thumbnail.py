"""A map as a small picture, for the new-game form."""

from __future__ import annotations

import math

from markupsafe import Markup

from petteia.games.concordia.board import SEA
from petteia.games.concordia.box import Box
from petteia.games.concordia.screen.layout import layout_of
from petteia.games.concordia.screen.panels import TEMPLATES
from petteia.screen.grid import path_rings, rings_path

DETAIL = 9  # in board units; anything finer cannot be seen


def thumbnail(box: Box, option: str) -> Markup:
    layout, board = layout_of(box), box.board
    chart = layout.chart
    return TEMPLATES.render(
        "thumbnail.svg",
        scale=200 / chart.size[0],
        size=chart.size,
        land=_coarse(chart.land, chart.size),
        provinces=zip([_coarse(p, chart.size) for p in chart.provinces], layout.tints, strict=True),
        lines=zip(layout.paths, [kind == SEA for kind in board.kind_at], strict=False),
        cities=[(at, city >= board.capital) for city, at in enumerate(chart.cities)],
    )


def _coarse(path: str, size: tuple[int, int]) -> str:
    """The outlines with fewer points, and pressed flat where they leave the board."""
    rings = []
    for ring in path_rings(path):
        inside = [(min(max(x, -9), size[0] + 9), min(max(y, -9), size[1] + 9)) for x, y in ring]
        kept = inside[:1]
        for point in inside:
            if math.dist(point, kept[-1]) >= DETAIL:
                kept.append(point)
        if len(kept) > 2:
            rings.append(kept)
    return rings_path(rings)
