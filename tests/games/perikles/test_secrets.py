"""What views, logs, samples and undo give away."""

import json
from random import Random

import petteia
from petteia.games.perikles import combat
from petteia.games.perikles.terms import HOPLITE
from petteia.testing import position, snapshot
from tests.games.perikles.positions import (
    SPARTA,
    asked,
    battles,
    committing,
    counters,
    fighting,
    front,
    log,
    picking,
    play,
    send,
    table,
)


def seen(game, seat):
    view = game.view(seat)
    return snapshot(view), view.to_json(), view.waiting, log(game, seat)


def described(game, seat):
    return json.loads(game.view(seat).to_json())["table"]


def test_only_commanders_see_a_strength():
    game = committing(table(4), athens=2, sparta=3)
    other = game.copy()
    send(game, "persia H2", "attack attica")
    send(other, "persia H3", "attack attica")
    for seat in (2, 3, None):
        assert seen(game, seat) == seen(other, seat)
    for seat, counter in [(0, "persia hoplite 2"), (1, "persia hoplite 2"), (2, "persia hoplite")]:
        (force,) = described(game, seat)["slots"][0]["attack"]
        assert force == {"seat": 0, "main": True, "counters": [counter]}
    assert "Seat 0 sent a Persian hoplite 2 to attack Attica as main attacker" in log(game, 1)


def test_a_request_and_its_refusal_hide_the_counter():
    game = committing(table(), thebes=0, athens=1, argos=2)
    other = game.copy()
    for moves in [
        ("send thebes hoplite 3", "send thebes trireme 1"),
        ("defend lesbos",) * 2,
        ("refuse",) * 2,
    ]:
        play(game, moves[0])
        play(other, moves[1])
        assert all(seen(game, seat) == seen(other, seat) for seat in (1, 2, None))


def test_a_sample_of_a_request_holds_a_counter_that_could_go_there():
    game = committing(table(), thebes=0, athens=1, argos=2)
    send(game, "thebes H3", "defend attica")
    rng = Random(1)
    placed = {play(game.view(1).sample(rng), "permit").sides[1][0].counters for _ in range(60)}
    s = position(game)
    assert placed == {counters(s, f"thebes H{strength}") for strength in (1, 2, 3)}


def test_a_lifted_cube_is_hidden_until_it_lands():
    game = picking(table(specials={0: "alkibiades"}), "argos 2")
    play(game, "play alkibiades")
    other = game.copy()
    play(game, "lift athens seat 1")
    play(other, "lift argos seat 2")
    assert seen(game, 1) == seen(other, 1)
    assert game.view(0).to_data()["pending"] == {"kind": "move_to", "city": "athens", "owner": 1}
    assert asked(game.view(1).sample(Random(1))) == (0, "move_to")


def test_a_forced_pass_looks_like_a_chosen_one():
    games = [picking(table(specials={0: name}), "argos 2") for name in ("plague", "phormio")]
    for game in games:
        s = play(game, "take argos 2")
        assert s.armed == 1
    for _ in range(2):
        assert log(games[0], 1) == log(games[1], 1)
        assert games[0].view(1).waiting == games[1].view(1).waiting
        assert described(games[0], 1)["players"][0] == described(games[1], 1)["players"][0]
        for game in games:
            play(game, game.legal_moves(game.to_move[0])[0])


def test_later_locations_stay_face_down_during_a_battle():
    sent = [(0, "attack attica", "sparta H4"), (1, "defend attica", "athens H1")]
    sent.append((0, "defend pylos", "sparta H4"))
    game = battles(fighting(table(specials={2: "plague"}), sent, sparta=0, athens=1, argos=2))
    slots = described(game, None)["slots"]
    assert slots[0]["attack"][0]["counters"] == ["sparta hoplite 4"]
    assert slots[1]["defence"][0]["counters"] == ["sparta hoplite"]

    view, rng = game.view(1), Random(1)
    s = position(game)
    pylos = front(s, "defend pylos")
    samples = [position(view.sample(rng)) for _ in range(150)]
    assert {combat.strength(each, pylos, HOPLITE) for each in samples} == {1, 2, 3, 4}
    assert {each.specials[2] for each in samples} == {s.specials[2], *s.undealt.cards}
    assert all(len(each.reserves[SPARTA]) == 12 for each in samples)


def test_the_range_of_a_hidden_side_counts_the_garrison_and_what_is_unseen():
    game = committing(table(), sparta=0, athens=1, argos=2)
    for text in ("sparta H2", "sparta H2", "sparta H3"):
        s = send(game, text, "defend sicily")
    sicily = front(s, "defend sicily")
    for seat, span in [(0, (8, 8)), (1, (5, 12))]:
        view, rng = game.view(seat), Random(0)
        found = [combat.strength(position(view.sample(rng)), sicily, HOPLITE) for _ in range(600)]
        assert (min(found), max(found)) == span


def test_undo_closes_when_a_secret_is_shown():
    closing, open_ = set(), set()
    for seed in range(6):
        game, rng = petteia.new("perikles", players=5, seed=seed), Random(seed)
        while position(game).turn == 1:
            seat = game.to_move[0]
            move = rng.choice(game.legal_moves(seat))
            game.play(seat, move)
            (open_ if game.can_undo(seat) else closing).add(move.verb)
    assert {"play", "permit"} <= closing - open_
    assert {"send", "attack", "defend", "refuse", "opener"} <= open_ - closing
