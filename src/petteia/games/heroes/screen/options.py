"""The things to choose among when a power asks: pieces, resources, rivals and abilities."""

from __future__ import annotations

from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, Move
from petteia.engine.words import count
from petteia.games.heroes import wording
from petteia.games.heroes.board import RESOURCES
from petteia.games.heroes.powers import FREE
from petteia.games.heroes.rules.move_effect import Pick
from petteia.games.heroes.rules.piece_effects import Casualty
from petteia.games.heroes.rules.resource_effects import ChooseResource
from petteia.games.heroes.rules.tactics import Payment
from petteia.games.heroes.rules.targets import Aim
from petteia.games.heroes.screen.faces import Face, faces_of, figures_of
from petteia.games.heroes.state import State
from petteia.screen import Scene, icon


class Option(NamedTuple):
    picture: Markup
    name: str  # marked up, as is the note
    note: str | Markup
    control: Markup
    colour: str = ""


def cause(scene: Scene[State]) -> Face | None:
    """The power that asks."""
    step = scene.step
    if isinstance(step, (Casualty, ChooseResource, Aim)):
        return faces_of(scene.state.box)[step.power]
    return faces_of(scene.state.box)[step.use.power] if isinstance(step, Pick) else None


def choices(scene: Scene[State]) -> list[Option]:
    s = scene.state
    step, table = scene.step, s.box.moves
    if step is None:
        return []
    if isinstance(step, ChooseResource):
        holder = step.taker if step.giver == NONE else step.giver
        whose = "you have" if holder == step.seat else "they have"
        return [
            Option(icon(name), name.title(), f"{whose} {held}", scene.act(move))
            for name, held, move in zip(
                RESOURCES, s.players[holder].resources, table.choose, strict=True
            )
        ]
    moves = list(scene.legal.values())
    if scene.kind == "turn_end":
        return [_ability(scene, move) for move in moves if move.verb == "use"]
    if scene.kind == "retreat":
        return [_haven(scene, step.seat, move) for move in moves]
    if scene.kind == "target":
        return [_rival(scene, move) for move in moves if move.a == NONE]
    owner = step.owner if isinstance(step, (Casualty, Pick)) else step.seat
    found = [_piece(scene, owner, m) for m in moves if m.verb in ("sacrifice", "destroy", "pick")]
    if isinstance(step, Payment):
        res = step.tactic(s).res
        note = f"you have {s.players[owner].resources[res]}"
        name = f"Pay {step.owed} {RESOURCES[res].title()}"
        found.insert(0, Option(icon(RESOURCES[res]), name, note, scene.act(table.pay)))
    return found


def _piece(scene: Scene[State], owner: int, move: Move) -> Option:
    faction = scene.state.faction(owner)
    name, note = scene.label(move)
    picture = icon(figures_of(faction)[move.a])
    note = note or f"Strength {faction.strength[move.a]}"
    return Option(picture, name, note, scene.act(move), scene.colour(owner))


def _haven(scene: Scene[State], seat: int, move: Move) -> Option:
    s, region = scene.state, move.a
    piece = "capital" if region == s.players[seat].capital else "tower"
    name, note = wording.region(s.box, region), f"your {piece.title()}"
    return Option(icon(piece), name, note, scene.act(move), scene.colour(seat))


def _ability(scene: Scene[State], move: Move) -> Option:
    box = scene.state.box
    face, pay = faces_of(box)[move.a], box.abilities[move.a].pay
    name = face.name if pay == FREE else f"{face.name} {wording.resources(pay)}"
    return Option(icon(face.picture), name, face.text, scene.act(move))


def _rival(scene: Scene[State], move: Move) -> Option:
    player = scene.state.players[move.b]
    note = " ".join([wording.some(res, held) for res, held in enumerate(player.resources)])
    note += f" · {count(len(player.hand), 'spell')}"
    return Option(scene.badge(move.b), scene.label(move).text, note, scene.act(move))
