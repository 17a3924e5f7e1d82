"""What bots know of the game. `docs/bots.md` says what each name is for."""

from petteia.engine.strategy import Effort, Strategy
from petteia.games.concordia.strategy.features import NAMES, at_rest, features
from petteia.games.concordia.strategy.proposals import proposals
from petteia.games.concordia.strategy.rules_of_thumb import easy

__all__ = ["STRATEGY", "easy"]

REST_OF_TURN = (
    *("copy", "choose_action", "pick_colonist", "destination", "build", "prefect", "trade"),
    *("buy_card", "buy_start"),
)
SMALL_CHOICES = (
    *("pay_any", "keep", "colonist", "tribune", "choose_bonus", "forum", "citizen", "exchange"),
    *("choose_good", "sell_bonus", "place_for_coins"),
)

STRATEGY = Strategy(
    features,
    at_rest,
    proposals,
    {
        "play": Effort(share=0.7, plans=50, playouts=0, luck=0.3),
        **dict.fromkeys(REST_OF_TURN, Effort(share=0.04, plans=20, playouts=0, luck=0.3)),
        **dict.fromkeys(SMALL_CHOICES, Effort(share=0.02, plans=20, playouts=0, luck=0.3)),
    },
    feature_names=NAMES,
    prior_sd=3.0,
    prior_scale=0.3,
    rollout_share=0.75,
    rollouts_per_plan=2,
    slips=(3.6, 1.95, 1.5, 1.1, 0.83, 0.56, 0.17),
    easy_level=3,
    ignores_secrets=lambda s: True,
)
