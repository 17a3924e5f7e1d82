"""What each ready district could do, and what that is worth."""

from __future__ import annotations

from math import fsum
from typing import Final

from petteia.engine import NONE, Move, bits
from petteia.games.heirs.cards import ANY, EACH_COLOUR, ONE, Ability
from petteia.games.heirs.components import Effect
from petteia.games.heirs.rules.actions import ability_moves, ready
from petteia.games.heirs.rules.consecrate import affordable_monuments
from petteia.games.heirs.rules.decks import can_draw
from petteia.games.heirs.rules.develop import buildable, clashing, develop_cost
from petteia.games.heirs.rules.expand import expand_cost, expansions, ways_to_expand
from petteia.games.heirs.rules.influence import means
from petteia.games.heirs.rules.officials import removable, why_not_place
from petteia.games.heirs.rules.sides import NEUTRAL, chance_to_beat, defenders_of, ranking_principal
from petteia.games.heirs.rules.stores import room_for
from petteia.games.heirs.rules.targets import targets
from petteia.games.heirs.rules.trade import partners
from petteia.games.heirs.scoring import top_official
from petteia.games.heirs.strategy.offers import worth_of_offer
from petteia.games.heirs.strategy.valuation import Valuation

UNSTALLING: Final = 15.0  # clearing the precept that keeps a monument from being activated


def worth_of_move(v: Valuation, source: int, move: Move) -> float:
    """An ability of a district, used as well as it can be."""
    s = v.s
    verb = move.verb
    if verb == "develop":
        return max([worth_of_building(v, source, card) for card in buildable(s, source)])
    if verb == "expand":
        return max([worth_of_land(v, source, target) for target in expansions(s, source)])
    if verb == "consecrate":
        aimed_for = v.aim in affordable_monuments(s, source)
        if v.searching:  # the network judges it better, so it is rated as any fair action
            return (2.5 if aimed_for else 0.8) - 0.3 * len(s.stacks[source])
        return 12.0 - len(s.stacks[source]) if aimed_for else -1.0
    if verb == "plan":
        held = means(s, v.seat, source)
        decks = [each for each in EACH_COLOUR if held[each] and can_draw(s, each)]
        return max([worth_of_planning(v, source, colour) for colour in decks])
    if verb == "trade":
        return max([worth_of_partner(v, other) for other in partners(s)])
    if verb == "exile":
        if s.supply(v.seat):
            return -1.0
        least = min([worth_of_official(v, each) for each in bits(removable(s, v.seat) & ~s.placed)])
        return max(0.4 * (v.rounds - 2), v.wants("tyrants"), v.wants("agents")) - least
    ability = s.box.abilities[move.a]
    found = targets(s, v.seat, ability, source)
    return max([worth_of_use(v, ability, source, target) for target in found])


def worth_of_district(v: Valuation, source: int) -> float:
    best = max([worth_of_move(v, source, move) for move in ability_moves(v.s, source)])
    # Small deeds go to bare districts, which keeps the tall ones free for contentions.
    return best - 0.01 * len(v.s.stacks[source])


def worth_of_building(v: Valuation, source: int, card: int) -> float:
    s = v.s
    stack = s.stacks[source]
    lost = max(len(clashing(s.box, stack, card)), int(len(stack) >= s.box.district_cards))
    each = (0.5 if s.box.cards[card].building else 0.33) * (v.rounds - 1) + v.wants("cards")
    return each * (1 - 1.2 * lost) - v.price(develop_cost(s, card)) - 0.3 * v.card(card)


def worth_of_way(v: Valuation, target: int, move: Move) -> float:
    s = v.s
    stack = s.stacks[target]
    if move is s.box.moves.keep:
        return -v.price(expand_cost(s, stack[0]))
    return -v.price(expand_cost(s, move.a)) - v.card(move.a) - 0.5 * max(0, len(stack) - 1)


def worth_of_land(v: Valuation, source: int, target: int) -> float:
    s = v.s
    scores = top_official(s, s.box.board.territory_of[target]) == NONE
    worth = v.rounds * (1.0 * scores + (0.0 if s.has_token(target) else 0.5))
    worth += v.wants("tyrants") + v.wants("cards") + 0.3 * len(s.stacks[target])
    return worth + max([worth_of_way(v, target, way) for way in ways_to_expand(s, source, target)])


def worth_of_planning(v: Valuation, source: int, colour: int) -> float:
    s = v.s
    if v.rounds < 1.5 and len(ready(s)) < 2:
        return -1.0
    same = len([card for card in v.me.hand.cards if s.box.decks[card] == colour])
    cost = 0.2 if s.stores[source][colour] else v.unit[colour]
    cost -= 1.2 * (v.me.monument != NONE and v.serves(colour))
    return 0.85 - cost - 0.15 * same - 0.1 * max(0, len(v.me.hand.cards) - s.hand_limit)


def worth_of_partner(v: Valuation, other: int) -> float:
    """A trade turns a spare colour into a scarce one, and keeps a rival off for a while."""
    if v.searching:
        return worth_of_offer(v, other)
    s = v.s
    spare = [v.unit[colour] for colour in EACH_COLOUR if v.me.bank[colour]]
    scarce = [v.unit[colour] for colour in EACH_COLOUR if s.players[other].bank[colour]]
    swap = max(scarce) - min(spare) if spare and scarce else 0.0
    shelter = 0.5 if v.me.monument != NONE and not v.me.truces >> other & 1 else 0.0
    return max(0.0, swap) + shelter - (0.5 if v.monument_threatens(other) else 0.1)


