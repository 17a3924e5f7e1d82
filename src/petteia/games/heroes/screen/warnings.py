"""Moves that do more than their controls show, and so are confirmed first."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.engine import NONE, Move, bits
from petteia.engine.words import strong
from petteia.games.heroes.army import ONE, SERF, SERFS, WARRIOR, WARRIORS
from petteia.games.heroes.rules import pieces, strength
from petteia.games.heroes.rules.movement import Destination
from petteia.games.heroes.rules.objectives import OBJECTIVES, last_round_if_achieved
from petteia.games.heroes.state import Battle, Side, State
from petteia.screen import Scene

OPENERS = ("action", "muster", "follow")  # the verbs that begin an action


def warning(scene: Scene[State], run: Sequence[str]) -> str:
    move = scene.legal[run[0]]
    if move.verb == "tower":  # a region shows no price
        return f"{_tower(scene, move)} {_ending(scene, move)}".strip()
    if move.verb == "go" and isinstance(scene.step, Destination):
        return f"{_attack(scene.state, scene.step, move.a)} {_ending(scene, move)}".strip()
    if move.verb == "destroy":
        later = scene.after(move)
        return scene.forced_after(move) if later and later.kind == "casualty" else ""
    if move.verb not in OPENERS:
        return _ending(scene, move)
    first = scene.after(move)
    if first is None or first.kind not in ("build", "recruit") or not first.view.forced:
        return ""
    (only,) = first.legal.values()
    return f"{scene.forced_after(move)} {_ending(first, only)}".strip()


def _attack(s: State, step: Destination, region: int) -> str:
    """The map's banners leave out abilities and sites, which count only in a battle."""
    seat, rival = step.seat, s.rival_in(step.seat, region)
    if rival == NONE:
        return ""
    fight = s.copy()
    pieces.shift(fight.players[seat], step.origin, region, step.group)
    fight.battle = Battle(region, [Side(rival), Side(seat)], rival)
    own, theirs = strength.total(fight, seat), strength.total(fight, rival)
    return f"Your Strength is {own} against {theirs}, before spells and Tactics."


def _tower(scene: Scene[State], move: Move) -> str:
    s, seat = scene.state, scene.view.viewer
    steps = s.board.tower_distance[s.players[seat].capital][move.a]
    return f"It scores {steps * s.box.rules.tower_vp_per_step} VP while it stands."


def _ending(scene: Scene[State], move: Move) -> str:
    """END-1: the last land token, the last Tower, and the last Serf or Warrior."""
    s, box = scene.state, scene.state.box
    if move.verb == "go" and not s.objective:
        left = {s.board.region_of_slot[slot] for slot in bits(s.face_down & s.board.land_slots)}
        last_token = f"Revealing the last land token there {_brings_on(s, 'explore')}"
        return last_token if left == {move.a} else ""
    if s.objective or scene.seat is None or move.verb not in ("tower", "recruit"):
        return ""
    player = s.players[scene.seat]
    if move.verb == "tower":
        objective = "exploit"
        last = player.towers.bit_count() + 1 == box.data.piece.tower.count
    else:
        objective = "expand"
        added = ONE[move.a] * (2 if move is box.moves.two_serfs else 1)
        levies = (player.fielded + added) & (SERFS | WARRIORS)
        last = move.a in (SERF, WARRIOR) and levies == box.all_levies
    return f"It {_brings_on(s, objective)}" if last else ""


def _brings_on(s: State, objective: str) -> str:
    name, last = strong(OBJECTIVES[objective][0]), last_round_if_achieved(s)
    return f"brings on the end, by {name}: round {last} will be the last."
