"""The faces of city tiles and titans, drawn and in words."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import Pile
from petteia.engine.words import count, strong
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box, Titan
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import UNITS
from petteia.screen import Scene, Templates

TEMPLATES = Templates(__package__)


class Waiting(NamedTuple):
    """A tile in a queue."""

    city: int
    name: str
    face: Markup
    about: str


class Queue(NamedTuple):
    side: str
    tiles: tuple[Waiting, ...]  # the Next tile, and the top of the pile if there is one
    size: int
    about_pile: str
    discard: tuple[tuple[int, str], ...]
    feeds: str  # the side whose pile its discard becomes


class Lair(NamedTuple):
    """A pile of titans."""

    size: int
    titan: Titan | None
    raging: bool
    fought: bool
    beneath: int
    control: Markup


def on_map(s: State, city: int) -> Markup:
    if city in s.recruits:
        return recruitment_face(s.recruits[city])
    return threat_face(s.box, city) if city in s.threats else Markup()


@lru_cache(maxsize=512)
def recruitment_face(units: tuple[int, ...]) -> Markup:
    return TEMPLATES.macros("tiles.svg").recruitment([UNITS[unit] for unit in units])


@lru_cache(maxsize=512)
def threat_face(box: Box, city: int) -> Markup:
    tile = box.tiles[city]
    return TEMPLATES.macros("tiles.svg").threat([UNITS[unit] for unit in tile.needs], tile)


@lru_cache(maxsize=512)
def recruitment_words(units: tuple[int, ...]) -> str:
    if not units:
        return f"{strong('Recruits:')} none. An action clears the tile away."
    return f"{strong('Recruits:')} {wording.troop(units)}. An action takes the weakest."


@lru_cache(maxsize=512)
def threat_words(box: Box, city: int) -> str:
    tile = box.tiles[city]
    return f"{strong('Threat:')} needs {wording.troop(tile.needs)}, for {wording.rewards(tile)}."


def queues(s: State) -> list[Queue]:
    box = s.box
    recruits = [
        Waiting(city, _short(box, city), recruitment_face(units), recruitment_words(units))
        for city in (s.next_recruitment, *s.recruitment_pile.cards[:1])
        for units in [box.tiles[city].recruits]
    ]
    threats = [
        Waiting(city, _short(box, city), threat_face(box, city), threat_words(box, city))
        for city in (s.next_threat, *s.threat_pile.cards[:1])
    ]
    sides = (
        ("recruitment", recruits, s.recruitment_pile, s.recruitment_discard, "threat"),
        ("threat", threats, s.threat_pile, s.threat_discard, "recruitment"),
    )
    return [
        Queue(
            side, tuple(tiles), len(pile), _about_pile(s, side, pile), _named(box, discard), feeds
        )
        for side, tiles, pile, discard, feeds in sides
    ]


def _short(box: Box, city: int) -> str:
    return wording.city_name(box, city, "")


def _named(box: Box, cities: tuple[int, ...]) -> tuple[tuple[int, str], ...]:
    return tuple((city, _short(box, city)) for city in cities)


def _about_pile(s: State, side: str, pile: Pile) -> str:
    about = f"The {side} pile has {count(len(pile), 'tile')}."
    if s.result is not None and pile.cards:  # VIS-4
        return f"{about} From the top: {', '.join(_short(s.box, city) for city in pile.cards)}."
    if side == "threat":
        about += " If it and the recruitment discard are empty when a threat falls, titans wake."
    return about


def lairs(scene: Scene[State]) -> list[Lair]:
    s = scene.state
    box = s.box
    found = []
    for size, pile in zip(box.titan_sizes, s.titan_piles, strict=True):
        if not pile.cards:
            gone = scene.tip(f"Every size-{size} titan is defeated.")
            found.append(Lair(size, None, False, False, 0, gone))
            continue
        top = pile.cards[0]
        titan, raging = box.titans[top], top in s.raging
        mood = "Raging: fight it with an action in a city with no tile." if raging else "Asleep."
        about = (
            f"{strong(f'Size-{size} titan.')} {mood} "
            f"It takes any {count(size, 'unit')}, for {wording.rewards(titan)}."
        )
        if len(pile) > 1:
            about += f" {len(pile) - 1} more sleeping beneath."
        if s.result is not None:  # VIS-4
            about += "".join(f" Next: {wording.rewards(box.titans[t])}." for t in pile.cards[1:])
        move = box.moves.fight[top]
        control = scene.tip(about)
        if scene.kind == "titan":
            control = scene.act(move, tip="" if move in scene.legal else about)
        found.append(Lair(size, titan, raging, top == s.fighting, len(pile) - 1, control))
    return found
