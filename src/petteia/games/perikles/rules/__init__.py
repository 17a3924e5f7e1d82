"""Perikles' rules: a file for each phase, around `turn`."""

from petteia.games.perikles.rules.setup import deal

__all__ = ["deal"]
