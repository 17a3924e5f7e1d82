"""What bots know of the game. `docs/bots.md` says what each name is for."""

from petteia.engine.strategy import Effort, Entities, Strategy
from petteia.games.xidit.strategy import recruits, regions, threats
from petteia.games.xidit.strategy.features import NAMES, at_rest, features
from petteia.games.xidit.strategy.proposals import proposals, rollout_policy
from petteia.games.xidit.strategy.rules_of_thumb import easy

__all__ = ["STRATEGY", "easy"]

REWARDS = ("rewards", "bard", "titan", "pay", "dummy")

STRATEGY = Strategy(
    features,
    at_rest,
    proposals,
    {
        "start": Effort(share=0.5, plans=6, playouts=0),
        "order": Effort(share=0.8, plans=30, playouts=30, luck=0.12),
        **dict.fromkeys(REWARDS, Effort(share=0.1, plans=8, playouts=0, luck=0.03)),
    },
    feature_names=NAMES,
    entities={
        "threat": Entities(threats.features, threats.NAMES),
        "recruits": Entities(recruits.features, recruits.NAMES),
        "region": Entities(regions.features, regions.NAMES),
    },
    prior_sd=0.25,
    prior_scale=0.5,
    rollout_share=0.0,  # a further round would show mostly what the rivals happen to pick
    rollouts_per_plan=5,
    variations=False,  # `programs` lists all that make sense
    rollout_policy=rollout_policy,
    sealed_outcome=lambda s, seat: s.players[seat].city,
    slips=(1.0, 0.34, 0.17, 0.115, 0.063, 0.022, 0.0),
    easy_level=3,
    ignores_secrets=lambda s: True,
)
