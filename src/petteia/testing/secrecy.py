"""Checks that a viewer learns nothing from games that differ only in what it cannot know."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any

from petteia.engine import SPECTATOR, Chance, Game, Hand, Move, Pile, Plain, Sealed, back_of, only
from petteia.engine.fields import fields
from petteia.engine.game import resumed
from petteia.testing.positions import position, snapshot
from petteia.testing.subject import Subject, require, require_same

MOST_FORESEEN = 6  # moves that are tried with `view.after`
MOST_SAMPLES = 1000  # a pool of n cards with one odd face puts it in a given place once in n


def check_secrecy(subject: Subject, game: Game, seat: int | None, rng: Random) -> None:
    viewer = SPECTATOR if seat is None else seat
    twin = _twin(subject, game, viewer, rng)
    other_dice = position(twin)
    other_dice.chance = Chance(rng.randbytes(32), rng.randrange(99))
    _compare(game, resumed(other_dice, False), seat)
    for each in game, twin:
        _check_looking_ahead(each, seat, rng)
    _play_on(subject, game.copy(), twin, seat, rng)
    _check_samples(subject, game, seat, rng)


def _twin(subject: Subject, game: Game, viewer: int, rng: Random) -> Game:
    state = position(game)
    subject.twin(state, viewer, rng)
    if state.picks:
        state.picks = tuple(
            picks if seat == viewer else _other_picks(state, seat, seat in game.to_move, rng)
            for seat, picks in enumerate(state.picks)
        )
    return resumed(state, False)


def _other_picks(state: Any, seat: int, unfinished: bool, rng: Random) -> tuple[Move, ...]:
    phase = state.agenda[-1]
    assert isinstance(phase, Sealed)
    picks: tuple[Move, ...] = ()
    while (question := phase.ask(state, seat, picks)) is not None:
        picks += (rng.choice(question.moves(state)),)
    return picks[: rng.randrange(len(picks))] if unfinished else picks


def _compare(game: Game, twin: Game, seat: int | None) -> None:
    """All that is made from a view, such as pages, samples and bots' moves, is as safe as it is."""
    view, other = game.view(seat), twin.view(seat)
    require_same(snapshot(view), snapshot(other), f"the view of {seat} tells a secret")
    # Snapshots leave these out, and twins share a log, so the comparison would miss them.
    kept = view.state.log or view.state.film or view.state.chance.shown
    require(not kept, f"the view of {seat} keeps the log, the stills or who was shown a secret")


def _check_looking_ahead(game: Game, seat: int | None, rng: Random) -> None:
    """What `view.after` foresees must come true in both twins, so it holds no secret."""
    if seat is None:
        return
    view = game.view(seat)
    moves = view.legal_moves()
    for move in rng.sample(moves, min(len(moves), MOST_FORESEEN)):
        if (foreseen := view.after(move)) is not None:
            played = game.copy()
            played.play(seat, move)
            promise = f"view.after({move!r}) foresees what {seat} cannot know"
            require_same(snapshot(foreseen), snapshot(played.view(seat)), promise)


def _play_on(subject: Subject, game: Game, twin: Game, seat: int | None, rng: Random) -> None:
    """Until the viewer is shown a secret, like moves must keep the twins alike to it."""
    viewer = SPECTATOR if seat is None else seat
    for _ in range(12):
        if not game.to_move or game._sealed_offers:
            return
        mover = game.to_move[0]
        move = rng.choice(game.legal_moves(mover))
        alike = _moves_like(subject, game, twin, viewer, mover, move)
        if not alike:
            return
        films = game.watch(mover, move), twin.watch(mover, rng.choice(alike))
        shown = game._state.chance.shown | twin._state.chance.shown
        if shown & only(viewer) or game.result or twin.result:
            return
        leak = f"{move!r} tells {seat} a secret without marking it as shown"
        seen = [
            [snapshot(moment.view(seat)) for moment in (*film, end)]
            for film, end in zip(films, (game, twin), strict=True)
        ]
        require_same(seen[0], seen[1], f"{leak}, in the view")
        logs = [[(e.kind, e.args) for e in each.log(seat)[-80:]] for each in (game, twin)]
        require_same(logs[0], logs[1], f"{leak}, in the log")


def _moves_like(
    subject: Subject, game: Game, twin: Game, viewer: int, mover: int, move: Move
) -> list[Move]:
    offered = twin.legal_moves(mover)
    outward = subject.outward
    if outward is None or mover == viewer:
        return [move] if move in offered else []
    seen = outward(game._state, viewer, mover, move)
    return [other for other in offered if outward(twin._state, viewer, mover, other) == seen]


def _check_samples(subject: Subject, game: Game, seat: int | None, rng: Random) -> None:
    view = game.view(seat)
    before = snapshot(view)
    sample = view.sample(rng)
    require_same(snapshot(sample.view(seat)), before, "a sample's view differs from its source")
    require(not sample.log(seat) and not sample.can_undo(0), "a sample keeps a log or a history")
    subject.invariants(position(sample))
    if subject.remembered:
        subject.remembered(game._state, sample._state, view.viewer)
    for _ in range(30):
        if sample.to_move:
            sample.play(sample.to_move[0], rng.choice(sample.legal_moves(sample.to_move[0])))
    require_same(snapshot(view), before, "playing a sample changed its view")

    blanked = list(_face_down(view.state))
    fixed = {
        i
        for i, held in enumerate(blanked)
        if any(_in_doubt(view, card, held) for card in held.cards)
    }
    first = [held.cards for held in _face_down(view.sample(rng)._state)]
    for _ in range(MOST_SAMPLES):
        if not fixed:
            return
        again = list(_face_down(view.sample(rng)._state))
        fixed = {i for i in fixed if again[i].cards == first[i]}
    require(not fixed, "something unknown is the same in every sample")


def _in_doubt(view: Any, card: int, held: Hand | Pile) -> bool:
    if card >= 0:
        return False
    faces = view.unseen.faces(back_of(card))
    return len(set(faces)) > 1 and (isinstance(held, Pile) or held.cards.count(card) < len(faces))


def _face_down(thing: Any) -> Iterator[Hand | Pile]:
    if isinstance(thing, Hand | Pile):
        yield thing
    elif isinstance(thing, tuple | list):
        for item in thing:
            if type(item) is not int:
                yield from _face_down(item)
    elif isinstance(thing, Plain):
        for name, value in fields(thing).items():
            if name != "log":
                yield from _face_down(value)
