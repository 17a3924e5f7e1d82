"""The end: three assessments, each of which eliminates the weakest (END-1 to END-9)."""

from __future__ import annotations

from petteia.engine.words import Line, detail, heading, strong, who
from petteia.games.xidit import scoring, wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.state import ASSESS, Assessment, State


def hold_assessments(s: State) -> None:
    s.phase = ASSESS
    s.say(assessments_began)
    for _ in s.assessments:
        gone = scoring.eliminated(s)
        held = scoring.next_assessment(s)
        s.assessed += (held,)
        s.say(assessed, held.kind, held.ranking, held.scores)
        survivors = [each for each in held.ranking if each not in gone and each not in held.out]
        for loser in held.out:
            s.say(eliminated, loser, _tie_break(s, held, loser, survivors[-1]))
        s.mark("assessment")
    result = scoring.result(s)
    s.say(won, result.winners[0] if result.winners else s.box.dummy)
    s.chance.show()  # VIS-4
    s.finish(result)


def _tie_break(s: State, held: Assessment, loser: int, survivor: int) -> str:
    """What decided a tie with the lowest survivor (END-5, DUM-4); empty without one."""
    if held.scores[loser] != held.scores[survivor]:
        return ""
    if loser == s.box.dummy:
        return "as it loses every tie"
    if sum(s.players[loser].units) < sum(s.players[survivor].units):
        return "tied but with fewer units"
    return "tied but earlier in turn order"


def assessments_began(box: Box) -> Line:
    return heading("The assessments")


def assessed(box: Box, kind: int, ranking: tuple[int, ...], scores: tuple[int, ...]) -> str:
    parts = [f"{wording.contestant(box, each)} {scores[each]}" for each in ranking]
    return f"{strong('Assessment')} of {wording.assessment(kind)}: {', '.join(parts)}"


def eliminated(box: Box, loser: int, tie_break: str) -> Line:
    text = f"{wording.contestant(box, loser, 'The dummy')} dropped out"
    return detail(f"{text}, {tie_break}" if tie_break else text)


def won(box: Box, winner: int) -> str:
    if winner == box.dummy:
        return f"The dummy outlasted everyone, so {strong('nobody won')}"
    return f"{who(winner)} {strong('won')}"
