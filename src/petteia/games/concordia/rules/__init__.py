"""Concordia's rules: a file for each card, around `turn`."""

from petteia.games.concordia.rules.setup import deal

__all__ = ["deal"]
