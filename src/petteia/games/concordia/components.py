"""The schema of a component set."""

from collections import Counter
from typing import Annotated, Literal, get_args

from msgspec import Meta

from petteia.engine.schema import Fault, Id, Link, Name, Section, Unique

Small = Annotated[int, Meta(ge=0, le=50)]
Positive = Annotated[int, Meta(ge=1, le=50)]
Few = Annotated[int, Meta(ge=0, le=6)]
Seats = Annotated[int, Meta(ge=2, le=5)]
Point = tuple[Annotated[float, Meta(ge=-180, le=180)], Annotated[float, Meta(ge=-80, le=80)]]
Good = Literal["brick", "food", "tool", "wine", "cloth"]
Cost = Annotated[list[Good], Meta(max_length=6)]
God = Literal["vesta", "jupiter", "saturnus", "mercurius", "mars", "minerva", "venus"]
Surcharge = Annotated[list[Good | Literal["any"]], Meta(max_length=6)]
Surcharges = Annotated[list[Surcharge], Meta(max_length=200)]
Letter = Annotated[str, Meta(max_length=200)]
ByLetter = Annotated[dict[Letter, Good], Meta(max_length=200)]
Ids = Annotated[list[Id], Meta(max_length=60)]
Lines = Annotated[list[tuple[Id, Id]], Meta(max_length=100)]
ACTIONS = (
    "tribune",
    "architect",
    "prefect",
    "mercator",
    "senator",
    "diplomat",
    "colonist",
    "consul",
    "magister",
)
PatricianEffect = Literal[
    "borrow_colonist",
    "extra_steps",
    "cheaper_houses",
    "sell_bonus",
    "marker_coins",
    "prefect_copies",
    "free_goods",
    "dearer_sales",
    "extra_trades",
    "any_surcharge",
    "copy_row",
    "tribune_exchange",
    "extra_slots",
]
CitizenEffect = Literal[
    "exchange",
    "goods_by_provinces",
    "move_colonists",
    "take_goods",
    "house_without_coins",
    "houses_without_goods",
    "salt_house",
    "coins_by_provinces",
    "place_colonist",
    "take_salt",
    "take_bonus",
    "free_house",
    "points",
    "take_magnus",
]
Effect = PatricianEffect | CitizenEffect
EFFECTS: tuple[str, ...] = (*get_args(PatricianEffect), *get_args(CitizenEffect))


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
    surcharge: Surcharges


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
    coins_by_rank: Annotated[list[Small], Meta(max_length=200)]


class Card(Section, frozen=True):
    id: Id
    action: Id
    god: God
    count: Annotated[int, Meta(ge=1, le=6)] = 1
    coins: Small = 0
    stack: Annotated[int, Meta(ge=0, le=5)] = 0
    cost: Cost = []
    or_action: Id | None = None  # the other half of a double card


class Cards(Section, frozen=True):
    cards: Annotated[list[Card], Meta(min_length=1, max_length=60)]


class Place(Section, frozen=True):
    id: Id
    name: Name


class City(Place, frozen=True):
    letter: Letter
    province: Id


class Via(Section, frozen=True):
    line: Annotated[str, Meta(pattern=r"^[a-z0-9_:-]{1,70}\Z", description="a line's id")]
    points: Annotated[list[Point], Meta(max_length=12)]


class Drawing(Section, frozen=True):
    via: Annotated[list[Via], Meta(max_length=200)] = []


class Map(Section, frozen=True):
    name: Name
    capital: Place
    provinces: Annotated[list[Place], Meta(min_length=1, max_length=30)]
    cities: Annotated[list[City], Meta(max_length=60)]
    land: Lines
    sea: Lines
    coordinates: Annotated[dict[Id, Point], Meta(max_length=200)] = {}
    drawing: Drawing = Drawing()
    min_players: Seats = 2
    max_players: Seats = 5
    best_players: Annotated[list[Seats], Meta(max_length=4)] = []
    sea_capital: Place | None = None
    land_no_stop: Lines = []
    sea_twins: Lines = []
    extra_tokens: ByLetter = {}
    extra_cash: Small = 0
    free_bonus: Ids = []

    @property
    def capitals(self) -> list[Place]:
        return [self.capital, self.sea_capital] if self.sea_capital else [self.capital]

    @property
    def seats(self) -> range:
        return range(self.min_players, self.max_players + 1)


