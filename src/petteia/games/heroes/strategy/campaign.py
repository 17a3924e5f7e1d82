"""Where a seat's armies are best sent."""

from __future__ import annotations

from typing import Final

from petteia.games.heroes.army import (
    CAPITALS,
    HEROES,
    NONE,
    ONE,
    SERF,
    SERFS,
    TOWERS,
    TROOPS,
    UNITS,
    VESSELS,
    WARRIORS,
    kinds,
    pieces,
    troops,
)
from petteia.games.heroes.board import MANA, beside, bits
from petteia.games.heroes.conditions import amount_of
from petteia.games.heroes.rules.build import continent_has_room, most_towers
from petteia.games.heroes.rules.movement import most_troops
from petteia.games.heroes.rules.pieces import shift
from petteia.games.heroes.rules.reach import destinations
from petteia.games.heroes.rules.strength import natural_strength, total
from petteia.games.heroes.rules.tokens import tokens_in
from petteia.games.heroes.state import Battle, Side
from petteia.games.heroes.strategy.economy import Outlook

COURTYARD: Final = [0.0, 5.0, 8.6, 11.0, 12.0]  # for so many Serfs that can follow and muster
UNKNOWN_TOKEN: Final = 1.1


class Plan:
    def __init__(self, worth: float, origin: int, group: int, destination: int) -> None:
        self.worth = worth
        self.origin = origin
        self.group = group
        self.destination = destination


NO_PLAN: Final = Plan(-99.0, NONE, 0, NONE)


class Campaign:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        s = self.s = outlook.s
        self.seat = outlook.seat
        player = self.player = outlook.player
        self.rivals = s.rivals_hold(player)
        near = beside(s.board.march, self.rivals)
        self.front = near | beside(s.board.march, near)
        self.sites = [region for region, _ in s.sites]
        self.wants_tower = player.towers.bit_count() < most_towers(s, player) + 1
        self._stations: dict[int, float] = {}

    def best_march(self, origins: list[int], steps: int = 0, gone: int = 0) -> Plan:
        best = NO_PLAN
        for origin in origins:
            plan = self.best_from(origin, 0, steps, gone)
            if plan.worth > best.worth:
                best = plan
        return best

    def best_from(self, origin: int, core: int, steps: int = 0, gone: int = 0) -> Plan:
        """The best move of a group that includes `core`."""
        best = NO_PLAN
        army = self.player.armies[origin] - (gone if origin == self.player.capital else 0)
        for group in self._groups(army, core):
            leaving = self.station(origin, army - group) - self.station(origin, army)
            for region in bits(destinations(self.s, self.seat, origin, group, steps)):
                worth = leaving + self.arrival(origin, group, region)
                if worth > best.worth:
                    best = Plan(worth, origin, group, region)
        return best

    def _groups(self, army: int, core: int) -> list[int]:
        rest = army - core & TROOPS
        space = most_troops(self.s, self.seat, core) - troops(core)
        ranked = [ONE[kind] for kind in pieces(rest)[::-1]]
        extras = [0, sum(ranked[:space]), sum([one for one in ranked[:space] if one != ONE[SERF]])]
        if space:
            extras += [ONE[kind] for kind in kinds(rest)]
        if space > 1 and rest & SERFS:
            extras.append(ONE[SERF] + ranked[0] if len(ranked) > 1 else 0)
            extras.append(min(2, rest & SERFS))
        return [core + extra for extra in dict.fromkeys(extras) if core + extra]

    def station(self, region: int, army: int) -> float:
        """What having this army in a region is worth."""
        key = army << 8 | region
        worth = self._stations.get(key)
        if worth is None:
            worth = self._stations[key] = self._station(region, army) if army else 0.0
        return worth

    def _station(self, region: int, army: int) -> float:
        outlook, player, board = self.outlook, self.player, self.s.board
        if army & CAPITALS:
            serfs = (army & SERFS) + player.staffed.bit_count()
            use = COURTYARD[min(serfs, 4)] * (0.2 + 0.8 * outlook.early)
            return use - 0.9 * outlook.shortfall(army + player.locked())
        worth = 1.0 + (1.3 if region in self.sites else 0.0)
        res = board.yields[region]
        if res != NONE:
            workers = min(army & SERFS, board.workers[region])
            scarce = 1.0 if player.resources[res] < 7 else 0.5
            worth += (1 + workers) * 0.36 * scarce * min(outlook.rounds, 4)
        if board.seas >> region & 1:
            return worth - 0.4 * troops(army)
        if army & SERFS and self.wants_tower and continent_has_room(self.s, player, region):
            worth += 0.22 * min(6, board.tower_distance[player.capital][region])
        if self.front >> region & 1 and outlook.rounds:
            fighters = natural_strength(self.s, self.seat, army & (WARRIORS | HEROES | VESSELS))
            worth += 0.03 * fighters * min(fighters, 8)
        return worth

    def arrival(self, origin: int, group: int, region: int) -> float:
        army = self.player.armies.get(region, 0)
        worth = self.station(region, army + group) - self.station(region, army)
        if self.rivals >> region & 1:
            return self._attack(origin, group, region, worth)
        for token in tokens_in(self.s, region):
            if token < 0:
                worth += UNKNOWN_TOKEN
                continue
            found = self.s.box.tokens[token]
            worth += 1.3 if found.site is not None else 0.0
            for effect in found.effects:
                worth += self.outlook.effect(
                    effect, amount_of(self.s, effect, self.seat, NONE, region)
                )
        return worth

    def _attack(self, origin: int, group: int, region: int, prize: float) -> float:
        s, seat = self.s.copy(), self.seat
        foe = s.rival_in(seat, region)
        theirs = s.players[foe].armies[region]
        shift(s.players[seat], origin, region, group)
        s.battle = Battle(region, [Side(foe), Side(seat)], foe)
        margin = (
            total(s, seat) + self._punch(seat, group) - total(s, foe) - self._punch(foe, theirs)
        )
        odds = max(0.0, min(0.97, 0.42 + margin / 7))
        rivals = len(s.clockwise(0)) - 1
        harm = 1.0 + 0.4 * natural_strength(s, foe, theirs & UNITS) + (3 if theirs & TOWERS else 0)
        if theirs & CAPITALS:
            harm, prize = 24.0, prize + s.box.rules.capital_kill_vp
        loss = 1.0 + 0.7 * natural_strength(s, seat, group)
        return s.box.rules.attack_vp + odds * (prize + harm / rivals) - (1 - odds) * loss

    def _punch(self, seat: int, army: int) -> float:
        """What a side can be expected to add with a Tactic and a spell."""
        player = self.s.players[seat]
        mana = player.resources[MANA]
        means = mana + (army & SERFS)
        punch = 1.0 if not army & ~SERFS else 3.5 if means >= 6 else 2.0
        return punch + (0.7 if player.hand.cards and mana >= 3 else 0.0)
