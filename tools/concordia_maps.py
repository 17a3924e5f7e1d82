"""Write the coasts and provinces of Concordia's two maps.

python tools/concordia_maps.py node_modules/world-atlas/land-10m.json
"""

import json
import sys
from importlib import resources
from pathlib import Path

import shapely
from coasts import land, path_data, softened

import petteia
from petteia.games.concordia.screen.layout import HEIGHT, PROJECTIONS, WIDTH

MARGIN = 900  # drawn past the board, for screens of another shape
REACH = {"italia": 125, "imperium": 115}  # how far from its cities a province extends
# Further points of a province, so that it keeps its island or its side of a strait.
# None is land that belongs to no province.
CLAIMS = {
    "italia": {
        "corsica": [(9.0, 39.5), (8.4, 40.6), (8.8, 42.3), (9.4, 42.9)],
        "lucania": [(15.85, 38.17), (16.2, 38.6), (16.2, 39.8)],
        "sicilia": [(12.7, 37.8), (14.3, 37.4)],
        "apulia": [(16.6, 41.0), (18.2, 40.1)],
        "campania": [(13.1, 41.5)],
        None: [(14.5, 45.0), (14.9, 45.7), (15.8, 43.9), (17.0, 43.2), (19.6, 40.9), (11.0, 36.9)],
    },
    "imperium": {
        "britannia": [(-2.0, 53.0), (1.0, 51.2), (-4.0, 52.3)],
        "gallia": [(2.2, 50.6), (-3.0, 48.3), (-1.2, 49.3), (1.5, 43.6), (5.0, 46.5)],
        "hispania": [(-5.6, 36.6), (-3.0, 37.3), (1.2, 41.8), (-2.0, 42.2), (3.0, 39.6)],
        "mauretania": [(-5.6, 35.4), (3.5, 35.8), (-7.0, 33.0)],
        "germania": [(11.0, 49.0)],
        "italia": [(12.5, 42.0), (16.0, 40.6), (18.0, 40.3), (9.0, 40.0), (9.1, 42.2), (13, 37.8)],
        "hellas": [(23.0, 40.8), (22.0, 37.3), (24.8, 35.2)],
        "dacia": [(25.0, 43.3), (17.3, 44.0)],
        "asia": [(27.5, 38.5), (33.0, 39.3)],
        "lybia": [(18.5, 30.0), (24.0, 31.0)],
        "syria": [(33.2, 35.0)],
        None: [(-7.5, 53.0), (34.0, 45.2), (33.0, 47.0)],
    },
}


def draw(name: str, atlas: Path) -> dict[str, object]:
    project = PROJECTIONS[name]
    data = petteia.new("concordia", 3, 0, map=name).view(None).state.box.board.data
    ground = land(atlas, project, (-MARGIN, -MARGIN, WIDTH + MARGIN, HEIGHT + MARGIN))
    ground = softened(ground, 0.8)
    sites = [(city.province, data.coordinates[city.id]) for city in data.cities]
    sites += [(owner, point) for owner, points in CLAIMS[name].items() for point in points]
    points = shapely.MultiPoint([project(*point) for _, point in sites])
    cells = shapely.voronoi_polygons(points, extend_to=ground.envelope, ordered=True).geoms
    settled = shapely.MultiPoint([project(*point) for owner, point in sites if owner])
    realm = settled.buffer(REACH[name] + 60).buffer(-60)
    provinces = {}
    for province in data.provinces:
        own = [cell for cell, site in zip(cells, sites, strict=True) if site[0] == province.id]
        shape = shapely.union_all(own).intersection(realm).simplify(0.6).intersection(ground)
        provinces[province.id] = path_data(shape)
    return {"land": path_data(ground), "provinces": provinces}


if __name__ == "__main__":
    folder = Path(str(resources.files("petteia.games.concordia.screen"))) / "maps"
    for name in PROJECTIONS:
        text = json.dumps(draw(name, Path(sys.argv[1])), indent=1)
        (folder / f"{name}.json").write_text(text + "\n")
