"""The examples by which the game is taught, each with its own numbers."""

import pytest

from petteia.engine import NONE, bits
from petteia.games.heirs.pieces import ATTACK, DEFENCE
from petteia.games.heirs.rules.officials import place_revolt
from petteia.games.heirs.rules.stores import room_for
from petteia.games.heirs.scoring import top_official
from tests.games.heirs.positions import CUL, DIP, MIL, Position


def test_01_an_emissary_gives_no_control():
    x = Position().put("c1", emissary=1)
    assert x.s.controller[x.t("c1")] == NONE
    assert top_official(x.s, x.t("c1")) == 1


def test_02_three_of_seven_districts_are_ready():
    x = Position().monument(0, "colossus", "p1a").put("l1", tyrant=0, revolt=True)
    x.put("r1", tyrant=0).put("c1", tyrant=0, emissary=1).start()
    assert sum(x.s.controller[each] == 0 for each in x.box.board.territory_of) == 7
    assert x.ready == ["p1b", "p1c", "r1"]
    assert "monument" in x.refused("act p1a").reason
    assert "revolt" in x.refused("act l1").reason
    assert "precept" in x.refused("act c1").reason


def test_03_tyrants_block_and_a_treasurer_opens():
    x = Position().put("l1", tyrant=1).put("r1", "temple-1", tyrant=1)
    assert x.network() == {"p1"}
    x.put("r1", "temple-1", treasurer=0)
    assert x.network() == set(x.box.board.territory_ids) - {"l1", "p2", "p3"}


def test_04_precepts_block_and_an_emissary_is_always_connected():
    x = Position().put("l1", tyrant=1).put("r1", emissary=1).put("c1", tyrant=0)
    assert x.network() == {"p1"}
    assert x.put("b2", emissary=0).network() == {"p1", "b2"}


def test_05_a_revolt_opens_the_way():
    x = Position().put("l1", tyrant=1).put("r1", tyrant=1, revolt=True).put("c1", tyrant=0)
    assert {"r1", "c1"} <= x.network()


def test_06_a_district_under_a_treasurer_still_acts():
    x = Position().put("l1", "temple-1", tyrant=0, treasurer=1, cul=1).give(0, "temple-2")
    x.start().play("act l1")
    assert (x.rule("use offering"), x.rule("develop")) == ("DIS-4", "DEV-1")
    x.play("plan", "deck cultural")
    assert (x.kind, x.bank()[CUL], x.store("l1")) == ("actions", 2, (0, 0, 1, 0))


@pytest.mark.parametrize(
    ("cards", "colours", "room"),
    [
        (["garrison-1", "garrison-2"], (MIL,), 2),
        (["temple-1", "smith-5"], (CUL,), 1),
        (["university-8"], (0, 1, 2, 3), 1),
    ],
)
def test_07_room(cards, colours, room):
    x = Position()
    name = ("mil", "dip", "cul")[colours[0]]
    assert room_for(x.put("l1", *cards, **{name: room - 1}).s, x.d("l1")) == colours
    assert room_for(x.put("l1", *cards, **{name: room}).s, x.d("l1")) == ()


def test_08_discount():
    x = Position().give(0, "estate-1", "estate-2").start()
    x.play("act p1a", "develop", "build estate-1", "discount estate-2")
    assert (x.bank(), x.hand(), x.stack("p1a")) == ([3, 2, 3, 2], [], ["estate-1"])


def test_09_colour_clash():
    x = Position().put("p1a", "agora-1", "smith-5", eco=1).give(0, "estate-1").start()
    x.play("act p1a", "develop", "build estate-1", "discount none", "pay economic bank")
    assert (x.stack("p1a"), x.store("p1a")) == (["estate-1", "smith-5"], (0, 0, 0, 0))
    assert x.bank() == [3, 1, 3, 2]


@pytest.mark.parametrize(("source", "reaches"), [("c1", True), ("b1", True), ("r1", False)])
def test_10_across_water(source, reaches):
    x = Position().put("r1", tyrant=0).put("c1", tyrant=0).put("b1", tyrant=0).give(0, "temple-2")
    x.start().play(f"act {source}")
    if reaches:
        x.play("expand", "target b2", "build temple-2")
        assert x.officials("b2") == (0, None, None)
    else:
        assert x.rule("expand") == "EXP-1"


@pytest.mark.parametrize("seat", [0, 1])
def test_11_one_winner_means_one_monument(seat):
    x = Position(2).monument(1, "colossus", "p2a").start(seat=seat).play(f"act p{seat + 1}b")
    assert "winning places" in x.refused("consecrate").reason


def test_12_trade():
    x = Position().give(0, "raid").give(1, "omen").start()
    assert "p2" not in x.network()
    x.play("act p1a", "trade", "target p2", "offer card raid", "offer influence military")
    x.play("want card cultural", "want influence economic", "accept", "give omen")
    assert (x.hand(0), x.hand(1)) == (["omen"], ["raid"])
    assert (x.bank(0), x.bank(1)) == ([2, 3, 3, 4], [4, 3, 3, 2])
    assert [bits(player.truces) for player in x.s.players] == [(1,), (0,), ()]
    assert x.ready == ["p1b", "p1c"]


