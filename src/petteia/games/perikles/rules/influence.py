"""Phase 2: picking influence tiles, and their actions (INF-1 to INF-9, WIN-1)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, Step
from petteia.engine.words import Line, detail, icon, strong, who, whose
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.pieces import without
from petteia.games.perikles.question_facts import QuestionFacts
from petteia.games.perikles.rules import pick_specials, specials
from petteia.games.perikles.rules.nominations import CandidateAction
from petteia.games.perikles.rules.pick_specials import added_cubes
from petteia.games.perikles.state import INFLUENCE, State
from petteia.games.perikles.terms import ANY_CITY, CITIES


def begin_influence(s: State) -> None:
    s.phase = INFLUENCE
    s.agenda.append(TakeTile(s.first))


def pickable(s: State, seat: int) -> list[int]:
    """The kinds of tile on display that a seat may take (INF-2, INF-3)."""
    colours = s.box.colours
    taken = 0
    for tile in s.held[seat]:
        taken |= colours[tile]
    shown = sorted(set(s.display))
    return [tile for tile in shown if not colours[tile] & taken] or shown


class TakeTile(Question[State]):
    kind: ClassVar[str] = "take_tile"
    rule: ClassVar[str] = "INF-1"
    doing: ClassVar[str] = "to take an influence tile"
    always_ask: ClassVar[bool] = True
    starts_turn: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        take = s.box.moves.take
        return [take[tile] for tile in pickable(s, self.seat)] + pick_specials.offered(s, self.seat)

    def play(self, s: State, move: Move) -> None:
        seat = self.seat
        agenda = s.agenda
        if move.verb == "play":
            agenda.append(self)
            pick_specials.play(s, seat, move)
            return
        number = move.a
        at = s.display.index(number)
        s.display = (*s.display[:at], NONE, *s.display[at + 1 :])
        s.held[seat] += (number,)
        s.say(took_tile, seat, number)
        tile = s.box.tiles[number]
        agenda.append(EndPick(seat))
        if s.armed >> seat & 1:
            agenda.append(AfterTile(seat))
        if tile.action == "candidate":
            agenda.append(CandidateAction(seat))
        elif tile.action == "assassin":
            agenda.append(Assassinate(seat))
        if tile.colour == ANY_CITY and s.supply[seat]:
            agenda.append(AnyCity(seat, tile.shards))
        elif s.supply[seat]:
            s.say(
                added_cubes, tile.colour, s.add_cubes(seat, tile.colour, tile.shards), tile.shards
            )
        else:
            s.say(added_cubes, NONE, 0, tile.shards)  # INF-8

    def prompt(self, s: State) -> str:
        number = f"Pick {len(s.held[self.seat]) + 1} of {s.box.picks}:"
        if pick_specials.offered(s, self.seat):
            name = wording.special(s.box, s.specials[self.seat])
            return f"{strong(number)} take an influence tile, or first play {name}."
        return f"{strong(number)} take an influence tile."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "play":
            return specials.label(s, move)
        number = move.a
        tile = s.box.tiles[number]
        city = "any city" if tile.colour == ANY_CITY else wording.power(s.box, tile.colour)
        gain = wording.cubes(min(tile.shards, s.supply[self.seat]))
        if tile.action != "none":
            deed = "nomination" if tile.action == "candidate" else "assassination"
            gain += f" and {'a' if tile.action == 'candidate' else 'an'} {icon(tile.action, deed)}"
        return Label(f"Take {city}", gain)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "play":
            return pick_specials.refusal(s, self.seat, move)
        if move.verb == "pass":
            return Refusal("You must take a tile", "INF-1", "required")
        if move.verb != "take":
            return None
        number = move.a
        if number not in s.display:
            return Refusal(
                f"No {wording.tile_name(s.box, number)} tile is on display", "INF-1", "empty"
            )
        colour = s.box.tiles[number].colour
        city = "any city" if colour == ANY_CITY else wording.power(s.box, colour)
        return Refusal(
            f"You have already taken a tile for {city} this turn", "INF-2", "already_used"
        )


class AnyCity(Question[State]):
    kind: ClassVar[str] = "any_city"
    rule: ClassVar[str] = "INF-4"
    doing: ClassVar[str] = "to choose a city"

    def __init__(self, seat: int, shards: int) -> None:
        self.seat = seat
        self.shards = shards

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.place

    def play(self, s: State, move: Move) -> None:
        city = move.a
        s.say(added_cubes, city, s.add_cubes(self.seat, city, self.shards), self.shards)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(shards=self.shards)

    def prompt(self, s: State) -> str:
        return f"{strong('Any city:')} choose where to add {wording.cubes(self._number(s))}."

    def label(self, s: State, move: Move) -> Label:
        city = move.a
        total = s.cubes[city][self.seat] + self._number(s)
        return Label(wording.power(s.box, city), f"makes {total} of yours")

    def _number(self, s: State) -> int:
        return min(self.shards, s.supply[self.seat])


class Assassinate(Question[State]):
    kind: ClassVar[str] = "assassinate"
    rule: ClassVar[str] = "INF-7"
    doing: ClassVar[str] = "to assassinate"

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        moves: list[Move] = []
        for city in CITIES:
            loose = box.moves.assassinate[city]
            moves += [loose[seat] for seat, number in enumerate(s.cubes[city]) if number]
            for seat in s.candidates[city]:
                moves.append(box.moves.assassinate_candidate[city][seat])
        return moves

    def play(self, s: State, move: Move) -> None:
        city, victim, candidate = move.a, move.b, bool(move.c)
        if candidate:
            s.candidates[city] = without(s.candidates[city], victim)  # b slides to a
            s.supply[victim] += 1
        else:
            s.remove_cubes(victim, city, 1)
        s.say(assassinated, victim, city, candidate)

    def run(self, s: State) -> None:
        s.say(found_no_victim)  # INF-8

    def prompt(self, s: State) -> str:
        return f"{strong('Assassin:')} remove any one cube or candidate from the board."

    def label(self, s: State, move: Move) -> Label:
        city, victim, candidate = move.a, move.b, move.c
        name = wording.power(s.box, city)
        if candidate:
            return Label(f"Remove {whose(victim)} candidate in {name}", "opens a space")
        return Label(
            f"Remove {whose(victim)} cube in {name}", f"leaves {s.cubes[city][victim] - 1}"
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "pass":
            return Refusal("A tile's action must be carried out", "INF-5", "required")
        if move.verb == "play":
            return specials.not_now(s, self.seat, move)
        if move.verb != "assassinate":
            return None
        city, victim, candidate = move.a, move.b, move.c
        role = "a candidate" if candidate else "loose"
        name = wording.power(s.box, city)
        return Refusal(f"None of {whose(victim)} cubes is {role} in {name}", "INF-7", "empty")


class AfterTile(Question[State]):
    kind: ClassVar[str] = "after_tile"
    rule: ClassVar[str] = "WIN-1"
    doing: ClassVar[str] = "to play a special tile or pass"
    always_ask: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.pass_, *pick_specials.offered(s, self.seat)]

    def play(self, s: State, move: Move) -> None:
        if move.verb == "play":
            pick_specials.play(s, self.seat, move)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.pass_

    def prompt(self, s: State) -> str:
        name = wording.special(s.box, s.specials[self.seat])
        if pick_specials.offered(s, self.seat):
            return f"{strong('Before your pick ends:')} play {name}, or pass."
        return f"{strong('Pass to end your pick.')} {name} cannot be played now."

    def label(self, s: State, move: Move) -> Label:
        return specials.label(s, move) if move.verb == "play" else Label("Pass")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return pick_specials.refusal(s, self.seat, move) if move.verb == "play" else None


class EndPick(Step[State]):
    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, s: State) -> None:
        at = s.display.index(NONE)
        s.display = (*s.display[:at], s.deck.draw(s.chance), *s.display[at + 1 :])  # INF-9
        following = (self.seat + 1) % s.box.seats
        if len(s.held[following]) < s.box.picks:
            s.agenda.append(TakeTile(following))


def took_tile(box: Box, seat: int, tile: int) -> str:
    return f"{who(seat)} took {strong(wording.tile_name(box, tile))}"


def assassinated(box: Box, victim: int, city: int, candidate: bool) -> Line:
    what = "candidate" if candidate else "cube"
    return detail(f"assassinated {whose(victim)} {what} in {wording.power(box, city)}")


def found_no_victim(box: Box) -> Line:
    return detail("found nobody to assassinate")
