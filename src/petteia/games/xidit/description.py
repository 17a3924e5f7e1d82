"""A view as JSON data, with things called by their ids."""

from __future__ import annotations

from typing import Any

from petteia.engine import NONE, Pile, Unseen, bits
from petteia.engine.numbering import ids_of, optional
from petteia.games.xidit.question_facts import QuestionFacts
from petteia.games.xidit.state import DEALT, SHUFFLED_IN, Assessment, State
from petteia.games.xidit.terms import ASSESSMENTS, ORDERS, UNITS


def describe(s: State, viewer: int, unseen: Unseen) -> dict[str, Any]:
    box = s.box
    seats = range(box.seats)
    order = s.current_order()
    over = s.result is not None
    return {
        "year": s.year,
        "years": box.years,
        "census_years": list(box.census_years),
        "first": s.first,
        "phase": "over" if over else s.phase,
        "order": None if order is None else {"seat": order[0], "slot": order[1]},
        "fighting": None if s.fighting == NONE else box.titans[s.fighting].id,
        "units_due": s.units_due,
        "bards_due": s.bards_due,
        "barracks": dict(zip(UNITS, s.barracks, strict=True)),
        "recruits": {
            str(city): [UNITS[unit] for unit in s.recruits[city]] for city in sorted(s.recruits)
        },
        "threats": sorted(s.threats),
        "guilds": {
            str(city): {"owner": s.guilds[city][0], "height": s.guilds[city][1]}
            for city in sorted(s.guilds)
        },
        "recruitment_queue": _queue(s.next_recruitment, s.recruitment_pile, s.recruitment_discard),
        "threat_queue": _queue(s.next_threat, s.threat_pile, s.threat_discard),
        "titans": [_titans(s, pile) for pile in range(len(s.titan_piles))],
        "slain": [box.titans[titan].id for titan in s.slain],
        "awakenings": s.awakenings,
        "threats_defeated": s.threats_defeated,
        "dummy": {
            ASSESSMENTS[kind]: {"space": space, "score": box.tracks[kind][space]}
            for kind, space in enumerate(s.dummy)
        },
        "census": {UNITS[unit]: list(shown) for unit, shown in enumerate(s.census)},
        "assessments": [ASSESSMENTS[kind] for kind in s.assessments],
        "assessed": [_assessment(s, held) for held in s.assessed],
        "players": [_player(s, seat, over or seat == viewer) for seat in seats],
        "memory": {
            "players": [_holdings(s, seat) for seat in seats],
            "recruitment_pile": _tiles(s.recruitment_pile),
            "threat_pile": _tiles(s.threat_pile),
            "buried_tiles": sorted(unseen.faces(DEALT) + unseen.faces(SHUFFLED_IN)),
            "shuffled_in": list(s.shuffled_in),
        },
    }


def describe_question(s: State, facts: QuestionFacts) -> dict[str, Any]:
    paid, placed = facts.units_paid, facts.bards_placed
    regions = [region.id for region in s.box.board.regions]
    return {
        "units_paid": None if paid is None else ids_of(UNITS, paid),
        "bards_placed": None if placed is None else ids_of(regions, placed),
    }


def _player(s: State, seat: int, in_sight: bool) -> dict[str, Any]:
    player = s.players[seat]
    board = s.box.board
    opened = s.bastion_open()
    return {
        "city": optional(player.city),
        "program": [ORDERS[order] for order in player.program],
        "bards": {
            region.id: player.sung[i]
            for i, region in enumerate(board.regions)
            if player.sung[i] and (opened or i != board.bastion)
        },
        "recruited_in": list(bits(player.recruited)),
        "beat_threat_in": list(bits(player.beat_threat)),
        "beat_titan_in": list(bits(player.beat_titan)),
        "holdings": _holdings(s, seat) if in_sight else None,
    }


def _holdings(s: State, seat: int) -> dict[str, Any]:
    player = s.players[seat]
    return {
        "units": dict(zip(UNITS, player.units, strict=True)),
        "gold": player.gold,
        "bard_stock": player.bards,
        "story_stock": player.stories,
        "held_stories": player.held,
        "bastion": player.sung[s.box.board.bastion],
    }


def _titans(s: State, pile: int) -> dict[str, Any]:
    titans = s.titan_piles[pile].cards
    return {
        "size": s.box.titan_sizes[pile],
        "pile": [None if titan < 0 else s.box.titans[titan].id for titan in titans],
        "raging": bool(titans) and titans[0] in s.raging,
    }


def _assessment(s: State, held: Assessment) -> dict[str, Any]:
    names: list[int | str] = [*range(s.box.seats), "dummy"]
    return {
        "kind": ASSESSMENTS[held.kind],
        "ranking": [{"who": names[each], "score": held.scores[each]} for each in held.ranking],
        "eliminated": [names[each] for each in held.out],
    }


def _queue(coming: int, pile: Pile, discard: tuple[int, ...]) -> dict[str, Any]:
    top = pile.cards[0] if pile.cards else None
    return {"next": coming, "top": top, "pile_size": len(pile), "discard": list(discard)}


def _tiles(pile: Pile) -> list[int | None]:
    return [None if tile < 0 else tile for tile in pile.cards]
