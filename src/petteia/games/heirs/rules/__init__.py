"""The rules: a file for each phase and action, around `turn`."""

from petteia.games.heirs.rules.setup import deal

__all__ = ["deal"]
