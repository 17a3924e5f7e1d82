"""Heirs of Prometheus, by Stefan Alexander Beyer, with stand-in cards and maps."""

from petteia.engine import GameInfo, Routine

GAME = GameInfo(
    name="heirs",
    title="Heirs of Prometheus",
    package=__name__,
    players=(2, 3, 4, 5, 6),
    credit="Stefan Alexander Beyer, Psyche Interactive, 2022",
    blurb="Lead a Greek polis to glory by tyrants, tribute and treaties. Half the table wins, so "
    "choose your friends well.",
    notice="The mechanics follow the published game, but the maps, cards, abilities, glory pools "
    "and nearly all costs are our own stand-ins. The counter-offer and many small rulings are "
    "ours too; the rules page marks them.",
    short_notice="The maps, cards and costs are our stand-ins",
    minutes=(150, 240),
    waits={2: 43, 3: 60, 4: 80, 5: 78, 6: 80},
    weight="very heavy",
    turn_rule="DEC-1",
    component_sets=("standard", "balanced"),
    routines=(
        Routine("support", "Abilities before your support roll", ("support_window",), "window"),
        Routine("swords", "Sword abilities", ("sword_window",), "window"),
        Routine("shields", "Shield abilities", ("shield_window",), "window"),
        Routine("specials", "Special abilities in contentions", ("contention_window",), "window"),
        Routine("alliances", "Chances to be an ally", ("ally",), "offer"),
        Routine("trades", "Trade offers", ("answer",), "offer"),
        Routine("passage", "Requests for passage", ("grant",), "offer"),
        Routine(
            "paying",
            "Pay from stores first, and for any colour with what I hold most of",
            ("pay",),
            "chore",
        ),
        Routine(
            "placing", "Put influence in the bank while it fits", ("place_influence",), "chore"
        ),
        Routine("banking", "Empty an opened store into the bank", ("move_unit",), "chore"),
        Routine(
            "discounts",
            "Skip the discount if you have none (rivals may notice the speed)",
            ("discount",),
            "chore",
        ),
    ),
)
