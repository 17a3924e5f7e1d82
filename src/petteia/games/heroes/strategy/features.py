"""A position as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from math import tanh
from typing import Final

from petteia.engine import NONE, Question, bits
from petteia.engine.strategy import names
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
from petteia.games.heroes.board import MANA, RESOURCES, beside
from petteia.games.heroes.rules.build import continent_has_room, most_towers
from petteia.games.heroes.rules.rounds import yields
from petteia.games.heroes.rules.strength import natural_strength
from petteia.games.heroes.scoring import CATEGORIES, score
from petteia.games.heroes.state import READY, Player, State

USUAL_ROUNDS: Final = 10
FACTIONS: Final = 6
TRIGGERS: Final = ["collect", "after_action", "turn_end", "game_end"]

# In the order of a row. `x_to_4` is min(x, 4). Give a feature a new name if its meaning changes.
NAMES: Final = (
    *names("left seats round objective_met last_round solo_enemy eliminated"),
    *names("points turn_order tokens wait"),
    *names("points_{}", CATEGORIES),
    # economy
    *names("{} {}_to_3 {}_to_6", RESOURCES),
    *names("upgrade_shortfall level_2 level_3 idle_serfs_to_1 idle_serfs_to_3"),
    *names("home_serfs_to_1 home_serfs_to_2 home_serfs_to_4 serfs building_levels lasting_powers"),
    *names("triggers_{}", TRIGGERS),
    *names("spells_held spell_points scribed_points scribed_ready unlocked affordable"),
    # forces
    *names("warriors heroes vessels_to_1 vessels strongest_army strength_afield garrison"),
    *names("tower_site usable_tower_site towers regions_abroad tokens_near seas"),
    *names("best_prey near_prey far_prey capital_prey"),
    # income
    *names("income_{}", RESOURCES),
    *names("income_{}_to_3", RESOURCES),
    *names("wasted_income sites"),
    # risks
    *names("capital_risk capital_far_risk army_risk army_far_risk worst_risk armies_at_risk"),
    *names("points_at_risk"),
    *names("slot_{}_open", range(6)),
    *names("faction_{}", range(FACTIONS)),
)


def at_rest(s: State) -> bool:
    step = s.agenda[-1]
    return isinstance(step, Question) and step.kind == "action"


def features(s: State) -> list[list[float]]:
    rows = FeatureRows(s)
    return [rows.row(seat) for seat in range(len(s.players))]


class Attacker:
    """An army that could attack."""

    def __init__(self, seat: int, force: float, near: int, far: int) -> None:
        self.seat = seat
        self.force = force
        self.near = near  # the regions that one action should reach
        self.far = far  # and two


class FeatureRows:
    """Works out once what all seats share, and then each seat's row."""

    def __init__(self, s: State) -> None:
        self.s = s
        board = s.board
        seats = len(s.players)
        self.unexplored = (s.face_down & board.land_slots).bit_count()
        self.rounds = float(s.last_round - s.round)  # after this one
        if not s.objective:
            nearest = min([self._distance_to_end(player) for player in s.players])
            guess = 0.5 * max(1, USUAL_ROUNDS - s.round) + 0.5 * (1 + nearest)
            self.rounds = min(self.rounds, max(1.5, min(guess, 1.5 + self.unexplored / 2)))
        tokens = sum([player.tokens for player in s.players]) / (seats * s.box.rules.action_tokens)
        self.left = min(1.0, (self.rounds + tokens) / USUAL_ROUNDS)
        self.attackers: list[Attacker] = []
        for seat, player in enumerate(s.players):
            for region, army in player.armies.items():
                force = natural_strength(s, seat, army & UNITS)
                if force > 2:
                    links = board.near if army & VESSELS else board.march
                    near = links[region] | beside(links, links[region])
                    far = near | beside(links, near)
                    if army & VESSELS:
                        near = far
                    far |= beside(links, far)
                    self.attackers.append(
                        Attacker(seat, force + self._extra_strength(player), near, far)
                    )
        # By seat: what it stands to lose, and to take.
        self.risks = [[0.0] * 6 for _ in range(seats)]
        self.prey = [[0.0] * 4 for _ in range(seats)]
        for seat in range(seats):
            self._weigh_attacks_on(seat)

    def _distance_to_end(self, player: Player) -> float:
        """In rounds, roughly, to the eXpand or the eXploit objective."""
        box = self.s.box
        levies = (player.fielded & SERFS) + number_of(player.fielded, WARRIOR)
        towers = 3 - player.towers.bit_count()
        return min(0.8 * (box.serfs + box.warriors - levies), 2.5 * towers)

    def _extra_strength(self, player: Player) -> float:
        """What Tactics and spells should add."""
        return 0.4 * min(player.resources[MANA], 6) + 0.15 * min(sum(player.resources), 10)

    def _weigh_attacks_on(self, seat: int) -> None:
        s = self.s
        player = s.players[seat]
        risks = self.risks[seat]
        for region, army in player.armies.items():
            guard = natural_strength(s, seat, player.garrison(region)) + self._extra_strength(
                player
            )
            stake = 1 + 0.5 * natural_strength(s, seat, army & UNITS) + (4 if army & TOWERS else 0)
            near = far = 0.0
            for attacker in self.attackers:
                if attacker.seat != seat and attacker.far >> region & 1:
                    odds = 0.5 + 0.5 * tanh((attacker.force - guard - 1) / 3.5)
                    far = max(far, odds)
                    prey = self.prey[attacker.seat]
                    if army & CAPITALS:
                        prey[3] = max(prey[3], odds)
                    else:
                        prey[2] = max(prey[2], odds * (2 + stake))
                    if attacker.near >> region & 1:
                        near = max(near, odds)
                        prey[0] = max(prey[0], odds * (2 + stake))
                        prey[1] += odds
            if army & CAPITALS:
                risks[0], risks[1] = near, far
            else:
                risks[2] += near * stake
                risks[3] += far * stake
                risks[4] = max(risks[4], near * stake)
                risks[5] += near

    def row(self, seat: int) -> list[float]:
        s = self.s
        player = s.players[seat]
        seats = len(s.players)
        row = [self.left, float(seats), float(s.round), float(bool(s.objective))]
        row += [float(s.round == s.last_round), float(s.box.uses_solo_cards and seat == 1)]
        if player.capital == NONE:
            return row + [1.0] + [0.0] * (len(NAMES) - len(row) - 1)
        points = score(s, seat)
        row += [0.0, float(points["total"]), (seat - s.first) % seats / seats]
        row += [float(player.tokens), (seat - s.active) % seats / seats]
        # Things are worth little to a seat with no action left to use them in.
        use = min(1.0, (self.rounds + 0.35 * player.tokens) / 1.5)
        later = min(1.0, self.rounds)
        row += [use * points[name] for name in CATEGORIES]
        row += [use * n for n in self._economy(seat) + self._forces(seat) + self.prey[seat]]
        row += [later * n for n in self._income(seat)]
        row += [min(1.0, 4 * self.left) * n for n in self.risks[seat]]
        row.append(self.risks[seat][1] * points["total"])
        row += [float(player.tokens > 0 and not player.closed >> slot & 1) for slot in range(6)]
        return row + [self.left * (player.faction == i) for i in range(FACTIONS)]

    def _economy(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        player = s.players[seat]
        kit = s.kit(player)
        row = []
        for held in player.resources:
            row += [held, min(held, 3), min(held, 6)]
        short = 0
        if player.level < len(box.data.level):
            cost = box.level_costs[player.level]
            short = sum([max(0, cost[i] - player.resources[i]) for i in range(3)])
        idle = player.armies[player.capital] & SERFS
        serfs = idle + player.staffed.bit_count()
        row += [min(short, 6), player.level >= 2, player.level >= 3, min(idle, 1), min(idle, 3)]
        row += [min(serfs, 1), min(serfs, 2), min(serfs, 4), player.fielded & SERFS]
        row += [player.level * player.buildings.bit_count(), len(kit.continuous)]
        row += [len(kit.triggered.get(trigger, [])) for trigger in TRIGGERS]
        row += [len(player.hand.cards), sum([box.spells[card].vp for card in player.hand.cards])]
        row.append(sum([box.spells[card].vp for card, _ in player.scribed]))
        row.append(len([1 for _, stage in player.scribed if stage == READY]))
        waiting = kinds(kit.unlocked & ~player.fielded)
        costs = s.faction(seat).costs
        row += [len(waiting), len([1 for kind in waiting if player.has(costs[kind])])]
        return [float(n) for n in row]

    def _forces(self, seat: int) -> list[float]:
        s = self.s
        board = s.board
        player = s.players[seat]
        distance = board.tower_distance[player.capital]
        room = player.towers.bit_count() < most_towers(s, player)
        site = strongest = afield = 0
        for region, army in player.armies.items():
            if region != player.capital:
                force = natural_strength(s, seat, army & UNITS)
                strongest = max(strongest, force)
                afield += force
                settlers = army & SERFS and board.land >> region & 1
                if settlers and continent_has_room(s, player, region):
                    site = max(site, distance[region])
        around = beside(board.march, player.held)
        fielded = player.fielded
        row = [number_of(fielded, WARRIOR), (fielded & HEROES).bit_count()]
        row += [min(1, fielded & VESSELS), (fielded & VESSELS).bit_count(), strongest, afield]
        row += [natural_strength(s, seat, player.garrison(player.capital)), site, site * room]
        row += [player.towers.bit_count(), (player.held & board.abroad(player.capital)).bit_count()]
        row.append(min(5, (board.slots_in(around) & s.face_down).bit_count()))
        row.append(len(bits(player.held & board.seas)))
        return [float(n) for n in row]

    def _income(self, seat: int) -> list[float]:
        s = self.s
        player = s.players[seat]
        income = yields(s, seat)
        cap = s.box.rules.resource_cap
        wasted = sum([max(0, income[i] + player.resources[i] - cap) for i in range(3)])
        row = [*income, *[min(n, 3) for n in income], wasted]
        row.append(len([1 for region, _ in s.sites if region in player.armies]))
        return [float(n) for n in row]
