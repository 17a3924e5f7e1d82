"""The eight special tiles and their windows."""

import pytest

from petteia.games.perikles.terms import POWERS, SPECIALS
from petteia.testing import position, resume
from tests.games.perikles.positions import (
    ARGOS,
    ATHENS,
    SPARTA,
    THEBES,
    asked,
    barred,
    battles,
    committing,
    counters,
    fighting,
    front,
    log,
    moves,
    picking,
    play,
    refused,
    send,
    stand,
    table,
)

EMPTY = dict.fromkeys(POWERS[:6], (0, 0, 0))


def test_perikles_before_the_tile_is_played_once():
    game = picking(table(specials={0: "perikles"}), "argos 2")
    refused(game, "play plague", "SPE-1", "You do not hold Plague")
    s = play(game, "play perikles")
    assert (s.cubes[ATHENS], s.armed, asked(game)) == ([4, 2, 2], 0, (0, "take_tile"))
    refused(game, "play perikles", "SPE-1", "already played")
    play(game, "take argos 2")
    assert asked(game) == (1, "take_tile")


def test_a_special_tile_waits_for_the_action_and_comes_before_the_refill():
    game = picking(table(specials={0: "perikles"}), "argos 1 candidate")
    play(game, "take argos 1 candidate")
    refused(game, "play perikles", "WIN-1")
    s = play(game, "nominate argos seat 0")
    assert (moves(game), len(s.deck)) == (["pass", "play perikles"], 26)
    assert play(game, "play perikles").cubes[ATHENS][0] == 4


def test_perikles_needs_a_cube_in_supply():
    game = picking(table(specials={0: "perikles"}, argos=(19, 0, 0)), "argos 2")
    assert play(game, "play perikles").cubes[ATHENS][0] == 3
    game = picking(table(specials={0: "perikles"}, argos=(20, 0, 0)), "argos 2")
    refused(game, "play perikles", "SPE-14")


@pytest.mark.parametrize("special", SPECIALS[3:])
def test_an_armed_seat_is_asked_after_its_tile_though_it_can_only_pass(special):
    game = picking(table(specials={0: special}), "argos 2")
    play(game, "take argos 2")
    assert (asked(game), moves(game)) == ((0, "after_tile"), ["pass"])
    assert game.view(0).question.pass_move == "pass"


def test_alkibiades_moves_two_different_cubes():
    s = table(specials={0: "alkibiades"}, thebes=(2, 0, 2), argos=(2, 2, 0))
    stand(s, ARGOS, 2)
    game = picking(s, "argos 2")
    play(game, "play alkibiades")
    refused(game, "lift argos seat 2", "SPE-3")
    play(game, "lift athens seat 1")
    refused(game, "move athens", "SPE-4")
    play(game, "move thebes")
    refused(game, "lift thebes seat 1", "SPE-4", "cannot move twice")
    s = play(game, "lift sparta seat 0", "move argos")
    assert [s.cubes[city] for city in (ATHENS, SPARTA, THEBES, ARGOS)] == [
        [2, 1, 2],
        [1, 2, 2],
        [2, 1, 2],
        [3, 2, 0],
    ]
    assert asked(game) == (0, "take_tile")


def test_alkibiades_needs_two_loose_cubes():
    s = table(specials={0: "alkibiades"}, **EMPTY | {"argos": (0, 1, 0)})
    refused(picking(s, "argos 2"), "play alkibiades", "SPE-14")


def test_worked_case_5_plague():
    s = table(4, specials={0: "plague"}, thebes=(5, 1, 3, 0))
    stand(s, THEBES, 2, 3)
    after = play(picking(s, "argos 2"), "play plague", "plague thebes")
    assert (after.cubes[THEBES], after.candidates[THEBES]) == ([3, 1, 1, 0], (2, 3))
    assert after.supply[0] == s.supply[0] + 2


def test_slave_revolt_in_the_reserve_costs_no_send_and_kills_nobody():
    game = committing(table(specials={0: "slave_revolt"}), thebes=0, sparta=1, athens=2)
    s = play(game, "play slave_revolt")
    (gone,) = s.home[SPARTA]
    assert s.box.counters[gone].id.startswith("sparta hoplite")
    assert (len(s.reserves[SPARTA]), s.dead[SPARTA], s.sent) == (13, (), 0)
    assert asked(game) == (0, "commit")


def test_slave_revolt_draws_at_random():
    game = committing(table(specials={0: "slave_revolt"}), thebes=0, sparta=1, athens=2)
    s = position(game)
    drawn = set()
    for trial in range(60):
        s.chance.used = trial
        drawn.update(play(resume(s), "play slave_revolt").home[SPARTA])
    assert drawn == set(counters(s, "sparta H1", "sparta H2", "sparta H3", "sparta H4"))


def test_slave_revolt_needs_a_spartan_hoplite_in_play():
    game = committing(table(specials={0: "slave_revolt"}), thebes=0, argos=1, athens=2)
    refused(game, "play slave_revolt", "SPE-8")


