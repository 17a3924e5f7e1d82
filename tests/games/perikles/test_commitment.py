"""Preparation, goes, war, permission and Persia."""

from petteia.games.perikles.rules.preparation import order_of_goes
from petteia.testing import position
from tests.games.perikles.positions import (
    ARGOS,
    ATHENS,
    CORINTH,
    MEGARA,
    PERSIA,
    SPARTA,
    THEBES,
    asked,
    barred,
    committing,
    counters,
    front,
    kill,
    log,
    moves,
    play,
    preparing,
    refused,
    send,
    table,
    tile,
)


def test_spartas_leader_names_the_opener_or_else_the_first_seat_opens():
    game = preparing(table(), sparta=1, athens=0, argos=2)
    assert asked(game) == (1, "choose_opener")
    play(game, "opener seat 2")
    assert asked(game) == (2, "commit")
    s = table()
    s.first = 1
    assert asked(preparing(s, athens=0, argos=2)) == (1, "commit")


def test_leaders_recover_the_weakest_of_a_type_from_the_opener_round():
    s = table()
    kill(s, "athens H3", "athens H2", "athens T4", "argos H1", "argos T1", "thebes H3", "thebes H2")
    kill(s, "megara H1")
    game = preparing(s, sparta=0, athens=0, thebes=1, argos=2)
    play(game, "opener seat 1")
    assert asked(game) == (2, "recover")
    refused(game, "done", "PREP-4")
    assert game.view(2).label("recover trireme") == "Recover a trireme: Argive trireme 1"
    after = play(game, "recover trireme", "recover hoplite")
    assert after.dead[THEBES] == counters(s, "thebes H3")
    assert after.dead[ARGOS] == counters(s, "argos H1")
    assert after.dead[ATHENS] == counters(s, "athens H3", "athens T4")
    assert after.dead[MEGARA] == counters(s, "megara H1")
    assert len(after.reserves[ATHENS]) == 12


def test_two_shard_tiles_go_first_and_one_shard_tiles_follow_on():
    s = table()
    one, two = tile(s, "any 1"), tile(s, "athens 2")
    s.held = [(one, two, two), (one, one, one), (two, one, one)]
    assert [seat for seat, _ in order_of_goes(s, 1)] == [2, 0, 0, 1, 2, 0, 1, 2, 1]
    s.held = [(one,)] * 3
    assert [seat for seat, _ in order_of_goes(s, 2)] == [2, 0, 1]


def test_worked_case_2_permission():
    game = committing(table(), thebes=0, athens=1, argos=2)
    before = position(game)
    send(game, "thebes H2", "defend attica")
    assert asked(game) == (1, "permit")
    assert game.view(1).question.pass_move == "refuse"
    denied = game.copy()

    s = play(game, "permit")
    (force,) = s.sides[front(s, "defend attica")]
    assert (force.seat, force.counters) == (0, counters(s, "thebes H2"))
    assert s.relation(THEBES, ATHENS) == s.relation(ATHENS, THEBES) == "allied"

    s = play(denied, "refuse")
    assert (s.reserves, s.allies, s.sent, any(s.sides)) == (
        before.reserves,
        before.allies,
        0,
        False,
    )
    assert asked(denied) == (0, "commit")


def test_a_refused_power_may_ask_again_only_in_a_later_go():
    game = committing(table(), thebes=0, megara=0, athens=1, argos=2)
    send(game, "thebes H2", "defend attica")
    play(game, "refuse")
    barred(game, "thebes H1", "defend attica", "PERM-3")
    send(game, "megara H1", "defend attica")
    play(game, "refuse", "done", "done", "done")
    send(game, "thebes H1", "defend attica")
    assert asked(game) == (1, "permit")


def test_permission_covers_one_power_at_one_location():
    game = committing(table(), thebes=0, megara=0, athens=1, argos=2)
    send(game, "thebes H2", "defend attica")
    play(game, "permit")
    assert send(game, "thebes H1", "defend attica").sent == 2
    for text, target in [("megara H1", "defend attica"), ("thebes H3", "defend lesbos")]:
        send(game, text, target)
        assert asked(game) == (1, "permit")
        s = play(game, "refuse")
    assert s.cubes[THEBES][0] == s.cubes[MEGARA][0] == 2


def test_the_owners_leader_is_an_ally_if_it_comes_second_and_is_still_the_one_asked():
    game = committing(table(), thebes=0, athens=1, argos=2)
    send(game, "thebes H2", "defend attica")
    play(game, "permit", "done")
    s = send(game, "athens H3", "defend attica")
    assert s.main_seats(front(s, "defend attica")) == (0,)
    play(game, "done")
    send(game, "argos H1", "defend attica")
    assert asked(game) == (1, "permit")


def test_an_unled_citys_location_needs_no_permission_but_still_makes_relations():
    game = committing(table(), thebes=0, athens=1, argos=2)
    s = send(game, "thebes H2", "defend pylos")
    assert (s.sent, s.relation(THEBES, SPARTA)) == (1, "allied")
    barred(game, "thebes H1", "attack cythera", "WAR-4", "Thebes is allied with Sparta")


