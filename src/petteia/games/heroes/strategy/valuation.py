"""What resources, units, Buildings and spells are worth to a seat, in VP."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Move
from petteia.games.heroes.army import (
    AIR,
    HERO,
    HEROES,
    SEA,
    SERF,
    SERFS,
    VESSELS,
    WARRIOR,
    WARRIORS,
    number_of,
)
from petteia.games.heroes.powers import ANY, Ability, Cost, Effect
from petteia.games.heroes.rules.build import building_price, tower_price
from petteia.games.heroes.rules.recruit import offer_of
from petteia.games.heroes.rules.strength import natural_strength
from petteia.games.heroes.state import State

USUAL_ROUNDS: Final = 9
TRIGGER_WORTH: Final = {"collect": 0.6, "after_action": 0.4, "turn_end": 0.25, "always": 0.25}


class Valuation:
    """One seat's prices, worked out once for a choice."""

    def __init__(self, s: State, seat: int) -> None:
        self.s = s
        self.seat = seat
        player = self.player = s.players[seat]
        rounds = s.last_round - s.round
        # Rounds still to come after this one, and from 1 to 0 how much time is left to invest.
        self.rounds = rounds if s.objective else min(rounds, max(2, USUAL_ROUNDS - s.round))
        self.early = min(1.0, self.rounds / 5)
        self.overdue = 0 if s.objective else max(0, s.round - USUAL_ROUNDS)  # time to end it
        wanted = s.box.level_costs[player.level] if player.level < 3 else (3, 3, 3)
        scale = 1.0 if self.rounds else 0.4 if player.tokens else 0.1
        self.prices = [
            scale * (0.62 if held < wanted[res] else 0.42 if held < 8 else 0.2)
            for res, held in enumerate(player.resources)
        ]
        self._known_danger = NONE

    @property
    def danger(self) -> int:
        if self._known_danger == NONE:
            self._known_danger = self._danger()
        return self._known_danger

    def _danger(self) -> int:
        """The Strength that the Capital needs against armies that could reach it in a turn."""
        s, player = self.s, self.player
        if player.capital == NONE:
            return 0
        distance = s.board.tower_distance[player.capital]
        worst = 0
        for other, rival in enumerate(s.players):
            for region, army in rival.armies.items():
                if other != self.seat and 0 <= distance[region] <= 4:
                    force = natural_strength(s, other, army & (WARRIORS | HEROES | VESSELS))
                    worst = max(worst, force * 4 // 3 + (army & SERFS) + 4 if force > 2 else 0)
        return worst

    def shortfall(self, garrison: int) -> int:
        return max(0, self.danger - natural_strength(self.s, self.seat, garrison))

    def cost(self, cost: Cost) -> float:
        return sum([n * self.prices[res] for res, n in enumerate(cost)], 0.0)

    def gain(self, res: int, n: int) -> float:
        if res == ANY:
            return n * max(self.prices)
        return min(n, self.s.box.rules.resource_cap - self.player.resources[res]) * self.prices[res]

    def serf(self) -> float:
        courtyard = self.player.garrison(self.player.capital) & SERFS
        idle = courtyard - self.player.buildings.bit_count()
        return 0.3 + self.early * (2.8 if idle < 4 else 1.6) + 0.3 * min(self.overdue, 4)

    def unit(self, kind: int) -> float:
        s, player = self.s, self.player
        if kind == SERF:
            return self.serf()
        strength = s.faction(self.seat).strength[kind]
        defence = 0.6 * min(strength, self.shortfall(player.garrison(player.capital)))
        if kind == WARRIOR:
            return s.box.data.piece.warrior.vp + 0.3 + 1.1 * self.early + defence
        bound = [each for each in s.kit(player).abilities if each.kind == kind]
        worth = s.box.rules.hero_vp + 0.3 + self.early * (2.2 + 0.45 * strength) + defence
        if kind >= SEA and not player.fielded & VESSELS:
            worth += self.early
        return worth + sum([self._ability(ability) for ability in bound], 0.0)

    def returns(self, kind: int) -> bool:
        """Whether the seat could pay to bring this piece back, were it destroyed."""
        player = self.player
        for ability in self.s.kit(player).triggered.get("destroyed", []):
            ready = player.has(ability.pay) and ability.number not in player.used
            if ability.kind == kind and ready and "spawn" in [e.op for e in ability.effects]:
                return True
        return False

    def purchase(self, move: Move) -> float:
        """A Recruit or Build move, less its price."""
        s, seat, player = self.s, self.seat, self.player
        if move.verb == "recruit":
            army, cost = offer_of(s, seat, move)
            return number_of(army, move.a) * self.unit(move.a) - self.cost(cost)
        if move.verb == "build":
            building = s.faction(seat).buildings[move.a]
            worth = sum([self._ability(ability) for ability in building.abilities], 0.0)
            worth += s.box.rules.building_vp
            worth += self._unlocking(building.unlocks)
            last_serf = player.fielded & SERFS <= player.buildings.bit_count() + 2
            worth -= self.serf() * (1.0 if last_serf else 0.35)
            return worth - self.cost(building_price(s, seat))
        if move.verb == "upgrade":
            levels = s.box.data.level
            gained = levels[player.level].vp - levels[player.level - 1].vp
            return gained + 1.2 * player.buildings.bit_count() + 4 * self.early
        if move.verb == "tower":
            distance = s.board.tower_distance[player.capital][move.a]
            income = 0 if s.board.yields[move.a] == NONE else s.box.rules.tower_yield
            worth = distance + 0.4 * income * min(self.rounds, 4) + self.early + self.overdue
            return worth - self.cost(tower_price(s, seat, move.a))
        return 0.0

    def _unlocking(self, kind: int) -> float:
        """A first Vessel opens the seas and far shores, once a Hero can guard the home."""
        if kind < SEA:
            return 2.6 * self.early
        unlocked = self.s.kit(self.player).unlocked
        first = bool(unlocked & HEROES) and not unlocked & VESSELS
        return (4.5 if first else 3.0) * self.early + (0.3 if kind == AIR else 0.0)

    def _ability(self, ability: Ability) -> float:
        if ability.level > self.player.level + (1 if self.rounds > 1 else 0):
            return 0.0
        if ability.on == "game_end":
            return 3.0
        worth = TRIGGER_WORTH.get(ability.on, 0.15) * min(self.rounds, 4)
        active = ability.level <= self.player.level
        return worth * (0.5 if ability.bound else 1.0) * (1.0 if active else 0.5)

    def effect(self, effect: Effect, n: int) -> float:
        """Any effect that is not a free action, of amount `n`."""
        op, player = effect.op, self.player
        if op == "gain":
            return self.gain(effect.res, n)
        if op == "vp":
            return float(n)
        if op == "spawn":
            own = effect.data.kind == "self"
            kind = HERO if own else SERF if effect.data.kind == "serf" else WARRIOR
            owned = [self.s.box.serfs, self.s.box.warriors, 9][kind]
            return min(n, owned - number_of(player.fielded, kind)) * self.unit(kind)
        if op == "promote":
            spare = self.s.box.warriors - number_of(player.fielded, WARRIOR)
            return min(n, spare) * max(0.0, self.unit(WARRIOR) - 0.5 * self.serf())
        if op == "ready":
            return 1.5 if sum([stage for _, stage in player.scribed]) and self.rounds else 0.0
        if op == "move":
            return 0.9 if effect.on_foe else -1.0 if effect.data.dst == "capital" else 0.7
        if op == "destroy":
            return n * (1.3 if effect.on_foe else -2.0)
        if op == "lose":
            return n * (0.2 if effect.on_foe else -0.5)
        rates = {"steal": 0.6, "draw": 0.3 + 0.4 * self.early, "discard": 0.3, "strength": 0.2}
        return rates.get(op, 0.3) * max(1, abs(n))
