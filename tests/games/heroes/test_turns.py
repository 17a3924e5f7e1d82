"""Set-up, turns, following, mustering and the Capital actions."""

import pytest

import petteia
from petteia.engine import bits
from petteia.games.heroes.board import FOOD, MANA, ORE
from petteia.testing import position
from tests.games.heroes.positions import Position


@pytest.mark.parametrize(
    ("players", "seats", "map", "tokens"),
    [(1, 2, "four", 44), (2, 2, "four", 44), (3, 3, "four", 54), (5, 5, "six", 85)],
)
def test_set_up(players, seats, map, tokens):
    game = petteia.new("heroes", players, 3)
    while position(game).phase == "setup":
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    s = position(game)
    assert (game.seats, s.board.data.id, s.unresolved.bit_count()) == (seats, map, tokens)
    mine = game.view(0).to_data()["table"]["players"][0]
    assert mine["armies"] == {mine["capital"]: {"serf": 2, "warrior": 1, "capital": 1}}
    assert len(mine["hand"]) == 1
    assert players == 1 or set(mine["resources"].values()) == {2}


def test_capitals_are_placed_in_reverse_order_next_to_each_other():
    game = petteia.new("heroes", 3, 1, first_player="seat 1")
    assert game.to_move == (0,)
    game.play(0, "capital a")
    assert game.legal_moves(2) == ("capital b", "capital d")
    game.play(2, "capital b")
    game.play(1, "capital c")
    assert (game.to_move, game.view(1).question.kind) == ((1,), "action")


@pytest.mark.parametrize(("players", "drawn"), [(4, 4), (5, 6)])
def test_expansion_factions_are_drawn_only_at_large_tables(players, drawn):
    deals = [position(petteia.new("heroes", players, seed)) for seed in range(12)]
    assert len({player.faction for s in deals for player in s.players}) == drawn


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"faction_0": "orcs", "faction_2": "Orcs"}, "Only one seat can play the orcs"),
        ({"faction_3": "elves"}, "no seat 3 to play the elves"),
        ({"first_player": "seat 3"}, "no seat 3 to play first"),
        ({"closed_continent": "cindral"}, "closed only with 1 or 2"),
    ],
)
def test_options_that_clash_are_refused(options, message):
    with pytest.raises(petteia.SetupError, match=message):
        petteia.new("heroes", 3, **options)


def test_a_round_is_two_turns_each_and_then_the_marker_passes():
    t = Position().start()
    order = [t.seat] + [t.play("pass").seat for _ in range(8)]
    assert (order, t.s.round) == ([0, 1, 2, 3, 0, 1, 2, 3, 1], 2)


def test_an_impossible_action_is_not_offered():
    t = Position().start()
    assert t.offered("action") == {"research", "tax"}
    assert t.refusal("action sail") == "Your Galleon is not in play (TRN-2)"
    assert t.refusal("tax ore") == "First put an action token on Tax (TRN-1)"


def test_followers_go_clockwise_and_the_track_turns_once_after_them():
    t = Position().put(0, "A0", "serf").put(3, "D0", "serf")
    t.s.tax = (ORE, MANA, FOOD)
    t.start(1).play("action tax, tax ore")
    assert t.asked == (3, "follow")
    t.play("follow, tax ore, follow, tax mana, choose food")
    assert (t.res(1), t.res(3), t.res(0)) == ((0, 4, 0), (0, 4, 0), (1, 0, 3))
    assert (t.s.tax, t.army(3, "D0")) == ((MANA, FOOD, ORE), {"capital": 1})
    assert t.play("pass").offered("action") == {"research"}
    assert t.finish_round().army(3, "D0") == {"serf": 1, "capital": 1}


@pytest.mark.parametrize(("serfs", "asked"), [(1, (1, "action")), (2, (1, "follow"))])
def test_following_a_build_needs_a_second_serf_for_the_building(serfs, asked):
    t = Position().give(0, 4, 4, 4).give(1, ore=3).put(1, "B0", *["serf"] * serfs)
    assert t.play("action build").asked == asked


def test_a_muster_must_be_possible_without_its_serf():
    t = Position().put(0, "A0", "serf").give(0, mana=9, hand=["transmute"])
    t.play("action cast, cast transmute")
    assert (t.asked, t.game.legal_moves(0)) == ((0, "muster"), ("decline",))
    assert t.refusal("muster march") == "You would have no troop that can march (MUS-2)"
    t = Position().put(0, "A0", "serf").put(0, "A1", "warrior").give(0, mana=9, hand=["knighting"])
    assert t.play("action march, from a1, go a5").offered("muster") == {"march"}


def test_a_serf_that_has_just_come_home_can_muster_but_only_once():
    t = Position().put(0, "A1", "serf", "serf", "warrior").give(0, mana=2, hand=["transmute"])
    t.play("action march, load serf, load serf, go a0, muster cast, cast transmute")
    assert t.asked == (1, "action")


