"""Gold, bards and stories (REW-1 to REW-8)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal
from petteia.engine.words import Line, count, detail, listed, strong, who, whose
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.question_facts import QuestionFacts
from petteia.games.xidit.state import State


def guild_room(s: State, seat: int, city: int) -> int:
    """How many stories a seat could add in a city (REW-4, REW-5)."""
    owner, height = s.guilds.get(city, (seat, 0))
    return s.box.guild_height - height if owner == seat else 0


def build(s: State, seat: int, city: int, stories: int) -> int:
    """Raise or found a guild, and return its height."""
    height = s.guilds.get(city, (seat, 0))[1] + stories
    s.guilds[city] = (seat, height)
    return height


class ChooseRewards(Question[State]):
    kind: ClassVar[str] = "rewards"
    rule: ClassVar[str] = "REW-1"
    doing: ClassVar[str] = "to choose rewards"

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        bards, stories = self.bards(s), self.stories(s)
        if bards and stories:
            return [box.moves.gold_bards, box.moves.gold_stories, box.moves.bards_stories]
        if bards or stories:  # REW-7
            return [box.moves.gold_bards if bards else box.moves.gold_stories]
        return []

    def bards(self, s: State) -> int:
        return min(s.foe(self.seat).bards, s.players[self.seat].bards)

    def stories(self, s: State) -> int:
        player = s.players[self.seat]
        return min(s.foe(self.seat).stories, player.stories, guild_room(s, self.seat, player.city))

    def play(self, s: State, move: Move) -> None:
        takes_gold, takes_bards, takes_stories = move.a, move.b, move.c
        foe = s.foe(self.seat)
        explain_lack_of_choice(s, self.seat, self.bards(s), self.stories(s))
        if takes_gold:  # REW-8 sets the order
            gain_gold(s, self.seat, foe.gold)
        if takes_stories:
            gain_stories(s, self.seat, self.stories(s))
        if takes_bards:
            gain_bards(s, self.seat, foe.bards)

    def run(self, s: State) -> None:
        explain_lack_of_choice(s, self.seat, 0, 0)
        gain_gold(s, self.seat, s.foe(self.seat).gold)  # REW-7

    def prompt(self, s: State) -> str:
        return f"{strong('Victory:')} take {wording.rewards(s.foe(self.seat))}."

    def label(self, s: State, move: Move) -> Label:
        takes_gold, takes_bards, takes_stories = move.a, move.b, move.c
        player = s.players[self.seat]
        gains = [wording.gold(s.foe(self.seat).gold)] if takes_gold else []
        if takes_bards:
            gains.append(wording.bards(self.bards(s)))
        if takes_stories:
            stories = self.stories(s)
            held = min(player.held, guild_room(s, self.seat, player.city) - stories)
            gains.append(wording.stories(stories) + (f", plus {held} held" if held else ""))
        taken = ("gold", takes_gold), ("bards", takes_bards), ("stories", takes_stories)
        return Label(listed([name for name, takes in taken if takes]).capitalize(), listed(gains))

    def refuse(self, s: State, move: Move) -> Refusal | None:
        # It is asked only when all three pairs are open.
        return Refusal("Choose two of the three rewards first", "REW-1", "not_now")


def explain_lack_of_choice(s: State, seat: int, bards: int, stories: int) -> None:
    """Log why a victor is not asked (REW-7)."""
    city = s.players[seat].city
    if not stories and not guild_room(s, seat, city):
        s.say(had_no_room, seat, city, s.guilds[city][0])
    elif not stories:
        s.say(ran_out, seat, "stories")
    if not bards:
        s.say(ran_out, seat, "bards")


def gain_gold(s: State, seat: int, gold: int) -> None:
    s.players[seat].gold += gold
    s.say(gained_gold, seat, s.year, gold)


def gain_stories(s: State, seat: int, stories: int) -> None:
    player = s.players[seat]
    city = player.city
    player.stories -= stories
    s.say(built, seat, city, stories, build(s, seat, city, stories))
    held = min(player.held, guild_room(s, seat, city))  # CEN-9
    if held:
        player.held -= held
        s.say(built_held, seat, city, held, build(s, seat, city, held))


def gain_bards(s: State, seat: int, bards: int) -> None:
    """REW-3. The seat has at least one in stock."""
    s.bards_due = min(bards, s.players[seat].bards)
    s.agenda.append(PlaceBard(seat, ()))


class PlaceBard(Question[State]):
    kind: ClassVar[str] = "bard"
    rule: ClassVar[str] = "REW-3"
    doing: ClassVar[str] = "to place bards"

    def __init__(self, seat: int, placed: tuple[int, ...]) -> None:
        self.seat = seat
        self.placed = placed  # regions, logged together after the last bard

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        return [box.moves.bard[region] for region in box.board.touching[s.players[self.seat].city]]

    def play(self, s: State, move: Move) -> None:
        number = move.a
        player = s.players[self.seat]
        sung = list(player.sung)
        sung[number] += 1
        player.sung = tuple(sung)
        player.bards -= 1
        s.bards_due -= 1
        placed = (*self.placed, number)
        if s.bards_due:
            s.agenda.append(PlaceBard(self.seat, placed))
        else:
            for region in sorted(set(placed)):
                s.say(placed_bards, self.seat, region, placed.count(region))

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(bards_placed=self.placed)

    def prompt(self, s: State) -> str:
        due = count(s.bards_due, "more bard" if self.placed else "bard")
        city = wording.city(s.box, s.players[self.seat].city)
        return f"{strong('Bards:')} place {due} beside {city}."

    def label(self, s: State, move: Move) -> Label:
        number = move.a
        region = s.box.board.regions[number]
        yours = wording.bards(s.players[self.seat].sung[number] + 1)
        worth = f"{region.first} for the most, {region.second} for second"
        return Label(
            f"Bard to {wording.region(s.box, number)}", f"makes {yours} of yours ({worth})"
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "bard":
            return Refusal(f"Place {count(s.bards_due, 'more bard')} first", "REW-7", "not_now")
        number = move.a
        city = wording.city(s.box, s.players[self.seat].city, "City")
        return Refusal(
            f"{city} does not touch {wording.region(s.box, number)}", "REW-3", "out_of_range"
        )


def paid(box: Box, seat: int, year: int, units: tuple[int, ...]) -> Line:
    return detail(f"{who(seat)} paid {wording.troop(units)}")


def gained_gold(box: Box, seat: int, year: int, gold: int) -> Line:
    return detail(f"{who(seat)} gained {wording.gold(gold)}")


def built(box: Box, seat: int, city: int, stories: int, height: int) -> Line:
    name = wording.city(box, city)
    if stories == height:
        return detail(f"{who(seat)} founded a guild of {wording.stories(stories)} in {name}")
    return detail(f"{who(seat)} added {wording.stories(stories)} in {name}, now {height} high")


def built_held(box: Box, seat: int, city: int, stories: int, height: int) -> Line:
    added = f"added {wording.stories(stories)} held from a census"
    return detail(f"{who(seat)} {added} in {wording.city(box, city)}, now {height} high")


def placed_bards(box: Box, seat: int, region: int, bards: int) -> Line:
    return detail(f"{who(seat)} placed {wording.bards(bards)} in {wording.region(box, region)}")


def had_no_room(box: Box, seat: int, city: int, owner: int) -> Line:
    why = "the guild is complete" if owner == seat else f"{whose(owner)} guild stands"
    return detail(f"{who(seat)} could not build in {wording.city(box, city)}, where {why}")


def ran_out(box: Box, seat: int, pieces: str) -> Line:
    return detail(f"{who(seat)} had no {pieces} left")
