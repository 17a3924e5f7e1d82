"""The easy bot's rules of thumb."""

import petteia
from petteia.games.perikles.strategy.rules_of_thumb import WarRater
from petteia.testing import play_out, position, resume
from tests.games.perikles.positions import (
    asked,
    battles,
    committing,
    fighting,
    play,
    send,
    table,
)


def choice(game, seed=1):
    return petteia.bot("easy", seed=seed).choose(game.view(game.to_move[0]))


def test_it_beats_random_seats():
    games = [petteia.new("perikles", players=4, seed=seed) for seed in range(5)]
    for seed, game in enumerate(games):
        list(play_out(game, ["easy", "random", "random", "random"], seed))
    assert sum(game.result.winners == (0,) for game in games) >= 4


def test_it_gives_a_token_to_its_own_side_and_keeps_it_from_a_won_battle():
    def chosen(attack):
        s = table(specials={0: "thessalian_allies"})
        s.turn = 2
        sent = [(0, "attack attica", *attack), (1, "defend attica", "athens H1")]
        return choice(battles(fighting(s, sent, thebes=0, athens=1, argos=2)))

    assert chosen(["thebes H1"]) == "play thessalian_allies attack"
    assert chosen(["thebes H3"]) == "pass"


def test_it_does_not_ask_again_where_it_was_refused():
    game = committing(table(slots=["sicily"]), argos=0, sparta=1, thebes=2)
    play(game, "done", "done")
    send(game, "thebes H2", "attack sicily")
    play(game, "done")
    s = send(game, "argos H3", "defend sicily")
    assert asked(game) == (1, "permit")
    play(game, "refuse", "done", "done", "done", "send argos hoplite 3")
    assert "defend sicily" in game.legal_moves(0)
    forgetful = position(game)
    forgetful.rebuffed = ()
    views = [each.view(0) for each in (game, resume(forgetful))]
    refused, fresh = (WarRater(v.state, v).value(s.box.by_text["defend sicily"]) for v in views)
    assert refused < 0 < fresh
