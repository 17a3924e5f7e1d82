"""A view as JSON data, with things called by their ids."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from petteia.engine import NONE, Unseen
from petteia.engine.numbering import id_of, optional
from petteia.games.perikles.box import Box
from petteia.games.perikles.pieces import Battle
from petteia.games.perikles.question_facts import QuestionFacts
from petteia.games.perikles.scoring import score, statue_value
from petteia.games.perikles.state import COMMITMENT, State
from petteia.games.perikles.terms import (
    CITIES,
    LOCATION_BACK,
    MEMBERS,
    POWERS,
    SIDES,
    SPECIALS,
    TILE_BACK,
    TYPES,
)

Data = dict[str, Any]


def describe(s: State, viewer: int, unseen: Unseen) -> Data:
    box = s.box
    return {
        "turn": s.turn,
        "phase": s.phase,
        "first": s.first,
        "opener": optional(s.opener),
        "picks_per_seat": box.picks,
        "display": [None if tile == NONE else box.tiles[tile].id for tile in s.display],
        "influence_deck": _tiles(box, unseen.faces(TILE_BACK)),
        "discards": _tiles(box, s.discards),
        "locations_to_come": _locations(box, unseen.faces(LOCATION_BACK)),
        "unclaimed": _locations(box, s.unclaimed),
        "cities": {POWERS[city]: _city(s, city) for city in CITIES},
        "powers": {name: _power(s, unseen, power) for power, name in enumerate(POWERS)},
        "slots": [_slot(s, slot) for slot in range(len(s.slots))],
        "goes": [{"seat": seat, "tile": box.tiles[tile].id} for seat, tile in s.goes],
        "go": _go(s),
        "refusals": [
            {"seat": seat, "location": box.locations[s.slots[front >> 1]].id}
            for seat, front in s.rebuffed
        ],
        "battle": None if s.battle is None else _battle(box, s.battle),
        "players": [_player(s, seat) for seat in range(box.seats)],
    }


def describe_question(s: State, facts: QuestionFacts) -> Data:
    box, front = s.box, facts.front
    moved_to, moved_owner = facts.moved
    return {
        "shards": facts.shards,
        "counter": None if facts.counter == NONE else box.counters[facts.counter].id,
        "asker": optional(facts.asker),
        "power": id_of(POWERS, facts.power),
        "location": None if front == NONE else box.locations[s.slots[front >> 1]].id,
        "side": None if front == NONE else SIDES[front & 1],
        "city": id_of(POWERS, facts.city),
        "owner": optional(facts.owner),
        "moved": None if moved_to == NONE else {"city": POWERS[moved_to], "seat": moved_owner},
    }


def _tiles(box: Box, tiles: Iterable[int]) -> list[str]:
    return [box.tiles[tile].id for tile in tiles]


def _locations(box: Box, locations: Iterable[int]) -> list[str]:
    return [box.locations[location].id for location in locations]


def _powers(mask: int) -> list[str]:
    return [POWERS[power] for power in MEMBERS[mask]]


def _counters(box: Box, counters: Iterable[int]) -> list[str]:
    """A hidden counter's id lacks its strength."""
    return [
        box.counters[counter].id
        if counter >= 0
        else f"{POWERS[box.back(counter) >> 1]} {TYPES[box.back(counter) & 1]}"
        for counter in counters
    ]


def _city(s: State, city: int) -> Data:
    election: Data | None = None
    if city < len(s.elections):
        held = s.elections[city]
        election = {
            "candidates": list(held.candidates),
            "votes": list(held.votes),
            "winner": optional(held.winner),
        }
    return {
        "cubes": list(s.cubes[city]),
        "candidates": list(s.candidates[city]),
        "election": election,
        "leader": optional(s.leaders[city]),
        "statues": list(s.statues[city]),
        "defeats": s.defeats[city],
        "statue_value": statue_value(s.box, city, s.defeats[city]),
    }


def _power(s: State, unseen: Unseen, power: int) -> Data:
    box = s.box
    permitted = [place for i, place in enumerate(s.slots) if s.permits[power] >> 2 * i & 2]
    return {
        "home": _counters(box, s.home[power]),
        "reserve": _counters(box, s.reserves[power]),
        "dead": _counters(box, s.dead[power]),
        "unseen": _counters(box, unseen.faces(2 * power) + unseen.faces(2 * power + 1)),
        "allies": _powers(s.allies[power] & ~(1 << power)),
        "enemies": _powers(s.enemies[power]),
        "may_defend": _locations(box, permitted),
    }


def _slot(s: State, slot: int) -> Data:
    data: Data = {"location": s.box.locations[s.slots[slot]].id}
    for side, name in enumerate(SIDES):
        main = s.main_seats(2 * slot + side)
        data[name] = [
            {
                "seat": force.seat,
                "main": force.seat in main,
                "counters": _counters(s.box, force.counters),
            }
            for force in s.sides[2 * slot + side]
        ]
    data["settled"] = _battle(s.box, s.fought[slot]) if slot < len(s.fought) else None
    return data


def _go(s: State) -> Data | None:
    if s.phase != COMMITMENT or s.go == NONE:
        return None
    return {
        "index": s.go,
        "seat": s.goes[s.go][0],
        "sent": s.sent,
        "extra_forces": None if s.extra == NONE else POWERS[s.extra],
        "refused": [
            {"power": POWERS[power], "location": s.box.locations[s.slots[front >> 1]].id}
            for power, front in s.refused
        ],
    }


def _battle(box: Box, battle: Battle) -> Data:
    return {
        "location": box.locations[battle.location].id,
        "stage": battle.stage,
        "round": optional(battle.round),
        "type": None if battle.type == NONE else TYPES[battle.type],
        "doubled": None if battle.doubled == NONE else POWERS[battle.doubled],
        "strengths": list(battle.strengths),
        "column": None if battle.column == NONE else box.data.combat.columns[battle.column].name,
        "tokens": list(battle.tokens),
        "rolls": [list(dice) for dice in battle.rolls],
        "winners": [None if side == NONE else SIDES[side] for side in battle.winners],
        "casualties": _counters(box, battle.casualties),
        "outcome": battle.outcome or None,
        "takers": list(battle.takers),
    }


def _player(s: State, seat: int) -> Data:
    special = s.specials[seat]
    return {
        "supply": s.supply[seat],
        "tiles": _tiles(s.box, s.held[seat]),
        "locations": _locations(s.box, s.won[seat]),
        "commands": _powers(s.commands[seat]),
        "armed": bool(s.armed >> seat & 1),
        "special": SPECIALS[special] if special >= 0 else None,
        "score": score(s, seat),
    }
