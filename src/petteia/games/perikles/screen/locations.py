"""The turn's locations, each with its two sides."""

from __future__ import annotations

from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE
from petteia.engine.words import listed, strong, who
from petteia.games.perikles import card_text, combat, wording
from petteia.games.perikles.box import Location
from petteia.games.perikles.pieces import Battle
from petteia.games.perikles.rules import slave_revolt, war
from petteia.games.perikles.rules.commitment import Permit, Target
from petteia.games.perikles.screen.counters import Group, groups
from petteia.games.perikles.screen.draft import aiming, in_hand
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import ATTACK, MEMBERS, POWERS, SIDES, TYPES
from petteia.screen import Scene


class Contingent(NamedTuple):
    seat: int
    main: bool
    groups: tuple[Group, ...]


class Prospect(NamedTuple):
    """What placing the counter in hand on a side would mean."""

    main: bool
    asks: int  # the leader whose permission it needs, or NONE
    allies: tuple[str, ...]  # the new ones
    enemies: tuple[str, ...]  # likewise


class Side(NamedTuple):
    name: str
    contingents: tuple[Contingent, ...]
    # If the viewer knows any of its counters: by round, the type and a strength such as "5+?".
    totals: tuple[tuple[str, str], ...]
    control: Markup
    prospect: Prospect | None
    requested: bool  # whether somebody is asking permission to join it


class Slot(NamedTuple):
    location: Location
    sides: tuple[Side, ...]
    owner: str
    leader: int
    outcome: str  # empty until it is settled
    takers: tuple[int, ...]
    face_up: bool
    about: str  # marked-up words


def is_own(scene: Scene[State], slot: int) -> bool:
    """Whether the viewer may place there, or knows a counter there."""
    if scene.kind == "revolt_place" or in_hand(scene) != NONE:
        return True
    forces = scene.state.sides[2 * slot] + scene.state.sides[2 * slot + 1]
    return any(counter >= 0 for force in forces for counter in force.counters)


def slot_of(scene: Scene[State], slot: int) -> Slot:
    s = scene.state
    asking = aiming(scene)
    sides = []
    for side, move in enumerate(s.box.moves.target[s.slots[slot]]):
        front = 2 * slot + side
        prospect = None
        if asking is None:
            control = _idle_control(scene, front)
        else:
            target = asking.step
            assert isinstance(target, Target)
            control = asking.act(move)
            prospect = _prospect(s, target, front) if move in asking.legal else None
        sides.append(_side(s, front, control, prospect))
    return _slot(s, slot, tuple(sides))


def _slot(s: State, slot: int, sides: tuple[Side, ...]) -> Slot:
    location = s.box.locations[s.slots[slot]]
    settled = slot < len(s.fought)
    return Slot(
        location,
        sides,
        POWERS[location.owner],
        s.leaders[location.owner],
        s.fought[slot].outcome if settled else "",
        s.fought[slot].takers if settled else (),
        s.battle is not None and s.battle.slot == slot,
        _about(s, slot),
    )


def contingents(s: State, front: int) -> tuple[Contingent, ...]:
    main = s.main_seats(front)
    found = [
        Contingent(force.seat, force.seat in main, groups(s.box, force.counters))
        for force in s.sides[front]
    ]
    return tuple(sorted(found, key=lambda contingent: not contingent.main))


def _side(s: State, front: int, control: Markup, prospect: Prospect | None) -> Side:
    counters = combat.counters_at(s, front)
    hidden = {s.box.back(counter) & 1 for counter in counters if counter < 0}
    totals = []
    for type in s.box.locations[s.slots[front >> 1]].rounds:
        known = combat.strength(s, front, type)
        parts = [str(known)] * bool(known) + ["?"] * (type in hidden)
        if parts and any(counter >= 0 for counter in counters):
            totals.append((TYPES[type], "+".join(parts)))
    step = s.agenda[-1] if s.agenda else None
    requested = isinstance(step, Permit) and step.front == front
    return Side(
        SIDES[front & 1], contingents(s, front), tuple(totals), control, prospect, requested
    )


def _prospect(s: State, target: Target, front: int) -> Prospect:
    power = s.box.counters[target.counter].power
    main, (allies, enemies) = s.main_seats(front), war.new_relations(s, power, front)
    return Prospect(
        not main or target.seat in main,
        war.must_ask(s, target.seat, power, front),
        tuple(POWERS[ally] for ally in MEMBERS[allies] if ally != power),
        tuple(POWERS[enemy] for enemy in MEMBERS[enemies]),
    )


def _idle_control(scene: Scene[State], front: int) -> Markup:
    s = scene.state
    if scene.kind == "revolt_place" and slave_revolt.hoplites_in(s, front):
        return scene.act(s.box.moves.revolt[s.slots[front >> 1]])
    role = "attacker" if front & 1 == ATTACK else "defender"
    main = s.main_seats(front)
    if not main:
        words = f"The first to place here is the main {role}, who alone can win the tile."
        return scene.tip(words)
    words = f"{strong(f'Main {role}:')} {wording.seats(main)}."
    if allies := [who(force.seat) for force in s.sides[front] if force.seat not in main]:
        words += f" Helped by {listed(allies)}."
    return scene.tip(f"{words} This camp is {wording.powers(s.box, s.camps[front])}.")


def _about(s: State, slot: int) -> str:
    words = card_text.location_text(s.box, s.slots[slot])
    location = s.box.locations[s.slots[slot]]
    if len(location.rounds) > 1:
        words += " The last round decides; the first gives a head start."
    counters = combat.counters_at(s, 2 * slot) + combat.counters_at(s, 2 * slot + 1)
    if s.battle is None and s.sides[2 * slot] and all(counter >= 0 for counter in counters):
        odds = combat.capture_odds(s, Battle(slot, s.slots[slot]))
        words += f" As things stand, the attack's chance is {wording.percent(odds)}."
    return words
