"""The March, Sail and Fly actions: choosing who goes, and where (MOV, MAR-1, VES)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Question, Refusal, bits
from petteia.engine.words import Line, count, detail, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import AIR_VESSEL, ONE, SEA_VESSEL, TROOPS, VESSELS, kinds, troops
from petteia.games.heroes.box import Box
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.arrival import arrive, outlook
from petteia.games.heroes.rules.continuous import capacity, crowded, speed_of
from petteia.games.heroes.rules.piece_effects import absent
from petteia.games.heroes.rules.reach import destinations, reach
from petteia.games.heroes.state import State

MOST_OPTIONS: Final = 60  # DEC-1


def origins(s: State, seat: int, steps: int = 0, gone: int = 0) -> list[int]:
    """The regions with a troop that can march, if the army `gone` had left the Courtyard."""
    player, board = s.players[seat], s.board
    found = []
    for region, army in player.armies.items():
        army = (army - gone if region == player.capital else army) & TROOPS
        if not army or board.seas >> region & 1:
            continue
        if board.march[region] & ~player.held or _can_leave(s, seat, region, army, steps):
            found.append(region)
    return found


def can_march(s: State, seat: int, gone: int = 0) -> bool:
    player, board = s.players[seat], s.board
    vacant = board.land & ~player.held
    for region, army in player.armies.items():
        marchers = (army - gone if region == player.capital else army) & TROOPS
        if marchers and board.march[region] & vacant:
            return True
    return bool(origins(s, seat, 0, gone))


def _can_leave(s: State, seat: int, region: int, army: int, steps: int) -> bool:
    return bool([kind for kind in kinds(army) if destinations(s, seat, region, ONE[kind], steps)])


def can_launch(s: State, seat: int, vessel: int, steps: int = 0) -> bool:
    player = s.players[seat]
    if not player.fielded & vessel:
        return False
    origin, board = player.region_of(vessel), s.board
    next_door = board.sail[origin] if vessel == SEA_VESSEL else board.fly[origin] & board.land
    if next_door & ~player.held:
        return True
    return bool(destinations(s, seat, origin, _crew(s, seat, origin, vessel), steps))


def _crew(s: State, seat: int, origin: int, vessel: int) -> int:
    """Who must go with a Vessel: at sea, everybody (VES-2)."""
    return s.players[seat].armies[origin] if s.board.seas >> origin & 1 else vessel


def launch(s: State, seat: int, vessel: int, steps: int = 0, free: bool = False) -> None:
    origin = s.players[seat].region_of(vessel)
    _gather(s, seat, origin, _crew(s, seat, origin, vessel), steps, free)


def _gather(s: State, seat: int, origin: int, group: int, steps: int, free: bool) -> None:
    rest = s.players[seat].armies[origin] - group & TROOPS
    if rest and troops(group) < most_troops(s, seat, group):
        s.agenda.append(Load(seat, origin, group, steps, free))
    else:
        s.agenda.append(Destination(seat, origin, group, steps, free))


def most_troops(s: State, seat: int, group: int) -> int:
    most = s.box.rules.stack_limit
    return min(most, capacity(s, seat, group & VESSELS)) if group & VESSELS else most


def _verb(group: int) -> str:
    return "Sail" if group & SEA_VESSEL else "Fly" if group & AIR_VESSEL else "March"


class Origin(Question[State]):
    kind: ClassVar[str] = "origin"
    rule: ClassVar[str] = "MAR-1"
    doing: ClassVar[str] = "to march"

    def __init__(self, seat: int, steps: int = 0, free: bool = False) -> None:
        self.seat = seat
        self.steps = steps
        self.free = free

    def moves(self, s: State) -> Sequence[Move]:
        table = s.box.moves
        moves = [table.origin[region] for region in sorted(origins(s, self.seat, self.steps))]
        return [*moves, table.decline] if self.free else moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "from":
            origin = move.a
            s.agenda.append(Load(self.seat, origin, 0, self.steps, False))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.decline

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(steps=self.steps, free=self.free)

    def prompt(self, s: State) -> str:
        return (
            f"{strong('Free March:' if self.free else 'March:')} choose the region to march from."
        )

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "decline":
            return Label("Do not march")
        origin = move.a
        player = s.players[self.seat]
        army = wording.army(s.box, player.faction, player.armies[origin] & TROOPS)
        return Label(f"From {wording.region(s.box, origin)}", army)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "from":
            return Refusal("First choose the region to march from", "MAR-1", "not_now")
        origin = move.a
        player, name = s.players[self.seat], wording.region(s.box, origin)
        if player.armies.get(origin, 0) & TROOPS:
            return Refusal(f"There is no room anywhere within reach of {name}", "GEN-7", "no_room")
        if player.garrison(origin) & TROOPS:
            return Refusal("Serfs on slots and Buildings are locked", "GEN-4", "blocked")
        return Refusal(f"You have no troop in {name}", "MAR-1", "not_held")


class Destination(Question[State]):
    """Where a group goes. `area` narrows a long list to some regions, or is 0."""

    kind: ClassVar[str] = "destination"
    rule: ClassVar[str] = "MOV-2"
    doing: ClassVar[str] = "to move an army"

    def __init__(
        self, seat: int, origin: int, group: int, steps: int, free: bool, area: int = 0
    ) -> None:
        self.seat = seat
        self.origin = origin
        self.group = group  # an army, with its Vessel if it sails or flies
        self.steps = steps  # 0 unless they replace its Speed
        self.free = free  # whether it may still decline
        self.area = area

    def joiners(self, s: State) -> list[Move]:
        return []

    def moves(self, s: State) -> Sequence[Move]:
        table, board = s.box.moves, s.board
        moves = self.joiners(s)
        if self.free:
            moves.append(table.decline)
        if not self.group:
            return moves
        regions = destinations(s, self.seat, self.origin, self.group, self.steps)
        if self.area:
            regions &= self.area
        elif len(moves) + regions.bit_count() > MOST_OPTIONS:
            areas = [*board.continents, board.seas]
            return moves + [table.area[i] for i, area in enumerate(areas) if area & regions]
        go = table.go
        return moves + [go[region] for region in bits(regions)]

    def play(self, s: State, move: Move) -> None:
        seat, origin, group = self.seat, self.origin, self.group
        if move.verb == "go":
            region = move.a
            player = s.players[seat]
            pieces.shift(player, origin, region, group)
            s.say(moved, seat, player.faction, group, origin, region)
            arrive(s, seat, region, seat)
        elif move.verb == "load":
            kind = move.a
            _gather(s, seat, origin, group + ONE[kind], self.steps, False)
        elif move.verb == "area":
            continent = move.a
            area = s.board.seas if continent == NONE else s.board.continents[continent]
            s.agenda.append(Destination(seat, origin, group, self.steps, False, area))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.decline

    def speed(self, s: State) -> int:
        group = self.group
        return self.steps or speed_of(s, self.seat, self.origin, group & VESSELS or group)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(
            mover=self.seat,
            origin=self.origin,
            group=self.group,
            speed=self.speed(s) if self.group else None,
            steps=self.steps,
            free=self.free,
        )

    def prompt(self, s: State) -> str:
        title = strong(f"{'Free ' if self.free else ''}{_verb(self.group)}:")
        where = wording.region(s.box, self.origin)
        if not self.group:
            return f"{title} pick a troop to march from {where}."
        army = wording.army(s.box, s.players[self.seat].faction, self.group)
        more = "add a troop, or " if self.joiners(s) else ""
        steps = count(self.speed(s), "step")
        return f"{title} {more}choose where to take {army}, up to {steps} from {where}."

    def label(self, s: State, move: Move) -> Label:
        verb = _verb(self.group)
        if move.verb == "go":
            region = move.a
            return Label(
                f"{verb} to {wording.region(s.box, region)}", outlook(s, self.seat, region)
            )
        if move.verb == "load":
            kind = move.a
            return Label(f"Add {wording.piece(s.box, s.players[self.seat].faction, kind)}")
        if move.verb == "area":
            continent = move.a
            return Label(
                f"{verb} to {'a sea' if continent == NONE else wording.continent(s.box, continent)}"
            )
        return Label(f"Do not {verb.lower()}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "load":
            return self._refuse_troop(s, move)
        if move.verb != "go":
            return None
        region = move.a
        if not self.group:
            return Refusal("First pick a troop to march", "MAR-1", "not_now")
        return self._refuse_region(s, region)

    def _refuse_troop(self, s: State, move: Move) -> Refusal:
        kind, faction = move.a, move.b
        player = s.players[self.seat]
        most = most_troops(s, self.seat, self.group)
        if troops(self.group) >= most and self.group & VESSELS:
            return Refusal(f"The Vessel carries at most {count(most, 'troop')}", "VES-1", "no_room")
        if troops(self.group) >= most:
            return Refusal(f"At most {count(most, 'troop')} march together", "MAR-1", "no_room")
        rest = player.armies[self.origin] - self.group
        if kind not in kinds(rest) or faction not in (NONE, player.faction):
            return absent(s, self.seat, self.origin, move, "MOV-2")
        return Refusal("With that troop the group would have nowhere to go", "MOV-2", "no_target")

    def _refuse_region(self, s: State, region: int) -> Refusal:
        seat, origin, group, board = self.seat, self.origin, self.group, s.board
        name = wording.region(s.box, region)
        at_sea = board.seas >> region & 1
        if not board.open >> region & 1:
            return Refusal(f"{name} is on the closed continent", "SET-3", "blocked")
        if region == origin:
            return Refusal("A move must end somewhere else", "MOV-2", "bad_target")
        if destinations(s, seat, origin, group, self.steps) >> region & 1:
            return Refusal(
                f"{name} is not in an area that you have chosen", "DEC-1", "out_of_range"
            )
        if reach(s, seat, origin, group, self.steps) >> region & 1:
            most = count(s.box.rules.stack_limit, "troop")
            return Refusal(f"You may have at most {most} in {name}", "GEN-7", "no_room")
        if at_sea and not group & VESSELS:
            return Refusal(
                "Troops cross a sea only by ferry or in a Vessel", "MAR-1", "out_of_range"
            )
        if at_sea and group & AIR_VESSEL and s.rival_in(seat, region) == NONE:
            return Refusal(
                "A flight ends at sea only to attack a Sea Vessel", "FLY-3", "bad_target"
            )
        if group & SEA_VESSEL and not board.shores[region] and not at_sea:
            return Refusal(f"{name} has no shore", "SAI-1", "bad_target")
        far = f"{name} is out of reach at Speed {self.speed(s)}"
        if group & SEA_VESSEL:
            return Refusal(
                f"{far}; opponents, docks and central seas end a Sail", "SAI-1", "out_of_range"
            )
        if group & AIR_VESSEL:
            return Refusal(
                f"{far}; opponents end a flight, and ferries do not help it",
                "FLY-1",
                "out_of_range",
            )
        return Refusal(f"{far}; opponents and Deserts end a March", "MAR-1", "out_of_range")


class Load(Destination):
    """A group that more troops may join. Naming a destination sends it as it is."""

    kind: ClassVar[str] = "load"

    def joiners(self, s: State) -> list[Move]:
        seat, origin, group = self.seat, self.origin, self.group
        player, board = s.players[seat], s.board
        moves = s.box.moves.load[player.faction]
        rest = kinds(player.armies[origin] - group & TROOPS)
        next_door = board.shores[origin] if group & SEA_VESSEL else board.borders[origin]
        if next_door & ~player.held or next_door & ~crowded(s, seat, troops(group) + 1):
            return [moves[kind] for kind in rest]
        return [
            moves[kind]
            for kind in rest
            if destinations(s, seat, origin, group + ONE[kind], self.steps)
        ]


def moved(box: Box, seat: int, faction: int, group: int, origin: int, destination: int) -> Line:
    verb = {"March": "marched", "Sail": "sailed", "Fly": "flew"}[_verb(group)]
    route = f"from {wording.region(box, origin)} to {wording.region(box, destination)}"
    return detail(f"{who(seat)} {verb} {wording.army(box, faction, group)} {route}")
