"""The easy bot's answer to each kind of question: it rates the moves, and takes the best."""

from __future__ import annotations

from math import fsum
from random import Random
from typing import Final

from petteia.engine import NONE, Move, Question, View, bits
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
from petteia.games.heirs.rules.passives import card_source, table_abilities
from petteia.games.heirs.rules.sides import chance_after_reroll, chance_of_winning, current
from petteia.games.heirs.rules.stores import Cut
from petteia.games.heirs.rules.targets import targets
from petteia.games.heirs.rules.trade import Partner, Term
from petteia.games.heirs.state import State
from petteia.games.heirs.strategy import actions
from petteia.games.heirs.strategy.valuation import Valuation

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
    if isinstance(step, Discount) and moves == (s.box.moves.no_discount,):
        return moves[0]  # rating it would draw from `rng`, and change the seeded games
    v = Valuation(s, step.seat)
    # Declining is worth 0.
    rated = [(rate(v, step, move) + TIE_BREAK * rng.random(), i) for i, move in enumerate(moves)]
    return moves[max(rated)[1]]


def rate(v: Valuation, step: Question[State], move: Move) -> float:
    if move is step.pass_move(v.s):
        return 0.0
    if isinstance(step, Term):
        return _rate_term(v, step, move)
    if isinstance(step, Draft):
        return _rate_part(v, step, move)
    if isinstance(step, Placing):
        return _rate_slot(v, step, move)
    if step.kind in (
        "commit",
        "ally",
        "reroll",
        "sword_window",
        "shield_window",
        "contention_window",
    ):
        return _rate_in_contention(v, move)
    if step.kind == "actions":
        return _rate_action(v, move)
    if step.kind == "answer":
        return _rate_answer(v, move)
    if step.kind == "colour":
        return -v.unit[move.a] if isinstance(step, (Lose, Cut)) else v.appeal(move.a)
    return _rate_other(v, move)


def _rate_action(v: Valuation, move: Move) -> float:
    s = v.s
    if move.verb == "act":
        return actions.worth_of_district(v, move.a)
    if move.verb == "ask":
        return 20.0 if opened_by(s, move.a) & (v.me.controls | v.me.treasurers) else -1.0
    ability = s.box.abilities[move.a]
    source = table_abilities(s, v.seat, ability.trigger).get(move.a, [card_source(s, v.seat)])[0]
    found = targets(s, v.seat, ability, source)
    worth = max([actions.worth_of_use(v, ability, source, target) for target in found], default=0.0)
    return FREE_DEED if worth > 0.1 else -1.0  # it takes no action, so it comes first


def _rate_part(v: Valuation, step: Draft, move: Move) -> float:
    s = v.s
    if isinstance(step, Target):
        return actions.worth_of_use(v, s.box.abilities[step.ability], step.source, move.a)
    if isinstance(step, Source):
        return float(sum(s.stores[move.a]))
    if isinstance(step, ExpandTarget):
        return actions.worth_of_land(v, step.source, move.a)
    if isinstance(step, Partner):
        return actions.worth_of_partner(v, s.owner(move.a))
    if isinstance(step, Discount):
        surplus = len(v.me.hand.cards) - 1 > s.hand_limit
        return v.unit[s.box.cards[move.a].colour] - (0.2 if surplus else 1.0) * v.card(move.a)
    if step.kind == "develop_card":
        return actions.worth_of_building(v, step.source, move.a)
    if step.kind == "expand_mode":
        return actions.worth_of_way(v, step.target, move)
    if step.kind == "monument":
        return float(move.a == v.aim)
    if step.kind == "deck":
        return actions.worth_of_planning(v, step.source, move.a)
    return actions.worth_of_move(v, step.source, move)


def _rate_slot(v: Valuation, step: Placing, move: Move) -> float:
    cards = v.s.box.cards
    stack = v.s.stacks[step.district]
    if move.verb == "remove":
        return float(move.a)
    top = stack[0] if move.a else step.card
    local = cards[top].local
    assert local is not None
    return sum(cards[top].cost) + (2.0 if local.effects[0].do == "glory" else 0.0)


