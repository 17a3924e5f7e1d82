"""Venus (VEN-1 to VEN-5), the wine row, the bought start and hidden hands."""

from collections import Counter

import pytest

import petteia
from petteia.envs.encoding import encoder
from petteia.screen.frame import draw_table
from tests.games.concordia.positions import Position


def venus(players=3, **options):
    return Position(players, venus=True, **options)


def test_the_cards():
    t = venus(5)
    assert t.seen["players"][0]["hand"].count("magister") == 1
    assert Counter(card.stack for card in t.box.cards) == {1: 7, 2: 8, 3: 6, 4: 5, 5: 4}
    assert [
        (card.stack, card.action, card.or_action) for card in t.box.cards if card.or_action
    ] == [
        (1, "prefect", "architect"),
        (2, "architect", "mercator"),
        (3, "prefect", "mercator"),
        (4, "architect", "mercator"),
    ]
    assert [card.stack for card in t.box.cards if card.action == "mason"] == [2]


def test_a_magister_repeats_the_top_of_the_own_pile_as_printed():
    t = venus().give(0, 0, pile=["prefect", "mercator 5"])
    assert t.label("play magister") == "Play Magister: repeat your Mercator"
    assert (t.play("play magister").kind, t.coins()) == ("trade", 5)


@pytest.mark.parametrize("pile", [[], ["prefect", "senator"]])
def test_a_magister_does_nothing_after_a_senator_or_on_an_empty_pile(pile):
    t = venus().give(0, pile=pile)
    assert t.label("play magister") == "Play Magister: it has nothing to repeat"
    assert t.play("play magister").asked == (1, "play")


def test_a_magister_repeats_a_consul_and_a_diplomat():
    assert venus().give(0, pile=["consul"]).play("play magister").kind == "buy_card"
    t = venus().give(0, pile=["diplomat"]).give(1, pile=["prefect"])
    assert t.play("play magister").asked == (0, "prefect")


def test_a_diplomat_cannot_copy_a_magister():
    t = venus(4).give(1, pile=["prefect", "magister"]).give(2, pile=["prefect"])
    assert t.give(3, pile=["senator"]).play("play diplomat").refused("copy seat 1").rule == "VEN-3"


def test_a_double_card_does_one_of_its_actions():
    t = venus().give(0, 0, cards=["architect/mercator"]).play("play architect/mercator")
    assert t.moves == ["as architect", "as mercator"]
    assert t.refused("as prefect").rule == "VEN-4"
    assert t.play("as mercator", "done").asked == (1, "play")
    assert t.coins() == 5


def test_whoever_copies_or_repeats_a_double_card_chooses_afresh():
    halves = ["as prefect", "as architect"]
    assert venus().give(1, pile=["prefect/architect"]).play("play diplomat").moves == halves
    assert venus().give(0, pile=["prefect/architect"]).play("play magister").moves == halves


def test_venus_pays_for_provinces_with_two_houses_or_more():
    t = venus().give(0, houses="bauzanum aquileia verona comum segusio genua")
    assert t.score()["venus"] == 4
    assert t.give(0, cards=["prefect/architect"]).score()["venus"] == 8
    assert "venus" not in Position().score()


@pytest.mark.parametrize(
    ("slot", "left"),
    [(4, {"brick": 1, "cloth": 1}), (5, {"brick": 1, "wine": 1}), (7, {"brick": 1})],
)
def test_the_wine_row(slot, left):
    t = Position(wine_row=True).give(0, goods={"food": 1, "brick": 1, "wine": 1, "cloth": 1})
    t.row("colonist_1 " * 7).play("play senator", f"take slot {slot}")
    assert t.goods() == left


def test_each_seat_buys_its_goods_before_its_first_card_only():
    t = Position(buy_start=True, salt=True)
    assert [(t.coins(seat), t.goods(seat)) for seat in range(3)] == [(25, {}), (26, {}), (27, {})]
    assert t.refused("play architect").rule == "SET-12"
    assert t.refused("buy 1 salt").rule == "SALT-3"
    t.play("buy 2 brick", "buy 1 food", "buy 1 tool", "buy 1 brick")
    assert t.refused("buy 2 cloth").code == "cannot_afford"
    assert t.refused("sell 1 food").rule == "SET-12"
    assert (t.coins(), t.goods()) == (7, {"brick": 3, "food": 1, "tool": 1})
    assert t.play("done", "play diplomat").asked == (1, "buy_start")
    assert t.play("done", "play diplomat", "done", "play diplomat").asked == (0, "play")


def test_starting_goods_must_fit():
    t = Position(buy_start=True).give(0, 40).play("buy 7 brick")
    assert t.refused("buy 2 food").code == "no_room"


def seen_by(seat, hidden, rival_cards, rival_pile):
    t = Position(hidden_hands=hidden).give(1, houses="cosa", cards=rival_cards, pile=rival_pile)
    t.s.active = 1  # a spectator's hand panel follows the seat on turn
    view = t.game.view(seat)
    numbers = None if seat is None else encoder(view).observe(view).tobytes()
    return view.to_json(), draw_table(view, ()).regions, numbers


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("hidden", [True, False])
def test_hidden_hands_show_no_rivals_hand_lower_pile_or_score(seat, hidden):
    one = seen_by(seat, hidden, ["weaver"], ["colonist", "prefect"])
    other = seen_by(seat, hidden, ["consul"], ["smith", "prefect"])
    for a, b in zip(one, other, strict=True):
        assert a is None or (a == b) == hidden


def test_hidden_hands_show_ones_own_cards_the_top_card_and_all_at_the_end():
    t = Position(hidden_hands=True).give(1, pile=["senator", "prefect"])
    table = t.game.view(0).to_data()["table"]
    assert None not in table["players"][0]["hand"]
    assert table["players"][1]["hand"] == [None] * 7
    assert table["players"][1]["pile"] == [None, "prefect"]
    assert table["deck"] == [None] * 14
    game = petteia.new("concordia", 2, 1, hidden_hands=True, max_rounds=1)
    game.play(0, "play diplomat")
    game.play(1, "play diplomat")
    assert None not in game.view(0).to_data()["table"]["players"][1]["hand"]
