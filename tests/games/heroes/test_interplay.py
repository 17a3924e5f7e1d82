"""Rules that meet: spells that start battles, battles at sea, and effects in a battle."""

import pytest

import petteia
from petteia.games.heroes import GAME
from tests.games.heroes.positions import Position
from tests.games.heroes.test_battle import STAND, attack


def lines(t):
    return [str(event) for event in t.game.log(None)]


def rewritten(tmp_path, old, new):
    """The path of our components with one change."""
    text = GAME.read("components/standard.toml")
    assert text.count(old) == 1
    path = tmp_path / "set.toml"
    path.write_text(text.replace(old, new), encoding="utf-8")
    return path


def storm(t):
    """Seat 0's Orcs take seat 1's Capital with Haste."""
    t.put(0, "B1", "warlord", *["warrior"] * 4).give(0, mana=2, hand=["haste"])
    t.play("action cast, cast haste, from b1, load warlord, load warrior")
    return t.play(f"load warrior, load warrior, go b0, {STAND}")


def test_a_spell_that_ends_the_game_is_not_left_in_the_air():
    t = storm(Position("orcs", "humans"))
    table = t.game.view(None).to_data()["table"]
    assert (t.game.result.winners, table["casting"], table["discards"]) == ((0,), [], ["haste"])


def test_a_spell_that_eliminates_a_seat_is_finished_and_that_seat_is_skipped():
    t = storm(Position("orcs", "humans", "elves"))
    assert (t.s.casting, len(t.s.discards), t.vp(0)) == ((), 1, 7)
    assert t.asked == (2, "action")


def test_interrupts_nest_in_a_battle_that_a_spell_began():
    t = Position().put(0, "A0", "warrior").put(1, "A5", "warrior")
    t.give(0, mana=7, hand=["teleport", "counterspell"], level=2).give(1, mana=3, hand=["rage"])
    t.give(2, mana=1, hand=["spellbreak"])
    t.play("action cast, cast teleport, target a5, pass, pass, pick warrior a0, cast rage, pass")
    t.play("cast counterspell, cast spellbreak")
    assert (t.asked, t.totals()) == ((0, "tactic"), (2, 5))
    assert [t.vp(seat) for seat in range(3)] == [3, 1, 1]
    assert [t.s.box.spells[each.spell].id for each in t.s.casting] == ["teleport"]


@pytest.mark.parametrize(("card", "asked"), [("rage", 1), ("haste", 1), ("dispel", 1), (None, 0)])
def test_who_is_asked_in_a_battle_depends_only_on_the_size_of_a_hand(card, asked):
    t = Position().put(1, "A5", "warrior").give(1, mana=1, hand=[card] if card else [])
    assert attack(t, "warrior").asked == (asked, "combat_spell" if card else "tactic")


def test_a_hero_sent_away_by_terror_earns_nothing_from_the_win():
    t = Position("humans").give(0, level=3).put(1, "A5", "serf").give(1, mana=4, hand=["terror"])
    attack(t, "warrior", "paladin").play(f"cast terror, {STAND}")
    assert (t.s.last_battle.winner, t.vp(0), t.army(0, "A0")["paladin"]) == (0, 1, 1)
    assert any("Terror: Seat 0 had to move the Paladin from" in line for line in lines(t))


def test_terror_cannot_move_a_hero_that_defends_its_capital():
    t = Position().put(0, "B1", "warrior").put(1, "B0", "warlord").give(0, mana=4, hand=["terror"])
    t.play("action march, go b0, cast terror")
    assert (t.asked[1], t.army(1, "B0")) == ("tactic", {"warlord": 1, "capital": 1})


def sea_fight(t):
    t.put(0, "A0", "sea").put(1, "sea_nw", "sea", "serf", "serf")
    return t.play("action sail")  # the one sea on that shore is the only place to go


