"""A turn's six phases, and the end of the game (TURN, END)."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Step, bits
from petteia.engine.words import Line, heading, strong, who, whose
from petteia.games.heirs import scoring, wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.rules.actions import ActionsPhase
from petteia.games.heirs.rules.adversity import adversity
from petteia.games.heirs.rules.consolidation import Consolidation
from petteia.games.heirs.rules.discard import DiscardPhase
from petteia.games.heirs.rules.production import Production
from petteia.games.heirs.rules.resolution import Resolution
from petteia.games.heirs.state import State


def begin_turn(s: State, seat: int) -> None:
    if not seat:
        s.round += 1
    s.say(turn_began, s.round, seat)
    if s.tranquility == seat:  # TRQ-1
        s.tranquility = NONE
        s.say(tranquility_ended)
    reset_turn(s, seat)
    s.agenda.extend(LATER_PHASES[::-1])
    adversity(s)


def reset_turn(s: State, seat: int) -> None:
    """TURN-2"""
    s.active = seat
    s.adversity = NONE
    s.dice = (0, 0)
    s.hand_limit = s.box.data.constants.hand_limit
    s.threshold = s.support = s.may_act = s.acted = s.placed = 0
    s.asked = s.granted = s.offered = 0
    s.exiled = ()
    for territory in bits(s.players[seat].controls):
        for district in s.box.board.districts_in[territory]:
            s.may_act |= 1 << district
    for player in s.players:
        player.used = 0


class EndTurn(Step[State]):
    def run(self, s: State) -> None:
        following = (s.active + 1) % s.box.seats
        if following or not s.ending:  # END-1
            begin_turn(s, following)
            return
        s.phase = "over"
        result = scoring.result(s)
        s.say(game_ended)
        losers = [each.glory for seat, each in enumerate(s.players) if seat not in result.winners]
        for seat in result.winners:
            player = s.players[seat]
            monument = player.monument if scoring.wins_by_monument(s, seat) else NONE
            s.say(won, seat, player.glory, monument, player.glory in losers)
        s.finish(result)


LATER_PHASES: Final[tuple[Step[State], ...]] = (
    Production(),
    ActionsPhase(),
    DiscardPhase(),
    Consolidation(),
    Resolution(),
    EndTurn(),
)


def turn_began(box: Box, round: int, seat: int) -> Line:
    return heading(f"Round {round}: {whose(seat)} turn")


def tranquility_ended(box: Box) -> str:
    return "Tranquility ended"


def game_ended(box: Box) -> Line:
    return heading("The winners" if box.winners > 1 else "The winner")


def won(box: Box, seat: int, glory: int, monument: int, tied: bool) -> str:
    if monument == NONE:
        how = ", being later in turn order" if tied else ""
        return f"{who(seat)} won with {wording.glory(glory)}{how}"
    return f"{who(seat)} won by the {strong(box.monuments[monument].name)}"
