"""A position as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from math import tanh
from typing import Final

from petteia.engine import NONE, Question
from petteia.engine.strategy import names
from petteia.games.heroes.army import SERFS, WARRIOR, number_of
from petteia.games.heroes.board import MANA, RESOURCES
from petteia.games.heroes.scoring import CATEGORIES
from petteia.games.heroes.state import Player, State
from petteia.games.heroes.strategy.forces import BUILDINGS, FACTIONS, TRIGGERS, forces_of

USUAL_ROUNDS: Final = 10
PROSPECTS: Final = ("tower", "upgrade", "castable_points", "combat_spells", "strongest_recruit")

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
    # prospects
    *names("can_{}", PROSPECTS),
    *names("can_{}_now", [*PROSPECTS, "prey"]),
    *names("building_{}", [f"{i}_{j}" for i in range(FACTIONS) for j in range(BUILDINGS)]),
    *names("distance_to_end late_lead"),
)


def at_rest(s: State) -> bool:
    step = s.agenda[-1]
    return isinstance(step, Question) and step.kind == "action"


def features(s: State) -> list[list[float]]:
    rows = FeatureRows(s)
    return [rows.row(seat) for seat in range(len(s.players))]


class FeatureRows:
    """Works out once what all seats share, and then each seat's row."""

    def __init__(self, s: State) -> None:
        self.s = s
        seats = len(s.players)
        self.unexplored = (s.face_down & s.board.land_slots).bit_count()
        self.rounds = float(s.last_round - s.round)  # after this one
        if not s.objective:
            nearest = min([self._distance_to_end(player) for player in s.players])
            guess = 0.5 * max(1, USUAL_ROUNDS - s.round) + 0.5 * (1 + nearest)
            self.rounds = min(self.rounds, max(1.5, min(guess, 1.5 + self.unexplored / 2)))
        tokens = sum([player.tokens for player in s.players]) / (seats * s.box.rules.action_tokens)
        self.left = min(1.0, (self.rounds + tokens) / USUAL_ROUNDS)
        self.forces = [forces_of(s, seat) for seat in range(seats)]
        self.extra = [self._extra_strength(player) for player in s.players]
        self.totals = [
            max(0, player.vp + sum(forces.points)) if player.capital != NONE else 0
            for player, forces in zip(s.players, self.forces, strict=True)
        ]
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
        held, risks = self.s.players[seat].held, self.risks[seat]
        attackers = [
            attacker
            for other, forces in enumerate(self.forces)
            if other != seat and forces.reach & held
            for attacker in forces.attackers
            if attacker.far & held
        ]
        if not attackers:
            return
        for post in self.forces[seat].posts:
            guard = post.guard + self.extra[seat] + 1
            near = far = 0.0
            for attacker in attackers:
                if attacker.far & post.place:
                    force = attacker.force + self.extra[attacker.seat]
                    odds = 0.5 + 0.5 * tanh((force - guard) / 3.5)
                    prize, prey = odds * (2 + post.stake), self.prey[attacker.seat]
                    if odds > far:
                        far = odds
                    if post.is_capital:
                        prey[3] = max(prey[3], odds)
                    elif prize > prey[2]:
                        prey[2] = prize
                    if attacker.near & post.place:
                        near = max(near, odds)
                        prey[0] = max(prey[0], prize)
                        prey[1] += odds
            if post.is_capital:
                risks[0], risks[1] = near, far
            elif far:
                risks[2] += near * post.stake
                risks[3] += far * post.stake
                risks[4] = max(risks[4], near * post.stake)
                risks[5] += near

    def row(self, seat: int) -> list[float]:
        s = self.s
        player, forces = s.players[seat], self.forces[seat]
        seats = len(s.players)
        row: list[float] = [self.left, seats, s.round, bool(s.objective), s.round == s.last_round]
        row.append(s.box.uses_solo_cards and seat == 1)
        if player.capital == NONE:
            return row + [1.0] + [0.0] * (len(NAMES) - len(row) - 1)
        total = self.totals[seat]
        row += [0.0, total, (seat - s.first) % seats / seats]
        row += [player.tokens, (seat - s.active) % seats / seats]
        # Things are worth little to a seat with no action left to use them in.
        use = min(1.0, (self.rounds + 0.35 * player.tokens) / 1.5)
        economy = forces.economy(s, seat)
        tokens_near = min(5, (forces.slots_near & s.face_down).bit_count())
        things: list[float] = [player.vp, *forces.points, *economy.stores, *forces.household]
        things += [*economy.spells, *forces.army, tokens_near, forces.seas, *self.prey[seat]]
        row += _scaled(use, things)
        row += _scaled(min(1.0, self.rounds), economy.income)
        row += _scaled(min(1.0, 4 * self.left), self.risks[seat])
        row.append(self.risks[seat][1] * total)
        row += [player.tokens > 0 and not player.closed >> slot & 1 for slot in range(6)]
        row += [self.left * (player.faction == i) for i in range(FACTIONS)]
        row += _scaled(use, economy.prospects)
        row += _scaled(min(player.tokens, 1), [*economy.prospects, self.prey[seat][0]])
        row += _scaled(min(1.0, self.rounds / 3), forces.buildings)
        lead = total - max(self.totals[:seat] + self.totals[seat + 1 :])
        row += [self._distance_to_end(player), max(-15, min(15, lead)) * (1 - self.left)]
        return row


def _scaled(factor: float, numbers: list[float]) -> list[float]:
    return numbers if factor == 1 else [factor * n for n in numbers]
