"""Moves that do more, or less, than their controls show, and so are confirmed first."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.engine import NONE, Move
from petteia.engine.words import count
from petteia.games.concordia.rules.actions import copies, repeated_card
from petteia.games.concordia.rules.prefect import output
from petteia.games.concordia.rules.senator import BuyCard
from petteia.games.concordia.rules.storehouse import must_choose
from petteia.games.concordia.state import State
from petteia.screen import Scene

LAST_TURNS = "you take the Concordia card, and the others have one more turn."


def warning(scene: Scene[State], run: Sequence[str]) -> str:
    s = scene.state
    move, player = s.box.by_text[run[-1]], s.players[s.active]
    if move.verb == "play":
        return _card_warning(scene, move)
    if move.verb == "produce":
        return _overflow(s, output(s, move.a, s.active, s.active, s.markers[move.a]))
    if s.concordia != NONE:
        return ""
    if move.verb == "build" and player.houses.bit_count() + 1 == s.box.houses:
        return f"This is your last house: {LAST_TURNS}"
    if move.verb == "take" and len(s.deck) + len(s.row) - s.row.count(NONE) == 1:
        return f"This is the last card: {LAST_TURNS}"
    return ""


def _card_warning(scene: Scene[State], move: Move) -> str:
    s = scene.state
    player, face = s.players[s.active], s.box.faces[move.a]
    if face.action == "diplomat":
        return scene.forced_after(move) if copies(s, s.active) else "There is no card to copy."
    if face.action == "magister" and repeated_card(s.box, player.pile) == NONE:
        return "There is no card to repeat."
    if face.actions in (("senator",), ("consul",)):
        buying = BuyCard(s.active, 1, face.action == "senator")
        if buying.moves(s) == [s.box.moves.done]:
            return "You cannot pay for any card."
    if face.good == NONE:
        return ""
    if houses := (player.houses & s.cities_of[face.good]).bit_count():
        return _overflow(s, (houses,))
    return f"You have no house in a {s.box.goods[face.good]} city."


def _overflow(s: State, batch: tuple[int, ...]) -> str:
    """Goods that would be lost with no question of which to keep (STO-4)."""
    room = s.room(s.players[s.active])
    if sum(batch) <= room or must_choose(batch, room):
        return ""
    return f"Your storehouse has no room for {count(sum(batch) - room, 'good')}."
