"""What bots know of the game. `docs/bots.md` says what each name is for."""

from petteia.engine.strategy import Effort, Strategy
from petteia.games.xidit.strategy.features import at_rest, features
from petteia.games.xidit.strategy.proposals import guess, proposals
from petteia.games.xidit.strategy.rules_of_thumb import easy

__all__ = ["STRATEGY", "easy"]

REWARDS = ("rewards", "bard", "titan", "pay", "dummy")

STRATEGY = Strategy(
    features,
    at_rest,
    proposals,
    {
        "start": Effort(share=0.5, plans=6, playouts=0),
        "order": Effort(share=0.8, plans=20, playouts=50),
        **dict.fromkeys(REWARDS, Effort(share=0.1, plans=8, playouts=0)),
    },
    doubt=0.3,
    foresight=0.6,
    playouts=5,
    guess=guess,
)
