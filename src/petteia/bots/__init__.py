"""Bots. Each sees only a view, and none knows a game by name.

NumPy is imported only when a bot first needs a network.
"""

from petteia.bots.evaluator import Evaluator, Value
from petteia.bots.names import BOTS, bot, bots_for
from petteia.bots.players import Bot, EasyBot, HardBot, NormalBot, RandomBot
from petteia.bots.rollouts import MAX_MOVES

__all__ = [
    "BOTS",
    "MAX_MOVES",
    "Bot",
    "EasyBot",
    "Evaluator",
    "HardBot",
    "NormalBot",
    "RandomBot",
    "Value",
    "bot",
    "bots_for",
]
