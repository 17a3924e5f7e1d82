"""A view as JSON data, with things called by their ids."""

from __future__ import annotations

from typing import Any

from petteia.engine import NONE, Unseen, bits
from petteia.engine.numbering import id_of, ids_of, optional
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.state import State


def describe(s: State, viewer: int, unseen: Unseen) -> dict[str, Any]:
    box = s.box
    board = box.board
    return {
        "round": s.round,
        "active": s.active,
        "magnus": s.magnus,
        "concordia": optional(s.concordia),
        "cities": {board.city_ids[i]: box.goods[g] for i, g in enumerate(s.city_goods)},
        "provinces": {
            board.province_ids[i]: {"good": box.goods[good], "spent": s.is_spent(i)}
            for i, good in enumerate(s.markers)
        },
        "row": [None if card == NONE else box.cards[card].id for card in s.row],
        "deck": [box.cards[card].id for pool in unseen.pools.values() for card in pool],
        "players": [
            {
                "coins": player.coins,
                "goods": dict(zip(box.goods, player.goods, strict=True)),
                "stored_colonists": dict(zip(KINDS, player.stored, strict=True)),
                "colonists": ids_of(board.place_ids, player.colonists),
                "houses": ids_of(board.city_ids, bits(player.houses)),
                "hand": [box.faces[face].id for face in player.hand],
                "pile": [box.faces[face].id for face in player.pile],
                "intermediate_score": optional(frozen),
            }
            for player, frozen in zip(s.players, s.intermediate, strict=True)
        ],
    }


def describe_question(s: State, facts: QuestionFacts) -> dict[str, Any]:
    goods = s.box.goods
    return {
        "steps": facts.steps,
        "colonist": id_of(s.box.board.place_ids, facts.colonist),
        "traded": None if facts.traded is None else ids_of(goods, facts.traded),
        "cards_left": facts.cards_left,
        "surcharge": facts.surcharge,
        "placed_any": None if facts.first_colonist is None else not facts.first_colonist,
        "arriving": dict(zip(goods, facts.arriving, strict=True)) if facts.arriving else None,
    }