def worth_of_official(v: Valuation, territory: int) -> float:
    s = v.s
    ruling = s.controller[territory] == v.seat
    worth = v.rounds * (top_official(s, territory) == v.seat) + v.wants(
        "tyrants" if ruling else "agents"
    )
    if ruling and s.token_at[territory] == NONE:
        worth += 0.4 * v.rounds
    return worth + (0.5 if s.treasurer[territory] == v.seat else 0.0)


def worth_of_exchange(v: Valuation) -> float:
    """Paying the bank's most plentiful colour for another one."""
    bank = v.me.bank
    paid = bank.index(max(bank))
    return max([v.appeal(each) for each in EACH_COLOUR if each != paid]) - v.appeal(paid, 1)


def worth_of_use(v: Valuation, ability: Ability, source: int, target: int) -> float:
    first = ability.effects[0]
    exchange = ability.cost == ONE[ANY] and (first.do, first.colour, first.n) == ("gain", "any", 1)
    if exchange and len(ability.effects) == 1 and not any(v.s.stores[source]):
        return worth_of_exchange(v) - 0.02
    worth = -v.price(ability.cost) - (0.0 if ability.card == NONE else 0.2)
    if ability.contest:
        return worth + _worth_of_contest(v, ability, source, target)
    return worth + fsum([_worth_of_effect(v, effect, target) for effect in ability.effects])


def _worth_of_effect(v: Valuation, effect: Effect, target: int) -> float:
    s = v.s
    do = effect.do
    territory = s.box.board.territory_of[target]
    threat = v.threat(s.owner(target))
    if do == "glory":
        return 1.0 * effect.n
    if do == "gain":
        return (max(v.unit) if effect.colour == "any" else 0.45) * effect.n
    if do == "draw":
        return (0.7 if effect.deck == "any_event" else 0.3) * effect.n * min(1.0, v.rounds - 1)
    if do == "stock":
        room = s.box.shape(s.stacks[target])[0] - sum(s.stores[target])
        return 0.5 * min(effect.n, room) if room_for(s, target) else 0.0
    if do == "seize":
        return (0.5 + 0.5 * threat) * min(effect.n, sum(s.stores[target]))
    if do in ("discard", "lose", "raze"):
        return (0.2 + threat) * max(1, effect.n) * (-1 if effect.who == "self" else 1)
    if do == "quell":
        return 3.0 if v.me.monument != NONE or v.aim != NONE else 1.5
    if do == "expel":
        if territory != s.box.board.homes[v.seat]:
            return 1.2 * v.rounds
        return UNSTALLING if v.stalled_by_precept() and s.has_precept(target) else 0.4 * v.rounds
    return 0.1


def worth_of_success(v: Valuation, kind: str, target: int) -> float:
    s = v.s
    board = s.box.board
    territory = board.territory_of[target]
    ruler = s.controller[territory]
    top = top_official(s, territory)
    abroad = not board.polis_territories >> territory & 1
    stalls = v.monument_threatens(ruler) and s.players[ruler].activation > 0
    if kind == "insurrection":
        again = s.revolts >> territory & 1
        return v.threat(ruler) * (v.rounds if again else 1.0) + 2.0 * stalls
    if kind == "league" and territory == board.homes[v.seat] and v.stalled_by_precept():
        return UNSTALLING
    rounds = 0.8 * v.rounds  # an official seldom stays to the end
    if kind == "campaign":
        gained = rounds * (1 + v.threat(top)) + (0.0 if ruler == v.seat else 0.4 * rounds)
        gained += v.setback(ruler, "tyrants") + v.setback(s.owner(target), "cards")
        gained += v.setback(s.emissary[territory], "agents")
        gained += v.setback(s.treasurer[territory], "agents")
        return gained + v.wants("tyrants") + v.wants("cards") + 2.0 * v.monument_threatens(ruler)
    official = "treasurer" if kind == "tribute" else "emissary"
    on_top = abroad and (kind == "league" or s.emissary[territory] == NONE)
    if why_not_place(s, territory, official) is not None:
        return rounds * (v.threat(top) + (ruler == v.seat)) if on_top else 0.2 * rounds
    worth = rounds * (1 + v.threat(top)) if on_top else 0.0
    worth += v.wants("agents") + 0.3 * rounds * v.threat(ruler)
    worth += v.setback((s.treasurer if kind == "tribute" else s.emissary)[territory], "agents")
    if kind == "tribute":
        worth += v.setback(s.owner(target), "cards")
        return worth + len(s.stacks[target]) * (0.3 + v.wants("cards"))
    return worth + (5.0 if stalls and not abroad else 0.0)


def _worth_of_contest(v: Valuation, ability: Ability, source: int, target: int) -> float:
    s = v.s
    box = s.box
    colour = box.decks[ability.card]
    territory = box.board.territory_of[target]
    spare = means(s, v.seat, source)[colour] - ability.cost[colour]
    tile = 1 + min(len(s.stacks[source]), spare)
    attack = tile + ability.effects[0].n + (s.revolts >> territory & 1)
    top = ranking_principal(s, territory)
    defence = 0
    for seat in bits(defenders_of(s, ability.contest, target)):
        most = 1 + (len(s.stacks[target]) if seat == top else 0)
        held = most if seat == NEUTRAL else s.players[seat].bank[colour] + s.stores[target][colour]
        defence += min(most, held)
    chance = chance_to_beat(box, attack, defence)
    prize = worth_of_success(v, ability.contest, target) + tile + 0.4
    return chance * prize - (tile - 1) * 0.7 * v.unit[colour]
