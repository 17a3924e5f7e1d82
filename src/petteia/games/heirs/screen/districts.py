"""What every viewer sees of each district."""

from __future__ import annotations

from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE
from petteia.engine.words import count, icon, listed, who, whose
from petteia.games.heirs import scoring, wording
from petteia.games.heirs.rules.actions import ready
from petteia.games.heirs.screen import plaques
from petteia.games.heirs.screen.faces import TEMPLATES, faces_of
from petteia.games.heirs.screen.plaques import Figure
from petteia.games.heirs.state import State
from petteia.screen import Scene


class Site(NamedTuple):
    plaque: Markup
    figures: tuple[Figure, ...]
    facts: str  # marked-up words
    cards: Markup
    flag: str  # "ready", "acted" or ""


def sites(scene: Scene[State]) -> list[Site]:
    s = scene.state
    acting = s.phase == "actions"
    able = ready(s) if acting else []
    found = []
    for district in range(len(s.box.board.district_ids)):
        figures = figures_in(s, district)
        plaque, cards = _plaque(scene, district)
        flag = "ready" if district in able else "acted" * (acting and s.acted >> district & 1)
        facts = " ".join(_facts(s, district, figures))
        found.append(Site(plaque, tuple(figures), facts, cards, flag))
    return found


def _plaque(scene: Scene[State], district: int) -> tuple[Markup, Markup]:
    """A district's plaque as it lies on the map, and its cards in full for the tip."""
    s = scene.state
    box, owner = s.box, s.owner(district)
    if district in box.board.polis_districts:
        polis = s.players[owner].polis
        cards = faces_of(box).poleis[polis] if polis != NONE else Markup()
        return plaques.capital(box, district, polis, scene.colour(owner)), cards
    if s.has_monument(district):
        player = s.players[owner]
        face = faces_of(box).monuments[player.monument]
        return TEMPLATES.macros("board.svg").monument(face, player.activation), face.full
    rolled: tuple[int, ...] = ()
    if s.phase == "production" and owner != NONE:  # PRO-2, PRO-4
        black, red = s.dice
        rolled = (black,) * (owner == s.active) + (red,) * (red != black)
    bare = not s.has_treasurer(district) and not s.has_token(district)
    stack = s.stacks[district]
    plaque = plaques.stacked(box, district, stack, s.stores[district], rolled, bare)
    return plaque, plaques.opened(box, stack)


def figures_in(s: State, district: int) -> list[Figure]:
    board = s.box.board
    territory = board.territory_of[district]
    ruler = s.controller[territory]
    if district in board.polis_districts:
        return [Figure("archon", ruler, -36, 2)]
    found = []
    if ruler != NONE and not board.polis_territories >> territory & 1:
        found.append(Figure("tyrant", ruler, 15, -44))
    crowded = s.has_treasurer(district) and s.has_token(district)
    if s.has_treasurer(district):
        found.append(Figure("treasurer", s.treasurer[territory], 19 if crowded else 32, 11))
    x = 40 if crowded else 32
    if s.has_revolt(district):
        found.append(Figure("revolt", NONE, x, 10))
    elif s.has_precept(district):
        emissary = s.emissary[territory]
        found.append(Figure("precept" if emissary == NONE else "emissary", emissary, x, 8))
    return found


def _facts(s: State, district: int, figures: list[Figure]) -> list[str]:
    board = s.box.board
    territory = board.territory_of[district]
    standing = [
        f"{whose(each.seat)} {icon(each.type)}"
        if each.seat != NONE
        else f"a {'neutral ' * (each.type == 'precept')}{icon(each.type)}"
        for each in figures
    ]
    ruler = s.controller[territory]
    rule = "neutral" if ruler == NONE else f"controlled by {who(ruler)}"
    lines = [f"{board.district_names[district]} is {rule}."]
    if standing:
        lines.append(f"Here: {listed(standing)}.")
    top = scoring.top_official(s, territory)
    if top not in (NONE, ruler):
        lines.append(f"Its glory goes to {who(top)}.")
    if s.has_monument(district):
        tokens = s.players[ruler].activation
        lines.append(f"{count(tokens, 'activation token')} left." if tokens else "Activated.")
    if any(s.stores[district]):
        lines.append(f"It stores {wording.influence(s.stores[district])}.")
    return lines
