"""The viewer's hand, and what a click on each card does."""

from __future__ import annotations

from collections import Counter
from typing import Final, NamedTuple

from markupsafe import Markup

from petteia.engine import NONE
from petteia.games.heirs.cards import DEVELOPMENT
from petteia.games.heirs.rules.abilities import Target
from petteia.games.heirs.screen.draft import Choice
from petteia.games.heirs.screen.faces import Face, faces_of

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


def hand(choice: Choice, seat: int) -> list[Held]:
    box = choice.state.box
    faces = faces_of(box).cards
    step = choice.step
    aimed = box.abilities[step.ability].card if isinstance(step, Target) else NONE
    return [
        Held(
            box.card_ids[card],
            faces[card],
            copies,
            _control(choice, card, faces[card].full),
            card == aimed,
        )
        for card, copies in Counter(choice.state.players[seat].hand.cards).items()
    ]


def _control(choice: Choice, card: int, about: Markup) -> Markup:
    s = choice.state
    box = s.box
    scene = choice.scene
    kind = choice.kind
    ability = box.cards[card].ability
    if kind in VERBS:
        move = box.by_text.get(f"{VERBS[kind]} {box.card_ids[card]}")
        if move is None:
            assert choice.step is not None
            return scene.refused("This card cannot be used for that", choice.step.rule, about)
        return choice.act(move, about)
    if box.decks[card] == DEVELOPMENT:
        if kind != "ability":
            return scene.tip(about)
        if s.has_treasurer(choice.source):
            return choice.act(box.moves.develop, about)
        return choice.after(box.moves.develop).act(box.moves.build[card], about)
    assert ability is not None
    # Until a district is chosen an action is neither open nor barred, so it stays readable.
    timely = kind == "ability" or kind.endswith("_window")
    if timely or (kind == "actions" and ability.trigger == "special_turn"):
        return choice.act(box.moves.use[ability.number], about)
    return scene.tip(about)
