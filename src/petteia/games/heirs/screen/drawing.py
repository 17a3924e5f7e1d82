"""Puts the board and panels of Heirs of Prometheus together."""

from __future__ import annotations

from collections import Counter

from markupsafe import Markup

from petteia.engine import NONE, bits
from petteia.engine.words import strong, who
from petteia.games.heirs import card_text, scoring, wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import DECKS
from petteia.games.heirs.pieces import ATTACK
from petteia.games.heirs.rules.adversity import held_threshold
from petteia.games.heirs.rules.influence import means
from petteia.games.heirs.rules.sides import chance_of_winning
from petteia.games.heirs.rules.trade import Term
from petteia.games.heirs.screen import board, trade
from petteia.games.heirs.screen.draft import Choice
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


def draw(scene: Scene) -> Drawing:
    s: State = scene.state
    choice = Choice.drafted(scene)
    macros = TEMPLATES.macros("panels.html")
    panels = [Panel("play", "Turn and hand", [_now(choice), _hand(choice)])]
    prompt = choice.step.prompt(s) if choice.step and choice.path else ""
    buttons = macros.back(choice) if choice.path else Markup()
    if choice.path or isinstance(choice.step, Term):
        scene.placed.update(scene.legal)
    if isinstance(choice.step, Term):
        title = "Your offer" if choice.step.seat == s.active else "Your counter-offer"
        panels.append(Panel("offer", title, trade.Dialog(choice, choice.step).html(), "sheet"))
        prompt = f"{strong(title)} to {who(choice.step.offer.partner)}: pick the terms and send it."
        buttons = Markup()
    elif choice.kind == "pick_polis":
        poleis = macros.poleis(scene, choice, faces_of(s.box))
        panels.append(Panel("poleis", "The poleis", poleis, "sheet"))
    elif s.offer is not None and s.box.moves.counter in choice.legal:
        counter = choice.act(s.box.moves.counter, terms=trade.mirrored(s.box, s.offer))
        buttons = macros.answers(scene.act(s.box.moves.accept), counter)
    scene.placed.discard(s.box.moves.no_discount)  # it reads as a pass, so it is in the bar as well
    return Drawing(
        board.pieces(scene, choice),
        scene.public(_seats),
        panels,
        status=_status(s),
        attend="play",
        prompt=prompt,
        buttons=buttons,
        ending=_ending(scene) if s.result else None,
    )


def _status(s: State) -> str:
    if not s.round:
        return "Set-up"
    if s.result:
        return f"Ended in round {s.round}"
    return f"Round {s.round} · " + ("the last" if s.ending else f"{s.pool} glory left")


def _now(choice: Choice) -> Markup:
    """The contention, offer or turn that is under way, with whatever there is to pick from."""
    s = choice.state
    scene = choice.scene
    faces = faces_of(s.box)
    macros = TEMPLATES.macros("turn.html")
    offered = options(choice)
    if s.contention is not None:
        chance = chance_of_winning(s.box, s.contention, ATTACK)
        drawn = macros.contention(scene, s.contention, faces, chance, offered)
    elif s.offer is not None:
        drawn = TEMPLATES.macros("trade.html").offer(scene, s.offer, faces)
    elif offered and choice.kind != "actions":
        title = ""
        if choice.step and choice.source != NONE:
            purse = wording.influence(means(s, choice.step.seat, choice.source))
            title = f"{wording.district(s.box, choice.source)} can spend {purse}"
        drawn = macros.choose(scene, choice.kind, title, offered)
    else:
        drawn = macros.turn(scene, choice, faces, held_threshold(s), offered)
    return Markup(drawn)


def _backs(s: State, seat: int) -> list[tuple[str, int]]:
    """A hand as the table sees it, whatever the viewer remembers of it (VIS-2)."""
    held = Counter(s.box.deck_of(card) for card in s.players[seat].hand.cards)
    return [(DECKS[deck], number) for deck, number in sorted(held.items())]


def _hand(choice: Choice) -> Markup:
    s = choice.state
    scene = choice.scene
    macros = TEMPLATES.macros("panels.html")
    seat = s.active if scene.seat is None else scene.seat
    limit = s.hand_limit if seat == s.active else s.box.data.constants.hand_limit
    if scene.seat is None:
        drawn = macros.hidden_hand(scene, seat, _backs(s, seat))
    else:
        drawn = macros.hand(hand(choice, seat), len(s.players[seat].hand), limit)
    return Markup(drawn)


def _seats(scene: Scene) -> list[Markup]:
    s: State = scene.state
    winning = scoring.standings(s)[: s.box.winners]
    return [_seat(scene, seat, seat in winning) for seat in range(s.box.seats)]


def _seat(scene: Scene, seat: int, winning: bool) -> Markup:
    s: State = scene.state
    drawn: Markup = TEMPLATES.macros("panels.html").seat(
        scene,
        seat,
        faces_of(s.box),
        _backs(s, seat),
        bits(s.truce_partners(seat)),
        scoring.glory_due(s, seat),
        winning and s.players[seat].glory > 0,
        _objective(s, seat),
    )
    return drawn


def _objective(s: State, seat: int) -> str:
    """How a seat stands on its monument's objective (END-4); empty without one."""
    if s.players[seat].monument == NONE:
        return ""
    counted = s.box.monuments[s.players[seat].monument].objective
    own = scoring.counter(s, seat, counted)
    best = own - scoring.lead(s, seat, counted)
    return f"{card_text.COUNTERS[counted].capitalize()}: {own}, against the best rival's {best}"


def _ending(scene: Scene) -> Markup:
    s: State = scene.state
    order = scoring.standings(s)
    rows = [(seat, scoring.wins_by_monument(s, seat), _objective(s, seat)) for seat in order]
    drawn: Markup = TEMPLATES.macros("panels.html").ending(scene, rows, faces_of(s.box))
    return drawn
