"""Marching, sailing, flying and exploring."""

from tests.games.heroes.positions import Position

FIVE = ["serf"] * 5


def test_opponents_and_deserts_end_a_march():
    t = Position().put(0, "A2", "warrior").put(1, "A3", "serf").play("action march")
    assert t.offered("go") == {"a0", "a1", "a3", "a6"}
    assert t.refusal("go b6").endswith("Speed 2; opponents and Deserts end a March (MAR-1)")
    assert t.refusal("go a2") == "A move must end somewhere else (MOV-2)"
    assert t.refusal("go sea_nw").endswith("only by ferry or in a Vessel (MAR-1)")
    assert {"b6", "b2"} & Position().put(0, "A6", "serf").play("action march").offered("go") == {
        "b6"
    }


def test_desert_pass():
    t = Position("lionkin").put(0, "A2", "warrior").build(0, "sun_shrine").play("action march")
    assert "b6" in t.offered("go")


def test_a_full_region_can_be_crossed_but_not_entered():
    t = Position().put(0, "A1", *FIVE).put(0, "A0", "warrior").play("action march, from a0")
    assert "a4" in t.offered("go")
    assert t.refusal("go a1") == "You may have at most 5 troops in Aldmark Fields (GEN-7)"


def test_five_troops_march_at_most_and_a_capital_has_no_limit():
    t = Position().put(0, "A0", *FIVE, "warrior").play("action march" + ", load serf" * 5)
    assert t.refusal("load warrior") == "At most 5 troops march together (MAR-1)"
    t = Position().put(0, "A0", *FIVE).put(0, "A1", "warrior").play("action march, from a1, go a0")
    assert t.army(0, "A0") == {"serf": 5, "warrior": 1, "capital": 1}


def test_a_troop_that_would_strand_the_group_is_not_offered():
    t = Position().put(0, "A0", "paladin", "serf", "serf")
    t.put(0, "A1", *FIVE[:4]).put(0, "A2", *FIVE[:4]).put(0, "A3", *["warrior"] * 4)
    t.play("action march, from a0, load serf")
    assert t.offered("load") == {"serf"}
    assert t.refusal("load paladin").endswith("nowhere to go (MOV-2)")


def test_towers_link_to_the_capital_for_their_owner_only():
    t = Position().put(0, "C9", "tower", "paladin").put(0, "B9", "tower").give(0, level=2)
    reach = t.play("action march").offered("go")
    assert ("a0" in reach, "b9" in reach) == (True, False)
    t = Position().put(1, "A1", "tower").put(0, "A0", "warrior").play("action march")
    assert "b0" not in t.offered("go")


def test_nothing_enters_the_closed_continent():
    t = Position("humans", "orcs").put(0, "A4", "warrior").play("action march")
    assert t.refusal("go d4") == "Dunmere Crags is on the closed continent (SET-3)"


def test_a_heros_speed_helps_only_its_own_march():
    t = Position("lionkin").put(0, "A0", "huntress", "serf").give(0, level=2)
    assert "a9" not in t.play("action march, load serf").offered("go")
    assert "a9" in t.play("load huntress").offered("go")


def test_sailing_from_dock_to_dock_with_passengers():
    t = Position("orcs").put(0, "A0", "sea", "warlord", "serf", "serf")
    t.play("action sail, load warlord, load serf")
    assert t.refusal("load serf") == "The Vessel carries at most 2 troops (VES-1)"
    assert t.refusal("go a3") == "Aldmark Hills has no shore (SAI-1)"
    assert "a7" not in t.offered("go")
    assert t.play("go b4").army(0, "B4") == {"serf": 1, "warlord": 1, "sea": 1}


def test_capacity_can_be_raised():
    t = Position().put(0, "A0", "sea", *FIVE).play("action sail" + ", load serf" * 3)
    assert t.asked == (0, "destination")


def test_passengers_stay_aboard_at_sea():
    t = Position().put(0, "sea_n", "sea", "serf").start()
    assert "march" not in t.offered("action")
    assert t.play("action sail, go a8").army(0, "A8") == {"serf": 1, "sea": 1}


def test_a_central_sea_ends_a_sail_unless_the_vessel_is_made_for_it():
    def reach(faction):
        return Position(faction).put(0, "strait_n", "sea").play("action sail").offered("go")

    assert ("centre" in reach("humans"), "b7" in reach("humans")) == (True, False)
    assert "b7" in reach("undead")


