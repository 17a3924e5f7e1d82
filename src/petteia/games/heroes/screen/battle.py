"""Both sides of a battle, item by item."""

from __future__ import annotations

from typing import NamedTuple

from petteia.engine import NONE
from petteia.engine.words import signed
from petteia.games.heroes import wording
from petteia.games.heroes.army import kinds
from petteia.games.heroes.rules import strength
from petteia.games.heroes.screen import hand
from petteia.games.heroes.screen.faces import Face, faces_of, figures_of
from petteia.games.heroes.state import ATTACKER, DEFENDER, Battle, State
from petteia.screen import Scene


class Item(NamedTuple):
    icon: str
    name: str
    amount: str
    face: Face | None


class Front(NamedTuple):
    seat: int
    role: str
    total: int
    items: list[Item]
    tactic: hand.Card | None
    waiting: str  # what the back of its Tactic says
    verdict: str  # "won", "lost" or ""
    notes: list[str]


def fronts(scene: Scene[State], battle: Battle) -> list[Front]:
    return [_front(scene, battle, role) for role in (ATTACKER, DEFENDER)]


def _front(scene: Scene[State], battle: Battle, role: int) -> Front:
    s = scene.state
    side, settled = battle.sides[role], battle.winner != NONE
    seat, player = side.seat, s.players[side.seat]
    army = side.army if settled else player.garrison(battle.region)
    listed = side.items if settled else strength.itemised(s, seat)
    figures = [figures_of(s.faction(seat))[kind] for kind in kinds(army)[::-1]]
    items = [
        Item(figure, name, str(amount), None)
        for figure, (name, amount) in zip(figures, listed, strict=False)
    ]
    faces = faces_of(s.box)
    # Items have only names, which two powers may share, so the likeliest owners come first.
    powers = [s.box.powers[power] for power, _ in side.bonuses]
    powers += [*s.faction(seat).abilities, *s.box.powers]
    for name, amount in listed[len(figures) :]:
        face = next(faces[power.number] for power in powers if power.name == name)
        symbol = {"ability": "ability", "tactic": "flag"}.get(face.type, "spell")
        items.append(Item(symbol, name, signed(amount), face))

    tactic, waiting = None, "No Tactic" if settled else "Tactic to come"
    if side.tactic != NONE:
        tactic = hand.tactic(s, seat, side.tactic, note="cancelled" if side.cancelled else "")
    elif battle.stage == "tactics" and seat == scene.seat and scene.view.picks:
        tactic = hand.tactic(s, seat, scene.view.picks[0].a, note="secret")
    elif battle.stage == "tactics":
        waiting = "Choosing…" if seat in scene.view.to_move else "Chosen"

    notes = [] if side.spell == NONE else [f"Cast {wording.spell(s.box, side.spell)}"]
    if side.spell_cancelled:
        notes[0] += ", which was cancelled"
    if side.sacrificed:
        notes.append(f"Sacrificed {wording.army(s.box, player.faction, side.sacrificed)}")
    if side.damage:
        notes.append(f"Damage {side.damage}")
    if side.lost:
        notes.append(f"Lost {wording.army(s.box, player.faction, side.lost)}")
    return Front(
        seat,
        "attacking" if role == ATTACKER else "defending",
        side.total if settled else strength.total(s, seat),
        items,
        tactic,
        waiting,
        "" if not settled else "won" if battle.winner == seat else "lost",
        notes,
    )