def _rate_in_contention(v: Valuation, move: Move) -> float:
    s = v.s
    box = s.box
    c = current(s)
    side = c.acting
    # The defence has yet to commit while the attack decides.
    to_come = 0
    if side == ATTACK:
        to_come = sum([min(c.limits[i], s.players[i].bank[c.colour]) for i in bits(c.defenders)])
    now = chance_of_winning(box, c, side, -to_come)
    stake = c.tiles[v.seat] + 0.4
    if v.seat == c.challenger:
        stake += actions.worth_of_success(v, box.abilities[c.ability].contest, c.target)
    elif c.defenders >> v.seat & 1:
        stake += 0.6 * v.rounds + 5.0 * (v.me.monument != NONE)
    else:
        stake = fsum([v.threat(seat) for seat in bits(c.principals(1 - side))])
        stake = v.rounds * (stake - fsum([v.threat(seat) for seat in bits(c.principals(side))]))
    if move is box.moves.reroll:
        expected = c.copy()
        expected.power[DEFENCE] += to_come
        return chance_after_reroll(box, expected) * (stake - 1) - now * stake
    if move.verb in ("commit", "join"):
        then = chance_of_winning(box, c, side, 1 - to_come)
        cost = (
            0.1
            if move is box.moves.commit_store
            else v.unit[c.colour] * (1.4 if move is box.moves.join else 1.0)
        )
        return then * (stake + 1) - now * stake - cost
    ability = box.abilities[move.a]
    power = sum([effect.n for effect in ability.effects if effect.do == "power"])
    gain = (chance_of_winning(box, c, side, power - to_come) - now) * stake
    return gain - v.price(ability.cost) - (-0.01 if ability.card == NONE else 0.5)


def _rate_term(v: Valuation, step: Term, move: Move) -> float:
    """Offer like for like: the least wanted card for an event, a spare colour for a scarce one."""
    s = v.s
    offer = step.offer
    if step.part == 0:
        surplus = len(v.me.hand.cards) > s.box.data.constants.hand_limit
        return 1.0 - v.card(move.a) if surplus and s.players[offer.partner].hand.cards else -1.0
    if step.part == 1:
        return 0.55 - v.unit[move.a]
    if step.part == 2:
        return -1.0 if offer.card is None else 1.0 + (move.a in EACH_COLOUR)
    return -1.0 if offer.colour in (None, move.a) else v.appeal(move.a)


def _balance(v: Valuation, offer: Offer) -> float:
    worth = 0.0 if offer.card is None else v.card(offer.card)
    worth += 0.0 if offer.colour is None else v.appeal(offer.colour)
    worth -= 0.0 if offer.wanted_colour is None else v.unit[offer.wanted_colour]
    decks = v.s.box.decks
    owed = [v.card(card) for card in v.me.hand.cards if decks[card] == offer.wanted_deck]
    return worth - min(owed, default=0.0)


def _rate_answer(v: Valuation, move: Move) -> float:
    offer = v.s.offer
    assert offer is not None
    if v.monument_threatens(offer.proposer):
        return -1.0  # a truce would shelter it
    return _balance(v, offer) + 0.1 if move is v.s.box.moves.accept else 0.01


def _rate_other(v: Valuation, move: Move) -> float:
    s = v.s
    box = s.box
    verb = move.verb
    if verb in ("discard", "give"):
        return -v.card(move.a)
    if verb == "income":
        focus = focus_of(s, v.seat)
        return fsum([v.appeal(colour) + 0.45 * (colour in focus) for colour in (move.a, move.b)])
    if verb == "deck":
        same = [card for card in v.me.hand.cards if box.decks[card] == move.a]
        return v.me.bank[move.a] - 1.5 * len(same)
    if verb == "open":
        colours = movable(s, v.seat, move.a)
        fitting = [each for each in colours if v.me.bank[each] < box.bank_cap]
        return fsum([v.appeal(each) * s.stores[move.a][each] for each in fitting]) - 0.1
    if verb == "withdraw":
        return -actions.worth_of_official(v, move.a)
    if verb in ("revolt", "quell"):
        territory = box.board.territory_of[move.a]
        worth = 1.0 + len(s.stacks[move.a])
        if verb == "quell":
            return worth
        return 5.0 * (s.precepts >> territory & 1) - worth - 9.0 * (s.revolts >> territory & 1)
    if verb == "grant":
        toll = 0.4 if table_abilities(s, v.seat, "on_passage") else 0.0
        return 0.3 + toll - v.threat(s.active)
    if verb in ("play", "use"):
        return held_threshold(s) - 1.5  # the support window
    if verb == "take":
        return -1.0  # the bank is full
    return float(move is box.moves.replace or move is box.moves.expel_precept)
