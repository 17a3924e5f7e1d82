"""The schema of components.toml."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Small = Annotated[int, Meta(ge=0, le=50)]
Positive = Annotated[int, Meta(ge=1, le=50)]
Id = Annotated[str, Meta(pattern="^[a-z][a-z0-9_]{0,29}$")]
Name = Annotated[str, Meta(pattern=r"^[^\[\]]{1,40}$")]
Point = tuple[float, float]
Good = Literal["brick", "food", "tool", "wine", "cloth"]
Cost = Annotated[list[Good], Meta(max_length=6)]
God = Literal["vesta", "jupiter", "saturnus", "mercurius", "mars", "minerva"]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Goods(Table, frozen=True):
    order: Annotated[list[Good], Meta(min_length=5, max_length=5)]
    price: dict[Good, Positive]


class Storehouse(Table, frozen=True):
    slots: Positive


class Colonists(Table, frozen=True):
    land: Small
    sea: Small


class PlayerStart(Table, frozen=True):
    houses: Positive
    colonists_in_capital: Colonists
    colonists_in_storehouse: Colonists
    goods: dict[Good, Small]
    coins_by_seat: Annotated[list[Small], Meta(min_length=5)]


class Actions(Table, frozen=True):
    colonist_cost: Cost
    colonist_cash_base: Small
    colonist_cash_per_colonist: Small
    tribune_unpaid_cards: Small
    mercator_max_good_types: Positive
    senator_max_cards: Positive
    consul_max_cards: Positive
    praefectus_magnus_bonus_units: Positive


class HouseCost(Table, frozen=True):
    goods: Cost
    coins: Small


class Market(Table, frozen=True):
    slots: Positive
    surcharge: list[list[Good | Literal["any"]]]


class Scoring(Table, frozen=True):
    concordia_card: Small
    vesta_coins_per_point: Positive
    jupiter_per_non_brick_house: Small
    saturnus_per_province: Small
    mercurius_per_good_type: Small
    mars_per_colonist: Small


class Specialist(Table, frozen=True):
    good: Good
    points: Small


class IntermediateScoring(Table, frozen=True):
    coins_by_rank: list[Small]


class Card(Table, frozen=True):
    id: Id
    action: Id
    god: God
    count: Positive = 1
    coins: Small = 0
    stack: Small = 0
    cost: Cost = []


class Cards(Table, frozen=True):
    cards: Annotated[list[Card], Meta(min_length=1, max_length=200)]


class Place(Table, frozen=True):
    id: Id
    name: Name


class City(Place, frozen=True):
    letter: str
    province: Id


class Via(Table, frozen=True):
    line: str
    points: list[Point]


class Drawing(Table, frozen=True):
    via: list[Via]


class Map(Table, frozen=True):
    name: Name
    capital: Place
    provinces: list[Place]
    cities: Annotated[list[City], Meta(max_length=60)]
    land: Annotated[list[tuple[Id, Id]], Meta(max_length=100)]
    sea: Annotated[list[tuple[Id, Id]], Meta(max_length=100)]
    coordinates: dict[Id, Point]
    drawing: Drawing


class Components(Table, frozen=True):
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
