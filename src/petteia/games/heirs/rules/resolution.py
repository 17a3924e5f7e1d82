"""The resolution phase (RES-1 to RES-4)."""

from __future__ import annotations

from petteia.engine import NONE, Step
from petteia.engine.words import Line, count, detail, strong, who, whose
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.rules.consecrate import give_up_monument
from petteia.games.heirs.scoring import BY_OFFICIALS, glory_due, take_glory
from petteia.games.heirs.state import State


def monument_stalled(s: State, seat: int) -> bool:
    """RES-1"""
    home = s.box.board.homes[seat]
    return bool(s.precepts >> home & 1 or s.revolts & s.players[seat].controls)


class Resolution(Step[State]):
    def run(self, s: State) -> None:
        s.phase = "resolution"
        seat = s.active
        player = s.players[seat]
        due = glory_due(s, seat)
        take_glory(s, seat, max(1, due), BY_OFFICIALS)
        s.say(scored, seat, max(1, due), s.pool)
        if not due:
            give_up_monument(s, seat)  # RES-3
        elif player.monument != NONE and player.activation:
            stalled = monument_stalled(s, seat)
            if not stalled:
                player.activation -= 1
            s.say(activating, seat, player.monument, player.activation, stalled)
        if not s.pool and not s.ending:
            s.ending = True
            s.say(end_triggered)
        s.beat()


def scored(box: Box, seat: int, number: int, pool: int) -> str:
    return f"{who(seat)} took {wording.glory(number)} for officials, leaving {pool} in the pool"


def activating(box: Box, seat: int, monument: int, tokens: int, stalled: bool) -> Line:
    name = f"{whose(seat)} {strong(box.monuments[monument].name)}"
    left = count(tokens, "activation token")
    if stalled:
        return detail(f"A revolt or precept held {name} at {left}")
    return detail(f"{name} went down to {left}" if tokens else f"{name} was activated")


def end_triggered(box: Box) -> str:
    return f"The glory pool is empty: {strong('the game ends with this round')}"
