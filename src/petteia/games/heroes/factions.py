"""A faction's pieces by kind, its Buildings, and which of its abilities apply (BLD-7)."""

from __future__ import annotations

from petteia.engine import NONE
from petteia.games.heroes import components as schema
from petteia.games.heroes.army import AIR, HERO, ONE, SEA, SERF, WARRIOR, number_of
from petteia.games.heroes.powers import Ability, Effect, cost_of


class Building:
    def __init__(self, data: schema.Building, unlocks: int, faction: int) -> None:
        self.id = data.id
        self.name = data.name
        self.unlocks = unlocks  # a kind of unit
        self.abilities = [
            Ability(each, faction, {None: NONE, "sea": SEA, "air": AIR}[each.source])
            for each in data.ability
        ]


class Kit:
    """The abilities that a level and some Buildings give, in the order of FX-6.

    Those of an unlocked Hero or Vessel are included, whether or not it is in play.
    """

    def __init__(self, abilities: list[Ability], unlocked: int) -> None:
        self.abilities = abilities
        self.unlocked = unlocked  # an army of the Heroes and Vessels that may be recruited
        self.triggered: dict[str, list[Ability]] = {}
        self.continuous: dict[str, list[tuple[Ability, Effect]]] = {}  # by topic
        self.deeds = 0  # a mask of the actions that trigger an `after_action` ability (FX-13)
        for ability in abilities:
            if ability.on == "after_action":
                self.deeds |= ability.when.deeds if ability.when and ability.when.deeds else -1
            if ability.on != "always":
                self.triggered.setdefault(ability.on, []).append(ability)
                continue
            for effect in ability.effects:
                self.continuous.setdefault(effect.topic, []).append((ability, effect))


class Faction:
    """`ids`, `names`, `strength`, `speed` and `costs` are by kind of piece."""

    def __init__(self, data: schema.Faction, number: int, common: schema.Pieces) -> None:
        self.data = data
        self.id = data.id
        self.name = data.name
        heroes = data.hero
        self.ids = ["serf", "warrior", *[h.id for h in heroes], "sea", "air", "tower", "capital"]
        self.names = ["Serf", "Warrior", *[hero.title for hero in heroes]]
        self.names += [data.sea.name, data.air.name, "Tower", "Capital"]
        units: list[schema.Troop | schema.Hero | schema.Vessel] = [common.serf, common.warrior]
        units += [*heroes, data.sea, data.air]
        self.strength = [unit.strength for unit in units] + [common.tower.strength]
        self.speed = [unit.speed for unit in units]
        self.costs = [cost_of(unit.cost) for unit in units]
        self.innate = Ability(data.innate, number, NONE)
        self.buildings = [Building(b, self.ids.index(b.unlocks), number) for b in data.building]
        self.hero_abilities = [
            [Ability(each, number, HERO + i) for each in hero.ability]
            for i, hero in enumerate(heroes)
        ]
        self.abilities = [self.innate]
        for owned in [building.abilities for building in self.buildings] + self.hero_abilities:
            self.abilities += owned
        self.kits: dict[int, Kit] = {}  # by Buildings and level, as each is first needed
        self._great_strength = [
            sum([number_of(high << 8, kind) * self.strength[kind] for kind in range(HERO, 8)])
            for high in range(128)
        ]

    def natural_strength(self, army: int) -> int:
        """An army's printed Strength, leaving out the Capital, whose level gives its own."""
        lesser = (army & 15) * self.strength[SERF] + (army >> 4 & 15) * self.strength[WARRIOR]
        return lesser + self._great_strength[army >> 8 & 127]

    def home_of(self, kind: int) -> Building:
        """The Building that unlocks a Hero or a Vessel."""
        return self.buildings[[building.unlocks for building in self.buildings].index(kind)]

    def kit(self, level: int, built: int) -> Kit:
        buildings = [each for i, each in enumerate(self.buildings) if built >> i & 1]
        unlocked = sum([ONE[building.unlocks] for building in buildings])
        owners = [building.abilities for building in buildings]
        owners += [each for i, each in enumerate(self.hero_abilities) if unlocked & ONE[HERO + i]]
        abilities = [self.innate]
        for owned in owners:
            for rank in range(level, 0, -1):
                abilities += [ability for ability in owned if ability.level == rank]
        return Kit(abilities, unlocked)