class Salt(Section, frozen=True):
    house_cost: HouseCost
    replaces_tokens: ByLetter
    replaces_start_goods: Cost


class Patrician(Section, frozen=True):
    id: Id
    name: Name
    effect: PatricianEffect
    amount: Annotated[int, Meta(ge=1, le=12)] = 1
    goods: Cost = []


class Citizen(Section, frozen=True):
    id: Id
    name: Name
    effect: CitizenEffect
    amount: Positive = 1
    goods: Cost = []


class Forum(Section, frozen=True):
    cards_needed: Annotated[list[Positive], Meta(min_length=1, max_length=6)]
    patricians_dealt: Annotated[int, Meta(ge=1, le=4)]
    patricians: Annotated[list[Patrician], Meta(max_length=30)]
    citizens: Annotated[list[Citizen], Meta(max_length=30)]


class Venus(Section, frozen=True):
    houses_needed: Positive
    points_per_province: Small
    starting_cards: Annotated[list[Card], Meta(max_length=10)]
    market_cards_out: Ids
    market_cards: Annotated[list[Card], Meta(max_length=30)]


class WineRow(Section, frozen=True):
    surcharge: Surcharges


class BuyStart(Section, frozen=True):
    coins_by_seat: Annotated[list[Small], Meta(min_length=5, max_length=5)]


class Components(Section, frozen=True):
    goods: Goods
    storehouse: Storehouse
    player_start: PlayerStart
    actions: Actions
    house_cost: dict[Good, HouseCost]
    city_tokens: Annotated[dict[Letter, dict[Good, Small]], Meta(max_length=200)]
    bonus_marker_coins: dict[Good, Small]
    market: Market
    scoring: Scoring
    specialists: Annotated[dict[Id, Specialist], Meta(max_length=200)]
    intermediate_scoring: IntermediateScoring
    starting_cards: Cards
    market_cards: Cards
    maps: Annotated[dict[Id, Map], Meta(min_length=1, max_length=40)]
    # The option of the same name needs each of these.
    salt: Salt | None = None
    forum: Forum | None = None
    venus: Venus | None = None
    wine_row: WineRow | None = None
    buy_start: BuyStart | None = None


_CITIES = ("maps.$.cities.*.id", "maps.$.capital.id", "maps.$.sea_capital.id")
_CARDS = (
    "starting_cards.cards",
    "market_cards.cards",
    "venus.starting_cards",
    "venus.market_cards",
)
_LINES = ("land", "land_no_stop", "sea", "sea_twins")
TIES = (
    Unique("goods.order.*"),
    Link("goods.order.*", "goods.price.@"),
    Link("goods.order.*", "house_cost.@"),
    Link("goods.order.*", "bonus_marker_coins.@"),
    *(Link(f"{cards}.*.action", "specialists.@", also=ACTIONS) for cards in _CARDS),
    *(Link(f"{cards}.*.or_action", "specialists.@", also=ACTIONS) for cards in _CARDS),
    Unique("market_cards.cards.*.id", "venus.market_cards.*.id"),
    Link("venus.market_cards_out.*", "market_cards.cards.*.id"),
    Unique("forum.patricians.*.id", "forum.citizens.*.id"),
    Link("salt.replaces_tokens.@", "city_tokens.@"),
    Unique(*_CITIES),
    Unique("maps.$.provinces.*.id"),
    Link("maps.$.cities.*.province", "maps.$.provinces.*.id"),
    Link("maps.$.provinces.*.id", "maps.$.cities.*.province"),
    Link("maps.$.free_bonus.*", "maps.$.provinces.*.id"),
    Link("maps.*.cities.*.letter", "city_tokens.@"),
    Link("maps.*.extra_tokens.@", "city_tokens.@"),
    *(Link(f"maps.$.{lines}.*.*", *_CITIES) for lines in _LINES),
)


