"""Each seat's panel."""

from __future__ import annotations

from typing import NamedTuple

from markupsafe import Markup

from petteia.games.xidit import scoring
from petteia.games.xidit.screen import board
from petteia.games.xidit.screen.faces import TEMPLATES
from petteia.games.xidit.state import State
from petteia.games.xidit.terms import WEALTH
from petteia.games.xidit.visibility import holdings_shown
from petteia.screen import Scene


class Holdings(NamedTuple):
    """What a seat keeps behind its screen, besides gold."""

    units: tuple[int, ...]
    bards: int
    stories: int
    held: int


def seats(scene: Scene[State]) -> list[Markup]:
    s, draw = scene.state, TEMPLATES.macros("seats.html").seat
    wealth = next((held.scores for held in s.assessed if held.kind == WEALTH), None)
    closed, drawn = not s.bastion_open(), []
    for seat, (influence, reputation, progress) in enumerate(scene.public(_open_facts)):
        player, gold, has = s.players[seat], wealth[seat] if wealth else None, None
        if holdings_shown(s, scene.view.viewer, seat):
            gold = player.gold
            has = Holdings(tuple(player.units), player.bards, player.stories, player.held)
        standing = gold, influence, reputation
        starts = seat == s.first and s.result is None
        drawn.append(draw(scene.neutral, s.box, standing, closed, starts, has, progress))
    return drawn


def _open_facts(scene: Scene[State]) -> list[tuple[int, int, str]]:
    """By seat: influence, reputation, and how far it is with a secret choice."""
    s = scene.state
    influence, reputation = scoring.influence(s), board.open_reputation(s)
    return [(influence[n], reputation[n], _progress(scene, n)) for n in range(s.box.seats)]


def _progress(scene: Scene[State], seat: int) -> str:
    s = scene.state
    if seat in scoring.eliminated(s):
        return "out"
    if s.picks and scene.view.to_move:
        return "choosing" if seat in scene.view.to_move else "sealed"
    return ""
