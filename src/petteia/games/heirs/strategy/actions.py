"""What each ready district could do, and what that is worth."""

from __future__ import annotations

from math import fsum
from typing import Final

from petteia.engine import Move
from petteia.games.heirs.board import NONE, bits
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
from petteia.games.heirs.strategy.valuation import Outlook

UNSTALLING: Final = 15.0  # clearing the precept that keeps a monument from being activated


def worth_of_move(o: Outlook, source: int, move: Move) -> float:
    """An ability of a district, used as well as it can be."""
    s = o.s
    verb = move.verb
    if verb == "develop":
        return max([worth_of_building(o, source, card) for card in buildable(s, source)])
    if verb == "expand":
        return max([worth_of_land(o, source, target) for target in expansions(s, source)])
    if verb == "consecrate":
        return 12.0 - len(s.stacks[source]) if o.aim in affordable_monuments(s, source) else -1.0
    if verb == "plan":
        held = means(s, o.seat, source)
        decks = [each for each in EACH_COLOUR if held[each] and can_draw(s, each)]
        return max([worth_of_planning(o, source, colour) for colour in decks])
    if verb == "trade":
        return max([worth_of_partner(o, other) for other in partners(s)])
    if verb == "exile":
        if s.supply(o.seat):
            return -1.0
        least = min([worth_of_official(o, each) for each in bits(removable(s, o.seat) & ~s.placed)])
        return max(0.4 * (o.rounds - 2), o.wants("tyrants"), o.wants("agents")) - least
    ability = s.box.abilities[move.a]
    found = targets(s, o.seat, ability, source)
    return max([worth_of_use(o, ability, source, target) for target in found])


def worth_of_district(o: Outlook, source: int) -> float:
    best = max([worth_of_move(o, source, move) for move in ability_moves(o.s, source)])
    # Small deeds go to bare districts, which keeps the tall ones free for contentions.
    return best - 0.01 * len(o.s.stacks[source])


def worth_of_building(o: Outlook, source: int, card: int) -> float:
    s = o.s
    stack = s.stacks[source]
    lost = max(len(clashing(s.box, stack, card)), int(len(stack) >= s.box.district_cards))
    each = (0.5 if s.box.cards[card].building else 0.33) * (o.rounds - 1) + o.wants("cards")
    return each * (1 - 1.2 * lost) - o.price(develop_cost(s, card)) - 0.3 * o.card(card)


def worth_of_way(o: Outlook, target: int, move: Move) -> float:
    s = o.s
    stack = s.stacks[target]
    if move is s.box.keep:
        return -o.price(expand_cost(s, stack[0]))
    return -o.price(expand_cost(s, move.a)) - o.card(move.a) - 0.5 * max(0, len(stack) - 1)


def worth_of_land(o: Outlook, source: int, target: int) -> float:
    s = o.s
    scores = top_official(s, s.box.board.territory_of[target]) == NONE
    worth = o.rounds * (1.0 * scores + (0.0 if s.has_token(target) else 0.5))
    worth += o.wants("tyrants") + o.wants("cards") + 0.3 * len(s.stacks[target])
    return worth + max([worth_of_way(o, target, way) for way in ways_to_expand(s, source, target)])


def worth_of_planning(o: Outlook, source: int, colour: int) -> float:
    s = o.s
    if o.rounds < 1.5 and len(ready(s)) < 2:
        return -1.0
    same = len([card for card in o.me.hand.cards if s.box.decks[card] == colour])
    cost = 0.2 if s.stores[source][colour] else o.unit[colour]
    cost -= 1.2 * (o.me.monument != NONE and o.serves(colour))
    return 0.85 - cost - 0.15 * same - 0.1 * max(0, len(o.me.hand.cards) - s.hand_limit)


def worth_of_partner(o: Outlook, other: int) -> float:
    """A trade turns a spare colour into a scarce one, and keeps a rival off for a while."""
    s = o.s
    spare = [o.unit[colour] for colour in EACH_COLOUR if o.me.bank[colour]]
    scarce = [o.unit[colour] for colour in EACH_COLOUR if s.players[other].bank[colour]]
    swap = max(scarce) - min(spare) if spare and scarce else 0.0
    shelter = 0.5 if o.me.monument != NONE and not o.me.truces >> other & 1 else 0.0
    return max(0.0, swap) + shelter - (0.5 if o.monument_threatens(other) else 0.1)


def worth_of_official(o: Outlook, territory: int) -> float:
    s = o.s
    ruling = s.controller[territory] == o.seat
    worth = o.rounds * (top_official(s, territory) == o.seat) + o.wants(
        "tyrants" if ruling else "agents"
    )
    if ruling and s.token_at[territory] == NONE:
        worth += 0.4 * o.rounds
    return worth + (0.5 if s.treasurer[territory] == o.seat else 0.0)


def worth_of_exchange(o: Outlook) -> float:
    """Paying the bank's most plentiful colour for another one."""
    bank = o.me.bank
    paid = bank.index(max(bank))
    return max([o.appeal(each) for each in EACH_COLOUR if each != paid]) - o.appeal(paid, 1)


