"""The fall of a Capital, and the end of the game (CAP-2 to CAP-4, END-4)."""

from __future__ import annotations

from petteia.engine import EVERYONE, NONE, only
from petteia.engine.words import Line, heading, listed, strong, who, whose
from petteia.games.heroes import scoring, wording
from petteia.games.heroes.box import Box
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.objectives import achieve
from petteia.games.heroes.state import State


def eliminate(s: State, seat: int, victor: int) -> None:
    player = s.players[seat]
    pieces.score(s.players[victor], s.box.rules.capital_kill_vp)
    s.say(razed, victor, seat)
    player.out = 1 + max([other.out for other in s.players])
    player.capital = NONE
    player.armies = {}
    player.resources = [0, 0, 0]
    player.vp = player.held = player.towers = player.fielded = player.fallen = 0
    player.buildings = player.tokens = player.closed = player.staffed = 0
    for card in player.hand.clear():
        s.discards.add(card, only(seat))
    for card, _ in player.scribed:
        s.discards.add(card, EVERYONE)
    player.scribed = ()
    achieve(s, victor, "exterminate")
    if len(s.clockwise(0)) == 1:
        s.last_battle = s.battle
        s.battle = None
        for casting in s.casting:  # the spell that led to this battle
            if not casting.scribed:
                s.discards.add(casting.spell, EVERYONE)
        s.casting = ()
        end_game(s)


def end_game(s: State) -> None:
    result = scoring.result(s)
    s.say(game_ended, result.truncated)
    s.say(won, result.winners, result.scores[result.winners[0]]["total"])
    s.finish(result)


def razed(box: Box, victor: int, seat: int) -> str:
    points = wording.vp(box.rules.capital_kill_vp)
    return f"{who(victor)} {strong('destroyed')} {whose(seat)} Capital and scored {points}"


def game_ended(box: Box, truncated: bool) -> Line:
    return heading("Final scoring, at the round limit" if truncated else "Final scoring")


def won(box: Box, winners: tuple[int, ...], points: int) -> str:
    return f"{listed([who(seat) for seat in winners])} won with {wording.vp(points)}"
