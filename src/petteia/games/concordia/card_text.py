"""What each card, god and forum tile does, in words."""

from __future__ import annotations

from typing import Final

from petteia.engine.words import count, listed, sentence
from petteia.games.concordia import wording
from petteia.games.concordia.box import GODS, SALT, Box, Face, Tile

# The tiles that work only with one card's action.
EFFECTS_OF_CARD: Final[dict[str, tuple[str, ...]]] = {
    "Architect": (
        "borrow_colonist",
        "extra_steps",
        "cheaper_houses",
        "house_without_coins",
        "houses_without_goods",
        "salt_house",
        "free_house",
    ),
    "Prefect": ("sell_bonus", "marker_coins", "prefect_copies"),
    "Mercator": ("free_goods", "dearer_sales", "extra_trades"),
    "Senator": ("any_surcharge",),
    "Diplomat": ("copy_row",),
    "Tribune": ("tribune_exchange",),
}


def action_text(box: Box, face: Face) -> tuple[str, str]:
    """A card's action in a few words, and in full."""
    if not face.double:
        return _action_text(box, face, face.action)
    halves = [f"{action.title()}: {_action_text(box, face, action)[1]}" for action in face.actions]
    return "Either action", f"Choose one. {' '.join(halves)}"


def _action_text(box: Box, face: Face, action: str) -> tuple[str, str]:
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
            "Use the top card of a rival's pile as your own, unless it is a Diplomat"
            + ("." if box.venus is None else " or a Magister."),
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
        "magister": (
            "Repeat your last card",
            "Use the card that you played last again, unless it is a Senator.",
        ),
    }[action]


def god_text(box: Box, face: Face) -> str:
    rates = box.data.scoring
    if box.venus is not None and GODS[face.god] == "venus":
        houses = count(box.venus.houses_needed, "house")
        return f"{box.venus.points_per_province} for each province where you have at least {houses}"
    return (
        f"1 for every {rates.vesta_coins_per_point} coins' worth of money and goods",
        f"{rates.jupiter_per_non_brick_house} for each house outside brick cities",
        f"{rates.saturnus_per_province} for each province with your house",
        f"{rates.mercurius_per_good_type} for each type of good your houses make"
        + ("" if box.salt is None else ", not counting salt"),
        f"{rates.mars_per_colonist} for each colonist on the board",
        f"{face.points} for each house in a {box.goods[face.good]} city"
        + ("" if box.salt is None else ", and in a salt city if it is your best specialist"),
    )[face.god]


def tile_text(box: Box, tile: Tile) -> str:
    """A sentence without its full stop, short enough for the tile's face."""
    for card, effects in EFFECTS_OF_CARD.items():
        if tile.effect in effects:
            return f"{card}: {tile_effect(box, tile)}"
    return sentence(tile_effect(box, tile))


def tile_effect(box: Box, tile: Tile) -> str:
    n = tile.amount
    goods = wording.cost(box, tile.goods)
    types = listed([box.goods[good] for good, _ in tile.goods], "or")
    salted = box.salt is not None
    into = "salt" if salted else "any other"
    return {
        "borrow_colonist": f"build {count(n, 'house')} by a rival's colonist next to your line",
        "extra_steps": f"{count(n, 'more step')}",
        "cheaper_houses": f"each house costs {wording.coins(n)} less",
        "sell_bonus": "you may sell one bonus good at once",
        "marker_coins": "when you produce, also take that marker's coins",
        "prefect_copies": "you may play it as a Diplomat",
        "free_goods": f"the first {types} that you buy is free",
        "dearer_sales": f"each good sells for {wording.coins(n)} more",
        "extra_trades": f"trade {box.data.actions.mercator_max_good_types + n} types",
        "any_surcharge": "pay surcharges in any goods",
        "copy_row": "you may copy a card for sale",
        "tribune_exchange": f"turn {count(n, 'good')} into {into}",
        "extra_slots": f"{count(n, 'more slot')}" + (f", and {goods} now" if tile.goods else ""),
        "exchange": f"turn up to {count(n, 'good')} into {into}",
        "goods_by_provinces": f"take {goods} for every {count(n, 'province')} with your house",
        "move_colonists": "move your colonists, without building",
        "take_goods": f"take {goods}",
        "house_without_coins": "one house costs no coins",
        "houses_without_goods": f"this turn's houses cost no {types}",
        "salt_house": f"one {'salt ' if salted else ''}house costs just {goods}",
        "coins_by_provinces": f"take {wording.coins(n)} for each province with your house",
        "place_colonist": f"place a colonist for {wording.coins(n)}",
        "take_salt": "take " + (wording.units(box, SALT, n) if salted else wording.any_goods(n)),
        "take_bonus": "take the good on a fresh marker, which stays fresh",
        "free_house": f"one house in a {types} city is free",
        "points": f"{count(n, 'point')} at the end",
        "take_magnus": "take the Praefectus Magnus",
    }[tile.effect]
