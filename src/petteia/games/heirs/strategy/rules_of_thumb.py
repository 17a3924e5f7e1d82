"""The easy bot's answer to each kind of question: it rates the moves, and takes the best."""

from __future__ import annotations

from math import fsum
from random import Random
from typing import Final

from petteia.engine import Move, Question, View
from petteia.games.heirs.board import NONE, bits
from petteia.games.heirs.cards import EACH_COLOUR
from petteia.games.heirs.pieces import ATTACK, DEFENCE, Offer
from petteia.games.heirs.rules.abilities import Source, Target
from petteia.games.heirs.rules.adversity import held_threshold
from petteia.games.heirs.rules.consolidation import focus_of, movable
from petteia.games.heirs.rules.develop import Discount, Placing
from petteia.games.heirs.rules.draft import Draft
from petteia.games.heirs.rules.effects import Lose
from petteia.games.heirs.rules.expand import ExpandTarget
from petteia.games.heirs.rules.passage import opened_by
from petteia.games.heirs.rules.sides import chance_after_reroll, chance_of_winning, current
from petteia.games.heirs.rules.stores import Cut
from petteia.games.heirs.rules.table import card_source, table_abilities
from petteia.games.heirs.rules.targets import targets
from petteia.games.heirs.rules.trade import Partner, Term
from petteia.games.heirs.state import State
from petteia.games.heirs.strategy import actions
from petteia.games.heirs.strategy.valuation import Outlook

FREE_DEED: Final = 15.0
TIE_BREAK: Final = 0.001


def easy(view: View, rng: Random) -> Move:
    s: State = view.state
    step = view.step
    assert step is not None
    moves = view.legal_moves()
    usual = step.usual_move(s, moves)
    if usual is not None:
        return usual
    o = Outlook(s, step.seat)
    # Declining is worth 0.
    rated = [(_rate(o, step, move) + TIE_BREAK * rng.random(), i) for i, move in enumerate(moves)]
    return moves[max(rated)[1]]


def proposals(view: View, rng: Random, count: int) -> list[tuple[float, tuple[Move, ...]]]:
    """The same ratings, for the searching bots."""
    step = view.step
    assert step is not None
    if step.kind == "pick_polis":  # no rule of thumb tells them apart
        return [(TIE_BREAK * rng.random(), (move,)) for move in view.legal_moves()]
    o = Outlook(view.state, step.seat)
    rated = [(_rate(o, step, move), move) for move in view.legal_moves()]
    if step.kind == "actions":
        # What takes no action comes first in any case, so there is nothing to weigh against it.
        free = [each for each in rated if each[1].verb != "act" and each[0] >= FREE_DEED]
        rated = [max(free)] if free else rated
    return [(rating, (move,)) for rating, move in rated]


def _rate(o: Outlook, step: Question[State], move: Move) -> float:
    if move is step.pass_move(o.s):
        return 0.0
    if isinstance(step, Term):
        return _rate_term(o, step, move)
    if isinstance(step, Draft):
        return _rate_part(o, step, move)
    if isinstance(step, Placing):
        return _rate_slot(o, step, move)
    if step.kind in (
        "commit",
        "ally",
        "reroll",
        "sword_window",
        "shield_window",
        "contention_window",
    ):
        return _rate_in_contention(o, move)
    if step.kind == "actions":
        return _rate_action(o, move)
    if step.kind == "answer":
        return _rate_answer(o, move)
    if step.kind == "colour":
        return -o.unit[move.a] if isinstance(step, (Lose, Cut)) else o.appeal(move.a)
    return _rate_other(o, move)


def _rate_action(o: Outlook, move: Move) -> float:
    s = o.s
    if move.verb == "act":
        return actions.worth_of_district(o, move.a)
    if move.verb == "ask":
        return 20.0 if opened_by(s, move.a) & (o.me.controls | o.me.treasurers) else -1.0
    ability = s.box.abilities[move.a]
    source = table_abilities(s, o.seat, ability.trigger).get(move.a, [card_source(s, o.seat)])[0]
    found = targets(s, o.seat, ability, source)
    worth = max([actions.worth_of_use(o, ability, source, target) for target in found], default=0.0)
    return FREE_DEED if worth > 0.1 else -1.0  # it takes no action, so it comes first


def _rate_part(o: Outlook, step: Draft, move: Move) -> float:
    s = o.s
    if isinstance(step, Target):
        return actions.worth_of_use(o, s.box.abilities[step.ability], step.source, move.a)
    if isinstance(step, Source):
        return float(sum(s.stores[move.a]))
    if isinstance(step, ExpandTarget):
        return actions.worth_of_land(o, step.source, move.a)
    if isinstance(step, Partner):
        return actions.worth_of_partner(o, s.owner(move.a))
    if isinstance(step, Discount):
        surplus = len(o.me.hand.cards) - 1 > s.hand_limit
        return o.unit[s.box.cards[move.a].colour] - (0.2 if surplus else 1.0) * o.card(move.a)
    if step.kind == "develop_card":
        return actions.worth_of_building(o, step.source, move.a)
    if step.kind == "expand_mode":
        return actions.worth_of_way(o, step.target, move)
    if step.kind == "monument":
        return float(move.a == o.aim)
    if step.kind == "deck":
        return actions.worth_of_planning(o, step.source, move.a)
    return actions.worth_of_move(o, step.source, move)


