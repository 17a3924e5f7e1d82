"""What lies beside the map: the seats, the hand, the cards for sale, the provinces, the forum."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, Move, bits
from petteia.engine.words import count
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.box import GODS, SALT, Box
from petteia.games.concordia.rules.forum import ChoosePatrician
from petteia.games.concordia.rules.prefect import cash_on_markers, output
from petteia.games.concordia.screen.faces import Card, Tile, card_faces, tile_face
from petteia.games.concordia.screen.layout import layout_of
from petteia.games.concordia.state import State, unsold
from petteia.screen import Panel, Scene, Templates

TEMPLATES = Templates(__package__)


class Holdings(NamedTuple):
    """What a seat's panel shows."""

    coins: int
    houses: int
    hand: tuple[tuple[str, str], ...]  # each card's name and god; both empty if it is concealed
    pile: tuple[tuple[str, str], ...]
    store: tuple[str, ...]  # goods, then colonists
    room: int
    magnus: bool
    concordia: bool
    tiles: tuple[Tile, ...]


def seats(scene: Scene[State]) -> list[Markup]:
    box, draw = scene.state.box, TEMPLATES.macros("panels.html").seat
    return [draw(scene.neutral, box, _holdings(scene, seat)) for seat in range(box.seats)]


def _holdings(scene: Scene[State], seat: int) -> Holdings:
    s = scene.state
    box, player = s.box, s.players[seat]
    hand, pile = s.visible_cards(seat, scene.view.viewer)
    stored = zip((*box.goods, *KINDS), (*player.goods, *player.stored), strict=True)
    return Holdings(
        player.coins,
        player.houses.bit_count(),
        _named(box, hand),
        _named(box, pile),
        tuple([name for name, units in stored for _ in range(units)]),
        s.room(player),
        s.magnus == seat,
        s.concordia == seat,
        tuple([tile_face(box, tile) for tile in bits(player.tiles)]),
    )


@lru_cache(maxsize=1024)
def _named(box: Box, cards: tuple[int, ...]) -> tuple[tuple[str, str], ...]:
    faces = [None if card == NONE else box.faces[card] for card in cards]
    return tuple([(face.name, GODS[face.god]) if face else ("", "") for face in faces])


def panels(scene: Scene[State]) -> list[Panel]:
    s, faces = scene.state, card_faces(scene)
    found = [
        _hand(scene, s.active if scene.seat is None else scene.seat, faces),
        _row(scene, faces),
        scene.public_unless(scene.kind == "prefect", _provinces),
    ]
    if s.box.forum is not None and s.round:
        found.append(scene.public(_forum))
    if scene.kind in ("trade", "buy_start"):
        found.append(_market(scene))
    elif scene.kind == "copy":
        found.append(_copies(scene, faces))
    elif scene.kind == "forum":
        found.append(Panel("hire", "Take a tile", _forum_places(scene, True), "sheet"))
    elif isinstance(scene.step, ChoosePatrician):
        dealt = tuple(_offered(scene, tile, 0, True) for tile in scene.step.dealt)
        html = TEMPLATES.macros("forum.html").tiles(dealt)
        found.append(Panel("hire", "Keep one patrician", html, "sheet"))
    return found


def _market(scene: Scene[State]) -> Panel:
    s = scene.state
    player = s.players[s.active]
    note = f"you have {count(player.coins, 'coin')} and {count(s.room(player), 'free slot')}"
    html = TEMPLATES.macros("panels.html").market(scene, player, SALT, scene.kind == "trade")
    return Panel("trade", "Market", html, "sheet", note)


def _copies(scene: Scene[State], faces: list[Card]) -> Panel:
    s = scene.state
    for_sale = {  # one of each
        faces[s.box.face_of[s.row[move.a]]]: move
        for move in scene.legal.values()
        if move.verb == "borrow"
    }
    html = TEMPLATES.macros("panels.html").rivals(scene, faces, for_sale, _card_control)
    return Panel("copy", "Cards to copy" if for_sale else "Rivals' last cards", html, "sheet")


def _forum(scene: Scene[State]) -> Panel:
    note = "by cards that a Tribune takes back"
    return Panel("forum", "Forum", _forum_places(scene, False), "side", note, open=True)


