"""The rules of Heroes: a file for each phase and action, around `turn` and `effects`."""

from petteia.games.heroes.rules.setup import deal

__all__ = ["deal"]
