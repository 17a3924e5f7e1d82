"""The maps' data and own rules (MAP-1 to MAP-7), and maps of one's own."""

from collections import Counter

import pytest

import petteia
from petteia.testing import play_out
from tests.games.concordia.own_map import own_map
from tests.games.concordia.positions import Position

# Cities, provinces, roads, sea lines, and the fewest and the most players.
MAPS = {
    "italia": (25, 11, 40, 23, 2, 4),
    "imperium": (30, 12, 44, 35, 3, 5),
    "hellas": (25, 10, 27, 31, 2, 4),
    "cyprus": (30, 12, 44, 27, 3, 5),
    "ionium": (30, 12, 42, 35, 3, 5),
    "ionium_small": (22, 9, 31, 22, 2, 3),
    "creta": (20, 9, 27, 18, 2, 3),
    "corsica": (20, 8, 34, 16, 2, 3),
    "britannia": (23, 10, 37, 21, 2, 4),
    "byzantium": (28, 10, 37, 33, 3, 5),
    "hispania": (23, 9, 34, 24, 2, 4),
}


@pytest.mark.parametrize("name", MAPS)
def test_a_map_has_its_figures_and_every_line_can_be_reached(name):
    cities, provinces, roads, lanes, fewest, most = MAPS[name]
    board = Position(map=name).board
    assert (board.capital, len(board.province_ids)) == (cities, provinces)
    starts = [board.in_city(city, kind) for kind, city in enumerate(board.start)]
    assert [len(board.distance[start]) for start in starts] == [roads, lanes]
    assert board.lines == roads + lanes
    for players in {2, 3, 4, 5} - set(range(fewest, most + 1)):
        with pytest.raises(petteia.SetupError, match=f"is for {fewest} to {most} players"):
            petteia.new("concordia", players, map=name)


def test_britannia_starts_and_places_each_kind_in_its_own_capital():
    t = Position(map="britannia")
    assert t.seen["players"][0]["colonists"] == ["land:londinium", "sea:portus_itius"]
    assert t.play("play tribune").moves == [
        "place land londinium",
        "place sea portus_itius",
        "done",
    ]
    assert t.refusal("place sea londinium") == "Londinium has no sea line (COL-3)"
    t = Position(map="britannia").give(0, 20, colonists="sea:dubris-portus_itius")
    assert t.play("play architect").refused("build portus_itius").rule == "ARCH-9"


def test_a_colonist_crosses_the_adriatic_for_a_step_but_cannot_stop_there():
    t = Position(map="ionium").give(0, colonists="land:apollonia-scodra sea:athenae")
    t.play("play architect", "pick land:apollonia-scodra")
    assert t.refused("move land:apollonia-brundisium").rule == "MAP-3"
    assert t.label("move land:brundisium-canusium").endswith("2 steps")


def test_twin_sea_lines_hold_one_colonist_each():
    t = Position(map="ionium").give(1, colonists="sea:messana-neapolis")
    t.give(0, colonists="sea:croton-messana").play("play architect", "pick sea:croton-messana")
    assert t.refused("move sea:messana-neapolis").rule == "ARCH-4"
    t.play("move sea:messana-neapolis:2")
    assert t.seen["players"][0]["colonists"] == ["sea:messana-neapolis:2"]


def test_the_bonus_of_gavdos_is_chosen_each_time_and_its_marker_pays_for_that_good():
    t = Position(map="creta", salt=True).cities(gavdos="salt").give(0, goods={}, houses="gavdos")
    t.s.magnus = 0
    assert t.seen["provinces"]["gavdos"] == {"good": None, "spent": False}
    t.give(1, 0).play("play prefect", "produce gavdos")
    assert t.moves == [f"choose {good}" for good in ("brick", "food", "tool", "wine", "cloth")]
    assert t.play("choose cloth").goods() == {"cloth": 2, "salt": 1}
    assert t.play("play prefect", "cash").coins(1) == 1 + 2
    assert t.seen["provinces"]["gavdos"] == {"good": None, "spent": False}


def test_corsica_adds_two_coins_only_to_spent_markers():
    t = Position(map="corsica").cities(albiana="food", palla="brick").give(0, 0).give(2, 0)
    assert t.play("play prefect", "cash").coins() == 0
    t.play("play prefect", "produce subasani", "play prefect", "cash")
    assert t.coins(2) == 2 + 2


@pytest.mark.parametrize(
    ("name", "salt", "figures"),
    [
        ("byzantium", False, [7, 6, 6, 5, 4]),
        ("byzantium", True, [7, 6, 5, 4, 3, 3]),
        ("hispania", False, [6, 5, 5, 4, 3]),
        ("hispania", True, [5, 5, 4, 3, 3, 3]),
    ],
)
def test_the_salsa_maps_add_a_token_of_each_letter(name, salt, figures):
    t = Position(map=name, salt=salt)
    made = Counter(t.seen["cities"].values())
    assert [made[good] for good in t.box.goods] == figures


def test_a_map_of_ones_own_plays_with_every_option(tmp_path):
    options = dict.fromkeys(("salt", "forum", "venus", "wine_row", "buy_start"), True)
    game = petteia.new("concordia", 2, 1, components=own_map(tmp_path), map="thule", **options)
    for _ in play_out(game, ["easy"]):
        pass
    assert petteia.load(game.record().to_json()).result == game.result
    assert not game.result.truncated


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ('sea_twins = [["c1", "c2"]]', "no sea line joins c1 to c2"),
        ('land_no_stop = [["c1", "c0"]]', "c1 is already joined to c0"),
        ('free_bonus = ["atlantis"]', "'atlantis' is not in maps.thule.provinces"),
        ("min_players = 4\nmax_players = 3", "less than min_players"),
        ("coordinates = { c0 = [1, 2] }", "c1 is missing; give every city's"),
    ],
)
def test_a_fault_in_ones_own_map_is_named(tmp_path, more, fault):
    with pytest.raises(petteia.ComponentError, match=fault):
        petteia.new("concordia", 3, components=own_map(tmp_path, more=more), map="thule")


def test_an_option_whose_table_a_file_lacks_is_refused(tmp_path):
    with pytest.raises(petteia.SetupError, match=r"salt needs a \[salt\] table"):
        petteia.new("concordia", 3, components=own_map(tmp_path, base="standard"), salt=True)
