"""Plays one game, checking the engine's promises along the way."""

from __future__ import annotations

import copy
import json
import pickle
import re
from collections.abc import Sequence
from random import Random
from typing import Any

from petteia.bots import Bot, bot
from petteia.catalogue import new, setup_of
from petteia.engine import Game, GameInfo, IllegalMove, Move
from petteia.engine.game import replayed
from petteia.engine.record import parse_record
from petteia.testing.holdings import check_holdings
from petteia.testing.positions import position, snapshot
from petteia.testing.secrecy import check_secrecy
from petteia.testing.subject import Subject, require, require_same

MOST_UNDOS = 4  # in a row


def conform(
    subject: Subject,
    players: int,
    seed: int,
    bots: Sequence[str | type[Bot]] = ("easy", "random"),
    every: int = 40,
    **options: Any,
) -> Game:
    """Play and return one whole game. `bots`, names or classes, repeat over the seats.

    Invariants are checked after every move, and the slower promises about once in `every`.
    As often, a seat takes moves back, and play may go on from the saved record.
    """
    rng = Random(seed)
    game = new(subject.game, players=players, seed=seed, **options)
    minds = [_mind(bots[i % len(bots)], rng.getrandbits(64)) for i in range(game.seats)]
    actions = set(game.actions)
    before = position(game)
    subject.invariants(before)
    for number in range(subject.max_moves):
        if game.result is not None:
            break
        try:
            require(game.to_move, "nobody is to move, yet the game is not over")
            for other in range(game.seats):
                moves = game.legal_moves(other)
                require(bool(moves) == (other in game.to_move), "to_move and legal_moves disagree")
                require(len(actions.intersection(moves)) == len(moves), "a repeated or stray move")
            if rng.randrange(every) == 0:
                game = _taken_back_and_reloaded(subject, game, rng)
                before = position(game)
            seat = rng.choice(game.to_move)
            move = minds[seat].choose(game.view(seat))
            if rng.randrange(every) == 0:
                _check_closely(subject, game, seat, move, rng)
            game.play(seat, move)
            after = position(game)
            subject.invariants(after)
            if subject.progress:
                subject.progress(before, after)
            before = after
        except Exception as error:
            error.add_note(f"at move {number + 1} of {players} players, seed {seed}, {options}")
            raise
    _check_end(subject, game)
    return game


def _mind(kind: str | type[Bot], seed: int) -> Bot:
    return bot(kind, seed) if isinstance(kind, str) else kind(seed=seed)


def _check_closely(subject: Subject, game: Game, seat: int, move: Move, rng: Random) -> None:
    before = snapshot(game)
    _check_wording(game, seat, rng)
    require_same(snapshot(game), before, "a refused move left a trace")
    _check_copies(game, seat, move, rng)
    _check_undo(game, seat, move)
    check_secrecy(subject, game, rng.choice([None, seat, *range(game.seats)]), rng)
    _check_screen(subject, game)
    require_same(snapshot(game), before, "a copy or a view shares something with its game")


def _check_wording(game: Game, seat: int, rng: Random) -> None:
    view = game.view(seat)
    question = view.question
    require(question and question.kind and question.text, "a question has no kind or prompt")
    assert question is not None
    require(question.usual_move in (None, *view.legal_moves()), "the usual move is not legal")
    _require_rule(game.info, question.rule)
    for move in view.legal_moves():
        _require_words(view.label(move))
    require(json.loads(view.to_json())["moves"] == list(view.legal_moves()), "JSON lacks moves")
    verbs = {move.verb for move in view.legal_moves()}
    near = [move for move in game.actions if move.verb in verbs]
    for text in [*rng.choices(near, k=12), *rng.choices(game.actions, k=6), "no such move"]:
        mover = seat if rng.randrange(8) else rng.randrange(game.seats)
        if text not in game.legal_moves(mover):
            try:
                game.play(mover, text)
            except IllegalMove as refusal:
                _require_words(refusal.reason)
                _require_rule(game.info, refusal.rule)
            else:
                require(False, f"{text!r} was not offered, yet was accepted")


def _require_words(text: str) -> None:
    require(text.strip() and not re.search(r"\[\w+:|\|", text), f"broken wording: {text!r}")


def _require_rule(info: GameInfo, rule: str) -> None:
    require(f"**{rule}**" in info.read("rules.md"), f"rules.md has no rule {rule!r}")


def _check_copies(game: Game, seat: int, move: Move, rng: Random) -> None:
    view = game.view(seat)
    seen = snapshot(view)
    require_same(snapshot(pickle.loads(pickle.dumps(view))), seen, "a view does not pickle")
    copies = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    for each in copies:
        require_same(snapshot(each), snapshot(game), "a copy differs from its game")
    mover, chosen = seat, move
    for _ in range(25):
        for each in copies:
            each.play(mover, str(chosen))
        if not copies[0].to_move:
            break
        mover = rng.choice(copies[0].to_move)
        chosen = rng.choice(copies[0].legal_moves(mover))
    for each in copies[1:]:
        require_same(snapshot(each), snapshot(copies[0]), "copies have different futures")
        require(each.log(seat)[-40:] == copies[0].log(seat)[-40:], "copies have different logs")
    require_same(snapshot(view), seen, "a view changed after it was taken")


def _check_undo(game: Game, seat: int, move: Move) -> None:
    after = game.copy()
    after.play(seat, move)
    if after._state.chance.used != game._state.chance.used:
        require(not after.can_undo(seat), "a move that used chance can be undone")
    elif after.can_undo(seat):
        after.undo(seat)
        require_same(snapshot(after), snapshot(game), "undo does not restore the position")
        require(after.log(seat) == game.log(seat), "undo does not restore the log")
        require(after.record() == game.record(), "undo does not restore the record")


def _taken_back_and_reloaded(subject: Subject, game: Game, rng: Random) -> Game:
    """What play goes on from, after some undos and perhaps a save and a load."""
    seat = rng.randrange(game.seats)
    for _ in range(min(game.undo_depth(seat), rng.randrange(MOST_UNDOS + 1))):
        game.undo(seat)
    return rng.choice([game, _reloaded(subject, game)])


def _reloaded(subject: Subject, game: Game) -> Game:
    record = parse_record(game.record().to_json())
    setup = game._box.setup if isinstance(subject.game, GameInfo) else setup_of(record)
    again = replayed(setup, int(record.seed), record.moves)
    require_same(snapshot(again), snapshot(game), "the record replays to another position")
    return again


def _check_end(subject: Subject, game: Game) -> None:
    result = game.result
    require(result is not None, f"the game did not end within {subject.max_moves} moves")
    assert result is not None
    require(not game.to_move, "somebody is to move after the end")
    require(len(result.places) == len(result.scores) == game.seats, "a seat has no place or score")
    firsts = tuple(seat for seat, place in enumerate(result.places) if place == 1)
    require(result.winners == firsts, "the winners are not the seats in first place")
    again = _reloaded(subject, game)
    for seat in (None, *range(game.seats)):
        require(again.log(seat) == game.log(seat), "the record replays to another log")
        json.loads(game.view(seat).to_json())
    for event in {event.kind + repr(event.args): event for event in game.log(0)}.values():
        _require_words(str(event))
    if subject.holdings:
        check_holdings(game, subject.holdings)
    _check_screen(subject, game)


def _check_screen(subject: Subject, game: Game) -> None:
    if subject.pages:
        from petteia.testing.screens import check_screen  # Jinja2 loads only if something is drawn

        check_screen(game)
