"""Battles, the combat table, the end of a turn and scoring."""

from fractions import Fraction
from itertools import product

import pytest

from petteia.engine import NONE
from petteia.games.perikles import combat, dice, scoring
from petteia.games.perikles.rules.turn import END_TURN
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
    battles,
    counters,
    fighting,
    from_phase,
    lead,
    location,
    log,
    moves,
    play,
    refused,
    table,
)

HIT, MISS = range(8, 13), range(2, 7)  # for either side, on column 1:1
ATTACK_WINS = [(HIT, MISS)] * 2
DEFENCE_WINS = [(MISS, HIT)] * 2
LEADERS = {"thebes": 0, "megara": 0, "athens": 1, "argos": 2, "corinth": 2}


def fight(place, forces, *totals, leaders=LEADERS, **cubes):
    """Forces are (seat, "attack" or "defend", counters...), all at one place."""
    sent = [(seat, f"{verb} {place}", *rest) for seat, verb, *rest in forces]
    return battles(fighting(table(slots=[place], **cubes), sent, **leaders), *totals)


def takers(s, place):
    return [seat for seat, won in enumerate(s.won) if location(s, place) in won]


@pytest.mark.parametrize(
    ("name", "needs", "cases"),
    [
        ("3:1", (5, 10), [(3, 1), (9, 3)]),
        ("2:1", (6, 9), [(2, 1), (4, 2), (8, 3)]),
        ("+2", (7, 8), [(5, 3), (7, 4)]),
        ("1:1", (8, 7), [(1, 1), (3, 2), (2, 3)]),
        ("-2", (9, 6), [(3, 5), (4, 7)]),
        ("1:2", (10, 5), [(1, 2), (2, 4), (1, 9)]),
    ],
)
def test_worked_case_7_columns(name, needs, cases):
    box = table().box
    for column in [dice.column_of(*case) for case in cases]:
        assert (box.data.combat.columns[column].name, box.needs[column]) == (name, needs)


def test_odds_are_exact():
    totals = [a + b for a, b in product(range(1, 7), repeat=2)]
    for need in range(3, 13):
        assert dice.hit_odds(need) == Fraction(sum(total >= need for total in totals), 36)
    assert dice.round_odds(7, 7, 0, 0) == Fraction(1, 2)
    assert dice.round_odds(8, 7, 2, 2) == Fraction(15 * 15, 15 * 15 + 21 * 21)
    assert dice.round_odds(9, 6, 1, 0) == 1 - dice.round_odds(6, 9, 0, 1)


def test_odds_agree_with_battles_as_fought():
    forces = [(0, "attack", "thebes H3", "thebes H2", "thebes T2"), (1, "defend", "athens H3")]
    forces.append((1, "defend", "athens T2"))
    sent = [(seat, f"{verb} naupactus", *rest) for seat, verb, *rest in forces]
    s = fighting(table(slots=["naupactus"]), sent, **LEADERS)
    odds, _ = combat.battle_odds(s.box, s.box.locations[s.slots[0]], [5, 2], [3, 2])
    wins = 0
    for trial in range(1500):
        s.chance.used = 100 * trial
        wins += position(battles(s.copy())).defeats[ATHENS]
    assert wins / 1500 == pytest.approx(odds, abs=0.035)


def test_worked_case_6_head_start():
    forces = [(0, "attack", "thebes T1", "thebes H2"), (1, "defend", "athens H2")]
    game = fight("naupactus", forces, ([8], [6]))
    s = position(game)
    assert "attack 8 hit, defence 6 missed: 2–0" in log(game)
    assert (takers(s, "naupactus"), s.defeats[ATHENS]) == ([0], 1)
    assert s.dead[ATHENS] == counters(s, "athens H2")
    assert s.home[THEBES] == s.box.forces[THEBES]


def test_the_last_round_alone_decides_and_each_costs_its_loser_a_counter():
    forces = [(0, "attack", "thebes T2", "thebes H2"), (1, "defend", "athens T2", "athens H2")]
    s = position(fight("naupactus", forces, *ATTACK_WINS, *DEFENCE_WINS))
    assert (takers(s, "naupactus"), s.defeats[ATHENS], s.cubes[ATHENS]) == ([1], 0, [2, 2, 2])
    assert s.dead[ATHENS] + s.dead[THEBES] == counters(s, "athens T2", "thebes H2")


