"""Spells and Tactics as cards, with what clicking each does."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import Move
from petteia.engine.words import count
from petteia.games.heroes.powers import CAST, Cost
from petteia.games.heroes.rules.continuous import hand_limit, price
from petteia.games.heroes.rules.research import conjured
from petteia.games.heroes.rules.spells import Finish, Poll
from petteia.games.heroes.rules.tactics import needs_sacrifice
from petteia.games.heroes.screen.actions import begun
from petteia.games.heroes.screen.faces import Face, faces_of
from petteia.games.heroes.state import READY, STAGES, Casting, State
from petteia.screen import Scene

# The questions that a spell card answers.
SPELL_KINDS = ("cast", "combat_spell", "interrupt", "discard", "research", "ready")
NOTHING = Markup()


class Card(NamedTuple):
    face: Face
    price: Cost
    vp: int
    control: Markup = NOTHING
    note: str = ""  # such as a Scribed spell's stage


def spell(s: State, seat: int, card: int, control: Markup = NOTHING, note: str = "") -> Card:
    data = s.box.spells[card]
    cost = price(s, seat, "spell", data.cost)
    return Card(faces_of(s.box)[data.number], cost, data.vp, control, note)


def tactic(s: State, seat: int, card: int, control: Markup = NOTHING, note: str = "") -> Card:
    data = s.box.tactics[card]
    cost = price(s, seat, "tactic", data.cost)
    return Card(faces_of(s.box)[data.number], cost, data.vp, control, note)


def held(scene: Scene[State], seat: int, idle: bool) -> list[Card]:
    """A seat's hand, if it is the viewer's, and its Scribed spells. A click begins a Cast."""
    s = scene.state
    player, table = s.players[seat], s.box.moves
    casting = None if idle else begun(scene, CAST)

    def card_of(card: int, move: Move | None, note: str = "") -> Card:
        shown = spell(s, seat, card, note=note)
        if casting and move is not None and move in casting.legal:
            return shown._replace(control=casting.act(move, tip=shown.face.tip))
        return shown._replace(control=scene.tip(shown.face.tip))

    hand = player.hand.cards if seat == scene.seat else ()
    return [card_of(card, table.cast[card]) for card in hand] + [
        card_of(card, table.cast_scribed[card] if stage == READY else None, STAGES[stage])
        for card, stage in player.scribed
    ]


def _sacrifice_note(scene: Scene[State], seat: int, move: Move) -> str:
    short = needs_sacrifice(scene.state, seat, scene.state.box.tactics[move.a])
    return "sacrifice" if short and move in scene.legal else ""


def offered(scene: Scene[State]) -> list[Card]:
    """The cards that the question is about, playable or not."""
    s = scene.state
    seat, table, kind = scene.seat, s.box.moves, scene.kind
    if seat is not None and kind == "tactic":
        return [
            tactic(s, seat, move.a, scene.act(move), _sacrifice_note(scene, seat, move))
            for move in table.tactic
        ]
    if seat is None or kind not in SPELL_KINDS:
        return []
    player = s.players[seat]
    found = []
    if kind != "ready":
        moves = {"discard": table.discard, "research": table.scribe}.get(kind, table.cast)
        found = [spell(s, seat, card, scene.act(moves[card])) for card in player.hand.cards]
    if kind in ("cast", "ready"):
        scribed: dict[int, Move] = table.ready if kind == "ready" else table.cast_scribed
        for card, stage in player.scribed:
            move = scribed[card]
            # Of two copies in different stages, the move names only one.
            other_copy = move in scene.legal and (stage == READY) == (kind == "ready")
            control = NOTHING if other_copy else scene.act(move)
            found.append(spell(s, seat, card, control, STAGES[stage]))
    return found


def unanswered(s: State) -> list[Casting]:
    """The spells that can still be interrupted. One that takes effect may last a whole battle."""
    stages = [step for step in s.agenda if isinstance(step, (Poll, Finish))]
    return [each for each, step in zip_longest(s.casting, stages) if not isinstance(step, Finish)]


def deck(scene: Scene[State]) -> tuple[str, Markup] | None:
    """What Conjuring does and its control, if the viewer is researching."""
    if scene.kind != "research" or scene.seat is None:
        return None
    s = scene.state
    drawn, kept = count(conjured(s, scene.seat), "spell"), hand_limit(s, scene.seat)
    return f"Draw {drawn}, then keep {kept} in hand.", scene.act(s.box.moves.conjure)
