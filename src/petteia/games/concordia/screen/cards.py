"""Cards as the panels show them."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from petteia.engine.words import count
from petteia.games.concordia import scoring, wording
from petteia.games.concordia.box import GODS, Box, Face
from petteia.games.concordia.state import State
from petteia.screen import Scene
from petteia.screen.markup import as_html
from petteia.screen.players import NOBODY


class Card(NamedTuple):
    name: str
    god: str
    picture: str
    coins: int
    brief: str
    about: Markup


def faces(scene: Scene[State]) -> list[Card]:
    s = scene.state
    if scene.seat is None or not scene.roster.live_score:
        return [_card(s.box, face, None) for face in s.box.faces]
    player = s.players[scene.seat]
    favour = scoring.favour(s, player)
    return [_card(s.box, f, scoring.card_points(s, player, f, favour)) for f in s.box.faces]


@lru_cache(maxsize=4096)
def _card(box: Box, face: Face, points: int | None) -> Card:
    brief, full = _action_text(box, face)
    pay = f"{GODS[face.god].title()} scores {_god_text(box, face)}"
    if points is not None:
        pay += f": {count(points, 'point')} for you now"
    about = Markup(f'<p>{as_html(full, NOBODY)!s}</p><p class="soft">{escape(pay)!s}.</p>')
    picture = box.goods[face.good] if face.good >= 0 else face.action
    return Card(face.name, GODS[face.god], picture, face.coins, brief, about)


def _action_text(box: Box, face: Face) -> tuple[str, str]:
    """A card's action in a few words, and in full."""
    rates = box.data.actions
    fee = wording.cost(box, box.colonist_cost)
    if face.good >= 0:
        good = box.goods[face.good]
        one = wording.units(box, face.good, 1)
        return f"Your {good} houses earn", f"Each of your houses in a {good} city earns {one}."
    return {
        "architect": (
            "Move, then build",
            "Move one step for each colonist you have on the board, then build houses in cities "
            "at the ends of your colonists' lines.",
        ),
        "prefect": (
            "Produce, or take coins",
            "Choose a fresh province: you get its marker's good, and every house there produces. "
            "Or take the coins on all spent markers.",
        ),
        "mercator": (
            "Take coins, then trade",
            f"Take {wording.coins(face.coins)}, then buy or sell up to "
            f"{count(rates.mercator_max_good_types, 'type')} of goods.",
        ),
        "senator": (
            f"Buy up to {count(rates.senator_max_cards, 'card')}",
            f"Buy up to {count(rates.senator_max_cards, 'card')}, paying each one's goods and "
            "the surcharge under its slot.",
        ),
        "consul": (
            "Buy a card, no surcharge",
            f"Buy {count(rates.consul_max_cards, 'card')} from any slot without its surcharge.",
        ),
        "diplomat": (
            "Copy a rival's card",
            "Use the top card of a rival's pile as your own, unless it is a Diplomat.",
        ),
        "colonist": (
            "Settle, or take coins",
            f"Place colonists in the capital or at your houses for {fee} each. Or take "
            f"{wording.coins(rates.colonist_cash_base)} and "
            f"{wording.coins(rates.colonist_cash_per_colonist)} for each colonist on the board.",
        ),
        "tribune": (
            "Take your cards back",
            f"Take back your pile, with {wording.coins(1)} for each card over "
            f"{rates.tribune_unpaid_cards}. You may then add a colonist in the capital for {fee}.",
        ),
    }[face.action]


def _god_text(box: Box, face: Face) -> str:
    rates = box.data.scoring
    return (
        f"1 for every {rates.vesta_coins_per_point} coins' worth of money and goods",
        f"{rates.jupiter_per_non_brick_house} for each house outside brick cities",
        f"{rates.saturnus_per_province} for each province with your house",
        f"{rates.mercurius_per_good_type} for each type of good your houses make",
        f"{rates.mars_per_colonist} for each colonist on the board",
        f"{face.points} for each house in a {box.goods[face.good]} city",
    )[face.god]
