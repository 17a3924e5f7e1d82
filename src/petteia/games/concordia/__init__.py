"""Concordia, by Mac Gerdts, with Salsa, Venus and eleven maps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from petteia.engine import Choice, GameInfo, Option, SetupError, Value, options

if TYPE_CHECKING:
    from petteia.games.concordia.components import Components

NEED_A_TABLE = ("salt", "forum", "venus", "wine_row", "buy_start")


def _auto_map(players: int, data: Components) -> str:
    """SET-2"""
    ids = list(data.maps)
    preferred = ids if players < 4 else ids[1:] + ids[:1]
    return next((id for id in preferred if players in data.maps[id].seats), ids[0])


def _map_picker(data: Components) -> list[Choice]:
    few, many = (data.maps[_auto_map(players, data)].name for players in (3, 4))
    return [Choice("auto", "Auto", f"{few} for 2 or 3 players, {many} for 4 or 5")] + [
        Choice(id, board.name, "", tuple(board.seats), tuple(board.best_players), pictured=True)
        for id, board in data.maps.items()
    ]


def _settle(players: int, chosen: dict[str, Value], data: Components) -> None:
    if chosen["map"] == "auto":
        chosen["map"] = _auto_map(players, data)
    board = data.maps[str(chosen["map"])]
    if players not in board.seats:
        allowed = " to ".join(map(str, sorted({board.min_players, board.max_players})))
        raise SetupError(f"The {board.name} map is for {allowed} players, not {players} (SET-2).")
    for option in NEED_A_TABLE:
        if chosen[option] and getattr(data, option) is None:
            raise SetupError(
                f"Option {option} needs a [{option}] table, which these components lack."
            )


GAME = GameInfo(
    name="concordia",
    title="Concordia",
    package=__name__,
    players=(2, 3, 4, 5),
    credit="Mac Gerdts, PD-Verlag, 2013",
    blurb="Spread a trading house across the Roman world. Your cards are both your actions "
    "and your score.",
    notice="The maps, cards and figures are the published ones, in our own drawing. Three forum "
    "tiles and a few rulings are ours, and some routes are unconfirmed; the rules page marks them.",
    short_notice="Published parts, with a few of ours",
    minutes=(90, 120),
    waits={2: 33, 3: 31, 4: 29, 5: 24},
    weight="medium",
    turn_rule="TURN-1",
    options=options(
        Option(
            "map",
            "Map",
            "auto",
            ("auto",),
            "Each map seats a range of players (SET-1). Auto picks one of the base game's (SET-2).",
            more=lambda data: data.maps,
            picker=_map_picker,
        ),
        Option("salt", "Salt", False, help="A sixth good that stands in for any other (SALT-1)."),
        Option(
            "forum",
            "Forum",
            False,
            help="A Tribune earns patricians with lasting powers, and citizens for one use "
            "(FORUM-1).",
        ),
        Option(
            "venus",
            "Venus",
            False,
            help="The Magister, double cards, and points for two houses in a province (VEN-1).",
        ),
        Option("wine_row", "Wine row", False, help="Some surcharges are wine, not cloth (SEN-7)."),
        Option(
            "buy_start",
            "Buy your starting goods",
            False,
            help="Start with 25 coins or more and no goods, and buy what you like (SET-12).",
        ),
        Option(
            "hidden_hands",
            "Hidden hands",
            False,
            help="See only what you would at a table: no rival's hand, pile or score (VIEW-5).",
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
    settle=_settle,
    component_sets=("standard", "expansions"),
    secrets=False,
    secret_options=("hidden_hands",),
)
