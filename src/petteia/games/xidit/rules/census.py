"""The census: for each type of unit, whoever shows the most is rewarded (CEN-1 to CEN-9)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import Label, Move, Question, Refusal, Sealed, Step
from petteia.engine.words import Line, detail, heading, listed, strong, who, whose
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.rules.rewards import (
    build,
    built,
    gain_bards,
    gain_gold,
    guild_room,
    ran_out,
)
from petteia.games.xidit.state import CENSUS, State
from petteia.games.xidit.terms import UNITS


class BeginCensus(Step[State]):
    def run(self, s: State) -> None:
        s.phase = CENSUS
        s.census = ()
        s.say(census_began, s.year)
        s.agenda.extend([COUNTING] * len(UNITS))


class Counting(Sealed[State]):
    """The count of the next type. Every seat is asked, even one with none (DEC-1)."""

    doing: ClassVar[str] = "to choose how many units to show"

    def ask(self, s: State, seat: int, picks: tuple[Move, ...]) -> Question[State] | None:
        return None if picks else Show(seat)

    def reveal(self, s: State, picks: tuple[tuple[Move, ...], ...]) -> None:
        unit = len(s.census)
        shown = tuple([pick[0].a for pick in picks])
        s.census += (shown,)
        s.say(counted, unit, shown)
        for seat in reversed(census_winners(s, shown)):
            s.agenda.append(Award(seat, unit))
        s.mark("census")


def census_winners(s: State, shown: tuple[int, ...]) -> list[int]:
    """In turn order (CEN-3, CEN-5)."""
    most = max(shown)
    return [seat for seat in s.turn_order() if shown[seat] == most] if most else []


def prize(box: Box, unit: int) -> str:
    row = box.census[unit]
    if row.reward == "gold":
        return wording.gold(row.amount)
    return wording.bards(row.amount) if row.reward == "bards" else wording.stories(row.amount)


class Show(Question[State]):
    kind: ClassVar[str] = "show"
    rule: ClassVar[str] = "CEN-2"

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.show[: s.players[self.seat].units[len(s.census)] + 1]

    def prompt(self, s: State) -> str:
        unit = len(s.census)
        return (
            f"{strong('Census:')} how many {wording.PLURALS[unit]} do you show? "
            f"Most shown wins {prize(s.box, unit)}. You keep your units."
        )

    def label(self, s: State, move: Move) -> Label:
        number = move.a
        if not number:
            return Label("Show none", "cannot win")
        unit = len(s.census)
        return Label(
            f"Show {wording.units(unit, number)}", f"{prize(s.box, unit)} if nobody shows more"
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "show":
            return Refusal("Choose how many units to show first", "CEN-2", "not_now")
        unit = len(s.census)
        held = s.players[self.seat].units[unit]
        have = f"only {wording.units(unit, held)}" if held else f"no {wording.PLURALS[unit]}"
        return Refusal(f"You have {have}", "CEN-2", "not_held")

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.show[0]

    def usual_move(self, s: State, moves: Sequence[Move]) -> Move | None:
        return moves[-1]


class Award(Step[State]):
    """CEN-4, CEN-5"""

    def __init__(self, seat: int, unit: int) -> None:
        self.seat = seat
        self.unit = unit

    def run(self, s: State) -> None:
        row = s.box.census[self.unit]
        player = s.players[self.seat]
        if row.reward == "gold":
            gain_gold(s, self.seat, row.amount)
        elif row.reward == "bards" and player.bards:
            gain_bards(s, self.seat, row.amount)
        elif row.reward == "stories" and player.stories:
            s.agenda.extend([PlaceStory(self.seat)] * min(row.amount, player.stories))
        else:
            s.say(ran_out, self.seat, str(row.reward))


class PlaceStory(Question[State]):
    kind: ClassVar[str] = "story"
    rule: ClassVar[str] = "CEN-7"
    doing: ClassVar[str] = "to raise a guild"

    def moves(self, s: State) -> Sequence[Move]:
        return [
            s.box.moves.story[city] for city in sorted(s.guilds) if guild_room(s, self.seat, city)
        ]

    def play(self, s: State, move: Move) -> None:
        city = move.a
        s.players[self.seat].stories -= 1
        s.say(built, self.seat, city, 1, build(s, self.seat, city, 1))

    def run(self, s: State) -> None:
        player = s.players[self.seat]  # CEN-8, CEN-9
        player.stories -= 1
        player.held += 1
        s.say(held_story, self.seat)

    def prompt(self, s: State) -> str:
        return f"{strong('Census:')} add {wording.stories(1)} to one of your guilds."

    def label(self, s: State, move: Move) -> Label:
        city = move.a
        return Label(
            f"Raise the guild in {wording.city(s.box, city)}", f"to {s.guilds[city][1] + 1} high"
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "story":
            return Refusal("Add your story to a guild first", "CEN-5", "not_now")
        city = move.a
        name = wording.city(s.box, city)
        if city not in s.guilds:
            return Refusal(f"A census story cannot found a guild in {name}", "CEN-6", "bad_target")
        owner, height = s.guilds[city]
        if owner != self.seat:
            return Refusal(f"That is {whose(owner)} guild in {name}", "CEN-7", "not_held")
        return Refusal(f"Your guild in {name} is already {height} high", "CEN-7", "limit")


BEGIN_CENSUS: Final = BeginCensus()
COUNTING: Final = Counting()


def census_began(box: Box, year: int) -> Line:
    return heading(f"Census of year {year}")


def counted(box: Box, unit: int, shown: tuple[int, ...]) -> str:
    parts = [f"{who(seat)} showed {number}" for seat, number in enumerate(shown) if number]
    title = strong(f"{wording.PLURALS[unit].capitalize()}:")
    return f"{title} {listed(parts) if parts else 'nobody showed any'}"


def held_story(box: Box, seat: int) -> Line:
    return detail(f"{who(seat)} held {wording.stories(1)} aside, having no guild with room")
