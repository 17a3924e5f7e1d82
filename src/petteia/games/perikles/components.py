"""The schema of a component set."""

from typing import Annotated, Literal

from msgspec import Meta

from petteia.engine.schema import Id, Link, Name, Section, Unique, require, words
from petteia.games.perikles.terms import CITIES, POWERS, SPECIALS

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


class Figures(Section, frozen=True):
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


class Map(Section, frozen=True):
    west: Degrees
    east: Degrees
    south: Degrees
    north: Degrees
    inset: Annotated[list[Id], Meta(max_length=5)]


class Colours(Section, frozen=True):
    any: Name


class Power(Section, frozen=True):
    id: CityId | Literal["persia"]
    name: Name
    adjective: Name
    colour: Name
    position: Point
    hoplites: Strengths
    triremes: Strengths
    statue_values: Annotated[list[Small], Meta(max_length=10)] = []


class Tile(Section, frozen=True):
    colour: CityId | Literal["any"]
    shards: Literal[1, 2]
    action: Literal["none", "candidate", "assassin"]
    count: Positive


class Influence(Section, frozen=True):
    tiles: Annotated[list[Tile], Meta(min_length=1, max_length=42)]


class Location(Section, frozen=True):
    id: Id
    name: Name
    owner: CityId
    points: Small
    rounds: Annotated[list[Type], Meta(min_length=1, max_length=2)]
    position: Point
    garrison: Printed = []
    rebels: Printed = []


class Column(Section, frozen=True):
    name: Name
    attack_needs: Need
    defence_needs: Need


class Combat(Section, frozen=True):
    columns: Annotated[list[Column], Meta(min_length=6, max_length=6)]


class Special(Section, frozen=True):
    id: Id
    name: Name
    text: Text


class Components(Section, frozen=True):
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


def check(data: Components) -> None:
    for key, ids in (("powers", POWERS), ("specials", SPECIALS)):
        found = tuple(entry.id for entry in getattr(data, key))
        require(found == ids, (key,), f"they must be {', '.join(ids)}, in that order")
    game = data.game
    needed = game.turns * game.locations_per_turn
    too_few = f"{game.turns} turns need {needed} locations"
    require(len(data.locations) >= needed, ("game", "turns"), too_few)
    cubes = len(CITIES) * game.setup_cubes_per_city + game.setup_free_cubes
    require(game.cubes_per_seat >= cubes, ("game", "cubes_per_seat"), f"setup needs {cubes} cubes")
    for i, location in enumerate(data.locations):
        differ = len(set(location.rounds)) == len(location.rounds)
        require(differ, ("locations", i, "rounds"), "it has two rounds of one type")
    faces = [(tile.colour, tile.shards, tile.action) for tile in data.influence.tiles]
    for i, face in enumerate(faces):
        require(face not in faces[:i], ("influence", "tiles", i), "this tile is listed twice")
