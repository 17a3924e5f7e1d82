"""The schema of a component set."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta

from petteia.engine.schema import Id, Link, Name, Section, Unique, require, words
from petteia.games.xidit.terms import UNITS

Small = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=50)]
Length = Annotated[int, Meta(ge=0, le=10_000)]
UnitId = Literal["militia", "archer", "infantry", "cleric", "mage"]
Units = Annotated[list[UnitId], Meta(min_length=1, max_length=6)]
Cities = Annotated[list[Positive], Meta(min_length=3, max_length=50)]
Track = Annotated[list[Small], Meta(min_length=1, max_length=50)]

Row = TypeVar("Row")


class Rows(Section, Generic[Row], frozen=True):
    rows: Annotated[list[Row], Meta(min_length=1, max_length=75)]


class Contents(Section, frozen=True):
    bards: Positive
    stories: Positive
    guild_height: Positive
    reinforcements: Positive


class Unit(Section, frozen=True):
    id: UnitId
    name: Name
    count: Positive
    colour: Id


class CensusPrize(Section, frozen=True):
    unit: UnitId
    reward: Literal["gold", "bards", "stories"]
    amount: Positive


class Calendar(Section, frozen=True):
    years: Positive
    census_years: Annotated[list[Positive], Meta(max_length=50)]


class Calendars(Section, frozen=True):
    long: Calendar
    short: Calendar


class Layout(Section, frozen=True):
    map: Id
    recruitment_on_map: Positive
    threats_on_map: Positive
    recruitment_pile: Positive
    threat_pile: Positive
    dummy: bool
    eliminations: tuple[Positive, Positive, Positive]


class Board(Section, frozen=True):
    width: Length
    height: Length
    city_radius: Length


class Map(Section, frozen=True):
    cities: Cities
    regions: Annotated[list[Id], Meta(min_length=1, max_length=30)]


class City(Section, frozen=True):
    id: Positive
    x: Length
    y: Length
    name: Annotated[str, words(16)] | None = None


class Road(Section, frozen=True):
    a: Positive
    b: Positive
    colour: Literal["black", "red", "blue"]
    via: Annotated[list[tuple[Length, Length]], Meta(max_length=4)] = []  # bends, from a to b


class Region(Section, frozen=True):
    id: Id
    name: Name
    cities: Cities
    first: Small
    second: Small
    bastion: bool
    x: Length
    y: Length


class Rewards(Section, frozen=True):
    gold: Positive
    bards: Positive
    stories: Positive


class Tile(Rewards, frozen=True):
    city: Positive
    recruits: Units
    needs: Units


class Titan(Rewards, frozen=True):
    id: Id
    size: Positive


class Dummy(Section, frozen=True):
    wealth: Track
    influence: Track
    reputation: Track


class Components(Section, frozen=True):
    box: Contents
    units: Rows[Unit]
    census: Rows[CensusPrize]
    calendar: Calendars
    setup: dict[Literal["3", "4", "5"], Layout]
    board: Board
    maps: Annotated[dict[Id, Map], Meta(max_length=200)]
    cities: Rows[City]
    roads: Rows[Road]
    regions: Rows[Region]
    tiles: Annotated[dict[Id, Rows[Tile]], Meta(max_length=200)]
    titans: Rows[Titan]
    dummy: Dummy


TIES = (
    Link("setup.*.map", "maps.@"),
    Link("setup.*.map", "tiles.@"),
    Unique("cities.rows.*.id"),
    Unique("regions.rows.*.id"),
    Unique("titans.rows.*.id"),
    Unique("maps.$.cities.*"),
    Unique("maps.$.regions.*"),
    Unique("tiles.$.rows.*.city"),
    Unique("regions.rows.$.cities.*"),
    Link("maps.*.cities.*", "cities.rows.*.id"),
    Link("maps.*.regions.*", "regions.rows.*.id"),
    Link("roads.rows.*.a", "cities.rows.*.id"),
    Link("roads.rows.*.b", "cities.rows.*.id"),
    Link("regions.rows.*.cities.*", "cities.rows.*.id"),
    Link("tiles.$.rows.*.city", "maps.$.cities.*"),
)


def glossary() -> list[str]:
    return [
        "A city can have a name of up to 16 characters:",
        '  { id = 13, x = 875, y = 450, name = "Marlow" }',
        "Without one it has our name if it lies where ours does, and otherwise only its number.",
        "",
        "A road can bend towards up to 4 points, listed from a to b. Regions follow the bends:",
        '  { a = 1, b = 2, colour = "blue", via = [[40, 520], [50, 620]] }',
    ]


def check(data: Components) -> None:
    order = f"the rows must be {', '.join(UNITS)}, in that order"
    require(tuple(unit.id for unit in data.units.rows) == UNITS, ("units",), order)
    require(tuple(prize.unit for prize in data.census.rows) == UNITS, ("census",), order)


def check_setup(data: Components, seats: int, length: str) -> None:
    """Check the parts that one game uses. A file need not serve every seat count."""
    layouts = {int(key): layout for key, layout in data.setup.items()}
    require(seats in layouts, ("setup",), f"there is none for {seats} seats")
    layout, at = layouts[seats], ("setup", str(seats))
    _check_map(data, layout.map)
    cities = len(data.maps[layout.map].cities)
    piled = layout.recruitment_pile + layout.threat_pile
    dealt = layout.recruitment_on_map + layout.threats_on_map + piled
    require(dealt == cities, at, f"it deals {dealt} tiles of {cities}")
    enough = piled >= data.box.reinforcements + 2
    require(enough, ("box", "reinforcements"), "an awakening would leave no threat")
    require(cities >= seats, at, "there are fewer cities than heroes")
    one_left = sum(layout.eliminations) == seats + layout.dummy - 1
    require(one_left, (*at, "eliminations"), "they must leave one winner")
    calendar = getattr(data.calendar, length)
    in_time = max((0, *calendar.census_years)) <= calendar.years
    require(in_time, ("calendar", length, "census_years"), "a census falls after the last year")


def _check_map(data: Components, name: str) -> None:
    cities, at = set(data.maps[name].cities), ("maps", name)
    exits = set()
    for i, road in enumerate(data.roads.rows):
        for city in (road.a, road.b) if {road.a, road.b} <= cities else ():
            twice = f"city {city} has two {road.colour} roads"
            require((city, road.colour) not in exits, ("roads", "rows", i), twice)
            exits.add((city, road.colour))
    regions = [region for region in data.regions.rows if region.id in data.maps[name].regions]
    for region in regions:
        require(set(region.cities) <= cities, at, f"it lacks a city of the region {region.id}")
    for city in sorted(cities):
        touches = any(city in region.cities for region in regions)
        require(touches, at, f"city {city} touches no region")
    require(sum(region.bastion for region in regions) == 1, at, "it needs exactly one bastion")
    tiled = {tile.city for tile in data.tiles[name].rows}
    require(tiled == cities, ("tiles", name), "it needs one tile for each city of its map")