def _rate_slot(o: Outlook, step: Placing, move: Move) -> float:
    cards = o.s.box.cards
    stack = o.s.stacks[step.district]
    if move.verb == "remove":
        return float(move.a)
    top = stack[0] if move.a else step.card
    local = cards[top].local
    assert local is not None
    return sum(cards[top].cost) + (2.0 if local.effects[0].do == "glory" else 0.0)


def _rate_in_contention(o: Outlook, move: Move) -> float:
    s = o.s
    box = s.box
    c = current(s)
    side = c.acting
    # The defence has yet to commit while the attack decides.
    to_come = 0
    if side == ATTACK:
        to_come = sum([min(c.limits[i], s.players[i].bank[c.colour]) for i in bits(c.defenders)])
    now = chance_of_winning(box, c, side, -to_come)
    stake = c.tiles[o.seat] + 0.4
    if o.seat == c.challenger:
        stake += actions.worth_of_success(o, box.abilities[c.ability].contest, c.target)
    elif c.defenders >> o.seat & 1:
        stake += 0.6 * o.rounds + 5.0 * (o.me.monument != NONE)
    else:
        stake = fsum([o.threat(seat) for seat in bits(c.principals(1 - side))])
        stake = o.rounds * (stake - fsum([o.threat(seat) for seat in bits(c.principals(side))]))
    if move is box.reroll:
        expected = c.copy()
        expected.power[DEFENCE] += to_come
        return chance_after_reroll(box, expected) * (stake - 1) - now * stake
    if move.verb in ("commit", "join"):
        then = chance_of_winning(box, c, side, 1 - to_come)
        cost = (
            0.1
            if move is box.commit_store
            else o.unit[c.colour] * (1.4 if move is box.join else 1.0)
        )
        return then * (stake + 1) - now * stake - cost
    ability = box.abilities[move.a]
    power = sum([effect.n for effect in ability.effects if effect.do == "power"])
    gain = (chance_of_winning(box, c, side, power - to_come) - now) * stake
    return gain - o.price(ability.cost) - (-0.01 if ability.card == NONE else 0.5)


def _rate_term(o: Outlook, step: Term, move: Move) -> float:
    """Offer like for like: the least wanted card for an event, a spare colour for a scarce one."""
    s = o.s
    offer = step.offer
    if step.part == 0:
        surplus = len(o.me.hand.cards) > s.box.data.constants.hand_limit
        return 1.0 - o.card(move.a) if surplus and s.players[offer.partner].hand.cards else -1.0
    if step.part == 1:
        return 0.55 - o.unit[move.a]
    if step.part == 2:
        return -1.0 if offer.card is None else 1.0 + (move.a in EACH_COLOUR)
    return -1.0 if offer.colour in (None, move.a) else o.appeal(move.a)


def _balance(o: Outlook, offer: Offer) -> float:
    worth = 0.0 if offer.card is None else o.card(offer.card)
    worth += 0.0 if offer.colour is None else o.appeal(offer.colour)
    worth -= 0.0 if offer.wanted_colour is None else o.unit[offer.wanted_colour]
    decks = o.s.box.decks
    owed = [o.card(card) for card in o.me.hand.cards if decks[card] == offer.wanted_deck]
    return worth - min(owed, default=0.0)


def _rate_answer(o: Outlook, move: Move) -> float:
    offer = o.s.offer
    assert offer is not None
    if o.monument_threatens(offer.proposer):
        return -1.0  # a truce would shelter it
    return _balance(o, offer) + 0.1 if move is o.s.box.accept else 0.01


def _rate_other(o: Outlook, move: Move) -> float:
    s = o.s
    box = s.box
    verb = move.verb
    if verb in ("discard", "give"):
        return -o.card(move.a)
    if verb == "income":
        focus = focus_of(s, o.seat)
        return fsum([o.appeal(colour) + 0.45 * (colour in focus) for colour in (move.a, move.b)])
    if verb == "deck":
        same = [card for card in o.me.hand.cards if box.decks[card] == move.a]
        return o.me.bank[move.a] - 1.5 * len(same)
    if verb == "open":
        colours = movable(s, o.seat, move.a)
        fitting = [each for each in colours if o.me.bank[each] < box.bank_cap]
        return fsum([o.appeal(each) * s.stores[move.a][each] for each in fitting]) - 0.1
    if verb == "withdraw":
        return -actions.worth_of_official(o, move.a)
    if verb in ("revolt", "quell"):
        territory = box.board.territory_of[move.a]
        worth = 1.0 + len(s.stacks[move.a])
        if verb == "quell":
            return worth
        return 5.0 * (s.precepts >> territory & 1) - worth - 9.0 * (s.revolts >> territory & 1)
    if verb == "grant":
        toll = 0.4 if table_abilities(s, o.seat, "on_passage") else 0.0
        return 0.3 + toll - o.threat(s.active)
    if verb in ("play", "use"):
        return held_threshold(s) - 1.5  # the support window
    if verb == "take":
        return -1.0  # the bank is full
    return float(move is box.replace or move is box.expel_precept)