def test_recruiting_is_refused_with_reasons():
    t = Position().put(0, "A0", *["serf"] * 10).build(0, "aerie").give(0, food=3)
    t.play("action recruit")
    assert t.offered("recruit") == {"serf", "warrior"}
    assert t.refusal("recruit two serfs") == "You do not have 2 Serfs left in your supply (GEN-2)"
    assert t.refusal("recruit paladin") == "Build the Cathedral to unlock the Paladin (REC-1)"
    assert t.refusal("recruit air") == "You need 2 more Mana for the Griffin (REC-1)"
    assert t.refusal("recruit lich") == "That belongs to the Undead, not the Humans (GEN-1)"


def test_build_buys_a_vessel_or_locks_a_serf():
    def table():
        return (
            Position().put(0, "A0", "serf").build(0, "sea_dock").give(0, 2, 3).play("action build")
        )

    assert table().play("recruit sea").army(0, "A0") == {"serf": 1, "sea": 1, "capital": 1}
    t = table()
    assert t.refusal("build sea_dock") == "The Sea Dock is already built (BLD-2)"
    assert t.refusal("upgrade") == "Level 2 needs 2 more Food, 1 more Ore and 4 more Mana (BLD-3)"
    t.play("build aerie").finish_round()
    assert (t.army(0, "A0"), t.s.players[0].locked()) == ({"capital": 1}, 2)


def test_a_tower_costs_its_distance_and_reveals_its_borders():
    t = Position().put(0, "A9", "serf").give(0, ore=3).play("action build")
    assert (t.res(), t.army(0, "A9")) == ((0, 0, 0), {"serf": 1, "tower": 1})
    assert t.face_up() == {"A5", "A7", "A8"}


def test_tower_limits():
    def table(*factions, level):
        t = Position(*factions).put(0, "A1", "serf", "tower").give(0, ore=4, level=level)
        for region in ("A0", "A2", "B9", "B1"):
            t.put(0, region, "serf")
        return t.play("action build")

    assert table(level=1).refusal("tower b9").endswith("supports only 1 Tower (BLD-5)")
    t = table(level=2)
    assert t.offered("tower") == {"b9"}
    assert t.refusal("tower a2") == "You may have only 1 Tower on a continent (BLD-5)"
    assert t.refusal("tower a1") == "Aldmark Fields already has a Tower (BLD-6)"
    assert t.refusal("tower a0").endswith("region with a Capital (BLD-5)")
    assert t.refusal("tower a3") == "A Tower needs a Serf of yours in Aldmark Hills (BLD-4)"
    assert t.refusal("tower b1") == "A Tower in Brynhold Fields needs 1 more Ore (BLD-4)"
    assert table("humans", "orcs", level=2).offered("tower") == {"a2", "b9"}


def test_a_closed_continent_lengthens_tower_distance():
    open, closed = Position(), Position("humans", "orcs")
    distances = [t.s.board.tower_distance[t.at("A0")][t.at("C8")] for t in (open, closed)]
    assert distances == [5, 7]
    assert closed.at("D4") not in bits(closed.s.board.within(1 << closed.at("A4"), 3))


def test_conjuring_draws_three_and_discards_to_the_limit():
    t = Position().give(0, hand=["rage"]).play("action research, conjure")
    assert len(t.hand()) == 4
    while t.asked == (0, "discard"):
        t.play(t.game.legal_moves(0)[0])
    assert (len(t.hand()), len(t.s.discards)) == (1, 3)


@pytest.mark.parametrize(("discards", "drawn"), [((5, 6, 7, 8), 3), ((5,), 1), ((), 0)])
def test_an_empty_deck_is_made_from_the_discards(discards, drawn):
    t = Position().give(0, level=3)
    t.s.deck.cards = t.s.deck.backs = ()
    t.s.discards.cards = discards
    t.play("action research, conjure")
    assert (len(t.hand()), len(t.s.deck), len(t.s.discards)) == (drawn, len(discards) - drawn, 0)


def test_gains_stop_at_ten():
    assert Position().give(0, ore=9).play("action tax, tax ore").res() == (0, 10, 0)


def test_workers_are_limited_by_spaces_and_barren_land_gives_nothing():
    t = (
        Position("orcs")
        .put(0, "A1", "serf", "serf", "serf")
        .put(0, "A6", "serf")
        .put(0, "A8", "serf")
    )
    assert t.collect().res() == (2, 0, 0)


def test_everyone_draws_before_anyone_discards():
    t = Position().give(0, hand=["rage"]).give(3, hand=["haste"]).collect()
    assert (t.asked, [len(t.hand(seat)) for seat in range(4)]) == ((0, "discard"), [2, 1, 1, 2])
    assert t.play("discard rage").asked == (3, "discard")
