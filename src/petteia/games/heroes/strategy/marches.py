"""Where a seat's armies are best sent."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE, bits
from petteia.games.heroes.army import (
    CAPITALS,
    HEROES,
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
from petteia.games.heroes.board import MANA, beside
from petteia.games.heroes.conditions import amount_of
from petteia.games.heroes.powers import Ability, Effect
from petteia.games.heroes.rules.build import continent_has_room, most_towers
from petteia.games.heroes.rules.movement import most_troops
from petteia.games.heroes.rules.pieces import shift
from petteia.games.heroes.rules.reach import destinations
from petteia.games.heroes.rules.rounds import yields
from petteia.games.heroes.rules.strength import natural_strength, total
from petteia.games.heroes.state import Battle, Side, State
from petteia.games.heroes.strategy.forces import pieces_key
from petteia.games.heroes.strategy.valuation import Valuation

COURTYARD: Final = [0.0, 5.0, 8.6, 11.0, 12.0]  # for so many Serfs that can follow and muster
UNKNOWN_TOKEN: Final = 1.1


@lru_cache(maxsize=256)
def _leads_between(own: object, foe: object) -> dict[object, float]:
    """A table to fill, which all positions with the same pieces share."""
    return {}


class March:
    def __init__(self, worth: float, origin: int, group: int, destination: int) -> None:
        self.worth = worth
        self.origin = origin
        self.group = group
        self.destination = destination


NO_MARCH: Final = March(-99.0, NONE, 0, NONE)


class MarchPlanner:
    def __init__(self, valuation: Valuation) -> None:
        self.valuation = valuation
        s = self.s = valuation.s
        self.board = s.board
        self.seat = valuation.seat
        player = self.player = valuation.player
        self.rivals = s.rivals_hold(player)
        near = beside(s.board.march, self.rivals)
        self.front = near | beside(s.board.march, near)
        self.sites = [region for region, _ in s.sites]
        self.wants_tower = player.towers.bit_count() < most_towers(s, player) + 1
        self.horizon = 0.36 * min(valuation.rounds, 4)  # what one more resource a round is worth
        self.scarcity = [
            (1.4 if income < 3 else 1.0 if income < 6 else 0.6) * (1.0 if held < 7 else 0.6)
            for income, held in zip(yields(s, self.seat), player.resources, strict=True)
        ]
        self._bonuses: list[tuple[int, int, float]] | None = None
        self._stations: dict[int, float] = {}
        self._attacks: dict[int, tuple[float, float]] = {}
        self._trial: State | None = None
        self._leads: dict[int, dict[object, float]] = {}  # by foe

    def bonuses(self) -> list[tuple[int, int, float]]:
        """Where abilities pay for standing, as (regions, the piece needed there or 0, worth)."""
        if self._bonuses is None:
            triggered = self.s.kit(self.player).triggered
            abilities = triggered.get("collect", []) + triggered.get("game_end", [])
            found = [self._bonus(each, effect) for each in abilities for effect in each.effects]
            self._bonuses = [bonus for bonus in found if bonus[0]]
        return self._bonuses

    def _bonus(self, ability: Ability, effect: Effect) -> tuple[int, int, float]:
        board, when = self.s.board, ability.when
        worth = effect.n * (1.0 if effect.op == "vp" else self.horizon) / effect.data.every
        names: list[str] = [effect.counted] if effect.counter == "regions" else []
        if when is not None and ability.bound:
            names = ["abroad"] if when.data.abroad else list(when.data.terrain)
        regions, abroad = 0, board.abroad(self.player.capital)
        for name in names:
            regions |= abroad if name == "abroad" else board.terrain[name]
        held = regions & self.player.held
        if effect.data.max is not None and held.bit_count() * effect.n >= effect.data.max:
            regions = held
        return regions, ability.bound, worth

    def best_march(self, origins: list[int], steps: int = 0, gone: int = 0) -> March:
        best = NO_MARCH
        for origin in origins:
            plan = self.best_from(origin, 0, steps, gone)
            if plan.worth > best.worth:
                best = plan
        return best

    def best_from(self, origin: int, core: int, steps: int = 0, gone: int = 0) -> March:
        """The best move of a group that includes `core`."""
        best = NO_MARCH
        army = self.player.armies[origin] - (gone if origin == self.player.capital else 0)
        for group in self._groups(army, core):
            leaving = self.station(origin, army - group) - self.station(origin, army)
            for region in bits(destinations(self.s, self.seat, origin, group, steps)):
                worth = leaving + self.arrival(origin, group, region)
                if worth > best.worth:
                    best = March(worth, origin, group, region)
        return best

    def all_from(self, origin: int, core: int, steps: int) -> list[March]:
        """Every move that `best_from` weighs."""
        plans = []
        army = self.player.armies[origin]
        for group in self._groups(army, core):
            leaving = self.station(origin, army - group) - self.station(origin, army)
            for region in bits(destinations(self.s, self.seat, origin, group, steps)):
                worth = leaving + self.arrival(origin, group, region)
                plans.append(March(worth, origin, group, region))
        return plans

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
        valuation, player, board = self.valuation, self.player, self.board
        if army & CAPITALS:
            serfs = (army & SERFS) + player.staffed.bit_count()
            use = COURTYARD[min(serfs, 4)] * (0.2 + 0.8 * valuation.early)
            return use - 0.9 * valuation.shortfall(army + player.locked())
        worth = 1.0 + (1.3 if region in self.sites else 0.0)
        res = board.yields[region]
        if res != NONE:
            workers = min(army & SERFS, board.workers[region])
            worth += (1 + workers) * self.horizon * self.scarcity[res]
        for regions, piece, bonus in self.bonuses():
            if regions >> region & 1 and not piece & ~army:
                worth += bonus
        if board.seas >> region & 1:
            return worth - 0.4 * troops(army)
        if army & SERFS and self.wants_tower and continent_has_room(self.s, player, region):
            keen = 0.22 + 0.15 * valuation.overdue
            worth += keen * min(6, board.tower_distance[player.capital][region])
        if self.front >> region & 1 and valuation.rounds:
            fighters = natural_strength(self.s, self.seat, army & (WARRIORS | HEROES | VESSELS))
            worth += 0.03 * fighters * min(fighters, 8)
        return worth

    def arrival(self, origin: int, group: int, region: int) -> float:
        army = self.player.armies.get(region, 0)
        worth = self.station(region, army + group) - self.station(region, army)
        if self.rivals >> region & 1:
            key = group << 8 | region
            if key not in self._attacks:
                self._attacks[key] = self._attack(origin, group, region)
            odds, glory = self._attacks[key]
            return odds * worth + glory
        slots = self.board.slots[region] & self.s.unresolved
        if not slots:
            return worth
        for slot in bits(slots):
            if self.s.face_down >> slot & 1:
                worth += UNKNOWN_TOKEN + 0.5 * self.valuation.overdue
                continue
            found = self.s.box.tokens[self.s.tokens.cards[slot]]
            worth += 1.3 if found.site is not None else 0.0
            for effect in found.effects:
                worth += self.valuation.effect(
                    effect, amount_of(self.s, effect, self.seat, NONE, region)
                )
        return worth

    def _attack(self, origin: int, group: int, region: int) -> tuple[float, float]:
        """The odds of an attack, and what it is worth apart from the region."""
        s, seat = self.s, self.seat
        foe = s.rival_in(seat, region)
        theirs = s.players[foe].armies[region]
        margin = self._lead(origin, group, region, foe)
        margin += self._extra_strength(seat, group) - self._extra_strength(foe, theirs)
        odds = max(0.0, min(0.97, 0.42 + margin / 7))
        rivals = len(s.clockwise(0)) - 1
        harm = 1.0 + 0.4 * natural_strength(s, foe, theirs & UNITS) + (3 if theirs & TOWERS else 0)
        prize = s.box.rules.capital_kill_vp + 24 / rivals if theirs & CAPITALS else harm / rivals
        great = kinds(group & (HEROES | VESSELS))
        mortal = group - sum([ONE[kind] for kind in great if self.valuation.returns(kind)])
        loss = 1.0 + 0.7 * natural_strength(s, seat, mortal)
        return odds, s.box.rules.attack_vp + odds * prize - (1 - odds) * loss

    def _lead(self, origin: int, group: int, region: int, foe: int) -> float:
        """By how much a group would be ahead as it attacked."""
        if foe not in self._leads:
            self._leads[foe] = _leads_between(
                pieces_key(self.s, self.seat), pieces_key(self.s, foe)
            )
        leads, key = self._leads[foe], (origin, group, region)
        if key not in leads:
            leads[key] = self._trial_lead(origin, group, region, foe)
        return leads[key]

    def _trial_lead(self, origin: int, group: int, region: int, foe: int) -> float:
        if self._trial is None:
            self._trial = self.s.copy()
        trial, seat = self._trial, self.seat
        shift(trial.players[seat], origin, region, group)
        trial.battle = Battle(region, [Side(foe), Side(seat)], foe)
        lead = total(trial, seat) - total(trial, foe)
        shift(trial.players[seat], region, origin, group)
        return float(lead)

    def _extra_strength(self, seat: int, army: int) -> float:
        """What a side can be expected to add with a Tactic and a spell."""
        player = self.s.players[seat]
        mana = player.resources[MANA]
        means = mana + (army & SERFS)
        tactic = 1.0 if not army & ~SERFS else 3.5 if means >= 6 else 2.0
        return tactic + (0.7 if player.hand.cards and mana >= 3 else 0.0)
