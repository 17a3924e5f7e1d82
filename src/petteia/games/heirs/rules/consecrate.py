"""Consecrate (MON-1 to MON-3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Refusal, Step
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.card_text import COUNTERS
from petteia.games.heirs.rules.decks import discard_from_district
from petteia.games.heirs.rules.draft import Draft
from petteia.games.heirs.rules.influence import covers, means, pay, too_dear
from petteia.games.heirs.rules.stores import cut_store
from petteia.games.heirs.state import State

NOT_ACROPOLIS: Final = Refusal("A monument stands only in your Acropolis", "MON-1", "bad_target")
TRANQUIL: Final = Refusal("Nobody may Consecrate during tranquility", "TRQ-1", "not_now")
IN_REVOLT: Final = Refusal("You cannot Consecrate while you have a revolt", "MON-1", "blocked")
TREASURER_THERE: Final = Refusal(
    "A district with a treasurer cannot take a monument", "MON-3", "blocked"
)
NO_PLACE: Final = Refusal("There are already as many monuments as winning places", "MON-1", "limit")
UNAFFORDABLE: Final = Refusal(
    "You cannot pay for any monument on display", "MON-2", "cannot_afford"
)


def displayed(s: State) -> list[int]:
    taken = [player.monument for player in s.players]
    return [monument for monument in range(len(s.box.monuments)) if monument not in taken]


def affordable_monuments(s: State, source: int) -> list[int]:
    held = means(s, s.active, source)
    found = []
    for number, monument in enumerate(s.box.monuments):
        if covers(held, monument.cost) and number in displayed(s):
            found.append(number)
    return found


def why_not_consecrate(s: State, source: int) -> Refusal | None:
    box = s.box
    if box.board.territory_of[source] != box.board.homes[s.active]:
        return NOT_ACROPOLIS
    if s.tranquility != NONE:
        return TRANQUIL
    if s.revolts & s.players[s.active].controls:
        return IN_REVOLT
    if s.has_treasurer(source):
        return TREASURER_THERE
    in_play = 0
    for player in s.players:
        if player.monument != NONE:
            in_play += 1
    if in_play >= box.winners:
        return NO_PLACE
    return None if affordable_monuments(s, source) else UNAFFORDABLE


def give_up_monument(s: State, seat: int) -> None:
    player = s.players[seat]
    s.say(lost_monument, seat, player.monument)
    player.monument = player.monument_at = NONE
    player.activation = 0


class ChooseMonument(Draft):
    kind: ClassVar[str] = "monument"
    rule: ClassVar[str] = "MON-2"
    always_ask: ClassVar[bool] = False

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.monument[each] for each in affordable_monuments(s, self.source)]

    def play(self, s: State, move: Move) -> None:
        number = move.a
        self.take_action(s)
        s.say(consecrated, self.seat, self.source, number)
        s.agenda.append(Raise(self.source, number))
        pay(s, self.seat, s.box.monuments[number].cost, self.source)

    def prompt(self, s: State) -> str:
        return f"{strong('Consecrate')} {wording.district(s.box, self.source)}: choose a monument."

    def label(self, s: State, move: Move) -> Label:
        number = move.a
        monument = s.box.monuments[number]
        aim = COUNTERS[monument.objective]
        terms = f"{wording.price(monument.cost)}; wins with the most {aim}"
        return Label(f"Choose the {monument.name}", terms)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "monument":
            return None
        number = move.a
        monument = s.box.monuments[number]
        if number not in displayed(s):
            return Refusal(f"The {monument.name} is already in play", "MON-2", "occupied")
        return too_dear(f"The {monument.name}", means(s, self.seat, self.source), monument.cost)


class Raise(Step[State]):
    def __init__(self, district: int, monument: int) -> None:
        self.district = district
        self.monument = monument

    def run(self, s: State) -> None:
        player = s.players[s.active]
        if player.monument != NONE:
            give_up_monument(s, s.active)
        discard_from_district(s, self.district, list(range(len(s.stacks[self.district]))))
        cut_store(s, s.active, self.district)
        player.monument = self.monument
        player.monument_at = self.district
        player.activation = s.box.data.constants.activation_tokens


def consecrated(box: Box, seat: int, district: int, monument: int) -> str:
    name = strong(box.monuments[monument].name)
    return f"{who(seat)} consecrated the {name} on {wording.district(box, district)}"


def lost_monument(box: Box, seat: int, monument: int) -> Line:
    return detail(f"{who(seat)} gave up the {strong(box.monuments[monument].name)}")