def test_sides_that_reach_two_together_roll_on():
    forces = [(0, "attack", "thebes H2"), (1, "defend", "athens H2")]
    game = fight("attica", forces, (HIT, HIT), (HIT, HIT), (HIT, HIT), (MISS, MISS), (HIT, MISS))
    rolls = [event.args[-1] for event in game.log(None) if event.kind == "rolled"]
    assert rolls == [(1, 1), (2, 2), (2, 2), (2, 2), (2, 2)]
    assert takers(position(game), "attica") == [0]


def test_an_unattacked_location_pays_only_its_main_defender():
    s = position(fight("lesbos", [(0, "defend", "thebes H1"), (1, "defend", "athens T4")]))
    assert (s.cubes[ATHENS], takers(s, "lesbos"), s.defeats[ATHENS]) == ([4, 2, 2], [], 0)
    assert location(s, "lesbos") in s.unclaimed
    assert position(fight("lesbos", [])).cubes[ATHENS] == [2, 2, 2]


def test_an_empty_last_round_pays_the_defender_whoever_won_the_first():
    forces = [(0, "attack", "thebes T2"), (1, "defend", "athens T2")]
    s = position(fight("naupactus", forces, *ATTACK_WINS))
    assert (s.cubes[ATHENS], takers(s, "naupactus"), s.defeats[ATHENS]) == ([2, 4, 2], [], 0)
    assert s.dead[ATHENS] == counters(s, "athens T2")


def test_a_garrison_fights_alone_and_never_dies():
    held = position(fight("plataea", [(0, "attack", "thebes H1")], *DEFENCE_WINS))
    assert (takers(held, "plataea"), held.defeats[ATHENS]) == ([], 0)
    assert held.dead[THEBES] == counters(held, "thebes H1")
    lost = position(fight("plataea", [(0, "attack", "thebes H1")], *ATTACK_WINS))
    assert (takers(lost, "plataea"), lost.defeats[ATHENS], any(lost.dead)) == ([0], 1, False)


def test_rebels_fight_a_round_in_which_the_attack_has_no_counter():
    s = position(fight("lesbos", [(0, "attack", "thebes H1")]))
    assert (takers(s, "lesbos"), s.defeats[ATHENS]) == ([0], 1)
    forces = [(0, "attack", "thebes H1"), (1, "defend", "athens T1")]
    s = position(fight("lesbos", forces, *DEFENCE_WINS))
    assert (takers(s, "lesbos"), any(s.dead)) == ([1], False)


def test_an_unled_city_suffers_defeats_too():
    s = position(fight("pylos", [(0, "attack", "thebes H1")]))
    assert (s.defeats[SPARTA], s.statues[SPARTA]) == (1, ())


def test_the_main_force_bleeds_before_weaker_allies():
    forces = [(0, "attack", "thebes H2"), (2, "attack", "argos H1"), (1, "defend", "athens H3")]
    s = position(fight("attica", forces, *DEFENCE_WINS))
    assert sum(s.dead, ()) == counters(s, "thebes H2")


def test_the_main_seat_chooses_among_its_allies_equally_weak_counters():
    forces = [(0, "attack", "thebes T1"), (2, "attack", "argos H1", "corinth H1", "corinth H2")]
    game = fight("naupactus", [*forces, (1, "defend", "athens H3")], *DEFENCE_WINS)
    assert (asked(game), moves(game)) == ((0, "casualty"), ["lose corinth", "lose argos"])
    refused(game, "lose thebes", "CAS-2")
    refused(game, "pass", "CAS-3", "choose which hoplite falls")
    assert game.view(0).label("lose argos") == "Lose Argive hoplite 1: it dies"
    s = play(game, "lose argos")
    assert sum(s.dead, ()) == counters(s, "argos H1")


def test_a_main_seat_wins_the_tile_after_its_last_counter_dies():
    forces = [(0, "attack", "thebes T1"), (2, "attack", "argos H1"), (1, "defend", "athens T1")]
    s = position(fight("naupactus", forces, *DEFENCE_WINS))
    assert (takers(s, "naupactus"), s.dead[THEBES]) == ([0], counters(s, "thebes T1"))


def test_every_persian_seat_shares_a_tile_or_the_cubes():
    leaders = {"athens": 1}
    s = position(fight("attica", [(2, "attack", "persia H2")], leaders=leaders))
    assert (takers(s, "attica"), s.defeats[ATHENS]) == ([0, 2], 1)
    s = position(fight("attica", [(2, "defend", "persia H2")], leaders=leaders, argos=(19, 0, 0)))
    assert s.cubes[ATHENS] == [3, 2, 4]
    assert sum(s.statues, ()) == (1,)


