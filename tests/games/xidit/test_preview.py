from random import Random

import petteia
from petteia.engine import NONE
from petteia.engine.words import plain
from petteia.games.xidit.rules.preview import preview
from petteia.games.xidit.terms import ORDERS
from petteia.testing import play_out, position, snapshot
from tests.games.xidit import positions as t


def legs(s, draft):
    state = t.resume(s).view(0).state
    before = snapshot(state)
    found = preview(state, 0, [NONE if o == "_" else ORDERS.index(o) for o in draft.split()])
    assert snapshot(state) == before
    return [(leg.city, leg.outcome, leg.rule, plain(leg.text)) for leg in found]


def test_a_route_with_its_wasted_orders():
    assert legs(t.table(heroes=[5]), "action action red _ blue action") == [
        (5, "recruit", "", "recruit 1 militia"),
        (5, "nothing", "REC-2", "you will already have recruited in Elmet this year"),
        (5, "nothing", "ORD-6", "Elmet has no red road"),
        (5, "blank", "", ""),
        (12, "move", "", "go to Lorne"),
        (12, "nothing", "THR-1", "the threat in Lorne needs 1 more archer and 1 more mage"),
    ]


def test_recruits_on_the_way_pay_for_a_threat():
    s = t.table(heroes=[8])
    t.give(s, 0, "cleric mage mage mage")
    t.rage(s, "t3a")
    assert legs(s, "action red action action blue action")[2:] == [
        (9, "fight", "", "defeat the threat with 1 archer and 1 cleric"),
        (9, "nothing", "TTN-4", "you will already have fought in Ilton this year"),
        (7, "move", "", "go to Gorse"),
        (7, "titan", "", "you may fight a titan"),
    ]


def test_tiles_that_the_draft_brings_in_count():
    s = t.table(heroes=[1])
    t.leave(s, 1, 0)
    assert [leg[1] for leg in legs(s, "action red action")] == ["clear", "move", "recruit"]
    assert legs(s, "red action")[1][3].endswith(
        "no titan is raging, though its tile is next to arrive"
    )


def test_a_titan_out_of_reach():
    s = t.table(heroes=[4])
    t.rage(s, "t4a")
    t.give(s, 0, "mage")
    assert legs(s, "action")[0][2:] == (
        "TTN-6",
        "Dunlin has no tile and a titan needs 3 more units",
    )


def test_order_labels_follow_the_picks_so_far():
    game = t.resume(t.table(heroes=[3]))
    game.play(0, "order black")
    assert [game.view(0).label(move) for move in game.legal_moves(0)] == [
        "Black road: go to Corby",
        "Red road: nothing, as Elmet has no red road",
        "Blue road: go to Lorne",
        "Action: recruit 1 militia",
        "Wait: stay in Elmet",
    ]


def test_it_foretells_a_year_in_which_rivals_wait():
    kinds = {"move": "moved", "recruit": "recruited", "fight": "defeated_threat"}
    rng, foretold = Random(1), set()
    source = petteia.new("xidit", players=3, seed=4)
    for _ in play_out(source, ["easy"]):
        s = position(source)
        if s.phase != "program" or any(s.picks) or s.year in s.box.census_years:
            continue
        for _ in range(15):
            draft = rng.choices(range(5), [2, 2, 2, 5, 1], k=6)
            found = preview(source.view(0).state, 0, draft)
            game = t.run(source.copy(), " ".join(ORDERS[order] for order in draft))
            while position(game).year == s.year:
                game.play(0, game.legal_moves(0)[-1])
            events = game.log(0)[len(source.log(0)) :]
            expected = [kinds[leg.outcome] for leg in found if leg.outcome in kinds]
            assert [event.kind for event in events if event.kind in kinds.values()] == expected
            assert position(game).players[0].city == found[-1].city
            foretold.update(expected)
    assert foretold == set(kinds.values())
