"""Every kind of question can be put, labelled, refused and described."""

import re
from random import Random

import petteia
from petteia.games.heroes import GAME
from petteia.games.heroes.state import EXHAUSTED
from tests.games.heroes.positions import Position
from tests.games.heroes.test_battle import attack
from tests.games.heroes.test_movement import air_raid

RULES = GAME.read("rules.md")
LISTED = set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?`) \|", RULES, re.MULTILINE))))


def check(game, seat):
    view = game.view(seat)
    assert view.question.text.endswith((".", "?"))
    assert view.to_data()["question"]["kind"] in LISTED
    labels = [view.label(move) for move in view.legal_moves()]
    assert len(set(labels)) == len(labels)
    for move in game.actions:
        refusal = view.refusal(move)
        assert (refusal is None) == (move in view.legal_moves())
        assert refusal is None or (refusal.reason and f"**{refusal.rule}**" in RULES)


def test_every_question_words_every_move():
    seen = set()
    for seed in range(12):
        rng = Random(seed)
        game = petteia.new("heroes", 4, seed, faction_0="elves", faction_1="undead")
        while game.to_move:
            seat = game.to_move[0]
            top = game._state.agenda[-1]
            if type(top) not in seen:
                seen.add(type(top))
                check(game, seat)
            game.play(seat, rng.choice(game.legal_moves(seat)))
    assert {getattr(step, "kind", "tactic") for step in seen} >= LISTED - {"ready", "use"}


def test_the_rare_questions_word_every_move():
    t = (
        Position("elves")
        .build(0, "elder_grove")
        .give(0, mana=1, level=2, scribed=["haste", "blight"])
    )
    t.s.players[0].scribed = tuple((card, EXHAUSTED) for card, _ in t.s.players[0].scribed)
    assert t.play("pass, use reawaken").asked == (0, "ready")
    check(t.game, 0)
    t = attack(Position("undead").give(0, mana=2, level=3).put(1, "A5", "serf"), "knight")
    assert t.asked == (0, "use")
    check(t.game, 0)
    check(air_raid(Position()).game, 0)
