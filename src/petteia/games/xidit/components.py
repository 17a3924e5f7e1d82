"""The schema of components.toml."""

from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from petteia.engine.schema import Id, Link, Name, Unique

Small = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=50)]
Length = Annotated[int, Meta(ge=0, le=10_000)]
UnitId = Literal["militia", "archer", "infantry", "cleric", "mage"]
Units = Annotated[list[UnitId], Meta(min_length=1, max_length=6)]
Cities = Annotated[list[Positive], Meta(min_length=3, max_length=50)]
Track = Annotated[list[Small], Meta(min_length=1, max_length=50)]

Row = TypeVar("Row")


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Rows(Table, Generic[Row], frozen=True):
    rows: Annotated[list[Row], Meta(min_length=1, max_length=75)]


class Contents(Table, frozen=True):
    bards: Positive
    stories: Positive
    guild_height: Positive
    reinforcements: Positive


class Unit(Table, frozen=True):
    id: UnitId
    name: Name
    count: Positive
    colour: Id


class CensusPrize(Table, frozen=True):
    unit: UnitId
    reward: Literal["gold", "bards", "stories"]
    amount: Positive


class Calendar(Table, frozen=True):
    years: Positive
    census_years: Annotated[list[Positive], Meta(max_length=50)]


class Calendars(Table, frozen=True):
    long: Calendar
    short: Calendar


class Layout(Table, frozen=True):
    map: Id
    recruitment_on_map: Positive
    threats_on_map: Positive
    recruitment_pile: Positive
    threat_pile: Positive
    dummy: bool
    eliminations: tuple[Positive, Positive, Positive]


class Board(Table, frozen=True):
    width: Length
    height: Length
    city_radius: Length


class Map(Table, frozen=True):
    cities: Cities
    regions: Annotated[list[Id], Meta(min_length=1, max_length=30)]


class City(Table, frozen=True):
    id: Positive
    x: Length
    y: Length


class Road(Table, frozen=True):
    a: Positive
    b: Positive
    colour: Literal["black", "red", "blue"]


class Region(Table, frozen=True):
    id: Id
    name: Name
    cities: Cities
    first: Small
    second: Small
    bastion: bool
    x: Length
    y: Length


class Rewards(Table, frozen=True):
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


class Dummy(Table, frozen=True):
    wealth: Track
    influence: Track
    reputation: Track


class Components(Table, frozen=True):
    box: Contents
    units: Rows[Unit]
    census: Rows[CensusPrize]
    calendar: Calendars
    setup: dict[Literal["3", "4", "5"], Layout]
    board: Board
    maps: dict[Id, Map]
    cities: Rows[City]
    roads: Rows[Road]
    regions: Rows[Region]
    tiles: dict[Id, Rows[Tile]]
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
