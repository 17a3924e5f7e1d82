"""Write the coast of Greece, and the lands of Perikles' six cities.

python tools/perikles_map.py node_modules/world-atlas/land-10m.json
"""

import json
import sys
from importlib import resources
from pathlib import Path

import shapely
from coasts import land, path_data, softened

from petteia.games.perikles.screen.layout import HEIGHT, PROJECTION, WIDTH

MARGIN = 520  # drawn past the board, for screens of another shape
# Points of each city's land, which reaches halfway to the next point. None is nobody's.
CLAIMS = {
    "athens": [(23.73, 37.97), (23.6, 38.1), (23.95, 38.15), (24.0, 37.75), (23.5, 37.92)],
    "sparta": [(22.42, 37.08), (22.0, 37.15), (21.8, 36.9), (22.8, 37.05), (23.05, 36.5)],
    "corinth": [(22.88, 37.91), (23.05, 37.83), (22.68, 37.97), (22.98, 38.02)],
    "thebes": [(23.32, 38.32), (23.0, 38.4), (23.55, 38.3), (23.15, 38.25), (23.25, 38.48)],
    "argos": [(22.72, 37.63), (22.95, 37.58), (22.65, 37.42), (22.62, 37.72), (23.25, 37.45)],
    "megara": [(23.34, 38.0), (23.22, 38.06)],
    None: [
        *((21.7, 37.55), (22.1, 37.5), (22.36, 37.5), (22.36, 37.75), (22.4, 38.05)),
        *((22.65, 38.45), (22.9, 38.68), (23.2, 38.72), (23.5, 38.62), (23.7, 38.52)),
        *((23.95, 38.42), (24.2, 38.25), (24.35, 38.0), (24.35, 37.6), (23.0, 36.22)),
    ],
}


def draw(atlas: Path) -> dict[str, object]:
    ground = land(atlas, PROJECTION, (-MARGIN, -MARGIN, WIDTH + MARGIN, HEIGHT + MARGIN))
    ground = softened(ground, 0.8)
    sites = [(city, PROJECTION(*point)) for city, points in CLAIMS.items() for point in points]
    points = shapely.MultiPoint([point for _, point in sites])
    cells = shapely.voronoi_polygons(points, extend_to=ground.envelope, ordered=True).geoms
    realm = shapely.MultiPoint([point for city, point in sites if city]).buffer(95)
    lands = {}
    for city in filter(None, CLAIMS):
        own = [cell for cell, site in zip(cells, sites, strict=True) if site[0] == city]
        lands[city] = path_data(shapely.union_all(own).intersection(realm).intersection(ground))
    return {"coast": path_data(ground), "lands": lands}


if __name__ == "__main__":
    folder = Path(str(resources.files("petteia.games.perikles.screen")))
    (folder / "greece.json").write_text(json.dumps(draw(Path(sys.argv[1])), indent=1) + "\n")