def test_a_persian_casualty_goes_home_and_spares_the_allies():
    forces = [(0, "attack", "persia H3"), (3, "attack", "argos H1"), (2, "attack", "persia H2")]
    sent = [(seat, f"{verb} attica", *rest) for seat, verb, *rest in forces]
    sent.append((1, "defend attica", "athens H3", "athens H3"))
    game = battles(fighting(table(4), sent, athens=1, argos=3), *DEFENCE_WINS)
    s = position(game)
    assert "Seat 2 lost a Persian hoplite 2, which went home" in log(game)
    assert (any(s.dead), s.home[PERSIA]) == (False, s.box.forces[PERSIA])


def test_a_battle_is_shown_roll_by_roll():
    sent = [(0, "attack attica", "thebes H2"), (1, "defend attica", "athens H2")]
    game = battles(fighting(table(specials={0: "plague"}), sent, **LEADERS), *ATTACK_WINS)
    assert position(game).moments() == {"turn": 1, "battle": location(position(game), "attica")}
    shown = [still.view(None).state.battle for still in game.watch(0, "pass")][:6]
    assert [(battle.stage, battle.tokens) for battle in shown] == [
        ("rolling", (0, 0)),
        ("rolling", (1, 0)),
        ("rolling", (2, 0)),
        ("round_over", (2, 0)),
        ("settled", (2, 0)),
        ("revealed", (0, 0)),
    ]
    box = position(game).box
    odds = [combat.odds_now(box, battle) for battle in shown[:3]]
    assert odds == [float(dice.round_odds(8, 7, tokens, 0)) for tokens in range(3)]


def test_the_odds_of_a_capture_can_be_read_at_every_moment():
    sent = [(0, "attack attica", "thebes H1"), (1, "defend attica", "athens H1")]
    sent += [(0, "attack naupactus", "thebes T2", "thebes H2")]
    sent += [(1, "defend naupactus", "athens T2", "athens H2")]
    s = fighting(table(slots=["attica", "naupactus"], specials={0: "plague"}), sent, **LEADERS)
    game = battles(s, *DEFENCE_WINS, *ATTACK_WINS)
    views = [still.view(None).state for _ in range(2) for still in game.watch(0, "pass")]
    odds = [combat.capture_odds(each, each.battle) for each in views]
    level, ahead, behind = (dice.round_odds(8, 7, *tokens) for tokens in [(0, 0), (1, 0), (0, 1)])
    opening, leading = (first * ahead + (1 - first) * behind for first in (level, ahead))
    expected = [level, behind, 0, 0, 0, opening, opening, leading, ahead, ahead]
    assert odds == pytest.approx([float(each) for each in expected])


def test_the_next_turn_starts_with_athens_latest_leader():
    s = table()
    lead(s, athens=2, argos=1)
    after = position(from_phase(s, END_TURN))
    assert (after.turn, after.first, after.leaders) == (2, 2, [NONE] * 6)
    assert (after.statues[ATHENS], after.statues[ARGOS]) == ((2,), (1,))
    assert not set(after.slots) & set(s.slots)
    assert (len(after.display), len(after.deck)) == (10, 26)
    s = table()
    s.first = 1
    assert position(from_phase(s, END_TURN)).first == 1


@pytest.mark.parametrize(
    ("city", "defeats", "over"), [(ATHENS, 4, True), (SPARTA, 5, True), (SPARTA, 3, False)]
)
def test_four_defeats_end_the_game_after_the_turns_statues(city, defeats, over):
    s = table()
    s.defeats[city] = defeats
    lead(s, corinth=1)
    result = from_phase(s, END_TURN).result
    assert (result is not None) == over
    assert not over or (result.winners, result.scores[1]["statues"]) == ((1,), 9)


def test_worked_case_8_score():
    s = table(megara=(1, 0, 0))
    s.won[0] = (location(s, "sicily"), location(s, "delium"))
    s.statues[CORINTH], s.defeats[CORINTH] = (0, 0), 1
    s.statues[SPARTA], s.defeats[SPARTA] = (0,), 2
    assert scoring.score(s, 0) == {"cubes": 11, "locations": 12, "statues": 17, "total": 40}
    lead(s, megara=0)
    assert scoring.score(s, 0, with_leaders=True)["total"] == 46


def test_ties_go_to_locations_then_statues_even_worthless_ones():
    s = table(4, megara=(4, 0, 0, 0))
    s.won[1:] = [(location(s, "pylos"),)] * 3
    assert scoring.result(s).places == (4, 1, 1, 1)
    s.statues[ATHENS], s.defeats[ATHENS] = (0, 0, 3), 4
    assert scoring.result(s).places == (4, 2, 2, 1)
    assert scoring.statue_value(s.box, MEGARA, 1) == 3
