"""What cards, poleis and monuments show. It depends on the box alone, so it is made once."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, NamedTuple

from markupsafe import Markup

from petteia.engine import NONE
from petteia.engine.words import a, amount, count
from petteia.games.heirs import card_text, wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import ANY, COLOURS, DECKS, Ability, Card, Cost
from petteia.games.heirs.components import Effect
from petteia.screen import Templates
from petteia.screen.markup import as_html
from petteia.screen.players import NOBODY

TEMPLATES: Final = Templates(__package__)
# Cards of a custom set that have no picture of their own get their type's.
PICTURED: Final = frozenset(
    {"garrison", "estate", "temple", "agora", "shipyard", "embassy", "theatre", "harbour"}
    | {"fortress", "council_house", "stadium", "mint", "university", "oracle"}
    | {"colossus", "sanctuary", "parthenon"}
)
TRIGGER_ICONS: Final = {
    "action": "action",
    "passive": "always",
    "sword": "sword",
    "shield": "shield",
    "drawn": "adversity",
}
MOMENTS: Final = {
    "sword": "<b>Challenger:</b> ",
    "shield": "<b>Defender:</b> ",
    "special_contention": "<b>Any contention:</b> ",
    "special_support": "<b>Support roll:</b> ",
    "special_turn": "<b>No action:</b> ",
}
CONTEST_PIECES: Final = {
    "campaign": "tyrant",
    "tribute": "treasurer",
    "league": "emissary",
    "insurrection": "revolt",
}
EFFECT_PICTURES: Final = {
    "glory": "glory",
    "truce": "truce",
    "passage": "passage",
    "draw": "planning",
    "discard": "planning",
    "quell": "quell",
    "expel": "exile",
    "raze": "tradesman",
    "threshold": "black-die",
    "tranquility": "tranquility",
}


class Face(NamedTuple):
    name: str
    tone: str  # the class that colours it
    number: int
    picture: str
    front: Markup  # at the size of a card in hand
    full: Markup  # with all its text


def words(text: str) -> Markup:
    """Marked-up words that name no seat."""
    return as_html(text, NOBODY)


def units(cost: Cost) -> list[str]:
    """An icon's name for each unit of a cost or a store."""
    return [(*COLOURS, "any")[colour] for colour, n in enumerate(cost) for _ in range(n)]


def trigger_icon(ability: Ability) -> str:
    fallback = "always" if ability.trigger.startswith("on_") else "special"
    return TRIGGER_ICONS.get(ability.trigger, fallback)


def brief(ability: Ability) -> Markup:
    text = ", ".join(_brief(effect) for effect in ability.effects)
    return words(text[0].upper() + text[1:])


def _brief(effect: Effect) -> str:
    n = effect.n
    colour = COLOURS.index(effect.colour) if effect.colour in COLOURS else ANY
    power = f"{'+' if n > 0 else '−'}{amount(abs(n), 'power')}"
    return {
        "gain": f"gain {wording.units(colour, n)}",
        "lose": f"{'lose' if effect.who == 'self' else 'a rival loses'} {n} influence",
        "draw": f"draw {count(n, 'card' if effect.deck == 'development' else 'event')}",
        "discard": f"a rival discards {n}",
        "glory": f"take {wording.glory(n)}",
        "hand_limit": f"hand limit {n:+}",
        "threshold": f"threshold {n:+}",
        "power": power + (" to the other side" if effect.side else ""),
        "stock": f"add {n} to a store",
        "seize": f"take {n} from a rival's store",
        "raze": "raze a tradesman",
        "quell": "remove a revolt",
        "expel": "expel a treasurer or precept",
        "truce": "make a truce",
        "contest": f"contend to place {a(CONTEST_PIECES.get(effect.kind or '', 'piece'))}"
        + (f", {power}" if n else ""),
    }.get(effect.do, effect.do.replace("_", " "))


def _picture(card: Card) -> str:
    ability = card.ability
    if card.building:
        kind = card.id.rpartition("-")[0]
        return kind if kind in PICTURED else "estate"
    if card.type != "event" or ability is None:
        return card.type
    if ability.contest:
        return CONTEST_PIECES[ability.contest]
    first = ability.effects[0].do
    return trigger_icon(ability) if first == "power" else EFFECT_PICTURES.get(first, "store")


def _tone(card: Card) -> str:
    if card.colour != NONE:
        return COLOURS[card.colour]
    return "special" if card.building else card.type


class Faces:
    def __init__(self, box: Box) -> None:
        macros = TEMPLATES.macros("cards.html")
        self.abilities: list[Markup] = [
            macros.ability(each.name, trigger_icon(each), words(card_text.ability_text(each)))
            for each in box.abilities
        ]
        self.cards = [self._card(card) for card in box.cards]
        self.poleis: list[Markup] = [
            macros.polis(polis, [COLOURS[each] for each in polis.focus], self.abilities)
            for polis in box.poleis
        ]
        self.monuments = []
        for each in box.monuments:
            picture = each.id if each.id in PICTURED else "parthenon"
            cost = units(each.cost)
            front = macros.monument(each.name, picture, cost, card_text.COUNTERS[each.objective])
            full = macros.full_monument(each.name, cost, card_text.objective_text(each))
            self.monuments.append(Face(each.name, "monument", 0, picture, front, full))

    def _card(self, card: Card) -> Face:
        macros = TEMPLATES.macros("cards.html")
        tone, picture, cost = _tone(card), _picture(card), units(card.cost)
        abilities = [each for each in (card.ability, card.local) if each]
        if card.building:
            lines = [(trigger_icon(each), Markup.escape(each.name)) for each in abilities]
        else:
            texts = [Markup(MOMENTS.get(each.trigger, "")) + brief(each) for each in abilities]
            lines = [("", text) for text in texts or [words("Fills a store")]]
        sign = trigger_icon(abilities[0]) if card.type == "event" else ""
        sign = "" if sign in ("action", picture) else sign
        front = macros.front(card, picture, cost, lines, sign)
        sort = {"building": f"{tone} building", "event": f"{DECKS[card.deck]} event"}
        texts = [self.abilities[each.number] for each in abilities]
        if not card.building:
            texts = [macros.ability("", "", words(card_text.ability_text(a))) for a in abilities]
        full = macros.full(card, tone, sort.get(card.type, card.type), cost, texts)
        return Face(card.name, tone, card.number, picture, front, full)


@lru_cache(maxsize=32)
def faces_of(box: Box) -> Faces:
    return Faces(box)
