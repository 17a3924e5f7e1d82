"""Charts: whole drawings of maps. Ours are stored, and any other is worked out on first use."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from importlib import resources
from itertools import combinations

import msgspec

from petteia.games.concordia.screen.mapping import cities as placing
from petteia.games.concordia.screen.mapping import labels, provinces
from petteia.games.concordia.screen.mapping.network import Network
from petteia.games.concordia.screen.mapping.routes import Route, Router
from petteia.screen import Point, spline_points
from petteia.screen.grid import Field, Grid, Ring, path_rings, rings_path
from petteia.screen.land import made_land

FOLDER = resources.files("petteia.games.concordia").joinpath("components", "maps")
SIZE = (1200, 720)
CITIES_TO_SIZE = 32  # a map with more gets a larger board
STEP = 12  # of the grid that routes and borders are found on; a finer one is slower
MANY_LINES = 120  # past which routes are found hastily, so that no map takes long
SPACING = 96  # between cities
MADE_REACH = 80  # of made land, from its roads
PROVINCE_REACH = 125


class Chart(msgspec.Struct, frozen=True):
    fingerprint: str  # of the network that it draws
    size: tuple[int, int]
    affine: placing.Affine
    sites: list[Point]
    cities: list[Point]
    names: list[Point]
    routes: list[Route]
    spots: list[Point]  # by line, where its colonist stands
    land: str  # SVG path data
    provinces: list[str]
    trimmed: bool = False  # whether the provinces already end at the coast


@lru_cache(maxsize=32)
def chart_of(network: Network, map_id: str) -> Chart:
    """Our chart of just this network; or else one over a coast that suits it, or on made land."""
    # Its namesake is tried first, which as a rule saves reading the others.
    files = sorted(FOLDER.iterdir(), key=lambda file: (file.name != f"{map_id}.json", file.name))
    stored = []
    for file in files:
        stored.append(msgspec.json.decode(file.read_bytes(), type=Chart))
        if stored[-1].fingerprint == network.fingerprint():
            return stored[-1]
    for chart in stored:
        anchors = list(zip(chart.sites, chart.cities, strict=True))
        place = partial(placing.anchored, chart.affine, anchors)
        cities = [place(site) for site in network.sites]
        if cities and _suits(chart, cities, network.ports()):
            cities = placing.spread(cities, chart.size, 0.7 * SPACING)
            return drawn(network, chart.size, chart.affine, cities, place, path_rings(chart.land))
    return _invented(network)


def _suits(chart: Chart, cities: list[Point], ports: set[int]) -> bool:
    """Whether the cities spread over a chart and lie on its land, with the ports by its sea."""
    width, height = chart.size
    xs, ys = zip(*cities, strict=True)
    if min(*xs, *ys) < 0 or max(xs) > width or max(ys) > height:
        return False
    if sum(math.dist(a, b) < 0.6 * SPACING for a, b in combinations(cities, 2)) > len(cities) / 6:
        return False
    if max((max(xs) - min(xs)) / width, (max(ys) - min(ys)) / height) < 0.6:
        return False
    grid = Grid(0, 0, width, height, STEP)
    land = grid.inside(path_rings(chart.land))
    misfits = 0
    for number, city in enumerate(cities):
        ashore = any(land[node] for node in grid.near([[city]], 20))
        landlocked = all(land[node] for node in grid.near([[city]], 60))
        misfits += not ashore or (landlocked and number in ports)
    return misfits <= len(cities) / 6


def _invented(network: Network) -> Chart:
    growth = math.sqrt(max(1, len(network.names) / CITIES_TO_SIZE))
    size = round(SIZE[0] * growth), round(SIZE[1] * growth)
    left, top, right, bottom = placing.frame_of(size)
    sites = network.sites or placing.invented_sites(network)
    frame = left + 50, top + 35, right - 50, bottom - 45  # leaves sea to sail round in
    affine = placing.fitted(sites, frame, stretch=1.7)
    cities = placing.spread([placing.projected(affine, site) for site in sites], size, SPACING)
    place = partial(placing.anchored, affine, list(zip(sites, cities, strict=True)))
    return drawn(network, size, affine, cities, place, None)


def drawn(
    network: Network,
    size: tuple[int, int],
    affine: placing.Affine,
    cities: list[Point],
    place: Callable[[Point], Point],
    coasts: list[Ring] | None,
    claims: Sequence[tuple[int, Point]] = (),
    step: float = STEP,
) -> Chart:
    """The chart for cities that are already placed. With no coasts, land is made for them."""
    step *= size[0] / SIZE[0]
    hasty = len(network.lines) > MANY_LINES
    grid = Grid(-4 * step, -4 * step, size[0] + 4 * step, size[1] + 4 * step, step)
    router = Router(grid, size, cities, hasty)
    free = {}
    for number, line in enumerate(network.lines):
        if line.via:
            via = [
                (min(max(x, 0), size[0]), min(max(y, 0), size[1])) for x, y in map(place, line.via)
            ]
            router.fix(number, [cities[line.a], *via, cities[line.b]])
        else:
            free[number] = line
    made = coasts is None
    if coasts is None:  # roads first, then lanes round the least land that the roads need
        router.route({n: line for n, line in free.items() if not line.by_sea}, [1.0] * grid.size)
        free = {n: line for n, line in free.items() if line.by_sea}
        coasts = made_land(_ground(network, router), 0.45 * MADE_REACH, step=step)
    shore = _shore(grid, coasts)
    for _ in range(1 if hasty else 2):  # the second time, each line knows where the others run
        router.route(free, shore)
    if not hasty:
        router.untangle(free, shore)
    if made:
        lanes = _curves(network, router, True)
        coasts = made_land(_ground(network, router), MADE_REACH, lanes, 0.7 * step)

    routes = [[(round(x), round(y)) for x, y in router.routes[n]] for n in sorted(router.routes)]
    wide = Grid(-220, -220, size[0] + 220, size[1] + 220, step)
    shapes = provinces.outlines(
        wide,
        wide.inside(coasts),
        [*zip(network.provinces, cities, strict=False), *claims],
        _curves(network, router, False),
        PROVINCE_REACH,
    )
    built = [
        box
        for number, city in enumerate(cities)
        for box in labels.city_boxes(city, number < len(network.provinces))
    ]
    curves = [spline_points(route) for route in routes]
    names, spots = labels.placed(network.names, cities, built, curves, size)
    return Chart(
        network.fingerprint(),
        size,
        affine,
        list(network.sites),
        cities,
        names,
        [list(route) for route in routes],
        spots,
        rings_path(coasts),
        [rings_path(shape) for shape in shapes],
    )


def _shore(grid: Grid, coasts: list[Ring]) -> Field:
    """Land as 1 and sea as 0, blurred so that routes keep a little off the coast."""
    return grid.blurred(grid.inside(coasts), round(190 / grid.step**2) or 1)


def _ground(network: Network, router: Router) -> list[list[Point]]:
    """The roads, and the cities that have none."""
    linked = {city for line in network.lines if not line.by_sea for city in (line.a, line.b)}
    islands = [[at] for city, at in enumerate(router.cities) if city not in linked]
    return [*_curves(network, router, False), *islands]


def _curves(network: Network, router: Router, by_sea: bool) -> list[list[Point]]:
    return [
        spline_points(route, 1 if len(route) == 2 else 4)
        for number, route in router.routes.items()
        if network.lines[number].by_sea == by_sea
    ]
