"""The easy bot in a battle."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Move, bits
from petteia.games.heroes.army import ONE, SERF, TROOPS, UNITS, VESSELS, kinds, pieces
from petteia.games.heroes.conditions import amount_of, holds
from petteia.games.heroes.rules.continuous import room
from petteia.games.heroes.rules.reach import march_adjacent
from petteia.games.heroes.rules.spells import spell_price
from petteia.games.heroes.rules.strength import natural_strength, total
from petteia.games.heroes.rules.tactics import ChooseTactic, expendable, tactic_price
from petteia.games.heroes.state import ATTACKER, State
from petteia.games.heroes.strategy.valuation import Valuation

BLUFF: Final = 1.2  # the most by which chance changes a Tactic's price, so no foe can foresee it


def lead(s: State, seat: int) -> float:
    """By how much a side is ahead; the defender's tie counts for a half."""
    battle = s.fight()
    edge = -0.5 if battle.sides[ATTACKER].seat == seat else 0.5
    return total(s, seat) - total(s, battle.against(seat).seat) + edge


def _stakes(s: State, seat: int) -> float:
    battle = s.fight()
    player = s.players[seat]
    if battle.region in (player.capital, s.players[battle.against(seat).seat].capital):
        return 40.0 if battle.region == player.capital else 16.0
    return 2.5 + 0.5 * natural_strength(s, seat, player.armies.get(battle.region, 0))


def _reinforcements(s: State, seat: int) -> int:
    region, player = s.fight().region, s.players[seat]
    near = march_adjacent(s, seat, region) & player.held
    army = sum([player.armies[at] & TROOPS for at in bits(near)])
    return strongest(s, seat, army, room(s, seat, region))


def strongest(s: State, seat: int, army: int, most: int) -> int:
    """The natural Strength of an army's `most` strongest pieces."""
    strengths = s.faction(seat).strength
    return sum(sorted([strengths[kind] for kind in pieces(army)])[::-1][:most])


def _boost(s: State, seat: int, card: int, against: int) -> int:
    """The Strength that a Tactic adds against another. Withdrawing counts as losing by far."""
    tactics = s.box.tactics
    for effect in tactics[against].effects:
        if effect.op == "cancel" and (
            effect.when is None or tactics[card].id in effect.when.data.vs
        ):
            return 0
    boost = 0
    for effect in tactics[card].effects:
        if effect.when is None or tactics[against].id in effect.when.data.vs:
            if effect.op == "strength":
                boost += effect.n
            elif effect.op == "move":
                boost += _reinforcements(s, seat)
            elif effect.op == "withdraw":
                boost -= 99
    return boost


def _sacrifice(valuation: Valuation, owed: int) -> float:
    """What it costs to cover so much of a price with troops, the weakest first."""
    cost = 0.0
    for kind in pieces(expendable(valuation.s, valuation.seat)):
        if owed > 0:
            owed -= valuation.s.faction(valuation.seat).strength[kind]
            cost += 0.4 + loss(valuation, valuation.seat, kind)
    return cost


def tactic_worths(valuation: Valuation, moves: list[Move]) -> list[float]:
    """Each Tactic against an even mix of those that the foe can pay for."""
    s, seat, player = valuation.s, valuation.seat, valuation.player
    region, foe = s.fight().region, s.fight().against(seat).seat
    ahead, stakes = lead(s, seat), _stakes(s, seat)
    replies = [move.a for move in ChooseTactic(foe).moves(s)]
    worths = []
    for move in moves:
        tactic = s.box.tactics[move.a]
        wins = 0
        for reply in replies:
            wins += ahead + _boost(s, seat, move.a, reply) - _boost(s, foe, reply, move.a) > 0
        owed = tactic_price(s, seat, tactic)
        paid = min(owed, player.resources[tactic.res])
        worth = stakes * wins / len(replies) + tactic.vp - paid * valuation.prices[tactic.res]
        worth -= _sacrifice(valuation, owed - paid)
        if "withdraw" in [effect.op for effect in tactic.effects]:
            worth += 0.3 + 0.55 * natural_strength(s, seat, player.armies[region] & UNITS)
        elif not wins and worth < 0:
            worth -= BLUFF  # no noise should pay for a battle that is already lost
        worths.append(worth)
    return worths


def combat_spell_worth(valuation: Valuation, card: int) -> float:
    s, seat = valuation.s, valuation.seat
    region, foe = s.fight().region, s.fight().against(seat).seat
    spell = s.box.spells[card]
    swing = 0.0
    for effect in spell.effects:
        n = amount_of(s, effect, seat, foe, region)
        if not holds(s, effect.when, seat, foe, region):
            continue
        if effect.op == "strength":
            swing += abs(n)
        elif effect.op == "spawn":
            swing += 2 * min(n, room(s, seat, region))
        elif effect.op in ("destroy", "move"):
            victims = natural_strength(s, foe, s.players[foe].armies[region] & effect.kinds)
            swing += min(victims, 2.5 * n)
    close = 1.0 if -4 - swing < lead(s, seat) < 5 else 0.15
    gain = spell.vp + close * min(1.0, swing / 7) * _stakes(s, seat)
    return gain - valuation.cost(spell_price(s, seat, card))


def loss(valuation: Valuation, owner: int, kind: int, covering: int = NONE) -> float:
    """What losing a piece costs its owner, for each point of Damage or price that it covers."""
    strengths = valuation.s.faction(owner).strength
    worth = 0.5 + valuation.serf() * 0.5 if kind == SERF else 1.15 * strengths[kind]
    if owner == valuation.seat and valuation.returns(kind):
        worth *= 0.35
    return worth if covering == NONE else worth / min(covering, strengths[kind])


def cover(valuation: Valuation, army: int, damage: int, first: int) -> float:
    """The least that covering Damage from an army costs, if a piece of kind `first` goes first."""
    s, seat = valuation.s, valuation.seat
    if ONE[first] & VESSELS and s.board.seas >> s.fight().region & 1:
        return sum([loss(valuation, seat, kind) for kind in pieces(army)], 0.0)  # VES-3
    army -= ONE[first]
    damage -= s.faction(seat).strength[first]
    rest = [cover(valuation, army, damage, kind) for kind in kinds(army) if damage > 0]
    return loss(valuation, seat, first) + (min(rest) if rest else 0.0)


def needs_help(s: State, seat: int, coming: int, waiting: int) -> bool:
    """Whether a side would lose with the Strength `coming`, but win with that `waiting` too."""
    battle = s.fight()
    foe = battle.against(seat)
    ahead = lead(s, seat) + coming
    if battle.sides[ATTACKER] is foe and foe.tactic != NONE and not foe.cancelled:
        ahead -= _boost(s, foe.seat, foe.tactic, battle.side(seat).tactic)  # it acts after ours
    return ahead < 0 < ahead + waiting
