"""A March, Sail or Fly as a draft: an army is picked, trimmed, and sent with one click.

The draft is the origin's id, then perhaps the wanted troops as an army's number.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE
from petteia.games.heroes import wording
from petteia.games.heroes.army import FIELD, ONE, TROOPS, VESSELS, kinds, number_of, pieces, troops
from petteia.games.heroes.powers import FLY, MARCH, SAIL
from petteia.games.heroes.rules.movement import Destination, most_troops
from petteia.games.heroes.screen.actions import begun
from petteia.games.heroes.screen.faces import figures_of
from petteia.games.heroes.state import State
from petteia.screen import Scene

DRAFT = re.compile(r"(\w+)(?: ([0-9]{1,4}))?")
Starts = dict[int, tuple[int, Scene[State]]]  # by region, the action that would move its army


class Member(NamedTuple):
    """A piece in the tray, going or staying."""

    figure: str
    name: str
    going: bool
    control: Markup


class ArmyDraft:
    """The army that the viewer has picked up, and the controls that trim it and send it."""

    def __init__(self, start: Scene[State], wanted: int, can_cancel: bool) -> None:
        assert isinstance(start.step, Destination)
        self.scene = start
        self.seat = start.step.seat
        self.origin = start.step.origin
        self.can_cancel = can_cancel
        self._fixed = start.step.group
        player = start.state.players[self.seat]
        self._army = player.armies[self.origin] & TROOPS | self._fixed & VESSELS
        loads = start.state.box.moves.load[player.faction]
        now, group = start, self._fixed
        for kind in pieces(wanted & TROOPS)[::-1]:
            wants = number_of(group, kind) < number_of(wanted, kind)
            if wants and (loaded := now.after(loads[kind])):
                now, group = loaded, group + ONE[kind]
        self.group = group
        self._now = now
        self._areas = {
            move.a: now.after(move) for move in now.legal.values() if move.verb == "area"
        }
        # With an army in hand, a way back takes the place of passing.
        self.bar = [] if can_cancel else [start.state.box.moves.decline]

    def prompt(self) -> str:
        step = self._now.step
        assert isinstance(step, Destination)
        plain = Destination(self.seat, self.origin, self.group, step.steps, False)
        return plain.prompt(self._now.state)

    def control(self, region: int, tip: Markup) -> Markup:
        board = self._now.state.board
        if region == self.origin and self.can_cancel:
            return self.scene.edit("", "Put this army down", tip)
        now = self._areas.get(board.continent_of[region]) or self._now
        return now.act_or_tip(now.state.box.moves.go[region], tip)

    def members(self) -> list[Member]:
        s = self._now.state
        faction = s.faction(self.seat)
        most = most_troops(s, self.seat, self.group)
        return [
            Member(
                figures_of(faction)[kind],
                faction.names[kind],
                rank < number_of(self.group, kind),
                self._toggle(kind, rank),
            )
            for kind in kinds(self._army)[::-1]
            for rank in range(min(number_of(self._army, kind), max(most, 1)))
        ]

    def clear(self) -> Markup | None:
        """The control that leaves all optional troops behind, if there are two or more."""
        if troops(self.group - self._fixed) < 2:
            return None
        return self._edit(self._fixed, "Leave them all behind, and pick afresh")

    def _toggle(self, kind: int, rank: int) -> Markup:
        """A click on the nth Serf or Warrior takes just n, or one fewer if n are going."""
        s, going = self._now.state, number_of(self.group, kind)
        faction = s.players[self.seat].faction
        if rank < number_of(self._fixed, kind):
            return self.scene.tip(f"{s.faction(self.seat).names[kind]}: goes in any case.")
        load = s.box.moves.load[faction][kind]
        if rank >= going and load not in self._now.legal:
            return self._now.act_or_tip(load)
        number = rank if rank + 1 == going else rank + 1
        change = wording.army(s.box, faction, abs(number - going) * ONE[kind])
        label = f"Leave {change} behind" if rank < going else f"Take {change} along"
        return self._edit(self.group & ~FIELD[kind] | number * ONE[kind], label)

    def _edit(self, group: int, label: str) -> Markup:
        return self.scene.edit(f"{self._now.state.board.ids[self.origin]} {group & TROOPS}", label)


def starts_of(scene: Scene[State]) -> Starts:
    """Where an army can be picked up. Troops march if they can; otherwise the Vessel goes."""
    starts: Starts = {}
    for action in (FLY, SAIL):
        launched = begun(scene, action)
        if launched and isinstance(launched.step, Destination):
            starts[launched.step.origin] = action, launched
    marching = scene if scene.kind == "origin" else begun(scene, MARCH)
    if marching:
        origins = [move.a for move in marching.legal.values() if move.verb == "from"]
        starts |= dict.fromkeys(origins, (MARCH, marching))
    return starts


def drafted(scene: Scene[State], starts: Starts) -> ArmyDraft | None:
    text = DRAFT.fullmatch(scene.draft)
    wanted = int(text[2]) if text and text[2] else TROOPS
    if isinstance(scene.step, Destination):
        return ArmyDraft(scene, wanted, False)
    origin = scene.state.board.number.get(text[1], NONE) if text else NONE
    if origin not in starts:
        return None
    action, start = starts[origin]
    loading = start.after(scene.state.box.moves.origin[origin]) if action == MARCH else start
    return None if loading is None else ArmyDraft(loading, wanted, True)
