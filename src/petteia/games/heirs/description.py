"""A view's position as JSON data, with everything called by its id."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from petteia.engine import NONE, Question, bits
from petteia.engine.fields import fields
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import ADVERSITY, COLOURS, DECKS
from petteia.games.heirs.pieces import ATTACK, DEFENCE, Contention, Offer

if TYPE_CHECKING:
    from petteia.games.heirs.state import State


def describe(s: State, viewer: int) -> dict[str, Any]:
    box = s.box
    board = box.board
    return {
        "round": s.round,
        "active": s.active,
        "phase": s.phase,
        "pool": s.pool,
        "ending": s.ending,
        "tranquility_until": _seat(s.tranquility),
        "turn": _turn(s),
        "asking": _asking(s),
        "contention": None if s.contention is None else _contention(box, s.contention),
        "offer": None if s.offer is None else _offer(box, s.offer),
        "played": _ids(box.card_ids, s.played),
        "territories": {id: _territory(s, i) for i, id in enumerate(board.territory_ids)},
        "decks": {
            DECKS[deck]: {
                "size": len(pile),
                "top": _id(box.card_ids, pile.cards[0]) if pile.cards else None,
                "discards": _ids(box.card_ids, s.discards[deck]),
            }
            for deck, pile in enumerate(s.decks)
        },
        "players": [_player(s, seat, viewer) for seat in range(box.seats)],
    }


def _seat(seat: int) -> int | None:
    return None if seat == NONE else seat


def _id(ids: Sequence[str], number: int | None) -> str | None:
    return None if number is None or number < 0 else ids[number]


def _ids(ids: Sequence[str], numbers: Sequence[int]) -> list[str]:
    return [ids[number] for number in numbers]


def _influence(units: Sequence[int]) -> dict[str, int]:
    return {name: units[i] for i, name in enumerate((*COLOURS, "any")[: len(units)]) if units[i]}


def _turn(s: State) -> dict[str, Any]:
    board = s.box.board
    return {
        "adversity": _id(s.box.card_ids, s.adversity),
        "threshold": s.threshold,
        "support_roll": s.support or None,
        "dice": {"black": s.dice[0], "red": s.dice[1]} if s.dice[0] else None,
        "hand_limit": s.hand_limit,
        "may_act": _ids(board.district_ids, bits(s.may_act)),
        "acted": _ids(board.district_ids, bits(s.acted)),
        "placed": _ids(board.territory_ids, bits(s.placed)),
        "exiled": {board.territory_ids[territory]: type for territory, type in s.exiled},
        "asked_for_passage": list(bits(s.asked)),
        "granting_passage": list(bits(s.granted)),
        "offered_a_trade": list(bits(s.offered)),
    }


def _asking(s: State) -> dict[str, Any] | None:
    """The open question with its facts, which every question keeps under the same names."""
    step = s.agenda[-1] if s.agenda else None
    if not isinstance(step, Question):
        return None
    box = s.box
    facts: dict[str, Any] = {"kind": step.kind}
    for name, value in fields(step).items():
        if name in ("source", "target", "district"):
            facts[name] = _id(box.board.district_ids, value)
        elif name in ("stores", "opened"):
            facts[name] = _ids(box.board.district_ids, bits(value))
        elif name in ("cost", "paid"):
            facts[name] = _influence(value)
        elif name == "card":
            facts[name] = _id(box.card_ids, value)
        elif name == "colour":
            facts[name] = _id(COLOURS, value)
        elif name == "ability":
            facts[name] = None if value == NONE else box.abilities[value].id
        elif name == "offer":
            facts[name] = _offer(box, value)
        elif name != "menu":
            facts[name] = value
    return facts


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
        "winner": _id(("attack", "defence"), c.winner),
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
        "card": _id(box.card_ids, offer.card),
        "deck": None if offer.card is None else DECKS[box.deck_of(offer.card)],
        "colour": _id(COLOURS, offer.colour),
        "wanted_deck": _id(DECKS, offer.wanted_deck),
        "wanted_colour": _id(COLOURS, offer.wanted_colour),
    }


def _territory(s: State, territory: int) -> dict[str, Any]:
    board = s.box.board
    return {
        "controller": _seat(s.controller[territory]),
        "adjacent": _ids(board.territory_ids, bits(board.adjacent[territory])),
        "districts": {
            board.district_ids[district]: {
                "cards": _ids(s.box.card_ids, s.stacks[district]),
                "store": _influence(s.stores[district]),
                "treasurer": s.treasurer[territory] if s.has_treasurer(district) else None,
                "precept": s.has_precept(district),
                "emissary": _seat(s.emissary[territory]) if s.has_precept(district) else None,
                "revolt": s.has_revolt(district),
            }
            for district in board.districts_in[territory]
        },
    }


def _player(s: State, seat: int, viewer: int) -> dict[str, Any]:
    box = s.box
    player = s.players[seat]
    decks = [box.deck_of(card) for card in player.hand.cards]
    faces = _ids(box.card_ids, [card for card in player.hand.cards if card >= 0])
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
