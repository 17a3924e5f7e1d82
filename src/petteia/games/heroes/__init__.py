"""Heroes of Land, Air & Sea, by Scott Almes."""

from petteia.engine import GameInfo, Option, Routine, SetupError, Value, options

CONTINENTS = ("aldmark", "brynhold", "cindral", "dunmere")
ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")
SEATS = tuple(f"seat {seat}" for seat in range(len(ORDINALS)))


def _check_options(players: int, chosen: dict[str, Value], data: object) -> None:
    seats = max(players, 2)  # SOL-1
    factions = [chosen[f"faction_{seat}"] for seat in range(len(SEATS))]
    for seat, faction in enumerate(factions):
        if faction != "random" and seat >= seats:
            raise SetupError(f"This game has no seat {seat} to play the {faction} (SET-2).")
        if faction != "random" and faction in factions[:seat]:
            raise SetupError(f"Only one seat can play the {faction} (SET-1).")
    if chosen["first_player"] in SEATS[seats:]:
        raise SetupError(f"This game has no {chosen['first_player']} to play first (SET-2).")
    if chosen["closed_continent"] != "random" and seats > 2:
        raise SetupError("A continent is closed only with 1 or 2 players (SET-3).")


GAME = GameInfo(
    name="heroes",
    title="Heroes of Land, Air & Sea",
    package=__name__,
    players=(1, 2, 3, 4, 5, 6),
    credit="Scott Almes, Gamelyn Games, 2018",
    blurb="Raise a capital, explore the world by land, air and sea, and meet your rivals with "
    "heroes, spells and secret tactics.",
    notice="The rule system is the published one. Both maps, most figures and nearly all cards, "
    "abilities and tokens are our stand-ins, and the solo Enemy is one of our bots; the rules "
    "page marks what is ours.",
    short_notice="The maps and most cards are our stand-ins",
    minutes=(90, 210),
    waits={2: 29, 3: 39, 4: 51, 5: 46, 6: 46},
    weight="heavy",
    turn_rule="RND-2",
    component_sets=("standard", "balanced"),
    options=options(
        *(
            Option(
                f"faction_{seat}",
                f"{ordinal} seat's faction",
                "random",
                ("random",),
                "Lionkin and Undead are drawn at random only with 5 or 6 players (SET-2).",
                seat=seat,
                more=lambda data: [faction.id for faction in data.faction],
            )
            for seat, ordinal in enumerate(ORDINALS)
        ),
        Option("first_player", "First player", "random", ("random", *SEATS), "Seats count from 0."),
        Option(
            "closed_continent",
            "Closed continent",
            "random",
            ("random", *CONTINENTS),
            "With 1 or 2 players one continent is out of play (SET-3).",
        ),
        Option(
            "solo_cards",
            "Solo cards",
            True,
            help="With 1 player, the Enemy gets a small bonus at the start of each round (SOL-2).",
        ),
    ),
    settle=_check_options,
    routines=(
        Routine("interrupts", "Interrupts", ("interrupt",), "window"),
        Routine("combat_spells", "Combat spells", ("combat_spell",), "window"),
        Routine("following", "Following", ("follow",), "offer"),
        Routine("retreats", "Retreat to the Capital", ("retreat",), "chore"),
    ),
)