@pytest.mark.parametrize(("cards", "treasurer", "limit"), [(1, None, 2), (2, None, 3), (2, 2, 1)])
def test_13_limit(cards, treasurer, limit):
    x = Position().put("l1", *["temple-1"] * cards, tyrant=0, treasurer=treasurer)
    x.give(0, "campaign").start().attack("l1", "campaign", "c1")
    assert x.s.contention.limits[0] == limit


@pytest.mark.parametrize(
    ("black", "glory", "gained"), [(7, [0, 1, 0], [0, 1, 0]), (6, [0, 0, 1], [1, 0, 0])]
)
def test_14_contention(black, glory, gained):
    x = Position().put("c1", tyrant=1).give(0, "grand_expedition").roll(2, 5, black).start()
    x.attack("p1a", "grand_expedition", "c1")
    c = x.s.contention
    assert (c.limits[0], c.tiles[0], c.power[ATTACK]) == (1, 1, 2)
    x.play("join")
    assert c.total(ATTACK) == 6
    x.play("reroll")
    assert c.total(ATTACK) == 8
    x.play("commit bank")
    assert (x.kind, c.total(DEFENCE), x.glory) == ("actions", 1 + black, glory)
    assert [x.bank(seat)[MIL] - left for seat, left in enumerate([1, 2, 2])] == gained
    assert bits(x.s.truce_partners(0)) == (2,)
    assert x.officials("c1")[0] == (1 if black == 7 else 0)


def test_15_two_defenders():
    x = Position().put("c2", "temple-1", "smith-5", tyrant=1, treasurer=2).put("p1a", "temple-1")
    x.give(0, "campaign").roll(5, 7).start().attack("p1a", "campaign", "c2")
    c = x.s.contention
    x.play("commit bank", "keep", "commit bank", "commit bank", "commit bank", "commit bank")
    assert (c.limits, c.total(ATTACK), c.total(DEFENCE)) == ((2, 1, 3), 7, 11)
    assert (x.kind, x.glory, x.bank(1)[MIL], x.bank(2)[MIL]) == ("actions", [0, 1, 3], 3, 1)
    assert not any(player.truces for player in x.s.players)


def test_16_second_revolt():
    x = Position().put("l1", tyrant=0, revolt=True).put("r1", tyrant=0)
    x.put("c1", "temple-1", tyrant=0, treasurer=1).start()
    place_revolt(x.s, x.d("l1"))
    x.resume()
    assert x.moves == ["withdraw l1", "withdraw r1"]
    assert (x.rule("withdraw c1"), x.rule("withdraw p1")) == ("REV-2", "OFF-7")
    x.play("withdraw r1")
    assert (x.officials("r1")[0], x.revolt("l1")) == (None, True)


def test_17_consolidation():
    x = Position().polis(0, "sparta").fund(0, 0, 0, 0, 0).put("c1", "agora-1", treasurer=0, eco=1)
    x.put("l1", "garrison-1", tyrant=0, mil=1).put("r1", "estate-1", tyrant=0, dip=1)
    x.start("consolidation").play("open l1", "take military")
    assert (x.moves, x.rule("open r1")) == (["open c1", "done"], "CSL-1")
    x.play("open c1", "take economic")
    assert x.bank() == [1, 0, 0, 1]
    x.play("income military diplomatic", "place bank")
    assert x.bank() == [2, 1, 0, 1]
    assert [x.box.decks[card] for card in x.s.players[0].hand.cards] == [MIL]


def test_18_scoring():
    x = Position().monument(0, "colossus", "p1a").put("l1", tyrant=0).put("b1", emissary=0)
    x.put("c2", "temple-1", treasurer=0).put("r1", "temple-1", tyrant=0, treasurer=1)
    x.start("resolution")
    assert (x.glory[0], x.s.players[0].activation) == (3, 2)


@pytest.mark.parametrize(("face", "kind"), [(4, "place_revolt"), (5, "actions")])
def test_19_support(face, kind):
    x = Position().put("l1", tyrant=0).put("r1", tyrant=0).put("c1", tyrant=0)
    x.roll(face).face("overreach")
    assert (x.s.threshold, x.kind) == (4, kind)


def test_19_the_threshold_stops_at_seven():
    x = Position().polis(0, "sparta")
    for id in ("l1", "r1", "c1", "b1", "b2", "b3"):
        x.put(id, tyrant=0)
    x.roll(8).face("overreach")
    assert (x.s.threshold, x.kind) == (7, "actions")


def producers():
    x = Position().put("p1a", "garrison-1").put("p3a", "university-8")
    x.put("l1", "garrison-1", "philosopher-8", tyrant=0, mil=1)
    return x.put("r1", "estate-1", "estate-2", "philosopher-8", tyrant=0, treasurer=1)


def test_20_production():
    x = producers().roll(1, 8).start("production")
    assert (x.seat, len(x.moves)) == (2, 4)
    x.play("colour cultural")
    stores = [x.store(id) for id in ("p1a", "l1", "r1", "p3a")]
    assert stores == [(1, 0, 0, 0), (1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0)]
    assert (x.s.owner(x.d("r1")), len(x.hand())) == (1, 1)


def test_21_doubles():
    x = producers().roll(8, 8).start("production")
    before = x.s.stores.copy()
    for seat in range(3):
        assert x.seat == seat
        x.play("colour diplomatic").skip("colour", "actions")
    assert x.s.stores == before
    assert [x.bank(seat)[DIP] for seat in range(3)] == [4, 4, 4]
