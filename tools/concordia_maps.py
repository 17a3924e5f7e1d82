"""Write the charts of Concordia's maps, laid out as `concordia_maps.toml` says.

python tools/concordia_maps.py node_modules/world-atlas/land-10m.json [MAP...]
"""

import sys
import tomllib
from functools import partial, reduce
from pathlib import Path

import msgspec
import numpy as np
import shapely
from coasts import land, path_data, rings_of, softened
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from petteia.engine.schema.sets import set_components
from petteia.games.concordia import GAME
from petteia.games.concordia.board import Board
from petteia.games.concordia.screen.mapping import charts
from petteia.games.concordia.screen.mapping import cities as placing
from petteia.games.concordia.screen.mapping.network import network_of
from petteia.games.concordia.screen.mapping.provinces import NOBODY
from petteia.screen import Point
from petteia.screen.grid import path_rings

Points = NDArray[np.float64]

MARGIN = 900  # drawn past the board, for screens of another shape
STEP = 8  # finer than there is time for during play
BEND = 95  # how far from a moved city the coast follows it
SMALLEST_ISLAND = 3000  # in area, if it holds a city; a smaller one would hide under it


class Hints(msgspec.Struct, forbid_unknown_fields=True):
    frame: placing.Box
    turn: float = 0
    stretch: float = 1
    spacing: float = charts.SPACING
    soften: float = 0.8
    shift: dict[str, Point] = {}
    claims: dict[str, list[Point]] = {}
    via: dict[str, list[Point]] = {}


def warped(before: Points, after: Points, points: Points) -> Points:
    """Move the points as the cities moved: a flow of small Gaussian steps, which never folds."""

    def kernel(a: Points, b: Points) -> Points:
        return np.exp(-((a[:, None] - b[None]) ** 2).sum(-1) / (2 * BEND**2))

    steps = 24
    cities = before
    for left in range(steps, 0, -1):
        matrix = kernel(cities, cities) + 0.004 * np.eye(len(cities))
        weights = np.linalg.solve(matrix, (after - cities) / left)
        points = points + kernel(points, cities) @ weights
        cities = cities + kernel(cities, cities) @ weights
    return points


def with_larger_islands(ground: BaseGeometry, cities: list[Point]) -> BaseGeometry:
    parts = []
    for part in shapely.get_parts(ground):
        if part.area < SMALLEST_ISLAND and part.distance(shapely.MultiPoint(cities)) < 6:
            others = ground.difference(part.buffer(1)).buffer(7)
            scale = (SMALLEST_ISLAND / part.area) ** 0.5
            part = shapely.affinity.scale(part, scale, scale).difference(others).union(part)
        parts.append(part)
    return shapely.union_all(parts)


def chart(map_id: str, hints: Hints, atlas: Path) -> charts.Chart:
    board = Board(set_components(GAME.package, GAME.default_set).maps[map_id])
    network = network_of(board)
    affine = placing.fitted(network.sites, hints.frame, hints.turn, hints.stretch)
    project = partial(placing.projected, affine)
    true = np.array([project(site) for site in network.sites])
    shifted = true + np.array([hints.shift.get(id, (0, 0)) for id in board.city_ids])
    cities = [(round(x), round(y)) for x, y in shifted]
    if hints.spacing:
        cities = placing.spread(cities, charts.SIZE, hints.spacing)
    warp = partial(warped, true, np.array(cities, float))

    def place(site: Point) -> Point:
        x, y = warp(np.array([project(site)]))[0]
        return float(x), float(y)

    window = -MARGIN, -MARGIN, charts.SIZE[0] + MARGIN, charts.SIZE[1] + MARGIN
    ground = land(atlas, lambda *site: project(site), window).segmentize(10)
    ground = shapely.make_valid(shapely.transform(ground, warp), method="structure")
    ground = softened(with_larger_islands(ground, cities), hints.soften)
    claims = [
        (NOBODY if id == "nobody" else board.province_ids.index(id), place(site))
        for id, sites in hints.claims.items()
        for site in sites
    ]
    lines = list(network.lines)
    for id, sites in hints.via.items():
        number = board.place_ids.index(id)
        lines[number] = lines[number]._replace(via=tuple(sites))
    guided = network._replace(lines=tuple(lines))
    drawn = charts.drawn(guided, charts.SIZE, affine, cities, place, rings_of(ground), claims, STEP)
    provinces = [path_data(trimmed(shape, ground)) for shape in drawn.provinces]
    return msgspec.structs.replace(
        drawn, fingerprint=network.fingerprint(), provinces=provinces, trimmed=True
    )


def trimmed(province: str, ground: BaseGeometry) -> BaseGeometry:
    rings = [shapely.Polygon(ring).buffer(0) for ring in path_rings(province) if len(ring) > 2]
    return reduce(shapely.symmetric_difference, rings).simplify(0.8).intersection(ground)


def main() -> None:
    text = Path(__file__).with_suffix(".toml").read_text()
    for map_id, hints in msgspec.convert(tomllib.loads(text), dict[str, Hints]).items():
        if map_id in (sys.argv[2:] or [map_id]):
            fields = msgspec.structs.asdict(chart(map_id, hints, Path(sys.argv[1])))
            lines = [f'"{key}":{msgspec.json.encode(v).decode()}' for key, v in fields.items()]
            Path(str(charts.FOLDER), f"{map_id}.json").write_text("{" + ",\n".join(lines) + "}\n")


if __name__ == "__main__":
    main()
