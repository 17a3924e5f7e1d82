"""The rules of Lords of Xidit: a file for each phase or action, around `year`."""

from petteia.games.xidit.rules.setup import deal

__all__ = ["deal"]