def test_at_sea_a_full_vessel_gains_no_ally_and_no_conscript():
    t = Position().put(1, "A1", "warrior").give(1, food=3, mana=3, hand=["spectral_ally"])
    sea_fight(t).play("cast spectral_ally, tactic stand_fast, tactic conscripts, pay")
    assert (t.totals(), t.army(1, "A1")) == ((4, 5), {"warrior": 1})


def test_a_fleet_that_retreats_goes_home_whole():
    t = sea_fight(Position()).play("tactic stand_fast, tactic retreat")
    assert (t.army(1, "B0"), t.vp(1)) == ({"serf": 2, "sea": 1, "capital": 1}, 0)


@pytest.mark.parametrize(("region", "price"), [("A4", "2 Ore"), ("A0", "3 Ore")])
def test_a_heros_discount_on_tactics_needs_the_hero_in_the_battle(tmp_path, region, price):
    old = 'do = [{ op = "damage", side = "self", n = -2 }]\n\n[[faction.hero.ability]]'
    new = 'do = [{ op = "discount", item = "tactic", n = 1, when = { abroad = true } }]'
    path = rewritten(tmp_path, old, f"{new}\n\n[[faction.hero.ability]]")
    t = Position("humans", components=path).give(0, ore=3, level=2).put(1, "D4", "serf")
    t.put(0, "A4", "warrior").put(0, region, "paladin")
    t.play("action march")
    t.play("load warrior, load paladin, go d4" if region == "A4" else "from a4, go d4")
    assert price in t.game.view(0).label("tactic shield_wall")


def test_a_piece_destroyed_after_a_battle_is_mourned_at_once(tmp_path):
    old = 'do = [{ op = "spawn", kind = "serf", n = 1, at = "capital", per = "losses", max = 2 }]'
    new = 'do = [{ op = "destroy", kinds = ["hero"], n = 1, at = "here" }]'
    t = Position("undead", components=rewritten(tmp_path, old, new)).give(0, mana=3)
    attack(t.put(1, "A5", "serf"), "knight").play(STAND)
    assert (t.asked, t.offered("use")) == ((0, "use"), {"deathless"})


def test_the_log_says_why_a_token_gave_nothing():
    t = Position().put(0, "A0", "warrior").hide("A1", "wild_game").give(0, food=10)
    assert "Wild Game: Seat 0 could hold no more Food" in lines(t.play("action march, go a1"))


def easy_answers(t):
    view = t.game.view(t.seat)
    return {petteia.bot("easy", seed=seed).choose(view) for seed in range(10)}


def test_easy_covers_damage_with_the_least_loss():
    t = attack(Position().put(1, "A5", "serf", "warrior"), "warrior", "warrior").play(STAND)
    assert (t.asked, easy_answers(t)) == ((1, "casualty"), {"destroy warrior"})


def test_easy_pays_for_no_ability_that_can_do_nothing():
    t = Position("undead").build(0, "black_library").put(0, "A0", *["serf"] * 11)
    t.give(0, mana=10, level=2).s.last_round = 1
    t.s.players[0].tokens = 1
    assert (t.play("pass").offered("use"), easy_answers(t)) == ({"exhume"}, {"end turn"})


def test_easy_conscripts_nobody_into_a_lost_battle():
    t = Position().put(1, "A5", "serf").put(1, "A3", "serf").give(1, food=3)
    attack(t, "warrior", "warrior").play("tactic stand_fast, tactic conscripts, pay")
    assert (t.asked, easy_answers(t)) == ((1, "pick"), {"stop"})


def test_easy_wastes_no_food_on_a_battle_that_it_cannot_win():
    t = Position().put(1, "A5", "serf").give(1, food=3)
    attack(t, "warrior", "warrior").play("tactic stand_fast")
    assert "tactic conscripts" in t.game.legal_moves(1)
    assert "tactic conscripts" not in easy_answers(t)


def test_easy_goes_where_its_abilities_pay():
    t = Position("lionkin").put(0, "A5", "warrior").play("action march")
    regions = t.s.board.regions
    assert {regions[move.a].terrain for move in easy_answers(t)} == {"desert"}
