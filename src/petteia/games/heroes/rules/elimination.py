"""The fall of a Capital, and the end of the game (CAP-2 to CAP-4, END-4)."""

from __future__ import annotations

from petteia.engine import EVERYONE, NONE, only
from petteia.engine.words import Line, detail, heading, listed, strong, who, whose
from petteia.games.heroes import scoring, wording
from petteia.games.heroes.box import Box
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.objectives import achieve
from petteia.games.heroes.state import State


def eliminate(s: State, seat: int, victor: int) -> None:
    player = s.players[seat]
    pieces.score(s.players[victor], s.box.rules.capital_kill_vp)
    s.say(razed, victor, seat)
    s.say(eliminated, seat)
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
        s.objective, s.achiever = "exterminate", victor  # whatever had brought on the end
        s.last_round = s.round
        s.last_battle = s.battle
        s.battle = None
        for casting in s.casting:  # the spell that led to this battle
            if not casting.scribed:
                s.discards.add(casting.spell, EVERYONE)
        s.casting = ()
        end_game(s)


def end_game(s: State) -> None:
    result = scoring.result(s)
    living, winner = s.clockwise(0), result.winners[0]
    s.say(game_ended, result.truncated)
    if len(living) == 1:
        s.say(outlasted, winner)
    else:
        totals = [result.scores[seat]["total"] for seat in living]
        s.say(won, result.winners, max(totals), totals.count(max(totals)) > len(result.winners))
    s.finish(result)


def razed(box: Box, victor: int, seat: int) -> str:
    points = wording.vp(box.rules.capital_kill_vp)
    return f"{who(victor)} {strong('destroyed')} {whose(seat)} Capital and scored {points}"


def eliminated(box: Box, seat: int) -> Line:
    return detail(f"{who(seat)} left the game, losing every piece, resource, spell and VP")


def game_ended(box: Box, truncated: bool) -> Line:
    return heading("Final scoring, at the round limit" if truncated else "Final scoring")


def outlasted(box: Box, seat: int) -> str:
    return f"{who(seat)} won with the last Capital standing: {strong('eXterminate')}"


def won(box: Box, winners: tuple[int, ...], points: int, on_tie_break: bool) -> str:
    how = ", having more resources" if on_tie_break else ""
    return f"{listed([who(seat) for seat in winners])} won with {wording.vp(points)}{how}"
