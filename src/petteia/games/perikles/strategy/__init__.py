"""What bots know of the game. `docs/bots.md` says what each name is for."""

from petteia.engine.strategy import Effort, Entities, Strategy
from petteia.games.perikles.state import BATTLES, COMMITMENT
from petteia.games.perikles.strategy import cities, locations
from petteia.games.perikles.strategy.features import NAMES, at_rest, features
from petteia.games.perikles.strategy.proposals import proposals
from petteia.games.perikles.strategy.rules_of_thumb import easy

__all__ = ["STRATEGY", "easy"]

REST_OF_PICK = ("any_city", "assassinate", "after_tile", "plague_city", "move_from", "move_to")

STRATEGY = Strategy(
    features,
    at_rest,
    proposals,
    {
        "start_cube": Effort(share=0.3, plans=6, playouts=0),
        "take_tile": Effort(share=0.35, plans=24, playouts=0, luck=0.1),
        "nominate": Effort(share=0.2, plans=16, playouts=0, luck=0.1),
        **dict.fromkeys(REST_OF_PICK, Effort(share=0.05, plans=12, playouts=0, luck=0.1)),
        "commit": Effort(share=0.6, plans=48, playouts=12, worlds=4, luck=0.3),
        "target": Effort(share=0.02, plans=8, playouts=10, worlds=4, luck=0.3),
        "permit": Effort(share=0.1, plans=2, playouts=12, worlds=6, luck=0.3),
    },
    feature_names=NAMES,
    entities={
        "city": Entities(cities.features, cities.NAMES),
        "location": Entities(locations.features, locations.NAMES),
    },
    prior_sd=1.2,
    prior_scale=0.35,
    rollout_share=0.2,
    recombination=True,
    variations=False,  # all moves are proposed
    rollouts_per_plan=3,
    slips=(3.0, 1.55, 0.97, 0.67, 0.5, 0.33, 0.18),
    easy_level=6,
    ignores_secrets=lambda s: s.phase not in (COMMITMENT, BATTLES),
)
