"""The eight actions as one table: their slots, whether each is possible, and how it begins."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from petteia.engine import Refusal
from petteia.games.heroes import wording
from petteia.games.heroes.army import AIR, AIR_VESSEL, SEA, SEA_VESSEL, VESSELS
from petteia.games.heroes.powers import ACTIONS, BUILD, CAST, FLY, MARCH, RECRUIT, SAIL, Effect
from petteia.games.heroes.rules.build import Build, can_build
from petteia.games.heroes.rules.movement import Origin, can_launch, can_march, launch
from petteia.games.heroes.rules.recruit import Recruit, can_recruit
from petteia.games.heroes.rules.research import Research
from petteia.games.heroes.rules.spells import Cast, castable
from petteia.games.heroes.rules.tax import Tax
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.state import SLOT_ACTIONS, Player, State

SLOTS_OF: Final = [
    sum([1 << slot for slot, of in enumerate(SLOT_ACTIONS) if of == action])
    for action in range(len(ACTIONS))
]
COMMAND_SLOTS: Final = sum(SLOTS_OF[MARCH:])
VESSEL_OF: Final = {SAIL: SEA_VESSEL, FLY: AIR_VESSEL}
OPENERS: Final[list[Callable[[State, int], None]]] = [
    lambda s, seat: s.agenda.append(Recruit(seat)),
    lambda s, seat: s.agenda.append(Build(seat)),
    lambda s, seat: s.agenda.append(Research(seat)),
    lambda s, seat: s.agenda.append(Tax(seat)),
    lambda s, seat: s.agenda.append(Origin(seat)),
    lambda s, seat: launch(s, seat, SEA_VESSEL),
    lambda s, seat: launch(s, seat, AIR_VESSEL),
    lambda s, seat: s.agenda.append(Cast(seat)),
]


def close_slot(player: Player, action: int) -> int:
    """Close an open slot of this action, and return it as a mask."""
    slots = SLOTS_OF[action] & ~player.closed
    player.closed |= slots & -slots
    return slots & -slots


def possible(s: State, seat: int, action: int, gone: int = 0) -> bool:
    """Whether a seat has an open slot for an action, and could do it without the army `gone`."""
    player = s.players[seat]
    if not SLOTS_OF[action] & ~player.closed:
        return False
    if action == RECRUIT:
        return can_recruit(s, seat)
    if action == BUILD:
        return can_build(s, seat, gone)
    if action < MARCH:
        return True
    if action == MARCH:
        return can_march(s, seat, gone)
    if action == CAST:
        return bool(castable(s, seat, gone))
    return bool(player.fielded & VESSELS) and can_launch(s, seat, VESSEL_OF[action])


def act(s: State, use: Use, effect: Effect, n: int) -> None:
    """The effect that gives a free action (FX-45)."""
    seat, steps = use.seat, effect.data.steps or 0
    action = ACTIONS.index(str(effect.data.action))
    if action == RECRUIT:
        s.agenda.append(Recruit(seat, True))
    elif action == BUILD:
        s.agenda.append(Build(seat, True))
    elif action == MARCH:
        s.agenda.append(Origin(seat, steps, True))
    elif can_launch(s, seat, VESSEL_OF[action], steps):
        launch(s, seat, VESSEL_OF[action], steps, True)


def why_impossible(s: State, seat: int, action: int, rule: str) -> Refusal:
    player = s.players[seat]
    if not SLOTS_OF[action] & ~player.closed:
        slots = (
            "Both March slots are" if action == MARCH else f"The {wording.action(action)} slot is"
        )
        return Refusal(f"{slots} closed for the rest of this round", "TRN-1", "already_used")
    if action in VESSEL_OF:
        vessel = s.faction(seat).names[SEA if action == SAIL else AIR]
        in_play = player.fielded & VESSEL_OF[action]
        return Refusal(
            f"Your {vessel} {'has nowhere to go' if in_play else 'is not in play'}",
            rule,
            "no_target",
        )
    reasons = {
        RECRUIT: "You cannot afford any unit in your supply",
        BUILD: "There is nothing that you can build and pay for",
        MARCH: "You would have no troop that can march",
        CAST: "You have no Cast spell that you can pay for and aim",
    }
    return Refusal(reasons[action], rule, "no_target")
