"""Concordia, by Mac Gerdts: the base game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from petteia.engine import GameInfo, Option, SetupError, Value, options

if TYPE_CHECKING:
    from petteia.games.concordia.components import Components

SEATS_BY_MAP = {"italia": (2, 3, 4), "imperium": (3, 4, 5)}  # SET-1


def _settle_map(players: int, chosen: dict[str, Value], data: Components) -> None:
    if chosen["map"] == "auto":
        chosen["map"] = "italia" if players < 4 else "imperium"  # SET-2
    name = str(chosen["map"])
    allowed = SEATS_BY_MAP[name]
    if players not in allowed:
        raise SetupError(
            f"The {name.title()} map is for {allowed[0]} to {allowed[-1]} players, "
            f"not {players} (SET-2)."
        )


GAME = GameInfo(
    name="concordia",
    title="Concordia",
    package=__name__,
    players=(2, 3, 4, 5),
    credit="Mac Gerdts, PD-Verlag, 2013",
    blurb="Spread a trading house across the Roman world. Your cards are both your actions "
    "and your score.",
    notice="The maps, cards and figures are the published ones, in our own drawing. Hands are "
    "shown to all, and a few small rulings are ours; the rules page marks them.",
    turn_rule="TURN-1",
    options=options(
        Option(
            "map",
            "Map",
            "auto",
            ("auto",),
            "Italia seats 2 to 4, Imperium 3 to 5. Auto is Italia up to 3 players.",
            more=lambda data: data.maps,
        ),
        Option(
            "intermediate_scoring",
            "Intermediate scoring",
            False,
            help="For beginners: everyone is scored at their first Tribune, and the leaders "
            "get coins (INT-1).",
        ),
        Option(
            "prefect_needs_house",
            "A Prefect needs a house",
            False,
            help="As the game is often taught: a province without any house cannot produce "
            "(PREF-3).",
        ),
        Option("max_rounds", "Round limit", 0, range(10_001), "0 means no limit (END-6)."),
    ),
    settle=_settle_map,
    secrets=False,
)
