"""What stands on the map, and what a click on each district does.

`scene` is the viewer's own, and `choice` that of the question which its draft has reached.
"""

from __future__ import annotations

import math
from typing import Final

from markupsafe import Markup

from petteia.engine import NONE, Move, bits
from petteia.engine.words import listed, whose
from petteia.games.heirs import wording
from petteia.games.heirs.cards import EACH_COLOUR
from petteia.games.heirs.pieces import Contention
from petteia.games.heirs.rules.abilities import Target
from petteia.games.heirs.rules.connection import network, why_cut_off
from petteia.games.heirs.rules.consecrate import displayed
from petteia.games.heirs.rules.officials import official_of
from petteia.games.heirs.rules.passage import opened_by
from petteia.games.heirs.rules.sides import NEUTRAL, defenders_of, limit
from petteia.games.heirs.screen import draft, plaques
from petteia.games.heirs.screen.districts import figures_in, sites
from petteia.games.heirs.screen.faces import TEMPLATES, faces_of
from petteia.games.heirs.screen.layout import layout_of
from petteia.games.heirs.screen.plaques import Figure
from petteia.games.heirs.state import State
from petteia.screen import Point, Scene
from petteia.screen.markup import roster_for

# By question, the verb of its moves that point at a district.
VERBS: Final = {
    "actions": "act",
    "target": "target",
    "source": "source",
    "place_revolt": "revolt",
    "quell": "quell",
    "place_influence": "place",
    "open_district": "open",
}


def pieces(scene: Scene[State], choice: Scene[State]) -> list[str]:
    s = scene.state
    layout = layout_of(s.box.board)
    macros = TEMPLATES.macros("board.svg")
    drawn = _Map(scene, choice)
    arrow = ""
    if s.contention is not None:
        arrow = _arrow(layout.plaques[s.contention.source], layout.plaques[s.contention.target])
    return [
        plaques.ground(s.box, drawn.seats, tuple(s.controller), drawn.lit),
        *("<g>", *map(drawn.district, range(len(layout.plaques))), "</g>"),
        _decks(choice) if choice.kind == "deck" else scene.public(_decks),
        _prizes(choice) if choice.kind == "monument" else scene.public(_prizes),
        macros.arrow(arrow),
    ]


def _decks(scene: Scene[State]) -> Markup:
    s, piles = scene.state, []
    for number, deck in enumerate(s.decks):
        about = plaques.pile(s.box, number, len(deck), s.discards[number])
        asked = scene.kind == "deck" and number in EACH_COLOUR
        control = scene.act_or_tip(s.box.moves.deck[number], about) if asked else None
        piles.append((len(deck), deck.cards[0] if deck.cards else NONE, about, control))
    at = layout_of(s.box.board).decks
    return TEMPLATES.macros("board.svg").decks(scene.neutral, at, faces_of(s.box), tuple(piles))


def _prizes(scene: Scene[State]) -> Markup:
    s = scene.state
    monuments = {each: plaques.on_display(s.box, each) for each in displayed(s)}
    at, macro = layout_of(s.box.board).prizes, TEMPLATES.macros("board.svg").prizes
    return macro(scene, at, faces_of(s.box), monuments)