def test_worked_case_3_war():
    game = committing(table(), corinth=0, sparta=1, athens=2)
    assert send(game, "corinth H1", "attack pylos").relation(SPARTA, CORINTH) == "war"
    play(game, "done")
    send(game, "sparta H1", "attack attica")
    play(game, "done", "done")
    barred(game, "corinth H2", "defend cythera", "WAR-3", "Corinth is at war with Sparta")
    barred(game, "corinth H2", "attack attica", "WAR-3", "Corinth is at war with Sparta")


def test_relations_belong_to_powers_and_do_not_spread():
    game = committing(table(), corinth=0, megara=0, sparta=1, athens=2)
    send(game, "corinth H1", "attack pylos")
    send(game, "megara H1", "defend cythera")
    s = play(game, "permit")
    assert (s.relation(CORINTH, SPARTA), s.relation(MEGARA, SPARTA)) == ("war", "allied")
    assert s.relation(CORINTH, MEGARA) == "neutral"
    barred(game, "corinth H2", "attack cythera", "LEG-2", "other side")


def test_where_a_seat_can_never_go():
    game = committing(table(), athens=0, corinth=0, sparta=1, argos=2)
    barred(game, "corinth H1", "attack attica", "LEG-1", "Athens, which you lead")
    barred(game, "athens T1", "defend attica", "LEG-3")
    barred(game, "athens H1", "attack melos", "COM-1", "not at stake")
    barred(game, "athens H1", "done", "COM-4")
    refused(game, "attack pylos", "COM-1", "Choose a counter")
    refused(game, "send sparta hoplite 1", "PREP-1", "You do not lead Sparta")
    refused(game, "send persia hoplite 2", "PER-1")
    send(game, "corinth H3", "defend attica")
    assert asked(game) == (0, "commit")
    refused(game, "send corinth hoplite 3", "COM-1", "Your reserve has no Corinthian hoplite 3")


def test_a_counter_with_nowhere_to_go_is_not_offered():
    s = table()
    s.sea = 0
    game = committing(s, megara=0, sparta=1, argos=2)
    assert moves(game) == ["send megara hoplite 1", "send megara hoplite 2", "done"]
    refused(game, "send megara trireme 1", "COM-1", "No location is open")


def test_worked_case_4_extra_forces():
    game = committing(table(), sparta=0, megara=0, athens=1, argos=2)
    send(game, "sparta H4", "attack attica")
    send(game, "sparta H4", "attack attica")
    assert game.view(0).label("send megara hoplite 1").endswith(": 1 cube from Megara")
    send(game, "megara H1", "attack delium")
    refused(game, "send sparta hoplite 1", "COM-2", "must all come from Megara")
    s = send(game, "megara H2", "attack mantinea")
    assert (s.cubes[MEGARA][0], s.cubes[SPARTA][0]) == (1, 2)
    assert (asked(game), moves(game)) == ((0, "end_go"), ["done"])
    refused(game, "send megara trireme 1", "COM-3")


def test_extra_forces_need_a_cube_in_that_city():
    game = committing(table(sparta=(0, 2, 2)), sparta=0, megara=0, athens=1, argos=2)
    send(game, "sparta H4", "attack attica")
    send(game, "sparta H4", "attack attica")
    assert moves(game, "send") == moves(game, "send megara") != []
    refused(game, "send sparta hoplite 1", "COM-2", "a cube in Sparta")


def test_persia_stays_at_home_when_everyone_leads():
    s = position(committing(table(), sparta=0, athens=1, argos=2))
    assert (len(s.home[PERSIA]), s.reserves[PERSIA]) == (10, ())


def test_shared_persia_is_one_seat_with_one_reserve_and_one_permission():
    game = committing(table(), athens=2, sparta=2)
    assert "Seat 0 and Seat 1 led no city, and shared command of Persia" in log(game)
    send(game, "persia T2", "defend lesbos")
    play(game, "permit")
    send(game, "persia T2", "attack pylos")
    play(game, "done")
    refused(game, "send persia trireme 2", "COM-1")
    barred(game, "persia H2", "defend pylos", "LEG-2", "Persia already has")
    s = send(game, "persia H3", "defend lesbos")
    assert asked(game) == (1, "commit")
    assert s.main_seats(front(s, "defend lesbos")) == (0, 1)


def test_persian_extra_forces_cost_a_cube_from_any_city():
    game = committing(table(argos=(0, 2, 2)), athens=2, sparta=1)
    for _ in range(3):
        send(game, "persia H3", "attack attica")
    assert asked(game) == (0, "persian_cube")
    refused(game, "pay argos", "PER-3")
    assert play(game, "pay thebes").cubes[THEBES] == [1, 2, 2]

    s = table()
    s.cubes = [[0, 2, 2] for _ in s.cubes]
    game = committing(s, athens=2, sparta=1)
    for _ in range(2):
        send(game, "persia H3", "attack attica")
    refused(game, "send persia hoplite 3", "PER-3")
