"""The components of Heroes as numbers."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, BaseBox, Setup, clockwise
from petteia.engine.schema import require
from petteia.games.heroes import CONTINENTS, SEATS, checks
from petteia.games.heroes.army import ONE, SERF, WARRIOR
from petteia.games.heroes.board import Board
from petteia.games.heroes.components import Components
from petteia.games.heroes.factions import Faction
from petteia.games.heroes.moves import Moves
from petteia.games.heroes.powers import Ability, Power, Spell, Tactic, Token, cost_of

ENEMY: Final = 1  # its seat in a game for one player (SOL-1)


class Box(BaseBox):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        data = self.data = setup.components(Components)
        rules = self.rules = data.rules
        options = setup.options
        self.solo = setup.players == 1
        seats = self.seats = max(setup.players, 2)
        self.clockwise = clockwise(seats)
        self.uses_solo_cards = self.solo and bool(options["solo_cards"])

        maps = [each for each in data.map if seats in each.seats]  # SET-1
        require(maps, ("map",), f"no map is for {seats} seats")
        self.map = Board(data, maps[0], NONE)  # with every continent open
        checks.check_map(self.map, seats, ("map", data.map.index(maps[0])))
        closable = range(len(self.map.continents) if seats == 2 else 0)
        self.boards = [Board(data, maps[0], closed) for closed in closable] + [self.map]

        self.factions = [Faction(each, i, data.piece) for i, each in enumerate(data.faction)]
        self.spells = [Spell(each) for each in data.spell]
        self.tactics = [Tactic(each) for each in data.tactic]
        self.tokens = [Token(each) for each in data.token]
        self.solo_cards = [Power(each) for each in data.solo_card]
        self.abilities = [ability for faction in self.factions for ability in faction.abilities]
        sites = [token.site for token in self.tokens if token.site is not None]
        self.abilities += sites
        self.site_triggers = {site.on for site in sites}
        # Abilities come first, so that a number indexes `abilities` as it does `powers`.
        self.powers: list[Power] = [*self.abilities, *self.spells, *self.tactics]
        self.powers += [*self.tokens, *self.solo_cards]
        for number, power in enumerate(self.powers):
            power.number = number
        checks.check_powers(data, self.powers)
        self.moves = Moves(self.table, seats, self.map, self.factions, self.spells, self.tactics)

        self.deck = [i for i, spell in enumerate(self.spells) for _ in range(spell.count)]
        bag = [i for i, token in enumerate(self.tokens) for _ in range(token.count)]
        self.land_tokens = [token for token in bag if not self.tokens[token].at_sea]
        self.sea_tokens = [token for token in bag if self.tokens[token].at_sea]
        self.serfs = data.piece.serf.count
        self.warriors = data.piece.warrior.count
        self.all_levies = self.serfs * ONE[SERF] + self.warriors * ONE[WARRIOR]  # END-1
        self.pair_cost = cost_of(rules.serf_pair_cost)
        self.building_cost = cost_of(rules.building_cost)
        self.level_costs = [cost_of(level.cost) for level in data.level]
        self.towers_per_continent = (
            rules.towers_per_continent_two_seats if seats == 2 else rules.towers_per_continent
        )

        faction_ids = [faction.id for faction in self.factions]
        wanted = [str(options[f"faction_{seat}"]) for seat in range(seats)]
        self.chosen_factions = [_choice(faction_ids, id) for id in wanted]
        self.chosen_first = _choice(list(SEATS), str(options["first_player"]))
        self.chosen_closed = _choice(list(CONTINENTS), str(options["closed_continent"]))
        self.random_factions = [  # SET-2
            i
            for i, faction in enumerate(self.factions)
            if i not in self.chosen_factions and (seats > 4 or not faction.data.expansion)
        ]
        enough = len(self.random_factions) >= self.chosen_factions.count(NONE)
        require(enough, ("faction",), f"there are too few factions for {seats} seats")

    def ability(self, id: str) -> Ability:
        return self.abilities[[ability.id for ability in self.abilities].index(id)]


def _choice(choices: list[str], chosen: str) -> int:
    return NONE if chosen == "random" else choices.index(chosen)
