"""Reasons are checked against the positions that the two plans really lead to."""

import re
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import pytest

import petteia
from petteia.engine.words import plain
from petteia.school.analysis import hints, review
from petteia.school.analysis.outlook import assets_of, live_score, search_of
from petteia.school.analysis.plans import labels_of, sentence_of
from petteia.school.puzzles.collection import puzzles_of
from petteia.testing import play_out

GAMES = list(petteia.games())


@cache
def planted(name, number):
    """A position with a clearly best plan, and a blunder there: the search's worst plan."""
    collection = puzzles_of(petteia.games()[name])
    puzzle = collection.puzzles[number]
    game = collection.position(puzzle)
    view = game.view(puzzle.seat)
    worst = hints.ranked_outlooks(view, hints.candidates(view, count=50), 2)[-1]
    return game, puzzle.seat, hints.judge(view, worst.moves)


def after(view, moves, world):
    search = search_of(view)
    game = search.world(world).copy()
    for move in moves:
        if move in game.legal_moves(view.seat):
            game.play(view.seat, move)
    search.simulator.settle(game, Random(world))
    return game


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, 9, pytest.param(17, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", GAMES)
def test_a_blunders_reasons_are_true_and_support_the_advice(name, number):
    game, seat, found = planted(name, number)
    assert found.cost > 0.015 and found.why.reasons
    played, better = (after(game.view(seat), p.moves, 0) for p in (found.played, found.better))
    for reason in found.why.reasons:
        assert reason.margin > 0 and not re.search(r"\b(fewer|less)\b", reason.text)
        if reason.kind == "gain":
            (asset,) = (
                each for each in assets_of(game, seat) if each.endswith(f"|{reason.subject}")
            )
            assert assets_of(better, seat)[asset] - assets_of(played, seat)[asset] >= reason.margin
        if reason.kind == "score":
            gap = live_score(better, seat)["total"] - live_score(played, seat)["total"]
            assert gap >= reason.margin


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_best_plan_is_good_enough(name):
    game, seat, found = planted(name, 0)
    assert hints.judge(game.view(seat), found.better.moves) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_hints_differ_from_each_other_and_not_with_the_secrets(name):
    game, seat, _ = planted(name, 9)
    advice = hints.hints(game.view(seat))
    assert len({plan.sentence for plan in advice.plans}) == len(advice.plans) > 1
    chances = [round(plan.chance, 2) for plan in advice.plans]
    assert chances == sorted(chances, reverse=True)
    assert hints.hints(game.view(seat).sample(Random(5)).view(seat)) == advice


def test_a_sentence_names_a_copy_that_had_no_alternative():
    game = petteia.new("concordia", 2, 1)
    for move in ("play mercator", "done"):
        game.play(0, move)
    sentence = plain(
        sentence_of(labels_of(game.view(1), ["play diplomat", "sell 1 cloth", "done"]))
    )
    assert re.fullmatch(r"Play Diplomat, copy .*Mercator.*, then sell 1 cloth", sentence)


@pytest.mark.slow
def test_a_hint_and_the_review_warn_of_a_rivals_last_houses():
    game = petteia.new("concordia", 2, 3)
    for _ in play_out(game, ["easy"], 3):
        pass
    record, threat = game.record(), "Seat 0 can bring on the end next turn, gaining 3 houses"
    before = petteia.load(msgspec.structs.replace(record, moves=record.moves[:225]))
    assert plain(hints.hints(before.view(1)).why.threats[0]).startswith(threat)
    found = review.timeline(record)
    decision = next(each for each in found.decisions if each.move == 225)
    assert plain(review.threats_to_end(record, decision)[0]).startswith(threat)
    assert next(each.chances for each in found.moments if each.move == 227) in ((1, 0), (0, 1))


def test_a_review_shows_no_close_game_as_decided_before_its_last_dice():
    record = petteia.load(
        Path(__file__).parents[1] / "records/perikles-r1-standard-3.json"
    ).record()
    *before, end = review.timeline(record).moments
    assert max(end.chances) == 1
    assert 0.85 < max(before[-1].chances) < 0.99


@pytest.mark.slow
def test_the_first_reason_to_consecrate_is_the_monument():
    collection = puzzles_of(petteia.games()["heirs"])
    puzzle = next(each for each in collection.puzzles if "monuments" in each.themes)
    found = hints.judge(collection.position(puzzle).view(puzzle.seat), puzzle.runner_up)
    assert "consecrate" in found.better.moves
    assert found.why.reasons[0].text.startswith("It leaves you 1 more monument")
