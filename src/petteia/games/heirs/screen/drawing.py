"""Puts the board and panels of Heirs of Prometheus together."""

from __future__ import annotations

from markupsafe import Markup

from petteia.engine import NONE
from petteia.engine.words import strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.pieces import ATTACK
from petteia.games.heirs.rules.adversity import held_threshold
from petteia.games.heirs.rules.influence import means
from petteia.games.heirs.rules.sides import chance_of_winning
from petteia.games.heirs.rules.trade import Term
from petteia.games.heirs.screen import board, draft, seats, trade
from petteia.games.heirs.screen.faces import TEMPLATES, faces_of
from petteia.games.heirs.screen.hand import hand
from petteia.games.heirs.screen.layout import layout_of
from petteia.games.heirs.screen.options import options
from petteia.games.heirs.screen.scenery import landscape_of
from petteia.games.heirs.state import State
from petteia.screen import Backdrop, Drawing, Panel, Scene


def backdrop(box: Box) -> Backdrop:
    layout = layout_of(box.board)
    svg = TEMPLATES.render("backdrop.svg", layout=layout, land=landscape_of(layout))
    return Backdrop(svg, layout.width, layout.height, legible=0.85)


def cover() -> Markup:
    return TEMPLATES.render("cover.svg")


def draw(scene: Scene[State]) -> Drawing:
    s = scene.state
    choice = draft.drafted(scene)
    macros = TEMPLATES.macros("panels.html")
    panels = [Panel("play", "Turn and hand", [_now(choice), _hand(choice)])]
    prompt = choice.step.prompt(s) if choice.step and choice.run else ""
    buttons = macros.back(draft.back(choice)) if choice.run else Markup()
    bar: list[str] | None = None
    if choice.run or isinstance(choice.step, Term):
        bar = []
    elif scene.kind == "discount":  # declining it reads as a pass, so it is in the bar as well
        bar = [s.box.moves.no_discount]
    if isinstance(choice.step, Term):
        title = "Your offer" if choice.step.seat == s.active else "Your counter-offer"
        panels.append(Panel("offer", title, trade.Dialog(choice, choice.step).html(), "sheet"))
        prompt = f"{strong(title)} to {who(choice.step.offer.partner)}: pick the terms and send it."
        buttons = Markup()
    elif choice.kind == "pick_polis":
        poleis = macros.poleis(scene, faces_of(s.box))
        panels.append(Panel("poleis", "The poleis", poleis, "sheet", large=True, align="centre"))
    elif s.offer is not None and s.box.moves.counter in choice.legal:
        counter = draft.control(choice, s.box.moves.counter, terms=trade.mirrored(s.box, s.offer))
        buttons = macros.answers(scene.act(s.box.moves.accept), counter)
    return Drawing(
        board.pieces(scene, choice),
        scene.public(seats.seats),
        panels,
        status=_status(s),
        ended_by=f"The pool of glory ran out, and round {s.round} was played to its end.",
        attend="play",
        prompt=prompt,
        buttons=buttons,
        bar=bar,
        ending=seats.ending(scene) if s.result else None,
    )


def _status(s: State) -> str:
    if not s.round:
        return "Set-up"
    if s.result:
        return f"Ended in round {s.round}"
    return f"Round {s.round}" + ("" if s.ending else f" · {s.pool} glory left")


def _now(scene: Scene[State]) -> Markup:
    """The contention, offer or turn that is under way, with whatever there is to pick from."""
    s = scene.state
    faces = faces_of(s.box)
    macros = TEMPLATES.macros("turn.html")
    offered = options(scene)
    if s.contention is not None:
        chance = chance_of_winning(s.box, s.contention, ATTACK)
        drawn = macros.contention(scene, s.contention, faces, chance, offered)
    elif s.offer is not None:
        drawn = TEMPLATES.macros("trade.html").offer(scene, s.offer, faces)
    elif offered and scene.kind != "actions":
        title = ""
        if scene.step and draft.source(scene) != NONE:
            purse = wording.influence(means(s, scene.step.seat, draft.source(scene)))
            title = f"{wording.district(s.box, draft.source(scene))} can spend {purse}"
        drawn = macros.choose(scene, scene.kind, title, offered)
    else:
        drawn = macros.turn(scene, faces, held_threshold(s), offered)
    return drawn


def _hand(scene: Scene[State]) -> Markup:
    s = scene.state
    macros = TEMPLATES.macros("panels.html")
    seat = s.active if scene.seat is None else scene.seat
    limit = s.hand_limit if seat == s.active else s.box.data.constants.hand_limit
    if scene.seat is None:
        drawn = macros.hidden_hand(scene, seat, seats.backs(s, seat))
    else:
        drawn = macros.hand(hand(scene, seat), len(s.players[seat].hand), limit)
    return drawn
