"""The schema of a component set."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta

from petteia.engine.schema import Fault, Id, Link, Name, Section, Unique

Small = Annotated[int, Meta(ge=0, le=50)]
Positive = Annotated[int, Meta(ge=1, le=50)]
Few = Annotated[int, Meta(ge=0, le=6)]
Point = tuple[Annotated[float, Meta(ge=-30, le=60)], Annotated[float, Meta(ge=10, le=70)]]
Good = Literal["brick", "food", "tool", "wine", "cloth"]
Cost = Annotated[list[Good], Meta(max_length=6)]
God = Literal["vesta", "jupiter", "saturnus", "mercurius", "mars", "minerva"]
ACTIONS = (
    "tribune",
    "architect",
    "prefect",
    "mercator",
    "senator",
    "diplomat",
    "colonist",
    "consul",
)


class Goods(Section, frozen=True):
    order: Annotated[list[Good], Meta(min_length=5, max_length=5)]
    price: dict[Good, Positive]


class Storehouse(Section, frozen=True):
    slots: Positive


class Colonists(Section, frozen=True):
    land: Few
    sea: Few


class PlayerStart(Section, frozen=True):
    houses: Positive
    colonists_in_capital: Colonists
    colonists_in_storehouse: Colonists
    goods: dict[Good, Small]
    coins_by_seat: Annotated[list[Small], Meta(min_length=5, max_length=5)]


class Actions(Section, frozen=True):
    colonist_cost: Cost
    colonist_cash_base: Small
    colonist_cash_per_colonist: Small
    tribune_unpaid_cards: Small
    mercator_max_good_types: Positive
    senator_max_cards: Positive
    consul_max_cards: Positive
    praefectus_magnus_bonus_units: Positive


class HouseCost(Section, frozen=True):
    goods: Cost
    coins: Small


class Market(Section, frozen=True):
    slots: Annotated[int, Meta(ge=1, le=12)]
    surcharge: list[Annotated[list[Good | Literal["any"]], Meta(max_length=6)]]


class Scoring(Section, frozen=True):
    concordia_card: Small
    vesta_coins_per_point: Positive
    jupiter_per_non_brick_house: Small
    saturnus_per_province: Small
    mercurius_per_good_type: Small
    mars_per_colonist: Small


class Specialist(Section, frozen=True):
    good: Good
    points: Small


class IntermediateScoring(Section, frozen=True):
    coins_by_rank: list[Small]


class Card(Section, frozen=True):
    id: Id
    action: Id
    god: God
    count: Annotated[int, Meta(ge=1, le=6)] = 1
    coins: Small = 0
    stack: Annotated[int, Meta(ge=0, le=5)] = 0
    cost: Cost = []


class Cards(Section, frozen=True):
    cards: Annotated[list[Card], Meta(min_length=1, max_length=60)]


class Place(Section, frozen=True):
    id: Id
    name: Name


class City(Place, frozen=True):
    letter: str
    province: Id


class Via(Section, frozen=True):
    line: Annotated[str, Meta(pattern=r"^[a-z0-9_:-]{1,70}\Z", description="a line's id")]
    points: Annotated[list[Point], Meta(max_length=12)]


class Drawing(Section, frozen=True):
    via: list[Via]


class Map(Section, frozen=True):
    name: Name
    capital: Place
    provinces: Annotated[list[Place], Meta(min_length=1, max_length=30)]
    cities: Annotated[list[City], Meta(max_length=60)]
    land: Annotated[list[tuple[Id, Id]], Meta(max_length=100)]
    sea: Annotated[list[tuple[Id, Id]], Meta(max_length=100)]
    coordinates: dict[Id, Point]
    drawing: Drawing


class Components(Section, frozen=True):
    goods: Goods
    storehouse: Storehouse
    player_start: PlayerStart
    actions: Actions
    house_cost: dict[Good, HouseCost]
    city_tokens: dict[str, dict[Good, Small]]
    bonus_marker_coins: dict[Good, Small]
    market: Market
    scoring: Scoring
    specialists: dict[Id, Specialist]
    intermediate_scoring: IntermediateScoring
    starting_cards: Cards
    market_cards: Cards
    maps: dict[Id, Map]


_CITIES = ("maps.$.cities.*.id", "maps.$.capital.id")
TIES = (
    Unique("goods.order.*"),
    Link("goods.order.*", "goods.price.@"),
    Link("goods.order.*", "house_cost.@"),
    Link("goods.order.*", "bonus_marker_coins.@"),
    Link("starting_cards.cards.*.action", "specialists.@", also=ACTIONS),
    Link("market_cards.cards.*.action", "specialists.@", also=ACTIONS),
    Unique("market_cards.cards.*.id"),
    Unique(*_CITIES),
    Unique("maps.$.provinces.*.id"),
    Link("maps.$.cities.*.province", "maps.$.provinces.*.id"),
    Link("maps.$.provinces.*.id", "maps.$.cities.*.province"),
    Link("maps.*.cities.*.letter", "city_tokens.@"),
    Link("maps.$.land.*.*", *_CITIES),
    Link("maps.$.sea.*.*", *_CITIES),
    *(Link(city, "maps.$.coordinates.@") for city in _CITIES),
)


def check(data: Components) -> None:
    if data.maps.keys() != {"italia", "imperium"}:
        raise Fault(("maps",), "they must be called italia and imperium")
    slots, priced = data.market.slots, len(data.market.surcharge)
    if priced < slots:
        raise Fault(
            ("market", "surcharge"), f"it has {priced} entries, but there are {slots} slots"
        )
    start = data.player_start
    stored = start.colonists_in_storehouse
    if (held := sum(start.goods.values()) + stored.land + stored.sea) > data.storehouse.slots:
        fault = f"{data.storehouse.slots} is too few for the start; the nearest valid one is {held}"
        raise Fault(("storehouse", "slots"), fault)
    if "tribune" not in [card.action for card in data.starting_cards.cards]:
        raise Fault(("starting_cards", "cards"), "without a tribune no card is ever taken back")
    for name in ("starting_cards", "market_cards"):
        for i, card in enumerate(getattr(data, name).cards):
            if card.god == "minerva" and card.action in ACTIONS:
                raise Fault((name, "cards", i, "god"), "'minerva' is only for a specialist")
            if name == "market_cards" and not card.stack:
                raise Fault((name, "cards", i, "stack"), "a market card needs one from 1 to 5")
    for name, board in data.maps.items():
        for letter, cities in Counter(city.letter for city in board.cities).items():
            if (tokens := sum(data.city_tokens[letter].values())) < cities:
                raise Fault(("city_tokens", letter), f"it has {tokens} tokens for {cities} cities")
        for kind, lines in (("land", board.land), ("sea", board.sea)):
            for i, (a, b) in enumerate(lines):
                if a == b or (a, b) in lines[:i] or (b, a) in lines[:i]:
                    raise Fault(("maps", name, kind, i), f"{a} is already joined to {b}")