def check(data: Components) -> None:
    rows = {"market": data.market.surcharge}
    if data.wine_row:
        rows["wine_row"] = data.wine_row.surcharge
    for name, surcharges in rows.items():
        if (priced := len(surcharges)) < (slots := data.market.slots):
            fault = f"it has {priced} entries, but there are {slots} slots"
            raise Fault((name, "surcharge"), fault)
    start = data.player_start
    stored = start.colonists_in_storehouse
    if (held := sum(start.goods.values()) + stored.land + stored.sea) > data.storehouse.slots:
        fault = f"{data.storehouse.slots} is too few for the start; the nearest valid one is {held}"
        raise Fault(("storehouse", "slots"), fault)
    if "tribune" not in [card.action for card in data.starting_cards.cards]:
        raise Fault(("starting_cards", "cards"), "without a tribune no card is ever taken back")
    _check_cards(("starting_cards", "cards"), data.starting_cards.cards, data, False)
    _check_cards(("market_cards", "cards"), data.market_cards.cards, data, True)
    if data.venus:
        _check_cards(("venus", "starting_cards"), data.venus.starting_cards, data, False)
        _check_cards(("venus", "market_cards"), data.venus.market_cards, data, True)
    if data.forum:
        _check_forum(data.forum)
    for name, board in data.maps.items():
        _check_map(name, board, data)


def _check_cards(at: tuple[str, str], cards: list[Card], data: Components, sold: bool) -> None:
    for i, card in enumerate(cards):
        if card.god == "minerva" and card.action in ACTIONS:
            raise Fault((*at, i, "god"), "'minerva' is only for a specialist")
        if card.god == "venus" and at[0] != "venus":
            raise Fault((*at, i, "god"), "'venus' is only for the cards under [venus]")
        if sold and not card.stack:
            raise Fault((*at, i, "stack"), "a market card needs one from 1 to 5")
        if card.or_action == card.action:
            raise Fault((*at, i, "or_action"), "a double card needs two different actions")
        if card.or_action:
            for key in ("action", "or_action"):
                if (half := getattr(card, key)) in (
                    "tribune",
                    "diplomat",
                    "magister",
                    *data.specialists,
                ):
                    raise Fault((*at, i, key), f"a {half} cannot be half of a double card")


def _check_forum(forum: Forum) -> None:
    if len(forum.patricians) < (dealt := 5 * forum.patricians_dealt):
        fault = f"there are {len(forum.patricians)}, but five players are dealt {dealt}"
        raise Fault(("forum", "patricians"), fault)
    needing = (
        "free_goods",
        "goods_by_provinces",
        "take_goods",
        "houses_without_goods",
        "free_house",
    )
    for kind in ("patricians", "citizens"):
        for i, tile in enumerate(getattr(forum, kind)):
            if tile.effect in needing and not tile.goods:
                raise Fault(("forum", kind, i, "effect"), f"'{tile.effect}' needs a list of goods")


def _check_map(name: str, board: Map, data: Components) -> None:
    at = ("maps", name)
    if name == "auto":
        raise Fault(at, "'auto' is the choice of no map, so it cannot be a map's id")
    if not board.seats:
        raise Fault((*at, "max_players"), f"it is less than min_players, {board.min_players}")
    for letter, cities in Counter(city.letter for city in board.cities).items():
        tokens = sum(data.city_tokens[letter].values()) + (letter in board.extra_tokens)
        if tokens < cities:
            fault = f"it has {tokens} tokens for {cities} cities of {board.name}"
            raise Fault(("city_tokens", letter), fault)
    for city in (*board.cities, *board.capitals):
        if board.coordinates and city.id not in board.coordinates:
            fault = f"{city.id} is missing; give every city's, or leave the table out"
            raise Fault((*at, "coordinates"), fault)
    for keys in (("land", "land_no_stop"), ("sea",), ("sea_twins",)):
        joined: set[frozenset[str]] = set()
        for key in keys:
            for i, (a, b) in enumerate(getattr(board, key)):
                if a == b or frozenset((a, b)) in joined:
                    raise Fault((*at, key, i), f"{a} is already joined to {b}")
                if key == "sea_twins" and not {(a, b), (b, a)} & set(board.sea):
                    raise Fault((*at, key, i), f"no sea line joins {a} to {b}, so it has no twin")
                joined.add(frozenset((a, b)))
