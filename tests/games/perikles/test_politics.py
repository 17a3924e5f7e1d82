"""Setup, influence, nominations and elections."""

import pytest

import petteia
from petteia.engine import NONE
from petteia.games.perikles.rules.elections import HOLD_ELECTIONS
from petteia.games.perikles.rules.nominations import BEGIN_NOMINATIONS
from petteia.games.perikles.terms import POWERS
from petteia.testing import position
from tests.games.perikles.positions import (
    ARGOS,
    ATHENS,
    MEGARA,
    SPARTA,
    THEBES,
    asked,
    from_phase,
    log,
    moves,
    picking,
    play,
    refused,
    stand,
    table,
    tile,
)

EMPTY = dict.fromkeys(POWERS[:6], (0, 0, 0))


def elected(s):
    s.held = [(tile(s, "any 1"),)] * s.box.seats
    return position(from_phase(s, HOLD_ELECTIONS))


@pytest.mark.parametrize(("players", "picks"), [(3, 5), (4, 5), (5, 4)])
def test_setup_and_picks_go_clockwise_from_the_first_seat(players, picks):
    game = petteia.new("perikles", players=players, seed=3)
    first = position(game).first
    lap = [(first + i) % players for i in range(players)]
    refused(game, "done", "SET-5")
    for seat in lap * 2:
        assert asked(game) == (seat, "start_cube")
        s = play(game, "place argos")
    assert s.cubes[ARGOS] == [4] * players
    assert s.supply == [16] * players
    pickers = []
    while position(game).phase == "influence":
        if asked(game)[1] == "take_tile":
            pickers.append(game.to_move[0])
        play(game, moves(game)[0])
    assert pickers == lap * picks


def test_a_tile_adds_its_shards_and_its_gap_is_refilled():
    game = picking(table(), "argos 2", "athens 2")
    s = play(game, "take athens 2")
    assert (s.cubes[ATHENS], s.supply[0]) == ([4, 2, 2], 16)
    assert s.display[1] == tile(s, "argos 2")
    assert asked(game) == (1, "take_tile")


def test_a_colour_is_taken_once_unless_nothing_else_is_left():
    s = table()
    s.held[0] = (tile(s, "athens 1 assassin"), tile(s, "any 1"))
    game = picking(s.copy(), "athens 2", "any 1", "argos 2")
    assert moves(game) == ["take argos 2"]
    refused(game, "take athens 2", "INF-2", "already taken a tile for Athens")
    refused(game, "take any 1", "INF-2", "any city")
    refused(game, "take sparta 2", "INF-1", "No Sparta 2 tile")
    refused(game, "pass", "INF-1")
    assert moves(picking(s, "athens 2", "any 1")) == ["take athens 2", "take any 1"]


def test_any_city_is_chosen():
    assert play(picking(table(), "any 1"), "take any 1", "place thebes").cubes[THEBES] == [3, 2, 2]


def test_a_short_supply_places_what_it_has_and_still_acts():
    s = play(picking(table(argos=(19, 0, 0)), "athens 2"), "take athens 2")
    assert (s.cubes[ATHENS][0], s.supply[0]) == (3, 0)
    game = picking(table(argos=(20, 0, 0)), "any 1", "sparta 1 assassin")
    other = game.copy()
    play(other, "take any 1")
    assert asked(other) == (1, "take_tile")
    assert play(game, "take sparta 1 assassin").cubes[SPARTA][0] == 2
    assert asked(game) == (0, "assassinate")


def test_assassinating_a_moves_b_up():
    s = table(thebes=(2, 0, 2))
    stand(s, THEBES, 1, 2)
    game = picking(s, "argos 1 assassin")
    play(game, "take argos 1 assassin")
    refused(game, "pass", "INF-5")
    refused(game, "assassinate thebes seat 1", "INF-7", "loose")
    refused(game, "assassinate thebes seat 0 candidate", "INF-7", "candidate")
    after = play(game, "assassinate thebes seat 1 candidate")
    assert after.candidates[THEBES] == (2,)
    assert after.supply[1] == s.supply[1] + 1


def test_an_assassin_with_one_target_takes_it_even_if_it_is_ones_own():
    s = play(picking(table(**EMPTY), "argos 1 assassin"), "take argos 1 assassin")
    assert (s.cubes[ARGOS], s.supply[0]) == ([0, 0, 0], 30)


def test_an_action_without_a_target_is_skipped():
    s = table(**EMPTY | {"argos": (0, 2, 2)})
    stand(s, ARGOS, 1, 2)
    game = picking(s, "argos 1 candidate")
    play(game, "take argos 1 candidate")
    assert asked(game) == (1, "take_tile")
    assert "found nobody to nominate" in log(game)

    s = table(**EMPTY)
    s.supply[0] = 0
    game = picking(s, "argos 1 assassin")
    play(game, "take argos 1 assassin")
    assert log(game)[-2:] == ["had no cube left to add", "found nobody to assassinate"]


def test_who_may_nominate_whom():
    s = table(athens=(0, 2, 2), sparta=(0, 1, 0), argos=(1, 1, 1), megara=(1, 2, 0))
    stand(s, SPARTA, 0)
    stand(s, ARGOS, 1, 2)
    stand(s, MEGARA, 1)
    game = from_phase(s, BEGIN_NOMINATIONS)
    refused(game, "pass", "NOM-1")
    refused(game, "nominate athens seat 1", "NOM-3", "a cube of your own in Athens")
    refused(game, "nominate argos seat 0", "NOM-2", "two candidates")
    refused(game, "nominate megara seat 1", "NOM-3", "already stands")
    refused(game, "nominate megara seat 2", "NOM-4")
    after = play(game, "nominate sparta seat 1")
    assert (after.candidates[SPARTA], after.cubes[SPARTA]) == ((0, 1), [0, 0, 0])


def test_seats_that_cannot_nominate_are_skipped_and_cities_may_go_unled():
    s = table(**EMPTY | {"sparta": (0, 0, 3), "argos": (0, 0, 1)})
    s.held = [(tile(s, "any 1"),)] * 3
    game = from_phase(s, BEGIN_NOMINATIONS)
    assert asked(game) == (2, "nominate")
    after = play(game, "nominate sparta seat 2")
    assert after.leaders == [NONE, 2, NONE, NONE, 2, NONE]
    assert (after.cubes[SPARTA], after.cubes[ARGOS]) == ([0, 0, 2], [0, 0, 0])
    assert after.home[ATHENS] == s.box.forces[ATHENS]
    assert "Athens had no candidate, and went without a leader" in log(game)


def test_worked_case_1_an_election():
    s = table(thebes=(5, 3, 9))
    stand(s, THEBES, 1, 0)
    supply = s.supply.copy()
    after = elected(s)
    assert after.leaders[THEBES] == 0
    assert (after.cubes[THEBES], after.candidates[THEBES]) == ([2, 3, 9], ())
    assert after.supply == [supply[0] + 4, supply[1] + 1, supply[2]]


def test_space_a_wins_a_tie_and_leads_without_a_cube():
    s = table(thebes=(3, 3, 0))
    stand(s, THEBES, 1, 0)
    after = elected(s)
    assert (after.leaders[THEBES], after.cubes[THEBES]) == (1, [3, 0, 0])


def test_each_election_is_a_moment_of_its_own():
    s = table(**EMPTY | {"sparta": (2, 0, 0), "argos": (1, 0, 0)})
    stills = from_phase(s, BEGIN_NOMINATIONS).watch(0, "nominate argos seat 0")
    assert [len(still.view(None).state.elections) for still in stills] == [1, 2, 3, 4, 5, 6]
