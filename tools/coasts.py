"""Real coasts as small SVG paths, from Natural Earth (public domain).

The data is `land-10m.json` of the npm package `world-atlas`: `npm install world-atlas`.
"""

import json
from collections.abc import Callable, Iterator
from itertools import accumulate
from pathlib import Path

import shapely
from shapely.geometry.base import BaseGeometry

from petteia.screen import Point
from petteia.screen.grid import Ring, rings_path

Bounds = tuple[float, float, float, float]
Projection = Callable[[float, float], Point]


def land(atlas: Path, projection: Projection, clip: Bounds, smallest: float = 25) -> BaseGeometry:
    """The land inside `clip`, in board units, without islands of less than `smallest` area."""
    window = shapely.box(*clip)
    pieces = []
    for rings in _polygons(json.loads(atlas.read_text())):
        shell, *holes = ([projection(*point) for point in ring] for ring in rings)
        if len(shell) > 3 and shapely.LineString(shell).envelope.intersects(window):
            polygon = shapely.Polygon(shell, [hole for hole in holes if len(hole) > 3])
            pieces.append(shapely.make_valid(polygon, method="structure").intersection(window))
    parts = shapely.get_parts(shapely.union_all(pieces))
    return shapely.MultiPolygon([part for part in parts if part.area >= smallest])


def softened(shape: BaseGeometry, radius: float) -> BaseGeometry:
    """Without inlets and spits too thin to see."""
    return shape.buffer(radius).buffer(-2 * radius).buffer(radius).simplify(0.6)


def rings_of(shape: BaseGeometry) -> list[Ring]:
    return [
        list(ring.coords[:-1])
        for part in shapely.get_parts(shape)
        if isinstance(part, shapely.Polygon) and not part.is_empty
        for ring in (part.exterior, *part.interiors)
    ]


def path_data(shape: BaseGeometry) -> str:
    return rings_path(rings_of(shape))


def _polygons(topology: dict) -> Iterator[list[list[Point]]]:  # type: ignore[type-arg]
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [
        [
            (x * scale[0] + shift[0], y * scale[1] + shift[1])
            for x, y in accumulate(arc, lambda a, b: (a[0] + b[0], a[1] + b[1]))
        ]
        for arc in topology["arcs"]
    ]
    for geometry in topology["objects"]["land"]["geometries"]:
        for polygon in geometry["arcs"]:
            yield [
                _unwrapped(
                    [p for arc in ring for p in (arcs[arc] if arc >= 0 else arcs[~arc][::-1])]
                )
                for ring in polygon
            ]


def _unwrapped(ring: list[Point]) -> list[Point]:
    """Eurasia crosses the date line; without this its outline would cut across Europe."""
    if max(lon for lon, _ in ring) - min(lon for lon, _ in ring) < 300:
        return ring
    return [(lon + 360 if lon < -100 else lon, lat) for lon, lat in ring]
