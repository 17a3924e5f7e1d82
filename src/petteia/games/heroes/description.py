"""A view as JSON data, with things called by their ids."""

from __future__ import annotations

from typing import Any

from petteia.engine import NONE, Unseen, bits
from petteia.engine.numbering import optional
from petteia.games.heroes import scoring
from petteia.games.heroes.army import kinds, number_of
from petteia.games.heroes.board import RESOURCES
from petteia.games.heroes.powers import ACTIONS
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import strength
from petteia.games.heroes.rules.tokens import tokens_in
from petteia.games.heroes.state import (
    ATTACKER,
    DEFENDER,
    LAND_BACK,
    SEA_BACK,
    SLOT_ACTIONS,
    SPELL_BACK,
    STAGES,
    Battle,
    Side,
    State,
)


def describe(s: State, viewer: int, unseen: Unseen) -> dict[str, Any]:
    box, board = s.box, s.board
    values = box.rules.tax_values
    return {
        "map": board.data.id,
        "closed_continent": None if s.closed == NONE else board.data.continent[s.closed].id,
        "phase": s.phase,
        "round": s.round,
        "last_round": s.last_round,
        "objective": s.objective or None,
        "turn": s.turn,
        "first": s.first,
        "active": s.active,
        "action": None if s.action == NONE else ACTIONS[s.action],
        "tax": {RESOURCES[res]: values[place] for place, res in enumerate(s.tax)},
        "players": [_player(s, seat) for seat in range(len(s.players))],
        "tokens": {
            id: [None if token < 0 else box.tokens[token].id for token in tokens_in(s, region)]
            for region, id in enumerate(board.ids)
            if board.slots[region] & s.unresolved
        },
        "exploring": None if s.exploring == NONE else _region(s, board.region_of_slot[s.exploring]),
        "sites": [{"region": board.ids[at], "site": box.abilities[n].id} for at, n in s.sites],
        "deck": len(s.deck),
        "discards": _spells(s, s.discards.cards),
        "reshuffled": _spells(s, s.recycled_for(viewer)),
        "casting": [
            {
                "seat": each.seat,
                "spell": box.spells[each.spell].id,
                "scribed": each.scribed,
                "foe": optional(each.foe),
                "target": _region(s, each.target),
                "cancelled": each.cancelled,
            }
            for each in s.casting
        ],
        "battle": _battle(s, s.battle),
        "last_battle": _battle(s, s.last_battle),
        "solo_cards": [box.solo_cards[card].id for card in s.solo_discards],
        "unseen": {
            "spells": _spells(s, unseen.faces(SPELL_BACK)),
            "land_tokens": [box.tokens[token].id for token in unseen.faces(LAND_BACK)],
            "sea_tokens": [box.tokens[token].id for token in unseen.faces(SEA_BACK)],
        },
    }


def describe_question(s: State, facts: QuestionFacts) -> dict[str, Any]:
    owner, picked = facts.owner, None
    if facts.picked is not None:
        picked = {s.board.ids[at]: _army(s, owner, army) for at, army in facts.picked}
    return {
        "power": None if facts.power == NONE else s.box.powers[facts.power].id,
        "owner": optional(owner),
        "origin": _region(s, facts.origin),
        "destination": _region(s, facts.destination),
        "region": _region(s, facts.region),
        "group": None if facts.group is None else _army(s, facts.mover, facts.group),
        "speed": facts.speed,
        "picked": picked,
        "unit": None if facts.unit == NONE else s.faction(facts.mover).ids[facts.unit],
        "left": facts.left,
        "owed": facts.owed,
    }


def _region(s: State, region: int) -> str | None:
    return None if region == NONE else s.board.ids[region]


def _spells(s: State, cards: tuple[int, ...]) -> list[str | None]:
    return [None if card < 0 else s.box.spells[card].id for card in cards]


def _army(s: State, seat: int, army: int) -> dict[str, int]:
    ids = s.faction(seat).ids
    return {ids[kind]: number_of(army, kind) for kind in kinds(army)}


def _player(s: State, seat: int) -> dict[str, Any]:
    player, faction, box = s.players[seat], s.faction(seat), s.box
    return {
        "faction": faction.id,
        "eliminated": bool(player.out),
        "capital": _region(s, player.capital),
        "level": player.level,
        "resources": dict(zip(RESOURCES, player.resources, strict=True)),
        "score": scoring.score(s, seat),
        "action_tokens": player.tokens,
        "closed_slots": [
            {
                "action": ACTIONS[SLOT_ACTIONS[slot]],
                "holds": "serf" if player.staffed >> slot & 1 else "token",
            }
            for slot in bits(player.closed)
        ],
        "buildings": [faction.buildings[number].id for number in bits(player.buildings)],
        "locked_serfs": player.locked(),
        "armies": {s.board.ids[at]: _army(s, seat, player.armies[at]) for at in bits(player.held)},
        "hand": _spells(s, player.hand.cards),
        "drawn_since_shuffle": player.drawn,
        "scribed": [
            {"spell": box.spells[card].id, "stage": STAGES[stage]} for card, stage in player.scribed
        ],
        "used_this_round": [box.abilities[number].id for number in player.used],
    }


def _battle(s: State, battle: Battle | None) -> dict[str, Any] | None:
    if battle is None:
        return None
    return {
        "region": _region(s, battle.region),
        "stage": battle.stage,
        "winner": optional(battle.winner),
        "defender": _side(s, battle.sides[DEFENDER], battle.winner != NONE),
        "attacker": _side(s, battle.sides[ATTACKER], battle.winner != NONE),
    }


def _side(s: State, side: Side, settled: bool) -> dict[str, Any]:
    return {
        "seat": side.seat,
        "strength": side.total if settled else strength.total(s, side.seat),
        "items": [
            list(each) for each in (side.items if settled else strength.itemised(s, side.seat))
        ],
        "spell": None if side.spell == NONE else s.box.spells[side.spell].id,
        "spell_cancelled": side.spell_cancelled,
        "tactic": None if side.tactic == NONE else s.box.tactics[side.tactic].id,
        "tactic_cancelled": side.cancelled,
        "sacrificed": _army(s, side.seat, side.sacrificed),
        "lost": _army(s, side.seat, side.lost),
        "damage": side.damage,
    }
