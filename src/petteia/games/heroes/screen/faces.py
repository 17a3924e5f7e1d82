"""The faces of cards, abilities and pieces, worded once from the data."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from petteia.games.heroes.army import HERO, SEA
from petteia.games.heroes.board import MANA, RESOURCES
from petteia.games.heroes.box import Box
from petteia.games.heroes.card_text import card_text
from petteia.games.heroes.factions import Faction
from petteia.games.heroes.powers import Effect, Power, Spell, Tactic, Token
from petteia.screen import Templates
from petteia.screen.markup import as_html
from petteia.screen.players import NOBODY

TEMPLATES = Templates(__package__)
macros = TEMPLATES.macros
PICTURES = {
    "strength": "strength",
    "damage": "defence",
    "vp": "vp",
    "draw": "spell",
    "discard": "spell",
    "promote": "warrior",
    "destroy": "skull",
    "move": "march",
    "withdraw": "flag",
    "reveal": "eye",
    "cancel": "interrupt",
    "lose": "skull",
    "steal": "tax",
}


class Face(NamedTuple):
    place: str  # what the wording's links call it
    name: str
    type: str  # a spell's type, "hazard", "site", or else its family
    picture: str
    text: Markup
    tip: Markup


def words(text: str) -> Markup:
    """Marked-up words that name no seat."""
    return as_html(text, NOBODY)


@lru_cache(maxsize=32)
def faces_of(box: Box) -> list[Face]:
    """Each power's face, by its number."""
    return [_face(box, power) for power in box.powers]


def _face(box: Box, power: Power) -> Face:
    type, effects = power.family, power.effects
    if isinstance(power, Spell):
        type = power.type
    elif isinstance(power, Token) and power.site is not None:
        type, effects = "site", power.site.effects
    elif isinstance(power, Token) and power.hazard:
        type = "hazard"
    elif isinstance(power, Tactic):
        effects = sorted(effects, key=lambda effect: effect.op != "damage")
    text = words(card_text(box, power))
    tip = Markup("<h4>{}</h4><p>{}</p>").format(power.name, text)
    picture = _picture(effects[0]) if effects else "calm"
    return Face(f"{power.family}:{power.id}", power.name, type, picture, text, tip)


def _picture(effect: Effect) -> str:
    data = effect.data
    if effect.op == "gain":
        return data.res if data.res in RESOURCES else "tax"
    if effect.op == "spawn":
        return "serf" if data.kind == "serf" else "warrior"
    return str(data.action) if effect.op == "act" else PICTURES.get(effect.op, "spell")


@lru_cache(maxsize=256)
def figures_of(faction: Faction) -> list[str]:
    """The icon of each kind of piece. The strongest Hero has the sword, and a mage the staff."""
    heroes = list(range(HERO, SEA))
    champion = max(heroes, key=lambda kind: faction.strength[kind] - faction.costs[kind][MANA])
    heroes.remove(champion)
    mage = max(heroes, key=lambda kind: faction.costs[kind][MANA])
    names = {champion: "champion", mage: "mage"}
    great = [names.get(kind, "ranger") for kind in range(HERO, SEA)]
    return ["serf", "warrior", *great, "sea", "air", "tower", "capital"]
