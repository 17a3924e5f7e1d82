"""Labels, log events, refusals and the pending question are data, not text to be parsed."""

import pickle
from pathlib import Path
from random import Random

import pytest

import petteia
from petteia.engine import Event, Label, Pending
from petteia.engine.words import DETAIL, HEADING, LINE, plain, shortfall
from petteia.testing import Driver

RECORDS = Path(__file__).parent.parent / "records"


def trading():
    return Driver(petteia.new("concordia", players=3, seed=1)).play("play mercator")


def test_a_label_has_a_name_and_a_detail():
    view = trading().game.view(0)
    assert [plain(part) for part in view.label_parts("sell 2 food")] == [
        "Sell 2 food",
        "get 8 coins",
    ]
    assert view.label_parts("done") == Label("Finish turn")


def test_a_colon_in_a_name_is_only_a_colon():
    assert Label.of("Play Act II: Siege") == ("Play Act II: Siege", "")


def test_an_event_has_a_kind_and_a_depth():
    events = [(event.kind, event.depth) for event in trading().game.log(0)]
    assert events == [("round_began", HEADING), ("played", LINE), ("took_coins", DETAIL)]


@pytest.mark.parametrize("text", ["# 1 won", "- 3 coins"])
def test_a_line_keeps_whatever_it_starts_with(text):
    event = Event(None, lambda box: text, ())
    assert (event.depth, str(event)) == (LINE, text)


@pytest.mark.parametrize(
    ("seat", "move", "code"),
    [
        (0, "buy 1 gold", "unknown_move"),
        (1, "done", "not_your_turn"),
        (0, "cash", "not_now"),
        (0, "buy 2 cloth", "cannot_afford"),
        (0, "sell 3 food", "not_held"),
    ],
)
def test_a_refusal_has_a_code_that_survives_pickling(seat, move, code):
    assert pickle.loads(pickle.dumps(trading().refused(move, seat))).code == code


@pytest.mark.parametrize("name", sorted(petteia.games()))
def test_every_game_gives_its_refusals_a_cause(name):
    rng, codes = Random(1), set()
    game = petteia.new(name, players=3, seed=1)
    while game.to_move and len(codes) < 8:
        view = game.view(game.to_move[0])
        codes |= {why.code for move in rng.sample(game.actions, 8) if (why := view.refusal(move))}
        game.play(view.seat, rng.choice(view.legal_moves()))
    assert len(codes) > 2
    assert "illegal" not in codes


def test_pending_tells_each_seat_s_question():
    assert trading().game.pending == Pending({0: "trade"}, simultaneous=False, starts_turn=False)
    xidit = Driver(petteia.new("xidit", players=3, seed=1))
    while xidit.kind == "start":
        xidit.play(xidit.moves[0])
    xidit.play(*["order wait"] * 6)
    assert xidit.game.pending == Pending({1: "order", 2: "order"}, True, False)
    assert petteia.load(next(RECORDS.glob("xidit-*.json"))).pending is None


def test_a_shortfall_names_only_what_is_missing():
    needs = [(1, "coin", "coins"), (0, "brick", "brick"), (2, "story", "stories")]
    assert (shortfall(needs), shortfall(needs[1:2])) == ("1 more coin and 2 more stories", "")
