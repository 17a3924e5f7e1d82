"""Hand-set positions, and comparing positions whole."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from petteia.bots import MAX_MOVES, bot
from petteia.engine import BaseBox, BaseState, Game, Plain
from petteia.engine.fields import fields
from petteia.engine.game import resumed


def position(game: Game) -> Any:
    """A copy of a game's State, secrets and all, to look at or to change by hand."""
    return game._state.copy()


def resume(state: BaseState[Any]) -> Game:
    """A game without a record that runs on from a copy of `state`."""
    return resumed(state.copy())


def play_out(game: Game, bots: Sequence[str], seed: int = 0) -> Iterator[tuple[int, str]]:
    """Let bots (repeated over the seats) play to the end, yielding after each move."""
    players = [bot(bots[seat % len(bots)], seed=seed * 100 + seat) for seat in range(game.seats)]
    for _ in range(MAX_MOVES):
        if not game.to_move:
            return
        seat = game.to_move[0]
        move = players[seat].choose(game.view(seat))
        game.play(seat, move)
        yield seat, move
    assert not game.to_move, f"the game had not ended after {MAX_MOVES:,} moves"


def snapshot(thing: Any) -> Any:
    """Everything in a game, view or state but its log, as plain data that compares by value."""
    if thing is None or isinstance(thing, int | str | bytes | float):
        return thing
    if isinstance(thing, tuple | list):
        return [item if type(item) is int else snapshot(item) for item in thing]
    if isinstance(thing, dict):
        return [(key, snapshot(value)) for key, value in thing.items()]  # order can leak too
    if isinstance(thing, Game):
        return snapshot(thing._state), thing.to_move
    if isinstance(thing, Plain):
        skipped = ("log", "film", "shown")
        found = {k: snapshot(v) for k, v in fields(thing).items() if k not in skipped}
        return type(thing).__name__, found
    if isinstance(thing, BaseBox):
        return thing.setup.chosen
    if isinstance(thing, frozenset | set):
        return sorted(thing)
    raise TypeError(f"a position holds plain data and Plain objects, not {type(thing).__name__}")


def difference(one: Any, other: Any, path: str = "") -> str:
    """Where two snapshots first differ."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        pairs = [(f"{path}.{key}", one[key], other[key]) for key in one]
    elif isinstance(one, list | tuple) and type(one) is type(other) and len(one) == len(other):
        pairs = [(f"{path}[{i}]", a, b) for i, (a, b) in enumerate(zip(one, other, strict=True))]
    else:
        return f"{path}: {one!r:.200} is not {other!r:.200}"
    return next((difference(a, b, place) for place, a, b in pairs if a != b), "")
