"""The schema of components.toml."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from petteia.engine.schema import Id, Link, Name, Unique, words

Small = Annotated[int, Meta(ge=0, le=50)]
Positive = Annotated[int, Meta(ge=1, le=50)]
Few = Annotated[int, Meta(ge=1, le=10)]
Need = Annotated[int, Meta(ge=3, le=12)]  # two dice can both hit and miss it, so a round ends
Text = Annotated[str, words(160)]
Degrees = Annotated[float, Meta(ge=-180, le=180)]
Point = tuple[Degrees, Degrees]  # east, north
CityId = Literal["athens", "sparta", "corinth", "thebes", "argos", "megara"]
Type = Literal["hoplite", "trireme"]
Strengths = Annotated[list[Annotated[int, Meta(ge=1, le=9)]], Meta(max_length=20)]
Printed = Annotated[list[Type], Meta(max_length=8)]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Figures(Table, frozen=True):
    turns: Few
    picks_per_seat: tuple[Few, Few, Few]
    influence_display: Annotated[int, Meta(ge=1, le=20)]
    locations_per_turn: Few
    cubes_per_seat: Annotated[int, Meta(ge=1, le=200)]
    setup_cubes_per_city: Small
    setup_free_cubes: Small
    free_sends: Few
    extra_sends: Few
    unattacked_defence_cubes: Small
    points_per_cube: Small
    early_end_cities: Annotated[list[CityId], Meta(max_length=6)]
    early_end_defeats: Positive


class Map(Table, frozen=True):
    west: Degrees
    east: Degrees
    south: Degrees
    north: Degrees
    inset: Annotated[list[Id], Meta(max_length=5)]


class Colours(Table, frozen=True):
    any: Name


class Power(Table, frozen=True):
    id: CityId | Literal["persia"]
    name: Name
    adjective: Name
    colour: Name
    position: Point
    hoplites: Strengths
    triremes: Strengths
    statue_values: Annotated[list[Small], Meta(max_length=10)] = []


class Tile(Table, frozen=True):
    colour: CityId | Literal["any"]
    shards: Literal[1, 2]
    action: Literal["none", "candidate", "assassin"]
    count: Positive


class Influence(Table, frozen=True):
    tiles: Annotated[list[Tile], Meta(min_length=1, max_length=42)]


class Location(Table, frozen=True):
    id: Id
    name: Name
    owner: CityId
    points: Small
    rounds: Annotated[list[Type], Meta(min_length=1, max_length=2)]
    position: Point
    garrison: Printed = []
    rebels: Printed = []


class Column(Table, frozen=True):
    name: Name
    attack_needs: Need
    defence_needs: Need


class Combat(Table, frozen=True):
    columns: Annotated[list[Column], Meta(min_length=6, max_length=6)]


class Special(Table, frozen=True):
    id: Id
    name: Name
    text: Text


class Components(Table, frozen=True):
    game: Figures
    map: Map
    colours: Colours
    powers: Annotated[list[Power], Meta(min_length=7, max_length=7)]
    influence: Influence
    locations: Annotated[list[Location], Meta(max_length=100)]
    combat: Combat
    specials: Annotated[list[Special], Meta(min_length=8, max_length=8)]


TIES = (
    Unique("powers.*.id"),
    Unique("locations.*.id"),
    Unique("specials.*.id"),
    Link("map.inset.*", "locations.*.id"),
)