def test_slave_revolt_passes_the_main_place_on_and_leaves_relations():
    game = committing(table(specials={1: "slave_revolt"}), sparta=0, thebes=1, athens=2)
    send(game, "sparta H4", "attack attica")
    send(game, "sparta T1", "defend pylos")
    play(game, "done")
    send(game, "thebes H1", "attack attica")
    play(game, "play slave_revolt")
    assert moves(game) == ["revolt reserve", "revolt at attica"]
    refused(game, "revolt at pylos", "SPE-8")
    refused(game, "done", "SPE-8", "choose where")
    assert [game.view(1).label(move) for move in moves(game)] == [
        "From Sparta's reserve: 1 of 9 Spartan hoplites",
        "From Attica: its only Spartan hoplite",
    ]
    s = play(game, "revolt at attica")
    attack = front(s, "attack attica")
    assert (s.main_seats(attack), s.home[SPARTA]) == ((1,), counters(s, "sparta H4"))
    assert log(game)[-2:] == [
        "a Spartan hoplite 4 went home from Attica",
        "Seat 1 became main attacker there",
    ]
    barred(game, "thebes H2", "attack cythera", "WAR-4")
    play(game, "done", "done")
    s = send(game, "sparta H1", "attack attica")
    assert [force.seat for force in s.sides[attack]] == [1, 0]


def test_slave_revolt_may_empty_a_side_even_after_the_last_send():
    s = table(specials={1: "slave_revolt"}, thebes=(0, 0, 0))
    game = committing(s, sparta=0, thebes=1, athens=2)
    send(game, "sparta H4", "defend pylos")
    play(game, "done")
    send(game, "thebes H1", "attack pylos")
    send(game, "thebes H1", "attack pylos")
    assert (asked(game), moves(game)) == ((1, "end_go"), ["play slave_revolt", "done"])
    s = play(game, "play slave_revolt", "revolt at pylos")
    defence = front(s, "defend pylos")
    assert (s.sides[defence], s.camps[defence]) == ((), 1 << SPARTA)


def window(specials, attack, defence, place="naupactus"):
    sent = [(0, f"attack {place}", *attack), (1, f"defend {place}", *defence)]
    s = table(4, [place], specials)
    return battles(fighting(s, sent, sparta=0, thebes=0, athens=1, megara=1, argos=2))


def test_brasidas_doubles_only_spartan_hoplites():
    game = window({2: "brasidas"}, ["sparta H2", "thebes H1"], ["athens H3"], "potidaea")
    s = position(game)
    assert (s.battle.strengths, s.battle.tokens) == ((4, 3), (0, 0))
    assert game.view(2).label("play brasidas").endswith("from 30% to 92%")
    play(game, "play brasidas")
    assert any(line.startswith("hoplites 6 to 3, column 2:1") for line in log(game))


def test_phormio_doubles_for_one_round_and_casualties_use_printed_strength():
    attack = ["sparta T3", "sparta T2", "sparta T2", "sparta T1", "thebes T2", "sparta H1"]
    game = window({2: "phormio", 3: "plague"}, attack, ["athens T1", "megara T2", "athens H1"])
    assert play(game, "play phormio").battle.strengths == (10, 4)
    s = play(game, "pass")
    assert s.battle.casualties == counters(s, "athens T1")
    assert s.battle.strengths == (1, 1)


def test_doubling_needs_its_round_and_a_counter():
    game = window({2: "brasidas"}, ["thebes T1", "thebes H1"], ["athens T1", "athens H1"])
    assert moves(game) == ["pass"]
    refused(game, "play brasidas", "WIN-3", "hoplite round")
    play(game, "pass")
    refused(game, "play brasidas", "SPE-13", "no Spartan hoplite")


def test_persian_fleet_gives_either_side_a_token():
    game = window({0: "persian_fleet", 1: "plague"}, ["thebes T1"], ["athens T1"])
    assert play(game.copy(), "play persian_fleet attack").battle.tokens == (1, 0)
    assert play(game, "play persian_fleet defence").battle.tokens == (0, 1)


def test_thessalian_allies_cannot_give_a_second_token():
    specials = {0: "thessalian_allies", 1: "plague"}
    game = window(specials, ["thebes T1", "thebes H1"], ["athens H1"])
    refused(game, "play thessalian_allies attack", "SPE-11")
    assert play(game, "play thessalian_allies defence").battle.tokens == (1, 1)


def test_the_window_runs_from_the_opener_until_all_have_passed_since_a_play():
    sent = [(0, "attack attica", "sparta H2"), (1, "defend attica", "athens H2")]
    specials = {0: "brasidas", 1: "plague", 3: "perikles"}
    s = fighting(table(4, specials=specials), sent, sparta=0, athens=1)
    s.opener = 2
    game = battles(s)
    for seat, move in [(3, "pass"), (0, "play brasidas"), (1, "pass"), (3, "pass")]:
        assert asked(game) == (seat, "battle_window")
        s = play(game, move)
    assert s.turn == 2


def test_an_uncontested_round_has_no_window():
    assert position(window({2: "brasidas"}, ["sparta H1"], ["athens T1"])).turn == 2