def test_a_central_sea_costs_a_flight_two_and_ferries_do_not_help():
    t = Position().put(0, "A9", "air").play("action fly")
    assert "c9" in t.offered("go")
    assert "c5" not in t.offered("go")
    assert t.refusal("go strait_n") == "A flight ends at sea only to attack a Sea Vessel (FLY-3)"
    t = Position().put(0, "A0", "air").put(0, "C9", "tower").play("action fly")
    assert "c1" in t.offered("go")


def test_a_long_list_of_regions_is_asked_in_two_steps():
    t = Position("elves", "orcs", "humans", "dwarves", "lionkin", "undead")
    t.put(0, "centre_w", "sea").play("action sail")
    assert (t.offered("go"), t.offered("area")) == (set(), {*"abcdef", "seas"})
    assert t.refusal("go a9").endswith("not in an area that you have chosen (DEC-1)")
    assert {id[0] for id in t.play("area b").offered("go")} == {"b"}
    assert t.play("go b4").army(0, "B4") == {"sea": 1}


def air_raid(t):
    t.put(0, "A4", "air", "warrior").put(1, "sea_n", "sea").hide("B8", "wild_game")
    return t.play("action fly, load warrior, go sea_n, tactic stand_fast, tactic stand_fast")


def test_an_air_vessel_that_wins_at_sea_lands_and_explores():
    t = air_raid(Position().put(2, "B4", "serf").put(0, "A8", *FIVE))
    assert t.offered("go") == {"a4", "b8"}
    assert t.refusal("go b4").endswith("room and no opponent (FLY-5)")
    assert (t.play("go b8").army(0, "B8"), t.res()) == ({"warrior": 1, "air": 1}, (2, 0, 0))


def test_with_nowhere_to_land_it_is_lost_with_its_passengers():
    t = Position().put(0, "A7", "air", "warrior").put(1, "sea_w", "sea")
    t.put(2, "A6", "serf").put(2, "D6", "serf")
    t.play("action fly, load warrior, go sea_w, tactic stand_fast, tactic stand_fast")
    assert (t.s.last_battle.winner, list(t.s.players[0].armies)) == (0, [t.at("A0")])


def test_only_the_last_region_is_explored_and_its_tokens_in_order():
    t = (
        Position()
        .put(0, "A1", "serf")
        .hide("A4", "ore_vein")
        .hide("A8", "lost_caravan", "wild_game")
    )
    t.play("action march, go a8")
    assert t.s.face_down >> t.s.exploring + 1 & 1
    assert (t.play("choose mana, choose mana, choose ore").res(), t.face_up()) == (
        (2, 1, 2),
        {"A8"},
    )


def test_a_second_token_waits_if_the_first_kills_the_explorer():
    t = Position().put(0, "A4", "serf").hide("A8", "monster_lair", "wild_game")
    t.play("action march, go a8")
    assert (t.army(0, "A8"), t.vp(), t.res()) == ({}, 2, (0, 0, 0))
    assert t.game.view(0).to_data()["table"]["tokens"] == {"A8": [None]}


def test_a_hazard_takes_a_vessel_that_came_alone():
    t = Position().put(0, "A0", "air").hide("A1", "monster_lair").play("action fly, go a1")
    assert (t.army(0, "A1"), t.vp()) == ({}, 2)
    t = Position().put(0, "A0", "sea", "serf").hide("sea_nw", "sea_serpent")
    t.play("action sail, load serf, go sea_nw")
    assert (t.army(0, "sea_nw"), t.vp()) == ({"sea": 1}, 3)


def test_a_whirlpool_sends_vessel_and_passengers_home():
    t = Position().put(0, "A4", "sea", "warrior").hide("sea_n", "whirlpool")
    t.play("action sail, load warrior, go sea_n")
    assert t.army(0, "A0") == {"warrior": 1, "sea": 1, "capital": 1}


def test_the_sure_footed_ignore_a_hazard_and_its_vp_but_only_where_they_are():
    def explore(unit):
        t = Position("elves").put(0, "A0", "druid", "warrior").hide("A1", "monster_lair")
        t.play(f"action march, load {unit}, go a1")
        return t.army(0, "A1"), t.vp(), t.s.unresolved

    assert (explore("druid"), explore("warrior")) == (({"druid": 1}, 0, 0), ({}, 2, 0))


def test_a_site_stays_and_serves_whoever_controls_it():
    t = Position().put(0, "A0", "warrior").hide("A6", "rich_lode").play("action march, go a6")
    assert t.finish_round().res() == (0, 1, 0)
    t = Position().site("A6", "rich_lode").site("A6", "forgotten_shrine").put(1, "A6", "serf")
    assert (t.collect().res(0), t.res(1), t.score(1)["abilities"]) == ((0, 0, 0), (0, 1, 0), 2)
