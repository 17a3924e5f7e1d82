"""The forum: dealing patricians, and taking a tile with a Tribune (FORUM-1 to FORUM-4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, Step, bits
from petteia.engine.words import Line, count, detail, heading, strong, who
from petteia.games.concordia import card_text
from petteia.games.concordia.box import Box
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules.storehouse import receive_cost
from petteia.games.concordia.state import TILE_BACK, State


def deal_patricians(s: State) -> None:
    """FORUM-2"""
    patricians = [number for number, tile in enumerate(s.box.tiles) if not tile.citizen]
    s.tile_stack.put_under(s.chance.shuffled(patricians), TILE_BACK)
    s.say(dealt_patricians)
    s.agenda.append(OpenForum())
    for seat in range(s.box.seats - 1, -1, -1):
        s.agenda.append(DealPatricians(seat))


class DealPatricians(Step[State]):
    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, s: State) -> None:
        s.active = self.seat
        dealt = [s.tile_stack.draw(s.chance) for _ in range(s.box.patricians_dealt)]
        s.agenda.append(ChoosePatrician(self.seat, tuple(dealt)))


class ChoosePatrician(Question[State]):
    kind: ClassVar[str] = "patrician"
    rule: ClassVar[str] = "FORUM-2"
    doing: ClassVar[str] = "to choose a patrician"
    starts_turn: ClassVar[bool] = True

    def __init__(self, seat: int, dealt: tuple[int, ...]) -> None:
        self.seat = seat
        self.dealt = dealt

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.hire[tile] for tile in self.dealt]

    def play(self, s: State, move: Move) -> None:
        kept = move.a
        s.discarded_tiles |= sum([1 << tile for tile in self.dealt if tile != kept])
        s.say(kept_patrician, self.seat, kept)
        _gain(s, self.seat, kept)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(dealt=self.dealt)

    def prompt(self, s: State) -> str:
        return f"{strong('The forum:')} keep one patrician for the whole game."

    def label(self, s: State, move: Move) -> Label:
        tile = s.box.tiles[move.a]
        return Label(f"Keep {tile.name}", card_text.tile_text(s.box, tile))

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "hire":
            return Refusal(f"You were not dealt {s.box.tiles[move.a].name}", "FORUM-2", "not_held")
        return Refusal("Choose your patrician first", "FORUM-2", "not_now")


class OpenForum(Step[State]):
    def run(self, s: State) -> None:
        s.discarded_tiles |= s.box.citizens | sum([1 << tile for tile in s.tile_stack.cards])
        s.tile_stack.cards = s.tile_stack.backs = ()
        refill_forum(s)


def refill_forum(s: State) -> None:
    """FORUM-4"""
    row = [tile for tile in s.forum if tile != NONE]
    while len(row) < len(s.box.cards_needed) and (s.tile_stack.cards or s.discarded_tiles):
        if not s.tile_stack.cards:
            s.tile_stack.put_under(s.chance.shuffled(bits(s.discarded_tiles)), TILE_BACK)
            s.discarded_tiles = 0
        row.append(s.tile_stack.draw(s.chance))
    s.forum = tuple(row)


def _gain(s: State, seat: int, number: int) -> None:
    tile = s.box.tiles[number]
    s.players[seat].tiles |= 1 << number
    if tile.effect == "extra_slots" and tile.goods:
        receive_cost(s, seat, tile.goods)


class TakeTile(Question[State]):
    kind: ClassVar[str] = "forum"
    rule: ClassVar[str] = "FORUM-3"
    doing: ClassVar[str] = "to take a forum tile"

    def __init__(self, seat: int, cards: int) -> None:
        self.seat = seat
        self.cards = cards  # that the Tribune took back

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        moves = [
            box.moves.hire[tile]
            for place, tile in enumerate(s.forum)
            if box.cards_needed[place] <= self.cards
        ]
        moves.append(box.moves.done)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "hire":
            taken = move.a
            s.forum = tuple([NONE if tile == taken else tile for tile in s.forum])
            s.say(took_tile, taken)
            _gain(s, self.seat, taken)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(cards_taken_back=self.cards)

    def prompt(self, s: State) -> str:
        cards = count(self.cards, "card")
        return f"{strong('Your Tribune:')} with {cards} taken back, you may take a forum tile."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "done":
            return Label("No tile")
        tile = s.box.tiles[move.a]
        return Label(f"Take {tile.name}", card_text.tile_text(s.box, tile))

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "hire":
            return Refusal("Take a forum tile first, or decline", "FORUM-3", "not_now")
        tile = move.a
        name = s.box.tiles[tile].name
        if tile not in s.forum:
            return Refusal(f"{name} is not in the forum", "FORUM-3", "bad_target")
        needed = s.box.cards_needed[s.forum.index(tile)]
        reason = f"{name} needs {needed} cards taken back, and you had {self.cards}"
        return Refusal(reason, "FORUM-3", "out_of_range")


def dealt_patricians(box: Box) -> Line:
    return heading("Patricians")


def kept_patrician(box: Box, seat: int, tile: int) -> str:
    return f"{who(seat)} kept {strong(box.tiles[tile].name)}"


def took_tile(box: Box, tile: int) -> Line:
    return detail(f"took {strong(box.tiles[tile].name)} from the forum")