class _Map:
    """What all districts of one drawing share."""

    def __init__(self, scene: Scene[State], choice: Scene[State]) -> None:
        s = self.s = choice.state
        self.scene = scene
        self.choice = choice
        self.sites = scene.public(sites)
        self.seats = tuple((scene.colour(seat), scene.mark(seat)) for seat in range(s.box.seats))
        self.seat = s.active if scene.seat is None else scene.seat
        self.lit = s.box.board.everywhere if s.result else network(s, self.seat)
        self.chosen = _chosen(choice)
        self.expansion: Scene[State] | None = None
        if choice.kind == "ability":
            self.expansion = choice.after(s.box.moves.expand)

    def district(self, number: int) -> Markup:
        s, site = self.s, self.sites[number]
        board = s.box.board
        territory = board.territory_of[number]
        walled = bool(board.polis_territories >> territory & 1)
        outside, flag, figures = "", site.flag, site.figures
        if not self.lit >> territory & 1:
            flag = flag or "barred" * (not walled)
            if cut := why_cut_off(s, self.seat, territory):
                outside = f" Outside {whose(self.seat)} network: {cut.reason} ({cut.rule})."
        facts = site.facts + outside + " Ready to act." * (flag == "ready")
        about = plaques.about(facts, roster_for(facts, self.scene.neutral.roster), site.cards)
        control, classes = self._control(number, about)
        if classes == "inviting":
            figures += (Figure("ghost", s.active, 15, -44),)
        if number in self.chosen:
            # A phone keeps what is "chosen" in sight, which far targets need more than a source.
            far = self.choice.kind in ("target", "deck", "monument")
            classes += " source" if far else " chosen"
        return plaques.district(
            s.box, number, walled, site.plaque, figures, flag, classes, control, self.seats
        )

    def _control(self, district: int, about: Markup) -> tuple[Markup, str]:
        choice = self.choice
        if choice.step is None:
            return self.scene.tip(about), ""
        s = self.s
        box = s.box
        if self.expansion and box.moves.target[district] in self.expansion.legal:
            return draft.control(self.expansion, box.moves.target[district], about), "inviting"
        if choice.kind == "ability" and choice.run and district != draft.source(choice):
            other = box.moves.act.get(district)
            if other in self.scene.legal:
                return draft.control(self.scene, other, about), "quiet"
        move = _move_at(choice, district)
        if isinstance(choice.step, Target) and move in choice.legal:
            about = self.scene.words(_strengths(s, choice.step, district)) + about
        return (self.scene.tip(about) if move is None else draft.control(choice, move, about)), ""


def _move_at(choice: Scene[State], district: int) -> Move | None:
    """The move that a click on a district means, legal or not."""
    s = choice.state
    box = s.box
    territory = box.board.territory_of[district]
    step = choice.step
    if step is None:
        return None
    if choice.kind in ("exile", "lose_official"):
        mine = any(figure.seat == step.seat for figure in figures_in(s, district))
        return (
            box.moves.withdraw[territory] if mine and official_of(s, step.seat, territory) else None
        )
    if choice.kind == "expand_mode":
        return box.moves.keep if district == draft.facts(choice).target else None
    if choice.kind == "pay":
        ways = [move for move in choice.legal.values() if move.a == district]
        return ways[0] if len(ways) == 1 else None
    if choice.kind not in VERBS:
        return None
    move = box.by_text.get(f"{VERBS[choice.kind]} {box.board.district_ids[district]}")
    # A rival's district needs no excuse for not being one's own.
    mine = step.seat in (s.controller[territory], s.owner(district))
    return move if mine or choice.kind == "target" else None


def _strengths(s: State, step: Target, target: int) -> str:
    """What each principal could commit to a contention there (CONT-3, CONT-4)."""
    ability = s.box.abilities[step.ability]
    if not ability.contest:
        return ""
    c = Contention(step.ability, step.seat, step.source, target, s.box.decks[ability.card], 0)
    found = defenders_of(s, ability.contest, target)
    c.defenders = found & s.box.all_seats
    twin = s.copy()
    twin.contention = c  # abilities' conditions are read from it
    parts = [
        f"the neutral has {wording.power(limit(twin, c, seat))}"
        if seat == NEUTRAL
        else f"{whose(seat)} limit is {limit(twin, c, seat)}"
        for seat in (step.seat, *bits(found))
    ]
    return f"{listed(parts)}."


def _chosen(choice: Scene[State]) -> set[int]:
    """The districts that the question or the contention is about."""
    s = choice.state
    board = s.box.board
    facts = draft.facts(choice)
    found = {facts.source, facts.target, facts.district}
    if s.contention is not None:
        found |= {s.contention.source, s.contention.target}
    if choice.kind == "grant" and choice.step:
        found |= {board.districts_in[each][0] for each in bits(opened_by(s, choice.step.seat))}
    return found


def _arrow(start: Point, end: Point) -> str:
    """Path data for a bow from one plaque's edge to another's."""
    length = math.dist(start, end)
    if not length:
        return ""
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    trim = min(40, length / 3.2)
    x0, y0 = start[0] + dx * trim, start[1] + dy * trim
    x1, y1 = end[0] - dx * trim, end[1] - dy * trim
    bow = (length - 2 * trim) / 6
    x, y = (x0 + x1) / 2 + dy * bow, (y0 + y1) / 2 - dx * bow
    return f"M{x0:.0f} {y0:.0f}Q{x:.0f} {y:.0f} {x1:.0f} {y1:.0f}"
