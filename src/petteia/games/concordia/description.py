"""A view as JSON data, with things called by their ids."""

from __future__ import annotations

from typing import Any

from petteia.engine import NONE, Unseen, bits
from petteia.engine.numbering import id_of, ids_of, optional
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.state import State, unsold


def describe(s: State, viewer: int, unseen: Unseen) -> dict[str, Any]:
    box = s.box
    board = box.board
    deck = [box.cards[card].id for pool in unsold(unseen).values() for card in pool]
    table: dict[str, Any] = {
        "round": s.round,
        "active": s.active,
        "magnus": s.magnus,
        "concordia": optional(s.concordia),
        "cities": {board.city_ids[i]: box.goods[g] for i, g in enumerate(s.city_goods)},
        "provinces": {
            board.province_ids[i]: {"good": id_of(box.goods, good), "spent": s.is_spent(i)}
            for i, good in enumerate(s.markers)
        },
        "row": [None if card == NONE else box.cards[card].id for card in s.row],
        "deck": [None] * len(deck) if box.hidden_hands else deck,
        "players": [_player(s, seat, viewer) for seat in range(box.seats)],
    }
    if box.forum is not None:
        tile_ids = [tile.id for tile in box.tiles]
        table["forum"] = {
            "row": [id_of(tile_ids, tile) for tile in s.forum],
            "stack": len(s.tile_stack),
            "discarded": ids_of(tile_ids, bits(s.discarded_tiles)),
        }
    return table


def _player(s: State, seat: int, viewer: int) -> dict[str, Any]:
    box, player = s.box, s.players[seat]
    face_ids = [face.id for face in box.faces]
    hand, pile = s.visible_cards(seat, viewer)
    described = {
        "coins": player.coins,
        "goods": dict(zip(box.goods, player.goods, strict=True)),
        "stored_colonists": dict(zip(KINDS, player.stored, strict=True)),
        "colonists": ids_of(box.board.place_ids, player.colonists),
        "houses": ids_of(box.board.city_ids, bits(player.houses)),
        "hand": [id_of(face_ids, face) for face in hand],
        "pile": [id_of(face_ids, face) for face in pile],
        "intermediate_score": optional(s.intermediate[seat]),
    }
    if box.forum is not None:
        described["tiles"] = [box.tiles[tile].id for tile in bits(player.tiles)]
    return described


def describe_question(s: State, facts: QuestionFacts) -> dict[str, Any]:
    goods, tile_ids = s.box.goods, [tile.id for tile in s.box.tiles]
    return {
        "steps": facts.steps,
        "colonist": id_of(s.box.board.place_ids, facts.colonist),
        "traded": None if facts.traded is None else ids_of(goods, facts.traded),
        "cards_left": facts.cards_left,
        "surcharge": facts.surcharge,
        "placed_any": None if facts.first_colonist is None else not facts.first_colonist,
        "arriving": dict(zip(goods, facts.arriving, strict=True)) if facts.arriving else None,
        "card": None if facts.card == NONE else s.box.faces[facts.card].id,
        "province": id_of(s.box.board.province_ids, facts.province),
        "tile": id_of(tile_ids, facts.tile),
        "dealt": ids_of(tile_ids, facts.dealt) or None,
        "helpers": ids_of(tile_ids, facts.helpers) or None,
        "borrowed": facts.borrowed or None,
        "cards_taken_back": facts.cards_taken_back,
        "exchanges_left": facts.exchanges_left,
    }
