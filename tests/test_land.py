"""Made land, and the raster that it is worked out on."""

import math

from petteia.screen.grid import Grid, path_rings, rings_path
from petteia.screen.land import made_land

SQUARE = [(0, 0), (600, 0), (600, 600), (0, 600), (0, 0)]


def is_land(coasts, point):
    grid = Grid(-300, -300, 1200, 900, 5)
    return grid.inside(coasts)[grid.node(point)] == 1


def test_a_contour_lies_at_its_level_and_survives_as_a_path():
    grid = Grid(-100, -100, 100, 100, 5)
    (ring,) = grid.contours([-math.hypot(*grid.point(node)) for node in range(grid.size)], -62)
    assert all(abs(math.hypot(*point) - 62) < 0.2 for point in ring)
    (read,) = path_rings(rings_path([ring]))
    assert set(read) == {(round(x), round(y)) for x, y in ring}


def test_what_roads_enclose_is_land_unless_a_lane_sails_there():
    assert is_land(made_land([SQUARE], 80), (300, 300))
    assert not is_land(made_land([SQUARE], 80), (300, -150))
    assert not is_land(made_land([SQUARE], 80, [[(0, 0), (600, 600)]]), (300, 300))


def test_a_lone_town_is_an_island_even_where_lanes_meet():
    coasts = made_land([SQUARE, [(900, 300)]], 80, [[(600, 0), (900, 300), (600, 600)]])
    assert len(coasts) == 2
    assert is_land(coasts, (900, 300))
    assert not is_land(coasts, (750, 150))