def _forum_places(scene: Scene[State], taking: bool) -> Markup:
    places = zip(scene.state.forum, scene.state.box.cards_needed, strict=False)
    offered = tuple(_offered(scene, tile, needed, taking) for tile, needed in places)
    return TEMPLATES.macros("forum.html").tiles(offered)


def _offered(
    scene: Scene[State], tile: int, needed: int, taking: bool
) -> tuple[Tile | None, int, Markup]:
    """A tile, the cards that its place needs, and its control."""
    if tile == NONE:
        return None, needed, Markup()
    box = scene.state.box
    face = tile_face(box, tile)
    if taking:
        return face, needed, scene.act(box.moves.hire[tile])
    return face, needed, scene.tip(TEMPLATES.macros("forum.html").about(face))


def _card_control(scene: Scene[State], kind: str, move: Move, face: Card) -> Markup:
    """A card plays `move` during a question of that `kind`, and otherwise explains itself."""
    titled = TEMPLATES.macros("panels.html").titled(face)
    if scene.kind != kind:
        return scene.tip(titled)
    return scene.act(move, tip=face.about if move in scene.legal else titled)


def _hand(scene: Scene[State], seat: int, faces: list[Card]) -> Panel:
    box, player = scene.state.box, scene.state.players[seat]
    name = "" if seat == scene.roster.addressed else f"{scene.name(seat)}, "
    note = f"{name}{len(player.pile)} played"
    if scene.state.conceals(seat, scene.view.viewer):
        return Panel(
            "hand", "Hand", TEMPLATES.macros("panels.html").backs(len(player.hand)), note=note
        )
    held = tuple(
        (face, faces[face], _card_control(scene, "play", box.moves.play[face], faces[face]), copies)
        for face, copies in Counter(player.hand).items()
    )
    return Panel("hand", "Hand", TEMPLATES.macros("panels.html").hand(seat, held), note=note)


def _row(scene: Scene[State], faces: list[Card]) -> Panel:
    s, draw = scene.state, TEMPLATES.macros("panels.html").for_sale
    box = s.box
    slots = []
    for slot in range(box.row_slots):
        if slot < len(s.row) and s.row[slot] != NONE:
            face = faces[box.face_of[s.row[slot]]]
            if scene.kind == "copy" and s.power(s.players[s.active], "copy_row"):
                control = _card_control(scene, "copy", box.moves.borrow[slot], face)
            else:
                control = _card_control(scene, "buy_card", box.moves.take[slot], face)
            slots.append(draw(scene.neutral, box, slot, s.row[slot], face, control))
        else:
            slots.append(draw(scene.neutral, box, slot, None, None, None))
    html = ['<div class="cards">\n', *slots, scene.public(_deck), "</div>\n"]
    return Panel("row", "For sale", html)


def _deck(scene: Scene[State]) -> Markup:
    box = scene.state.box
    names = tuple(
        (stack, count(len(pool), "card") if box.hidden_hands else ", ".join(listed))
        for stack, pool in sorted(unsold(scene.view.unseen).items())
        for listed in [[box.faces[box.face_of[card]].name for card in pool]]
    )
    return TEMPLATES.macros("panels.html").deck(scene.neutral, len(scene.state.deck), names)


def _yields(scene: Scene[State], province: int) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """Each seat that would get goods there, if the viewer's Prefect can choose it."""
    s, viewer = scene.state, scene.view.viewer
    if scene.kind != "prefect" or s.box.moves.produce[province] not in scene.legal:
        return ()
    found = []
    for seat in s.box.clockwise[viewer]:
        batch = output(s, province, seat, viewer, s.markers[province])
        if units := [s.box.goods[good] for good, number in enumerate(batch) for _ in range(number)]:
            found.append((seat, tuple(units)))
    return tuple(found)


def _provinces(scene: Scene[State]) -> Panel:
    s = scene.state
    markers = tuple(
        (
            good,
            s.is_spent(number),
            scene.kind == "prefect" and scene.act(s.box.moves.produce[number]),
            _yields(scene, number),
        )
        for number, good in enumerate(s.markers)
    )
    draw = TEMPLATES.macros("panels.html").provinces
    html = draw(scene.neutral, s.box, layout_of(s.box), markers)
    note = f"{count(cash_on_markers(s), 'coin')} on spent markers"
    if s.spent and s.box.board.data.extra_cash:
        note += " and the board"
    return Panel("provinces", "Provinces", html, "corner", note)
