"""Lords of Xidit, by Régis Bonnessée."""

from petteia.engine import GameInfo, Option, Routine, options

GAME = GameInfo(
    name="xidit",
    title="Lords of Xidit",
    package=__name__,
    players=(3, 4, 5),
    credit="Régis Bonnessée, Libellud, 2014",
    blurb="Plan six orders in secret, race your rivals to recruits and monsters, and outlast "
    "three final assessments.",
    notice="The map, region values, tile faces, titan rewards and the three-player dummy are our "
    "own stand-ins, not the published ones. The rules page marks our rulings.",
    short_notice="The map and tiles are our stand-ins",
    minutes=(75, 105),
    waits={3: 16, 4: 14, 5: 12},
    weight="medium",
    turn_rule="ORD-3",
    options=options(
        Option(
            "length",
            "Length",
            "long",
            ("long", "short"),
            "The long game lasts 12 years and the short one 9 (YR-2).",
        ),
        Option(
            "open_log",
            "Open log",
            False,
            help="The log keeps every rival's units, gold and bastion bards in sight (VIS-5).",
        ),
    ),
    routines=(Routine("census", "Show all my units at a census", ("show",), "chore"),),
)