def worth_of_use(o: Outlook, ability: Ability, source: int, target: int) -> float:
    first = ability.effects[0]
    exchange = ability.cost == ONE[ANY] and (first.do, first.colour, first.n) == ("gain", "any", 1)
    if exchange and len(ability.effects) == 1 and not any(o.s.stores[source]):
        return worth_of_exchange(o) - 0.02
    worth = -o.price(ability.cost) - (0.0 if ability.card == NONE else 0.2)
    if ability.contest:
        return worth + _worth_of_contest(o, ability, source, target)
    return worth + fsum([_worth_of_effect(o, effect, target) for effect in ability.effects])


def _worth_of_effect(o: Outlook, effect: Effect, target: int) -> float:
    s = o.s
    do = effect.do
    territory = s.box.board.territory_of[target]
    threat = o.threat(s.owner(target))
    if do == "glory":
        return 1.0 * effect.n
    if do == "gain":
        return (max(o.unit) if effect.colour == "any" else 0.45) * effect.n
    if do == "draw":
        return (0.7 if effect.deck == "any_event" else 0.3) * effect.n * min(1.0, o.rounds - 1)
    if do == "stock":
        room = s.box.shape(s.stacks[target])[0] - sum(s.stores[target])
        return 0.5 * min(effect.n, room) if room_for(s, target) else 0.0
    if do == "seize":
        return (0.5 + 0.5 * threat) * min(effect.n, sum(s.stores[target]))
    if do in ("discard", "lose", "raze"):
        return (0.2 + threat) * max(1, effect.n) * (-1 if effect.who == "self" else 1)
    if do == "quell":
        return 3.0 if o.me.monument != NONE or o.aim != NONE else 1.5
    if do == "expel":
        if territory != s.box.board.homes[o.seat]:
            return 1.2 * o.rounds
        return UNSTALLING if o.stalled_by_precept() and s.has_precept(target) else 0.4 * o.rounds
    return 0.1


def worth_of_success(o: Outlook, kind: str, target: int) -> float:
    s = o.s
    board = s.box.board
    territory = board.territory_of[target]
    ruler = s.controller[territory]
    top = top_official(s, territory)
    abroad = not board.polis_territories >> territory & 1
    stalls = o.monument_threatens(ruler) and s.players[ruler].activation > 0
    if kind == "insurrection":
        again = s.revolts >> territory & 1
        return o.threat(ruler) * (o.rounds if again else 1.0) + 2.0 * stalls
    if kind == "league" and territory == board.homes[o.seat] and o.stalled_by_precept():
        return UNSTALLING
    rounds = 0.8 * o.rounds  # an official seldom stays to the end
    if kind == "campaign":
        gained = rounds * (1 + o.threat(top)) + (0.0 if ruler == o.seat else 0.4 * rounds)
        gained += o.setback(ruler, "tyrants") + o.setback(s.owner(target), "cards")
        gained += o.setback(s.emissary[territory], "agents")
        gained += o.setback(s.treasurer[territory], "agents")
        return gained + o.wants("tyrants") + o.wants("cards") + 2.0 * o.monument_threatens(ruler)
    official = "treasurer" if kind == "tribute" else "emissary"
    on_top = abroad and (kind == "league" or s.emissary[territory] == NONE)
    if why_not_place(s, territory, official) is not None:
        return rounds * (o.threat(top) + (ruler == o.seat)) if on_top else 0.2 * rounds
    worth = rounds * (1 + o.threat(top)) if on_top else 0.0
    worth += o.wants("agents") + 0.3 * rounds * o.threat(ruler)
    worth += o.setback((s.treasurer if kind == "tribute" else s.emissary)[territory], "agents")
    if kind == "tribute":
        worth += o.setback(s.owner(target), "cards")
        return worth + len(s.stacks[target]) * (0.3 + o.wants("cards"))
    return worth + (5.0 if stalls and not abroad else 0.0)


def _worth_of_contest(o: Outlook, ability: Ability, source: int, target: int) -> float:
    s = o.s
    box = s.box
    colour = box.decks[ability.card]
    territory = box.board.territory_of[target]
    spare = means(s, o.seat, source)[colour] - ability.cost[colour]
    tile = 1 + min(len(s.stacks[source]), spare)
    attack = tile + ability.effects[0].n + (s.revolts >> territory & 1)
    top = ranking_principal(s, territory)
    defence = 0
    for seat in bits(defenders_of(s, ability.contest, target)):
        most = 1 + (len(s.stacks[target]) if seat == top else 0)
        held = most if seat == NEUTRAL else s.players[seat].bank[colour] + s.stores[target][colour]
        defence += min(most, held)
    chance = chance_to_beat(box, attack, defence)
    prize = worth_of_success(o, ability.contest, target) + tile + 0.4
    return chance * prize - (tile - 1) * 0.7 * o.unit[colour]
