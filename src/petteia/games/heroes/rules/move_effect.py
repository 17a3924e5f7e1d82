"""The effect `move` (FX-42). The units picked go together once the picking ends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, bits
from petteia.engine.words import Line, detail, listed, who, whose
from petteia.games.heroes import wording
from petteia.games.heroes.army import FIELD, HERO, ONE, kinds, size, troops
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import Effect
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.arrival import arrive
from petteia.games.heroes.rules.continuous import room
from petteia.games.heroes.rules.piece_effects import absent, exposed
from petteia.games.heroes.rules.reach import march_adjacent
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.state import State

Picked = tuple[tuple[int, int], ...]  # (region, army)


def move(s: State, use: Use, effect: Effect, n: int) -> None:
    data, owner = effect.data, use.party(effect)
    if owner == NONE:
        return
    destination = use.place(s, data.dst, owner)
    origin = use.here if data.src == "adjacent" else use.place(s, data.src, owner)
    if destination == NONE or origin == NONE:
        return
    origins = march_adjacent(s, use.seat, origin) if data.src == "adjacent" else 1 << origin
    origins &= s.players[owner].held & ~(1 << destination)
    sources = tuple([region for region in bits(origins) if exposed(s, use.seat, owner, region)])
    space = room(s, owner, destination)
    most = space if data.n is None else min(n, space)
    pick = Pick(use, owner, sources, destination, effect.kinds, most, data.upto, ())
    everyone = tuple([(region, pick.rest(s, region)) for region in sources])
    if not data.upto and sum([troops(army) for _, army in everyone]) <= most:
        pick.finish(s, everyone)
    elif most:
        s.agenda.append(pick)


class Pick(Question[State]):
    kind: ClassVar[str] = "pick"
    rule: ClassVar[str] = "FX-42"
    doing: ClassVar[str] = "to pick units"

    def __init__(
        self,
        use: Use,
        owner: int,
        sources: tuple[int, ...],
        destination: int,
        allowed: int,
        left: int,
        optional: bool,
        picked: Picked,
    ) -> None:
        self.seat = use.seat
        self.use = use
        self.owner = owner
        self.sources = sources
        self.destination = destination
        self.allowed = allowed
        self.left = left
        self.optional = optional
        self.picked = picked

    def rest(self, s: State, region: int) -> int:
        """The units in a region that can still be picked."""
        army = pieces.available(s, self.owner, region) & self.allowed
        return army - dict(self.picked).get(region, 0)

    def source_of(self, s: State, move: Move) -> int:
        kind, source = move.a, move.c
        return s.players[self.owner].region_of(ONE[kind]) if source == NONE else source

    def moves(self, s: State) -> Sequence[Move]:
        table = s.box.moves
        heroes = table.pick_hero[s.players[self.owner].faction]
        moves = [
            table.pick[region][kind] if kind < HERO else heroes[kind - HERO]
            for region in self.sources
            for kind in kinds(self.rest(s, region))
        ]
        return [*moves, table.stop] if self.optional else moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "stop":
            self.finish(s, self.picked)
            return
        kind = move.a
        armies = dict(self.picked)
        region = self.source_of(s, move)
        armies[region] = armies.get(region, 0) + ONE[kind]
        picked = tuple(armies.items())
        if self.left == 1:
            self.finish(s, picked)
        else:
            s.agenda.append(
                Pick(
                    self.use,
                    self.owner,
                    self.sources,
                    self.destination,
                    self.allowed,
                    self.left - 1,
                    self.optional,
                    picked,
                )
            )

    def finish(self, s: State, picked: Picked) -> None:
        player = s.players[self.owner]
        willing = self.optional and self.owner == self.seat
        moved = [(region, army) for region, army in picked if size(army)]
        for region, army in moved:
            pieces.shift(player, region, self.destination, army)
            power, route = self.use.power, (region, self.destination)
            s.say(sent, power, self.owner, player.faction, army, route, willing)
        if moved and s.battle is None:
            arrive(s, self.owner, self.destination, self.seat)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.stop

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(
            power=self.use.power,
            owner=self.owner,
            destination=self.destination,
            picked=self.picked,
            left=self.left,
        )

    def prompt(self, s: State) -> str:
        box = s.box
        faction = s.players[self.owner].faction
        units = "a unit" if self.owner == self.seat else f"one of {whose(self.owner)} units"
        ask = f"pick {units} to move to {wording.region(box, self.destination)}"
        ask += ", or stop." if self.optional else "."
        if self.picked:
            ask += f" So far: {listed([wording.army(box, faction, a) for _, a in self.picked])}."
        return f"{wording.power(box, self.use.power)}: {ask}"

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "stop":
            return Label("Move these") if self.picked else Label("Move nobody")
        kind = move.a
        name = wording.piece(s.box, s.players[self.owner].faction, kind)
        return Label(f"Pick {name}", f"from {wording.region(s.box, self.source_of(s, move))}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        name = wording.power(s.box, self.use.power)
        if move.verb == "stop":
            return Refusal(f"{name} must move a unit", "FX-42", "required")
        if move.verb != "pick":
            return None
        kind = move.a
        region = self.source_of(s, move)
        if region in self.sources and self.allowed & FIELD[kind]:
            return absent(s, self.owner, region, move, "FX-42")
        return Refusal(f"{name} cannot move that unit", "FX-42", "bad_target")


def sent(
    box: Box, power: int, seat: int, faction: int, army: int, route: tuple[int, int], willing: bool
) -> Line:
    origin, destination = route
    way = f"from {wording.region(box, origin)} to {wording.region(box, destination)}"
    moved = f"{'moved' if willing else 'had to move'} {wording.army(box, faction, army)} {way}"
    return detail(f"{wording.power(box, power)}: {who(seat)} {moved}")
