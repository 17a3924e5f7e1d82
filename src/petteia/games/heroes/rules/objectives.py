"""The four objectives, any of which brings on the end (END-1 to END-3)."""

from __future__ import annotations

from typing import Final

from petteia.engine.words import strong, who
from petteia.games.heroes.box import Box
from petteia.games.heroes.state import State

OBJECTIVES: Final = {
    "explore": ("eXplore", "revealed the last land token"),
    "expand": ("eXpand", "put every Serf and Warrior in play"),
    "exploit": ("eXploit", "raised a last Tower"),
    "exterminate": ("eXterminate", "destroyed a Capital"),
}


def achieve(s: State, seat: int, objective: str) -> None:
    if not s.objective:
        s.objective, s.achiever = objective, seat
        s.last_round = last_round_if_achieved(s)
        if len(s.clockwise(0)) > 1:  # otherwise the game ends at once (END-4)
            s.say(triggered_end, seat, objective, s.last_round)


def last_round_if_achieved(s: State) -> int:
    return min(s.round + 1, s.last_round)


def triggered_end(box: Box, seat: int, objective: str, last_round: int) -> str:
    name, deed = OBJECTIVES[objective]
    return f"{who(seat)} {deed}: {strong(name)}. Round {last_round} is the last"
