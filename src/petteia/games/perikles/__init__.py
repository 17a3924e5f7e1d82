"""Perikles, by Martin Wallace."""

from petteia.engine import GameInfo, Routine

GAME = GameInfo(
    name="perikles",
    title="Perikles",
    package=__name__,
    players=(3, 4, 5),
    credit="Martin Wallace, Warfrog, 2006",
    blurb="Win elections in six Greek cities, then send their hoplites and triremes, face down, "
    "into the Peloponnesian War.",
    notice="The tiles, counters and figures follow the published game, unchecked against a "
    "printed copy, in our own drawing. The timing of special tiles and a number of small "
    "rulings are ours; the rules page marks them.",
    short_notice="Published parts, with some rulings of ours",
    minutes=(120, 180),
    waits={3: 41, 4: 39, 5: 32},
    weight="heavy",
    turn_rule="GEN-1",
    routines=(
        Routine("after_tile", "Special tile after my influence tile", ("after_tile",), "window"),
        Routine("end_go", "Ending a go with nothing left to send", ("end_go",), "window"),
        Routine("battle_window", "Special tile before the dice", ("battle_window",), "window"),
        Routine("permit", "Requests to defend my cities' locations", ("permit",), "offer"),
    ),
)
