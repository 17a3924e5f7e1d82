"""Cards and abilities as the rules use them. A card's number names its kind, never a copy."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, Final

from petteia.engine import NONE
from petteia.games.heirs import components as data

COLOURS: Final = ("military", "diplomatic", "cultural", "economic")
EACH_COLOUR: Final = (0, 1, 2, 3)
ANY: Final = 4  # in a cost

# An event deck has its colour's number.
DECKS: Final = (*COLOURS, "development", "adversity")
DEVELOPMENT: Final = 4
ADVERSITY: Final = 5
# Backs for hidden cards that everyone knows to be an opening building or tradesman (SET-6).
OPENING_BUILDING: Final = 6
OPENING_TRADESMAN: Final = 7

Influence = tuple[int, ...]  # units of each colour
Cost = tuple[int, ...]  # units of each colour, then of any
EMPTY: Final[Influence] = (0, 0, 0, 0)
FREE: Final[Cost] = (0, 0, 0, 0, 0)
ONE: Final[tuple[Cost, ...]] = tuple([tuple([int(i == j) for j in range(5)]) for i in range(5)])

HOSTILE: Final = ("discard", "seize", "raze", "expel", "contest")  # ABI-9


def cost_of(named: Mapping[Any, int]) -> Cost:
    return tuple([named.get(colour, 0) for colour in (*COLOURS, "any")])


def changed(units: tuple[int, ...], colour: int, by: int) -> tuple[int, ...]:
    counts = list(units)
    counts[colour] += by
    return tuple(counts)


class Ability:
    def __init__(self, number: int, given: data.Ability, card: int) -> None:
        self.number = number
        self.given = given
        self.card = card  # the event or adversity card that it is, else NONE
        self.id = re.sub(r"\W+", "_", given.name.casefold())
        self.name = given.name
        self.trigger: str = given.trigger
        self.cost = cost_of(given.cost)
        self.target: str = given.target
        self.connection = given.connection
        self.when: tuple[str, ...] = given.when
        self.effects = given.effects
        self.hostile = any(each.do in HOSTILE or each.who == "victim" for each in given.effects)
        # The effects that are always in force, by name; prices by "develop" or "expand".
        self.passives: dict[str, list[data.Effect]] = {}
        if given.trigger == "passive":
            for effect in given.effects:
                self.passives.setdefault(effect.ability or effect.do, []).append(effect)
        self.contest: str = given.effects[0].kind or ""  # the kind of contention it starts


class Card:
    """`type` is "building", "tradesman", "event" or "adversity"."""

    def __init__(self, id: str, name: str, type: str, deck: int, copies: int) -> None:
        self.id = id
        self.name = name
        self.type = type
        self.deck = deck
        self.copies = copies
        self.building = type == "building"
        self.colour = NONE  # a building's, unless it is special; an event's
        self.number = 0  # DIS-5
        self.cost = FREE
        self.ability: Ability | None = None  # an event's, or a building's upper one
        self.local: Ability | None = None


class Polis:
    def __init__(self, given: data.Polis, abilities: list[Ability]) -> None:
        self.id = given.id
        self.name = given.name
        self.focus = tuple([COLOURS.index(colour) for colour in given.focus])
        self.advantages = abilities[: len(given.advantages)]
        self.disadvantages = abilities[len(given.advantages) :]
        self.by_trigger: dict[str, list[Ability]] = {}
        self.by_passive: dict[str, list[Ability]] = {}
        for ability in abilities:
            self.by_trigger.setdefault(ability.trigger, []).append(ability)
            for sort in ability.passives:
                self.by_passive.setdefault(sort, []).append(ability)


class Monument:
    def __init__(self, given: data.Monument) -> None:
        self.id = given.id
        self.name = given.name
        self.cost = cost_of(given.cost)
        self.objective: str = given.objective
