"""An action while it is being put together. Its draft reads "MOVE;MOVE|TERMS".

The first parts of an action change nothing (ACT-5), so they are only drafted. A player can look
through each district's options and step back, and the last click sends the whole run. The terms
are those of a trade offer.
"""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import Markup

from petteia.engine import NONE, Move
from petteia.engine.step import facts_of
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.rules.draft import Draft
from petteia.games.heirs.rules.expand import ExpandTarget
from petteia.games.heirs.rules.trade import Partner
from petteia.games.heirs.state import State
from petteia.screen import Scene


def drafted(scene: Scene[State]) -> Scene[State]:
    """The scene of the question that the draft has reached."""
    for text in scene.draft.partition("|")[0].split(";"):
        later = scene.after(text) if text in scene.legal and _leads_on(scene, text) else None
        if later is None:
            break
        scene = later
    return scene


def facts(scene: Scene[State]) -> QuestionFacts:
    """What the scene's question is about."""
    return facts_of(scene.step, scene.state, QuestionFacts())


def source(scene: Scene[State]) -> int:
    """The district whose action is being chosen, or NONE."""
    return scene.step.source if isinstance(scene.step, Draft) else NONE


def control(scene: Scene[State], move: Move, tip: Markup | str = "", terms: str = "") -> Markup:
    """Attributes for the thing that drafts or plays a move, or says why it cannot."""
    if move in scene.legal and _leads_on(scene, move):
        return scene.edit(text_of((*scene.run, move), terms), scene.label(move), tip, [move])
    return scene.act_or_tip(move, tip)


def back(scene: Scene[State]) -> Markup:
    """Attributes that return to the district's abilities, or from there to the start."""
    return scene.edit(text_of(scene.run[:1] if len(scene.run) > 1 else ()), "Back")


def text_of(run: Sequence[str], terms: str = "") -> str:
    return ";".join(run) + (f"|{terms}" if terms else "")


def _leads_on(scene: Scene[State], text: str) -> bool:
    """Whether a legal move is drafted: it only opens another question."""
    move = scene.legal[text]
    if scene.kind == "ability" and move.verb in ("use", "play"):
        return scene.state.box.abilities[move.a].target != "source"
    if move.verb == "target":
        return isinstance(scene.step, Partner | ExpandTarget)
    return move.verb in ("act", "develop", "expand", "trade", "counter")
