"""What bots know of the game. `docs/bots.md` says what each name is for."""

from petteia.engine.strategy import Effort, Strategy
from petteia.games.heroes.strategy.features import NAMES, at_rest, features
from petteia.games.heroes.strategy.proposals import proposals
from petteia.games.heroes.strategy.rules_of_thumb import easy

__all__ = ["STRATEGY", "easy"]

PARTS_OF_ACTION = ("recruit", "build", "research", "tax", "cast", "origin", "load", "destination")

STRATEGY = Strategy(
    features,
    at_rest,
    proposals,
    {
        "action": Effort(share=0.5, plans=12, playouts=12),
        "muster": Effort(share=0.2, plans=6, playouts=8),
        "follow": Effort(share=0.1, plans=4, playouts=0),
        "tactic": Effort(share=0.1, plans=5, playouts=20),
        **dict.fromkeys(PARTS_OF_ACTION, Effort(share=0.02, plans=5, playouts=4)),
    },
    feature_names=NAMES,
    prior_sd=2.5,
    prior_weight=0.3,
    hard_prior_weight=0.0,  # or the ratings would veto most of the further plans that it tries
    quick_rollout_weight=0.4,  # about this share of a change lasts another round
)
