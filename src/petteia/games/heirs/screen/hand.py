"""The viewer's hand, and what a click on each card does."""

from __future__ import annotations

from collections import Counter
from typing import Final, NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, Refusal
from petteia.games.heirs.cards import DEVELOPMENT
from petteia.games.heirs.rules.abilities import Target
from petteia.games.heirs.rules.develop import TREASURER_THERE, DevelopCard
from petteia.games.heirs.rules.draft import Draft
from petteia.games.heirs.screen import draft
from petteia.games.heirs.screen.faces import Face, faces_of
from petteia.games.heirs.state import State
from petteia.screen import Scene

# By question, the verb of its moves that point at a card in hand.
VERBS: Final = {
    "discard": "discard",
    "give_card": "give",
    "develop_card": "build",
    "expand_mode": "build",
    "discount": "discount",
}


class Held(NamedTuple):
    id: str
    face: Face
    copies: int
    control: Markup
    chosen: bool  # its target is being picked


def hand(scene: Scene[State], seat: int) -> tuple[Held, ...]:
    box = scene.state.box
    faces = faces_of(box).cards
    step = scene.step
    aimed = box.abilities[step.ability].card if isinstance(step, Target) else NONE
    return tuple(
        Held(
            box.card_ids[card],
            faces[card],
            copies,
            _control(scene, card, faces[card].full),
            card == aimed,
        )
        for card, copies in Counter(scene.state.players[seat].hand.cards).items()
    )


def _control(scene: Scene[State], card: int, about: Markup) -> Markup:
    box = scene.state.box
    kind = scene.kind
    ability = box.cards[card].ability
    if kind in VERBS:
        move = box.by_text.get(f"{VERBS[kind]} {box.card_ids[card]}")
        if move is None:
            assert scene.step is not None
            return scene.refused("This card cannot be used for that", scene.step.rule, about)
        return draft.control(scene, move, about)
    if box.decks[card] == DEVELOPMENT:
        if kind != "ability":
            return scene.tip(about)
        developing = scene.after(box.moves.develop)
        if developing is not None:
            return draft.control(developing, box.moves.build[card], about)
        why = _why_not_built(scene, card)
        return scene.refused(why.reason, why.rule, about) if why else scene.tip(about)
    assert ability is not None
    # Until a district is chosen an action is neither open nor barred, so it stays readable.
    timely = kind == "ability" or kind.endswith("_window")
    if timely or (kind == "actions" and ability.trigger == "special_turn"):
        return draft.control(scene, box.moves.use[ability.number], about)
    return scene.tip(about)


def _why_not_built(scene: Scene[State], card: int) -> Refusal | None:
    """The reason for this card, where the chosen district cannot Develop at all."""
    s, step = scene.state, scene.step
    assert isinstance(step, Draft)
    if s.has_treasurer(step.source):
        return TREASURER_THERE
    return DevelopCard(step.menu, step.source).refuse(s, s.box.moves.build[card])
