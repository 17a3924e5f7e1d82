"""What bots know of the game. `docs/bots.md` says what each name is for."""

from petteia.engine.strategy import Effort, Strategy
from petteia.games.heroes.strategy.features import NAMES, at_rest, features
from petteia.games.heroes.strategy.proposals import proposals, rollout_policy
from petteia.games.heroes.strategy.rules_of_thumb import easy

__all__ = ["STRATEGY", "easy"]

PARTS_OF_ACTION = ("recruit", "build", "research", "tax", "cast", "origin", "load", "destination")

STRATEGY = Strategy(
    features,
    at_rest,
    proposals,
    {
        "action": Effort(share=0.5, plans=12, playouts=12, luck=1.2),
        "muster": Effort(share=0.2, plans=6, playouts=8, luck=1.2),
        "follow": Effort(share=0.05, plans=4, playouts=0, luck=0.1),
        "tactic": Effort(share=0.1, plans=5, playouts=20, luck=1.2),
        **dict.fromkeys(PARTS_OF_ACTION, Effort(share=0.02, plans=5, playouts=4, luck=1.2)),
        "capital": Effort(share=0.05, plans=1, playouts=0),
        "combat_spell": Effort(share=0.05, plans=1, playouts=0),
    },
    feature_names=NAMES,
    prior_sd=1.5,
    prior_scale=0.3,
    quick_rollout_weight=0.4,  # about this share of a change lasts another round
    rollout_policy=rollout_policy,
    slips=(4.0, 2.05, 1.4, 0.92, 0.57, 0.3, 0.0),
    easy_level=4,
    ignores_secrets=lambda s: True,
)
