import re
from collections import Counter

import pytest

import petteia
from petteia.games.xidit import GAME
from petteia.games.xidit.screen.layout import layout_of
from petteia.testing import play_out, position

TEXT = GAME.read("components/standard.toml")


def custom(tmp_path, old, new, players=4):
    assert old in TEXT
    path = tmp_path / "set.toml"
    path.write_text(TEXT.replace(old, new), encoding="utf-8")
    return petteia.new("xidit", players=players, seed=1, components=path)


@pytest.mark.parametrize(("players", "cities", "regions"), [(3, 18, 7), (4, 21, 9)])
def test_the_map_is_whole_and_regions_follow_its_roads(players, cities, regions):
    box = position(petteia.new("xidit", players=players, seed=1)).box
    board = box.board
    assert (len(board.cities), len(board.regions)) == (cities, regions)
    assert max(board.distance[1][city] for city in board.cities) < 10
    for region in board.regions:
        for i, city in enumerate(region.cities):
            assert region.cities[i - 1] in board.exits[city]
    assert {len(tile.recruits) for tile in box.tiles.values()} == {5}
    assert Counter(titan.size for titan in box.titans) == {3: 2, 4: 2, 5: 2}


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('a = 1, b = 3, colour = "red"', 'a = 1, b = 3, colour = "blue"', "two blue roads"),
        ("{ city = 21,", "{ city = 20,", "20 is used twice"),
        ("threat_pile = 6", "threat_pile = 7", "deals 22 tiles of 21"),
        ("eliminations = [1, 1, 1]", "eliminations = [2, 1, 1]", "leave one winner"),
        ("reinforcements = 2", "reinforcements = 10", "leave no threat"),
        ("bastion = true", "bastion = false", "exactly one bastion"),
        ("[14, 19, 20, 16, 15]", "[14, 20, 16, 15]", "city 19 touches no region"),
        ('map = "full"', 'map = "vast"', "'vast' is not in maps"),
        ("[4, 8, 12]", "[4, 8, 13]", "after the last year"),
        ('id = "t3b"', 'id = "t3a"', "'t3a' is used twice"),
        ("count = 18", "count = 1000000", "not a whole number from 1 to 50"),
    ],
)
def test_a_faulty_set_is_refused_in_words(tmp_path, old, new, fault):
    with pytest.raises(petteia.ComponentError, match=rf"Line \d+, .*{fault}"):
        custom(tmp_path, old, new)


def test_a_changed_set_is_played_and_recorded(tmp_path):
    game = custom(tmp_path, "years = 12\ncensus_years = [4, 8, 12]", "years = 2\ncensus_years = []")
    list(play_out(game, ["easy"]))
    assert position(game).year == 2
    assert petteia.load(game.record().to_json()).result == game.result


@pytest.mark.parametrize(
    ("city", "label"),
    [
        ("x = 320, y = 860", "Start in Dunlin"),
        ('x = 320, y = 860, name = "Ys"', "Start in Ys"),
        ("x = 300, y = 900", "Start in city 4"),
    ],
)
def test_a_city_has_its_own_name_or_ours_only_on_our_map(tmp_path, city, label):
    game = custom(tmp_path, "x = 320, y = 860", city)
    assert game.view(game.to_move[0]).label("start 4").partition(":")[0] == label


def test_a_road_bends_and_its_region_follows(tmp_path):
    road = 'a = 1, b = 2, colour = "blue"'
    layout = layout_of(position(custom(tmp_path, road, f"{road}, via = [[0, 560]]")).box)
    course = layout.course(2, "blue")
    assert (course[0], course[-1]) == (layout.cities[2], layout.cities[1])
    westmost = min(course)
    assert 0 < westmost[0] < layout.cities[1][0] - 50
    assert westmost in layout.borders[1]
    assert layout.road_path(1, "blue") == layout.road_path(2, "blue")


def test_the_rules_page_defines_each_rule_that_it_cites_once():
    page = GAME.read("rules.md")
    defined = re.findall(r"\*\*([A-Z]+-\d+)\*\*", page)
    assert len(defined) == len(set(defined))
    assert set(re.findall(r"[A-Z]+-\d+", page + TEXT)) == set(defined)
    actions = petteia.new("xidit", players=3, seed=1).actions
    listed = [text for text in re.findall(r"`(.+?)`", page) if text != "memory"]
    assert set(listed) <= set(actions)
    assert {text.split()[0] for text in listed} == {move.verb for move in actions}
