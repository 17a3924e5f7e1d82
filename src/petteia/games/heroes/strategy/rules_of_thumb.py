"""The easy bot's price for each answer to each question."""

from __future__ import annotations

from random import Random
from typing import Final

from petteia.engine import NONE, Move, Question, View
from petteia.games.heroes.army import FIELD, ONE, SERF, SERFS, UNITS
from petteia.games.heroes.conditions import amount_of
from petteia.games.heroes.powers import ACTIONS, BUILD, CAST, MARCH, RECRUIT, RESEARCH, TAX, Power
from petteia.games.heroes.rules.actions import VESSEL_OF
from petteia.games.heroes.rules.aftermath import Damage
from petteia.games.heroes.rules.arrival import Land
from petteia.games.heroes.rules.build import builds
from petteia.games.heroes.rules.move_effect import Pick
from petteia.games.heroes.rules.movement import Destination, Origin, origins
from petteia.games.heroes.rules.piece_effects import Casualty
from petteia.games.heroes.rules.recruit import recruits
from petteia.games.heroes.rules.resource_effects import ChooseResource
from petteia.games.heroes.rules.spells import castable, spell_price
from petteia.games.heroes.rules.strength import natural_strength
from petteia.games.heroes.rules.tactics import Payment
from petteia.games.heroes.rules.targets import Aim, has_target
from petteia.games.heroes.rules.tax import tax_value
from petteia.games.heroes.state import State
from petteia.games.heroes.strategy import battles
from petteia.games.heroes.strategy.marches import MarchPlanner
from petteia.games.heroes.strategy.valuation import Valuation

NOISE: Final = 0.2  # the most by which chance changes a price


def easy(view: View, rng: Random) -> Move:
    step = view.step
    assert step is not None
    moves = list(view.legal_moves())
    worths = Rater(view.state, view.viewer).worths(step, moves)
    noise = battles.BLUFF if step.kind == "tactic" else NOISE
    shaken = [worth + noise * rng.random() for worth in worths]
    return moves[shaken.index(max(shaken))]


