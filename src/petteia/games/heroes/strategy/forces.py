"""The features that follow from a seat's own pieces, resources and spells alone.

An action leaves most seats as they were, so each is worked out once and cached.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE, bits
from petteia.engine.strategy import BoundedCache
from petteia.games.heroes.army import (
    CAPITALS,
    HEROES,
    SERFS,
    TOWERS,
    UNITS,
    VESSELS,
    WARRIOR,
    kinds,
    number_of,
)
from petteia.games.heroes.board import ORE, Board, beside
from petteia.games.heroes.rules.build import continent_has_room, most_towers
from petteia.games.heroes.rules.rounds import yields
from petteia.games.heroes.rules.strength import natural_strength
from petteia.games.heroes.scoring import CATEGORIES, score
from petteia.games.heroes.state import READY, State

FACTIONS: Final = 6  # the first so many in the component file are told apart,
BUILDINGS: Final = 5  # and so many Buildings of each
TRIGGERS: Final = ["collect", "after_action", "turn_end", "game_end"]

_cache: Final[BoundedCache[Forces]] = BoundedCache(2000)


def pieces_key(s: State, seat: int) -> object:
    """Equal for two positions in which a seat has the same pieces in the same places."""
    player = s.players[seat]
    city = (player.faction, player.level, player.buildings, player.staffed.bit_count())
    return s.board, s.box, s.sites, seat, city, len(player.scribed), tuple(player.armies.items())


def forces_of(s: State, seat: int) -> Forces:
    key = pieces_key(s, seat)
    forces = _cache.get(key)
    if forces is None:
        forces = _cache.keep(key, Forces(s, seat))
    return forces


@lru_cache(maxsize=1024)
def _reach(board: Board, region: int, by_vessel: bool) -> tuple[int, int]:
    """The regions that one action should reach, and two."""
    links = board.near if by_vessel else board.march
    near = links[region] | beside(links, links[region])
    far = near | beside(links, near)
    return far if by_vessel else near, far | beside(links, far)


class Attacker:
    """An army that could attack."""

    def __init__(self, seat: int, force: int, reach: tuple[int, int]) -> None:
        self.seat = seat
        self.force = force
        self.near, self.far = reach


class Post:
    """An army that could be attacked."""

    def __init__(self, region: int, guard: int, stake: float, is_capital: bool) -> None:
        self.place = 1 << region
        self.guard = guard
        self.stake = stake
        self.is_capital = is_capital


class Forces:
    """It may read only what `pieces_key` holds. Never change what it returns."""

    def __init__(self, s: State, seat: int) -> None:
        player, board = s.players[seat], s.board
        self.attackers: list[Attacker] = []
        self.posts: list[Post] = []
        self.reach = 0
        site = strongest = afield = 0
        for region, army in player.armies.items():
            force = natural_strength(s, seat, army & UNITS)
            guard = natural_strength(s, seat, player.garrison(region))
            stake = 1 + 0.5 * force + (4 if army & TOWERS else 0)
            self.posts.append(Post(region, guard, stake, bool(army & CAPITALS)))
            if force > 2:
                self.attackers.append(
                    Attacker(seat, force, _reach(board, region, bool(army & VESSELS)))
                )
                self.reach |= self.attackers[-1].far
            if region != player.capital:
                strongest = max(strongest, force)
                afield += force
                settlers = army & SERFS and board.land >> region & 1
                if settlers and continent_has_room(s, player, region):
                    site = max(site, board.tower_distance[player.capital][region])
        points = score(s, seat)
        self.points = [points[name] for name in CATEGORIES[1:]]  # all but those scored in play
        self.tower_site = site * (player.towers.bit_count() < most_towers(s, player))
        self.slots_near = board.slots_in(beside(board.march, player.held))
        self.seas = len(bits(player.held & board.seas))
        self.army: list[int] = []
        self.household: list[int] = []
        self.buildings = [0.0] * (FACTIONS * BUILDINGS)
        if player.capital != NONE:
            self._count(s, seat, [strongest, afield], site)
        self._economies: dict[object, Economy] = {}

    def _count(self, s: State, seat: int, strengths: list[int], site: int) -> None:
        player, board = s.players[seat], s.board
        fielded, kit = player.fielded, s.kit(player)
        self.army = [number_of(fielded, WARRIOR), (fielded & HEROES).bit_count()]
        self.army += [min(1, fielded & VESSELS), (fielded & VESSELS).bit_count(), *strengths]
        self.army += [natural_strength(s, seat, player.garrison(player.capital))]
        self.army += [site, self.tower_site, player.towers.bit_count()]
        self.army.append((player.held & board.abroad(player.capital)).bit_count())
        idle = player.armies[player.capital] & SERFS
        serfs = idle + player.staffed.bit_count()
        self.household = [player.level >= 2, player.level >= 3, min(idle, 1), min(idle, 3)]
        self.household += [min(serfs, 1), min(serfs, 2), min(serfs, 4), fielded & SERFS]
        self.household += [player.level * player.buildings.bit_count(), len(kit.continuous)]
        self.household += [len(kit.triggered.get(trigger, [])) for trigger in TRIGGERS]
        for building in bits(player.buildings):
            if player.faction < FACTIONS and building < BUILDINGS:
                self.buildings[player.faction * BUILDINGS + building] = player.level

    def economy(self, s: State, seat: int) -> Economy:
        player = s.players[seat]
        key = (player.hand.cards, player.scribed, *player.resources)
        found = self._economies.get(key)
        if found is None:
            found = self._economies[key] = Economy(s, seat, self.tower_site)
        return found


class Economy:
    """What a seat's resources and spells add to its pieces."""

    def __init__(self, s: State, seat: int, tower_site: int) -> None:
        box, player, faction = s.box, s.players[seat], s.faction(seat)
        held = player.resources
        self.stores = [n for each in held for n in (each, min(each, 3), min(each, 6))]
        short, growing = 0, player.level < len(box.data.level)
        if growing:
            cost = box.level_costs[player.level]
            short = sum([max(0, cost[i] - held[i]) for i in range(3)])
        self.stores.append(min(short, 6))
        hand = [box.spells[card] for card in player.hand.cards]
        ready = [box.spells[card] for card, stage in player.scribed if stage == READY]
        waiting = kinds(s.kit(player).unlocked & ~player.fielded)
        affordable = [faction.strength[kind] for kind in waiting if player.has(faction.costs[kind])]
        self.spells = [len(hand), sum([spell.vp for spell in hand])]
        self.spells.append(sum([box.spells[card].vp for card, _ in player.scribed]))
        self.spells += [len(ready), len(waiting), len(affordable)]
        income = yields(s, seat)
        wasted = sum([max(0, income[i] + held[i] - box.rules.resource_cap) for i in range(3)])
        self.income: list[float] = [*income, *[min(n, 3) for n in income], wasted]
        self.income.append(len([1 for region, _ in s.sites if region in player.armies]))
        paid = [spell for spell in hand + ready if player.has(spell.cost)]
        self.prospects: list[float] = [
            tower_site * (held[ORE] >= tower_site),
            growing and not short,
        ]
        self.prospects.append(sum([spell.vp for spell in paid if spell.type == "cast"]))
        self.prospects.append(len([1 for spell in paid if spell.type == "combat"]))
        self.prospects.append(max([*affordable, 0]))
