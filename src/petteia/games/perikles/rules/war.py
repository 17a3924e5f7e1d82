"""Where a counter may go, and what its arrival does to relations (LEG, WAR, PERM-1)."""

from __future__ import annotations

from petteia.engine import NONE, Refusal
from petteia.engine.words import Line, detail
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.pieces import Force, added
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import DEFENCE, MEMBERS, PERSIA, POWERS, TRIREME


def lay_out(s: State, slots: tuple[int, ...]) -> None:
    """Put locations in the slots, with nobody there yet."""
    s.slots = slots
    s.fought = ()
    s.sides = [() for _ in range(2 * len(slots))]
    s.camps = [0] * (2 * len(slots))
    s.camped = [0] * len(POWERS)
    s.sea = 0
    for slot, number in enumerate(slots):
        location = s.box.locations[number]
        s.camps[2 * slot + DEFENCE] = 1 << location.owner  # WAR-2
        s.camped[location.owner] |= 1 << 2 * slot + DEFENCE
        if TRIREME in location.rounds:
            s.sea |= 3 << 2 * slot


def owner_of(s: State, front: int) -> int:
    return s.box.locations[s.slots[front >> 1]].owner


def open_fronts(s: State, seat: int, power: int) -> int:
    """A mask of where a power's hoplites may go or ask to go. Triremes also need `s.sea`."""
    camped = s.camped
    hostile = friendly = 0
    for other in MEMBERS[s.enemies[power]]:  # WAR-3
        hostile |= camped[other]
    # WAR-4. An owner is in its own defence, so the seat's powers also give LEG-1 and LEG-2.
    for other in MEMBERS[s.allies[power] | s.commands[seat]]:
        friendly |= camped[other]
    attacks = s.box.attack_fronts
    barred = hostile | (friendly & attacks) << 1 | friendly >> 1 & attacks
    for refused, front in s.refused:  # PERM-3
        if refused == power:
            barred |= 1 << front
    return s.box.all_fronts & ~barred


def fronts_for(s: State, seat: int, counter: int) -> list[int]:
    kind = s.box.counters[counter]
    fronts = open_fronts(s, seat, kind.power)
    if kind.type == TRIREME:
        fronts &= s.sea  # LEG-3
    return [front for front in range(len(s.sides)) if fronts >> front & 1]


def must_ask(s: State, seat: int, power: int, front: int) -> int:
    """The leader whose permission a placement still needs, or NONE (PERM-1, PERM-2, PERM-4)."""
    if front & 1 != DEFENCE or s.permits[power] >> front & 1:
        return NONE
    leader = s.leaders[owner_of(s, front)]
    return NONE if leader == seat else leader


def new_relations(s: State, power: int, front: int) -> tuple[int, int]:
    """Masks of the new allies and new enemies that a placement would make (WAR-5)."""
    return s.camps[front] & ~s.allies[power], s.camps[front ^ 1] & ~s.enemies[power]


def arrive(s: State, seat: int, counter: int, front: int) -> None:
    side = s.sides[front]
    for at, force in enumerate(side):
        if force.seat == seat:
            joined = Force(seat, added(force.counters, counter))
            s.sides[front] = (*side[:at], joined, *side[at + 1 :])
            break
    else:
        s.sides[front] = (*side, Force(seat, (counter,)))
    power = s.box.counters[counter].power
    bit = 1 << power
    allies, enemies = new_relations(s, power, front)
    s.camps[front] |= bit
    s.camped[power] |= 1 << front
    if allies or enemies:
        s.allies[power] |= allies
        s.enemies[power] |= enemies
        for other in MEMBERS[allies]:
            s.allies[other] |= bit
        for other in MEMBERS[enemies]:
            s.enemies[other] |= bit
        s.say(relations_changed, power, allies, enemies)


def recount_camp(s: State, front: int) -> None:
    """Bring a camp up to date after counters have left it. Relations stand."""
    camp = 1 << owner_of(s, front) if front & 1 == DEFENCE else 0
    for force in s.sides[front]:
        for counter in force.counters:
            camp |= 1 << s.box.counters[counter].power
    for power in MEMBERS[s.camps[front] & ~camp]:
        s.camped[power] &= ~(1 << front)
    s.camps[front] = camp


def why_barred(s: State, seat: int, counter: int, front: int) -> Refusal:
    """Why a front is not among `fronts_for` the counter."""
    box = s.box
    kind = box.counters[counter]
    place = wording.location(box, s.slots[front >> 1])
    power = wording.power(box, kind.power)
    owner = owner_of(s, front)
    if kind.type == TRIREME and not s.sea >> front & 1:
        return Refusal(f"{place} has no trireme round", "LEG-3", "bad_target")
    if front & 1 != DEFENCE and s.leaders[owner] == seat:
        return Refusal(
            f"{place} belongs to {wording.power(box, owner)}, which you lead", "LEG-1", "blocked"
        )
    if s.camps[front ^ 1] & s.commands[seat]:
        whose = f"{power} already has" if kind.power == PERSIA else "You already have"
        return Refusal(f"{whose} counters on the other side at {place}", "LEG-2", "blocked")
    enemies = s.camps[front] & s.enemies[kind.power]
    if enemies:
        names = wording.powers(box, enemies)
        return Refusal(
            f"{power} is at war with {names}, on that side at {place}", "WAR-3", "blocked"
        )
    allies = s.camps[front ^ 1] & s.allies[kind.power]
    if allies:
        names = wording.powers(box, allies)
        return Refusal(
            f"{power} is allied with {names}, on the other side at {place}", "WAR-4", "blocked"
        )
    return Refusal(
        f"{power} was refused {place}, and may ask again in a later go", "PERM-3", "already_used"
    )


def relations_changed(box: Box, power: int, allies: int, enemies: int) -> Line:
    parts = [f"allied with {wording.powers(box, allies)}"] if allies else []
    if enemies:
        parts.append(f"went to war with {wording.powers(box, enemies)}")
    return detail(f"{wording.power(box, power)} {', and '.join(parts)}")
