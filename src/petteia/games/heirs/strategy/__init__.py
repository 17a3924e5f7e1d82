"""What bots know of the game. `docs/bots.md` says what each name is for."""

from petteia.engine.strategy import VICTORY, Effort, Entities, Strategy
from petteia.games.heirs.scoring import wins_by_monument
from petteia.games.heirs.strategy import colours, monuments, territories
from petteia.games.heirs.strategy.features import NAMES, at_rest, features
from petteia.games.heirs.strategy.proposals import proposals
from petteia.games.heirs.strategy.rules_of_thumb import easy

__all__ = ["STRATEGY", "easy"]

PARTS_OF_ACTION = ("ability", "target", "develop_card", "expand_mode", "deck", "monument")
TERMS = ("offer_card", "offer_colour", "ask_deck", "ask_colour")
DEALINGS = ("commit", "ally", "answer", "grant")
WINDOWS = ("sword_window", "shield_window", "contention_window", "support_window")

STRATEGY = Strategy(
    features,
    at_rest,
    proposals,
    {
        "pick_polis": Effort(share=0.05, plans=1, playouts=0, luck=5.0),
        "income": Effort(share=0.03, plans=1, playouts=0, luck=0.5),
        "actions": Effort(share=0.12, plans=24, playouts=10, luck=0.8),
        **dict.fromkeys(PARTS_OF_ACTION + TERMS, Effort(share=0.01, plans=5, playouts=6, luck=1.1)),
        **dict.fromkeys(DEALINGS, Effort(share=0.02, plans=3, playouts=12, luck=1.1)),
    },
    feature_names=NAMES,
    entities={
        "territory": Entities(territories.features, territories.NAMES),
        "colour": Entities(colours.features, colours.NAMES),
        VICTORY: Entities(monuments.features, monuments.NAMES),
    },
    wins_outright=wins_by_monument,
    win_bonus=8.0,  # a monument takes the win from a leader, and hardly any of its lead
    prior_sd=1.5,
    prior_scale=0.35,
    rollout_share=0.0,  # the next action's dice and draws hide what little it would show
    variations=False,  # all moves are proposed, but for offers that the partner would refuse
    slips=(4.0, 3.3, 2.4, 1.8, 1.1, 0.2, 0.0),
    oversights=(0.95, 0.72, 0.33, 0.08, 0.0, 0.0, 0.0),
    overlooked=("commit", "ally", "reroll", "quell", "open_district", *WINDOWS),
    easy_level=5,
    ignores_secrets=lambda s: True,
)
