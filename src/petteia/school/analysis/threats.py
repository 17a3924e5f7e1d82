"""What a rival could do in its next turn, found by searching as that rival in sampled worlds."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from petteia.bots import endings
from petteia.bots.planning import follow
from petteia.bots.search import Search
from petteia.engine import Game
from petteia.engine.strategy import position
from petteia.engine.words import listed, who
from petteia.school.analysis.outlook import Outlook, assets_of, things
from petteia.school.analysis.plans import labels_of, sentence_of, uncapitalised
from petteia.screen.frame import screen_of

WORLDS = 2  # a threat must hold in each
THE_END = "the end"


class Threat(NamedTuple):
    rival: int
    subject: str  # THE_END, or the asset that the seat would lose
    text: str


def threats_after(outlook: Outlook) -> list[Threat]:
    """At most one for each rival: to bring on the end, or else to take something from the seat."""
    found = []
    for rival in range(outlook.search.view.seats):
        if rival == outlook.seat:
            continue
        common = _threats_of(outlook, rival, 0)
        for world in range(1, min(WORLDS, len(outlook.ends))):
            if common:
                there = _threats_of(outlook, rival, world)
                common = {subject: text for subject, text in common.items() if subject in there}
        subject = THE_END if THE_END in common else next(iter(common), None)
        if subject is not None:
            found.append(Threat(rival, subject, common[subject]))
    return found


def _is_closing(game: Game) -> bool:
    return game.result is not None or screen_of(game.info).progress(position(game)).last


def _threats_of(outlook: Outlook, rival: int, world: int) -> dict[str, str]:
    """By subject. Only plans that the rival could foresee count, so no lucky roll is a threat."""
    game, rng, seat = outlook.ends[world].copy(), Random(world), outlook.seat
    near = endings.is_near_end(game)
    outlook.search.simulator.play_until_turn(game, rival, rng, before=seat)
    if game.to_move != (rival,):
        return {}
    view = game.view(rival)
    search = Search(outlook.search.evaluator, view, rng)
    can = "may be able to" if view.info.has_secrets(view.options) else "can"
    own, theirs = assets_of(game, seat), assets_of(game, rival)
    found: dict[str, str] = {}
    avoidable = False
    for candidate in search.candidates(search.effort.plans):
        after = game.copy()
        foreseen = follow(after, rival, candidate.plan.moves)
        closing = near and not _is_closing(game) and _is_closing(after)
        avoidable |= not closing
        deeds = {}
        if closing and THE_END not in found:
            gains = [
                things(n - theirs[a], a)
                for a, n in assets_of(after, rival).items()
                if n > theirs[a]
            ]
            gaining = f", gaining {listed(gains[:2])}" if gains else ""
            deeds[THE_END] = f"bring on the end next turn{gaining}"
        for asset, left in assets_of(after, seat).items() if foreseen else ():
            if left < own[asset] and asset not in found:
                deeds[asset] = f"cost you {things(own[asset] - left, asset)} next turn"
        for subject, deed in deeds.items():
            how = uncapitalised(sentence_of(labels_of(view, candidate.plan.moves)))
            found[subject] = f"{who(rival)} {can} {deed}: {how}."
    if not avoidable:  # the end comes whatever the rival does
        found.pop(THE_END, None)
    return found
