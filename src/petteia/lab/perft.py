"""Counts of move sequences, by which another build or engine can be checked against ours."""

from __future__ import annotations

from petteia.engine import Game


def perft(game: Game, depth: int) -> list[int]:
    """How many sequences of 1, 2, ... `depth` moves can be played from here.

    Dice follow the game's seed, and in a secret phase the lowest seat that may move does.
    """
    counts = [0] * depth
    if game.to_move and depth:
        _count(game, 0, counts)
    return counts


def _count(game: Game, level: int, counts: list[int]) -> None:
    seat = game.to_move[0]
    moves = game.legal_moves(seat)
    counts[level] += len(moves)
    if level + 1 < len(counts):
        for move in moves:
            after = game.copy()
            after.play(seat, move)
            if after.to_move:
                _count(after, level + 1, counts)
