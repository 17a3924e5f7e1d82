"""Set-up (SET-1 to SET-10)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Chance, Label, Move, Pile, Question, Refusal
from petteia.engine.words import Line, heading, listed, strong, who, whose
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.rules.tiles import fill, restock
from petteia.games.xidit.rules.year import BEGIN_YEAR
from petteia.games.xidit.state import DEALT, START, TITANS, Player, State
from petteia.games.xidit.terms import ASSESSMENTS, UNITS


def deal(box: Box, chance: Chance) -> State:
    s = State(box, chance)
    stock = box.data.box
    unsung = (0,) * len(box.board.regions)
    s.players = [
        Player([0] * len(UNITS), stock.bards, stock.stories, unsung) for _ in range(box.seats)
    ]
    s.year = 1
    s.first = s.orders_begun = s.awakenings = s.threats_defeated = s.units_due = s.bards_due = 0
    s.phase = START
    s.latest = ""
    s.barracks = list(box.unit_counts)
    s.guilds = {}
    s.titan_piles = tuple([_titan_pile(box, chance, i) for i in range(len(box.titan_sizes))])
    s.raging = ()
    s.slain = ()
    s.fighting = NONE
    _deal_tiles(s)
    s.dummy = (0,) * len(box.tracks)
    s.census = ()
    s.assessments = tuple(chance.shuffled(range(len(ASSESSMENTS))))  # SET-7
    s.assessed = ()
    s.say(set_up)
    s.say(assessments_ordered, s.assessments)
    s.agenda.append(BEGIN_YEAR)
    for seat in reversed(s.turn_order()):
        s.agenda.append(ChooseStart(seat))
    return s


def _titan_pile(box: Box, chance: Chance, number: int) -> Pile:
    """SET-2"""
    pile = Pile()
    titans = [i for i, titan in enumerate(box.titans) if titan.pile == number]
    pile.put_under(chance.shuffled(titans), TITANS + number)
    pile.turn_top(chance)
    return pile


def _deal_tiles(s: State) -> None:
    """SET-4 to SET-6"""
    layout = s.box.layout
    tiles = s.chance.shuffled(s.box.board.cities)
    s.recruits = {}
    for _ in range(layout.recruitment_on_map):
        fill(s, tiles.pop())
    s.threats = tuple([tiles.pop() for _ in range(layout.threats_on_map)])
    s.recruitment_pile = Pile()
    s.recruitment_pile.put_under(tiles[: layout.recruitment_pile], DEALT)
    s.threat_pile = Pile()
    s.threat_pile.put_under(tiles[layout.recruitment_pile :], DEALT)
    s.next_recruitment = s.recruitment_pile.draw(s.chance)
    s.next_threat = s.threat_pile.draw(s.chance)
    s.recruitment_discard = ()
    s.threat_discard = ()
    s.shuffled_in = ()
    restock(s)


class ChooseStart(Question[State]):
    kind: ClassVar[str] = "start"
    rule: ClassVar[str] = "SET-9"
    doing: ClassVar[str] = "to choose a starting city"
    starts_turn: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        taken = [player.city for player in s.players]
        return [move for city, move in s.box.moves.start.items() if city not in taken]

    def play(self, s: State, move: Move) -> None:
        city = move.a
        s.players[self.seat].city = city
        s.say(started, self.seat, city)

    def prompt(self, s: State) -> str:
        return f"{strong('Set-up:')} choose the city where your hero starts."

    def label(self, s: State, move: Move) -> Label:
        city = move.a
        name = f"Start in {wording.city(s.box, city)}"
        if city in s.recruits:
            return Label(name, f"{wording.troop(s.recruits[city])} to recruit")
        if city in s.threats:
            return Label(name, f"its threat needs {wording.troop(s.box.tiles[city].needs)}")
        return Label(name)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "start":
            return Refusal("Choose a starting city first", "SET-9", "not_now")
        city = move.a
        rival = [player.city for player in s.players].index(city)
        return Refusal(
            f"{whose(rival)} hero already starts in {wording.city(s.box, city)}",
            "SET-9",
            "occupied",
        )


def set_up(box: Box) -> Line:
    return heading("Set-up")


def assessments_ordered(box: Box, kinds: tuple[int, ...]) -> str:
    names = [wording.assessment(kind) for kind in kinds]
    return f"The assessments will be {listed(names, 'and last')}"


def started(box: Box, seat: int, city: int) -> str:
    return f"{who(seat)} started in {wording.city(box, city)}"
