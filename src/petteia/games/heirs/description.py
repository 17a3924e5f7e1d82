"""A view as JSON data, with things called by their ids."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from petteia.engine import NONE, Unseen, bits
from petteia.engine.numbering import id_of, ids_of, optional
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import ADVERSITY, COLOURS, DECKS
from petteia.games.heirs.pieces import ATTACK, DEFENCE, Contention, Offer
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.state import State


def describe(s: State, viewer: int, unseen: Unseen) -> dict[str, Any]:
    box = s.box
    board = box.board
    return {
        "round": s.round,
        "active": s.active,
        "phase": s.phase,
        "pool": s.pool,
        "ending": s.ending,
        "tranquility_until": optional(s.tranquility),
        "turn": _turn(s),
        "contention": None if s.contention is None else _contention(box, s.contention),
        "offer": None if s.offer is None else _offer(box, s.offer),
        "played": ids_of(box.card_ids, s.played),
        "territories": {id: _territory(s, i) for i, id in enumerate(board.territory_ids)},
        "decks": {
            DECKS[deck]: {
                "size": len(pile),
                "top": id_of(box.card_ids, pile.cards[0]) if pile.cards else None,
                "discards": ids_of(box.card_ids, s.discards[deck]),
            }
            for deck, pile in enumerate(s.decks)
        },
        "players": [_player(s, seat, viewer) for seat in range(box.seats)],
    }


def describe_question(s: State, facts: QuestionFacts) -> dict[str, Any]:
    box, districts = s.box, s.box.board.district_ids
    return {
        "source": id_of(districts, facts.source),
        "target": id_of(districts, facts.target),
        "district": id_of(districts, facts.district),
        "stores": None if facts.stores is None else ids_of(districts, bits(facts.stores)),
        "opened": None if facts.opened is None else ids_of(districts, bits(facts.opened)),
        "cost": _influence(facts.cost) if facts.cost else None,
        "paid": _influence(facts.paid) if facts.paid else None,
        "card": id_of(box.card_ids, facts.card),
        "colour": id_of(COLOURS, facts.colour),
        "ability": None if facts.ability == NONE else box.abilities[facts.ability].id,
        "official": facts.official or None,
        "offer": None if facts.offer is None else _offer(box, facts.offer),
    }


def _influence(units: Sequence[int]) -> dict[str, int]:
    return {name: units[i] for i, name in enumerate((*COLOURS, "any")[: len(units)]) if units[i]}


def _turn(s: State) -> dict[str, Any]:
    board = s.box.board
    return {
        "adversity": id_of(s.box.card_ids, s.adversity),
        "threshold": s.threshold,
        "support_roll": s.support or None,
        "dice": {"black": s.dice[0], "red": s.dice[1]} if s.dice[0] else None,
        "hand_limit": s.hand_limit,
        "may_act": ids_of(board.district_ids, bits(s.may_act)),
        "acted": ids_of(board.district_ids, bits(s.acted)),
        "placed": ids_of(board.territory_ids, bits(s.placed)),
        "exiled": {board.territory_ids[territory]: type for territory, type in s.exiled},
        "asked_for_passage": list(bits(s.asked)),
        "granting_passage": list(bits(s.granted)),
        "offered_a_trade": list(bits(s.offered)),
    }


def _contention(box: Box, c: Contention) -> dict[str, Any]:
    return {
        "event": box.card_ids[box.abilities[c.ability].card],
        "kind": box.abilities[c.ability].contest,
        "colour": COLOURS[c.colour],
        "source": box.board.district_ids[c.source],
        "target": box.board.district_ids[c.target],
        "challenger": c.challenger,
        "defenders": list(bits(c.defenders)),
        "neutral_defends": c.neutral,
        "acting": ("attack", "defence")[c.acting],
        "rerolled": c.rerolled,
        "winner": id_of(("attack", "defence"), c.winner),
        "attack": _side(c, ATTACK),
        "defence": _side(c, DEFENCE),
    }


def _side(c: Contention, side: int) -> dict[str, Any]:
    return {
        "tiles": [
            {"seat": seat, "influence": c.tiles[seat], "limit": c.limits[seat]}
            for seat in bits(c.sides[side])
        ],
        "power": c.power[side],
        "die": c.dice[side] or None,
        "total": c.total(side),
    }


def _offer(box: Box, offer: Offer) -> dict[str, Any]:
    return {
        "proposer": offer.proposer,
        "partner": offer.partner,
        "source": box.board.district_ids[offer.source],
        "card": id_of(box.card_ids, offer.card),
        "deck": None if offer.card is None else DECKS[box.deck_of(offer.card)],
        "colour": id_of(COLOURS, offer.colour),
        "wanted_deck": id_of(DECKS, offer.wanted_deck),
        "wanted_colour": id_of(COLOURS, offer.wanted_colour),
    }


def _territory(s: State, territory: int) -> dict[str, Any]:
    board = s.box.board
    return {
        "controller": optional(s.controller[territory]),
        "adjacent": ids_of(board.territory_ids, bits(board.adjacent[territory])),
        "districts": {
            board.district_ids[district]: {
                "cards": ids_of(s.box.card_ids, s.stacks[district]),
                "store": _influence(s.stores[district]),
                "treasurer": s.treasurer[territory] if s.has_treasurer(district) else None,
                "precept": s.has_precept(district),
                "emissary": optional(s.emissary[territory]) if s.has_precept(district) else None,
                "revolt": s.has_revolt(district),
            }
            for district in board.districts_in[territory]
        },
    }


def _player(s: State, seat: int, viewer: int) -> dict[str, Any]:
    box = s.box
    player = s.players[seat]
    decks = [box.deck_of(card) for card in player.hand.cards]
    faces = ids_of(box.card_ids, [card for card in player.hand.cards if card >= 0])
    monument = None
    if player.monument != NONE:
        monument = {
            "id": box.monuments[player.monument].id,
            "district": box.board.district_ids[player.monument_at],
            "activation_tokens": player.activation,
        }
    return {
        "polis": None if player.polis == NONE else box.poleis[player.polis].id,
        "home": box.board.territory_ids[box.board.homes[seat]],
        "glory": player.glory,
        "bank": dict(zip(COLOURS, player.bank, strict=True)),
        "supply": s.supply(seat),
        "truce_tokens": list(bits(player.truces)),
        "monument": monument,
        "used_abilities": [box.abilities[number].id for number in bits(player.used)],
        "hand_by_deck": {DECKS[deck]: decks.count(deck) for deck in range(ADVERSITY)},
        "hand": faces if seat == viewer else None,
        "remembered": None if seat == viewer else faces,
    }
