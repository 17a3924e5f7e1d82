"""The threat queue runs dry: titans wake and the piles are rebuilt (AWK-1 to AWK-4)."""

from __future__ import annotations

from petteia.engine import KNOWN, Pile
from petteia.engine.words import listed, strong
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.state import DEALT, State


def awaken(s: State) -> None:
    s.awakenings += 1
    tops = [pile.cards[0] for pile in s.titan_piles if pile.cards]  # AWK-2
    s.say(awakened, tuple([titan for titan in tops if titan not in s.raging]))
    s.raging = tuple(tops)

    stack = s.recruitment_pile  # AWK-4
    stack.put_under(s.threat_discard, KNOWN)
    s.threat_discard = ()
    kept = s.box.data.box.reinforcements  # AWK-3
    rest, backs = stack.cards[kept:], stack.backs[kept:]
    s.recruitment_pile = Pile(stack.cards[:kept], stack.backs[:kept])
    s.shuffled_in = tuple(sorted([tile for i, tile in enumerate(rest) if backs[i] == KNOWN]))
    s.threat_pile.put_under(s.chance.shuffled(rest), DEALT)


def awakened(box: Box, titans: tuple[int, ...]) -> str:
    names = listed([f"the {wording.titan(box, titan)}" for titan in titans])
    woken = f"{names} began to rage" if titans else "no new titan woke"
    return f"{strong('Awakening:')} {woken}, and used tiles were shuffled into a new threat pile"
