"""The drawings of our maps, and of maps that we have never seen."""

import math
from itertools import combinations

import pytest

import petteia
from petteia.games.concordia.screen.mapping import charts
from petteia.games.concordia.screen.mapping.labels import city_boxes, name_box, overlap
from petteia.games.concordia.screen.mapping.network import network_of
from petteia.games.concordia.screen.mapping.routes import cross
from petteia.screen import spline_points
from petteia.screen.frame import backdrop_of
from petteia.screen.grid import Grid, path_rings
from tests.games.concordia.own_map import own_map
from tests.games.concordia.test_maps import MAPS


def drawn(map_id, components=None):
    view = petteia.new("concordia", 3, 1, components=components, map=map_id).view(None)
    network = network_of(view.state.box.board)
    assert network.names[0] in backdrop_of(view.state.box).svg
    return network, charts.chart_of(network, map_id)


def share_inside(shape, points, size):
    grid = Grid(0, 0, *size, 4)
    inside = grid.inside(path_rings(shape))
    return sum(inside[grid.node(point)] for point in points) / len(points)


def check(network, chart):
    width, height = chart.size
    assert all(20 < x < width - 20 and 45 < y < height - 20 for x, y in chart.cities)
    assert min(math.dist(a, b) for a, b in combinations(chart.cities, 2)) > 60
    assert min(math.dist(a, b) for a, b in combinations(chart.spots, 2)) > 22

    names = list(map(name_box, network.names, chart.names))
    tokens = [city_boxes(city, False)[0] for city in chart.cities]
    assert not [(a, b) for a, b in combinations(names + tokens, 2) if overlap(a, b)]

    points = {True: [], False: []}
    for line, route in zip(network.lines, chart.routes, strict=True):
        assert (route[0], route[-1]) == (chart.cities[line.a], chart.cities[line.b])
        curve = spline_points(route, 40)
        points[line.by_sea] += curve[8:-8]
        for number, city in enumerate(chart.cities):
            if number not in (line.a, line.b):
                clearance = min(math.dist(point, city) for point in curve)
                assert clearance > 20, f"{line} runs through {network.names[number]}"
    routed = [
        route for line, route in zip(network.lines, chart.routes, strict=True) if not line.via
    ]
    assert not [pair for pair in combinations(routed, 2) if cross(*pair)]
    assert share_inside(chart.land, points[False], chart.size) > 0.8
    assert share_inside(chart.land, points[True], chart.size) < 0.25

    for province, city in zip(network.provinces, chart.cities, strict=False):
        around = [(city[0] + 16 * math.cos(a), city[1] + 16 * math.sin(a)) for a in range(12)]
        assert share_inside(chart.provinces[province], around, chart.size) > 0


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.slow
def test_each_of_our_maps_has_a_stored_chart_that_is_clear(name):
    network, chart = drawn(name)
    assert chart.trimmed, "run tools/concordia_maps.py"
    check(network, chart)


def far_north(city):
    return (-40 + city % 4, 60 - city // 4 / 3) if city < 12 else (-35.5, 59.7)


@pytest.mark.parametrize("sites", [None, far_north])
def test_land_is_made_for_an_unknown_map_with_or_without_coordinates(tmp_path, sites):
    network, chart = drawn("thule", own_map(tmp_path, sites=sites))
    check(network, chart)
    assert len(path_rings(chart.land)) == 2  # the mainland and the island


def test_a_known_id_does_not_bring_a_coast_that_the_cities_are_not_on(tmp_path):
    text = petteia.games()["concordia"].read("components/standard.toml")
    own = own_map(tmp_path, "italia", sites=far_north).read_text().partition("\n")[2]
    (tmp_path / "whole.toml").write_text(text[: text.index("[maps.italia]")] + own)
    network, chart = drawn("italia", tmp_path / "whole.toml")
    check(network, chart)
    assert chart.land != drawn("italia")[1].land


def test_a_changed_map_keeps_its_real_coast_and_its_cities_places(tmp_path):
    path = tmp_path / "changed.toml"
    path.write_text(
        'extends = "expansions"\n[maps.creta]\nland_no_stop = [["gavdos", "psycheion"]]\n'
    )
    (network, chart), (_, ours) = drawn("creta", path), drawn("creta")
    check(network, chart)
    assert chart.land == ours.land
    assert max(map(math.dist, chart.cities, ours.cities)) < 3
    assert len(chart.routes) == len(ours.routes) + 1