class Rater:
    def __init__(self, s: State, seat: int) -> None:
        self.s = s
        self.seat = seat
        self.player = s.players[seat]
        self.valuation = Valuation(s, seat)
        self._marches: MarchPlanner | None = None

    @property
    def marches(self) -> MarchPlanner:
        """Made when first needed, since most questions are not about marching."""
        if self._marches is None:
            self._marches = MarchPlanner(self.valuation)
        return self._marches

    def worths(self, step: Question[State], moves: list[Move]) -> list[float]:
        if step.kind == "tactic":
            return battles.tactic_worths(self.valuation, moves)
        if isinstance(step, Destination):
            return self._route(step, moves)
        if isinstance(step, Origin):
            plan = self.marches.best_march([m.a for m in moves if m.verb == "from"], step.steps)
            return [
                0.0 if m.verb == "decline" else plan.worth if m.a == plan.origin else -999.0
                for m in moves
            ]
        return [self._worth(step, move) for move in moves]

    def _route(self, step: Destination, moves: list[Move]) -> list[float]:
        plan = self.marches.best_from(step.origin, step.group, step.steps)
        missing = plan.group - step.group
        area = NONE if plan.destination == NONE else self.s.board.continent_of[plan.destination]
        worths = []
        for move in moves:
            if move.verb == "load":
                wanted = bool(missing & FIELD[move.a])
            else:
                wanted = not missing and move.a == (
                    area if move.verb == "area" else plan.destination
                )
            worths.append(0.0 if move.verb == "decline" else plan.worth if wanted else -999.0)
        return worths

    def _worth(self, step: Question[State], move: Move) -> float:
        s, valuation, verb = self.s, self.valuation, move.verb
        if verb == "action":
            return self._turn(move.a)
        if verb == "muster":
            return self._action(move.a, ONE[SERF]) - self._serf_kept()
        if verb == "follow":
            return self._action(s.action, ONE[SERF]) - self._serf_kept()
        if verb in ("recruit", "build", "upgrade", "tower"):
            return valuation.purchase(move)
        if verb == "tax":
            return valuation.gain(move.a, tax_value(s, move.a))
        if verb == "conjure":
            return self._conjuring()
        if verb == "scribe":
            return self._scribing(move.a)
        if verb in ("discard", "ready"):
            return self._card(move.a) * (-1 if verb == "discard" else 1)
        if verb == "cast" and step.kind == "combat_spell":
            return battles.combat_spell_worth(valuation, move.a)
        if verb == "cast":
            return self._interrupt(move.a) if step.kind == "interrupt" else self._casting(move.a)
        if verb == "use":
            ability = s.box.abilities[move.a]
            worth = self._power(ability)
            return worth - valuation.cost(ability.pay) if worth > 0 else -1.0
        if verb == "retreat":
            return 0.3 if move.a == self.player.capital else 0.0 if valuation.danger else 0.3
        return self._detail(step, move)

    def _detail(self, step: Question[State], move: Move) -> float:
        s, seat, valuation = self.s, self.seat, self.valuation
        if isinstance(step, ChooseResource):
            need = 3 * valuation.prices[move.a] - 0.1 * self.player.resources[move.a]
            return -need if step.taker == NONE else need
        if isinstance(step, Aim):
            return self._aim(s.box.powers[step.power], move)
        if isinstance(step, Payment):
            return (
                0.0 if move.verb == "pay" else -1 - battles.loss(valuation, seat, move.a, step.owed)
            )
        if isinstance(step, Damage):
            army = self.player.armies[s.fight().region]
            return -3 * battles.cover(valuation, army, step.left, move.a)
        if isinstance(step, Casualty):
            return battles.loss(valuation, step.owner, move.a) * (-1 if step.owner == seat else 1)
        if isinstance(step, Land):
            return self.marches.arrival(step.origin, self.player.armies[step.origin], move.a)
        if isinstance(step, Pick) and move.verb == "pick":
            return self._pick(step, move)
        return 0.0

    def _pick(self, step: Pick, move: Move) -> float:
        s, marches = self.s, self.marches
        strength = s.faction(step.owner).strength[move.a]
        if step.owner != self.seat:
            return float(strength)
        picked = sum([army for _, army in step.picked])
        if s.battle is not None:
            rest = sum([step.rest(s, region) for region in step.sources])
            coming = natural_strength(s, self.seat, picked)
            waiting = battles.strongest(s, self.seat, rest, step.left)
            return float(strength) if battles.needs_help(s, self.seat, coming, waiting) else -1.0
        origin, one = step.source_of(s, move), ONE[move.a]
        army = self.player.armies[origin] - picked
        there = self.player.armies.get(step.destination, 0) + picked
        worth = marches.station(origin, army - one) - marches.station(origin, army)
        if marches.rivals >> step.destination & 1:
            return worth + strength
        worth += marches.station(step.destination, there + one)
        return worth - marches.station(step.destination, there) + (0.0 if there else 1.0)

    def _serf_kept(self) -> float:
        """What a Courtyard Serf might yet do this round if it stayed free."""
        spare = self.player.armies[self.player.capital] & SERFS
        return 0.25 if spare > 2 or not self.player.tokens else 0.6 if spare == 2 else 1.0

    def _turn(self, action: int) -> float:
        worth = self._action(action, 0)
        if action >= MARCH and self.player.armies[self.player.capital] & SERFS and worth > 0:
            worth += 0.2  # a Muster may follow, and no rival can
        return worth

    def _action(self, action: int, gone: int, steps: int = 0) -> float:
        s, seat, valuation, player = self.s, self.seat, self.valuation, self.player
        if action in (RECRUIT, BUILD):
            moves = recruits(s, seat) if action == RECRUIT else builds(s, seat, gone)
            return max([valuation.purchase(move) for move in moves], default=0.0)
        if action == RESEARCH:
            room = len(player.scribed) < s.level(player).scribed
            lasting = [
                card for card in player.hand.cards if room and s.box.spells[card].type == "cast"
            ]
            return max([self._conjuring(), *[self._scribing(card) for card in lasting]])
        if action == TAX:
            return max([valuation.gain(res, tax_value(s, res)) for res in s.tax])
        if action == MARCH:
            return self.marches.best_march(origins(s, seat, steps, gone), steps, gone).worth
        if action == CAST:
            return max([self._casting(move.a) for move in castable(s, seat, gone)])
        origin = player.region_of(VESSEL_OF[action])
        if origin == NONE:
            return 0.0
        core = player.armies[origin] if s.board.seas >> origin & 1 else VESSEL_OF[action]
        return self.marches.best_from(origin, core, steps, gone).worth

    def _conjuring(self) -> float:
        empty = max(0, self.s.level(self.player).hand - len(self.player.hand))
        return 0.3 + (0.7 + 0.8 * empty) * self.valuation.early

    def _scribing(self, card: int) -> float:
        return self.s.box.rules.scribed_vp + 0.7 * self.valuation.early * self._card(card)

    def _card(self, card: int) -> float:
        """A spell to keep, whatever it could do right now."""
        spell = self.s.box.spells[card]
        effects = [1.8 if e.op == "act" else self.valuation.effect(e, e.n) for e in spell.effects]
        return spell.vp + sum(effects, 0.0) - 0.35 * sum(spell.cost)

    def _casting(self, card: int) -> float:
        spell = self.s.box.spells[card]
        cost = self.valuation.cost(spell_price(self.s, self.seat, card))
        return spell.vp + self._power(spell) - cost

    def _interrupt(self, card: int) -> float:
        s = self.s
        spell, answered = s.box.spells[card], s.casting[-1]
        worth = self._casting(card)
        if "cancel" in [effect.op for effect in spell.effects]:
            denied = s.box.spells[answered.spell].vp + 1.5
            worth += denied if answered.foe == self.seat else denied / (len(s.players) - 1) - 0.3
        return worth

    def _power(self, power: Power) -> float:
        s, seat = self.s, self.seat
        worth = 0.0
        for effect in power.effects:
            if effect.op == "act":
                action = ACTIONS.index(str(effect.data.action))
                worth += max(0.0, self._action(action, 0, effect.data.steps or 0))
            else:
                worth += self.valuation.effect(effect, amount_of(s, effect, seat, NONE, NONE))
        if power.target is not None and not has_target(s, seat, power):
            return 0.0
        return worth

    def _aim(self, power: Power, move: Move) -> float:
        s, player = self.s, self.player
        if move.a == NONE:
            return 0.2 * (sum(s.players[move.b].resources) + s.players[move.b].vp)
        assert power.target is not None
        rival = s.rival_in(self.seat, move.a)
        if power.target.data.pick == "enemy":
            army = s.players[rival].armies[move.a] & UNITS
            return 0.3 * natural_strength(s, rival, army) + 0.1 * s.players[rival].vp
        if power.target.data.pick == "land":
            return (
                -9.0 if rival != NONE else self.marches.arrival(player.capital, ONE[SERF], move.a)
            )
        ops = [effect.op for effect in power.effects]
        if "reveal" in ops:
            near = s.board.slots_in(s.board.within(1 << move.a, 1))
            return float((near & s.face_down).bit_count())
        return 1.0 if move.a == player.capital else 0.0
