"""Powers: abilities, spells, Tactics, tokens and solo cards, each a list of effects (FX-1)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Final

from petteia.engine import NONE
from petteia.games.heroes import components as schema
from petteia.games.heroes.army import GROUPS, ONE
from petteia.games.heroes.board import RESOURCES

ANY: Final = 3  # in place of a resource
RECRUIT: Final = 0
BUILD: Final = 1
RESEARCH: Final = 2
TAX: Final = 3
MARCH: Final = 4
SAIL: Final = 5
FLY: Final = 6
CAST: Final = 7
FOLLOW: Final = 8
MUSTER: Final = 9
ACTIONS: Final = ["recruit", "build", "research", "tax", "march", "sail", "fly", "cast"]
DEEDS: Final = [*ACTIONS, "follow", "muster"]  # FX-13

Cost = tuple[int, ...]  # Food, Ore and Mana
FREE: Final[Cost] = (0, 0, 0)


def cost_of(data: schema.Cost) -> Cost:
    return data.food, data.ore, data.mana


def group_of(names: Iterable[str]) -> int:
    """The army mask that keeps these kinds (FX-8)."""
    mask = 0
    for name in names:
        mask |= GROUPS[name]
    return mask


class When:
    def __init__(self, data: schema.When) -> None:
        self.data = data
        self.own = group_of(data.own)
        self.lacks = group_of(data.lacks)
        self.enemy = group_of(data.enemy)
        self.deeds = sum([1 << i for i, deed in enumerate(DEEDS) if deed in data.action])
        self.needs_battle = bool(data.role or data.result or data.vs)
        self.needs_place = bool(
            data.terrain or data.abroad or data.own or data.lacks or data.enemy or data.alone
        )


class Effect:
    def __init__(self, data: schema.Effect) -> None:
        self.data = data
        self.op: str = data.op
        self.n = data.n or 0
        self.when = None if data.when is None else When(data.when)
        self.on_foe = data.side == "foe"
        self.kinds = group_of(data.kinds)
        self.res = NONE if data.res is None else [*RESOURCES, "any"].index(data.res)
        counter, _, counted = (data.per or "").partition(":")
        self.counter = counter
        self.counted = counted
        # What a continuous effect changes: a trait, a limit, a price, or else its own name.
        self.topic: str = data.name or data.what or data.item or data.op


class Target:
    def __init__(self, data: schema.Target) -> None:
        self.data = data
        self.has = group_of(data.has)


class Power:
    family: ClassVar[str] = "solo_card"

    def __init__(self, data: schema.Card) -> None:
        self.number = NONE  # its index in `box.powers`
        self.id = data.id
        self.name = data.name
        self.published = data.published
        self.effects = [Effect(effect) for effect in data.do]
        self.when: When | None = None
        self.target: Target | None = None
        self.bound = 0  # the army of the one piece that it is bound to, if any


class Ability(Power):
    family: ClassVar[str] = "ability"

    def __init__(self, data: schema.Ability, faction: int, kind: int) -> None:
        super().__init__(data)
        self.faction = faction  # NONE for a site's
        self.kind = kind  # of the bound piece, or NONE
        self.bound = 0 if kind == NONE else ONE[kind]
        self.on: str = data.on
        self.level = data.level
        self.once = data.once
        self.pay = FREE if data.pay is None else cost_of(data.pay)
        self.when = None if data.when is None else When(data.when)
        self.target = None if data.target is None else Target(data.target)


class Spell(Power):
    family: ClassVar[str] = "spell"

    def __init__(self, data: schema.Spell) -> None:
        super().__init__(data)
        self.type: str = data.type
        self.count = data.count
        self.cost: Cost = (0, 0, data.mana)
        self.vp = data.vp
        self.answers: list[str] = list(data.answers)
        self.target = None if data.target is None else Target(data.target)


class Tactic(Power):
    family: ClassVar[str] = "tactic"

    def __init__(self, data: schema.Tactic) -> None:
        super().__init__(data)
        self.cost = cost_of(data.cost)
        self.res = self.cost.index(max(self.cost))
        self.vp = data.vp
        self.when = None if data.when is None else When(data.when)


class Token(Power):
    family: ClassVar[str] = "token"

    def __init__(self, data: schema.Token) -> None:
        super().__init__(data)
        self.at_sea = data.zone == "sea"
        self.count = data.count
        self.hazard = data.hazard
        self.site = None if data.site is None else Ability(data.site, NONE, NONE)
