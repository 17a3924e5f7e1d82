"""The cities, regions and figures on the map, and what clicking each does."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE
from petteia.engine.words import listed, strong, who, whose
from petteia.games.xidit import scoring, wording
from petteia.games.xidit.board import COLOURS
from petteia.games.xidit.box import Box
from petteia.games.xidit.screen import faces
from petteia.games.xidit.screen.draft import Draft, Option, describe
from petteia.games.xidit.screen.faces import TEMPLATES
from petteia.games.xidit.screen.layout import Layout, Plate, in_rows, layout_of
from petteia.games.xidit.state import RESOLVE, State
from petteia.games.xidit.terms import ACTION
from petteia.games.xidit.visibility import bastion_shown
from petteia.screen import Point, Scene


class City(NamedTuple):
    number: int
    plate: Plate
    at: Point
    face: Markup  # empty without a tile
    coming: str  # "recruitment" or "threat", if its tile is the next of that side
    chosen: bool
    control: Markup


class Hero(NamedTuple):
    seat: int
    at: Point
    size: float  # smaller in a crowd
    ghost: bool  # where a draft has brought it


class Guild(NamedTuple):
    city: int
    seat: int
    height: int
    at: Point
    control: Markup


class Troupe(NamedTuple):
    """One seat's bards in a region."""

    seat: int
    bards: int
    leads: bool


class Region(NamedTuple):
    id: str
    at: Point
    inside: str
    troupes: tuple[Troupe, ...]
    closed: bool  # the bastion, until it is opened
    places: tuple[Point, ...]  # for each troupe, and last for the bastion's question mark
    control: Markup


def has_tile(s: State, city: int) -> bool:
    return city in s.recruits or city in s.threats


def cities(scene: Scene[State], draft: Draft | None) -> list[Markup]:
    drafting = {}
    for option in draft.options if draft else ():
        if option.leg.outcome == "move" or option.leg.order == ACTION:
            drafting[option.leg.city] = option
    drawn = scene.public_unless(scene.kind in ("start", "story"), _cities)
    return [_city(scene, n, drafting[n]) if n in drafting else city for n, city in drawn.items()]


def _cities(scene: Scene[State]) -> dict[int, Markup]:
    return {city: _city(scene, city, None) for city in layout_of(scene.state.box).cities}


def _city(scene: Scene[State], number: int, option: Option | None) -> Markup:
    s = scene.state
    order = s.current_order()
    busy = order is not None and s.players[order[0]].city == number
    coming = {s.next_recruitment: "recruitment", s.next_threat: "threat"}.get(number, "")
    layout, control = layout_of(s.box), _city_control(scene, number, option)
    plate, at = layout.plates[number], layout.cities[number]
    city = City(number, plate, at, faces.on_map(s, number), coming, busy, control)
    return TEMPLATES.macros("board.svg").town(city, s.orders_begun if busy else 0)


def _city_control(scene: Scene[State], city: int, option: Option | None) -> Markup:
    box = scene.state.box
    about = scene.public(_about, city)
    if option:
        return scene.edit(option.draft, describe(option.leg), about, [option.move])
    titled = Markup("<h4>{}</h4>{}").format(_title(box, city), about)
    if scene.kind not in ("start", "story"):
        return scene.tip(titled)
    move = (box.moves.start if scene.kind == "start" else box.moves.story)[city]
    return scene.act(move, tip="" if move in scene.legal else titled)


def _title(box: Box, city: int) -> str:
    return f"{box.board.names[city]}, city {city}" if box.board.names[city] else f"City {city}"


def _about(scene: Scene[State], city: int) -> Markup:
    s = scene.state
    lines = []
    if city in s.recruits:
        lines.append(faces.recruitment_words(s.recruits[city]))
        done = [who(seat) for seat, p in enumerate(s.players) if p.recruited >> city & 1]
        if done and s.phase == RESOLVE:
            lines.append(f"Already recruited here this year: {listed(done)}.")
    elif city in s.threats:
        lines.append(faces.threat_words(s.box, city))
    elif city == s.next_recruitment:
        lines.append(f"Next to arrive. {faces.recruitment_words(s.box.tiles[city].recruits)}")
    elif city == s.next_threat:
        lines.append(f"Next to arrive. {faces.threat_words(s.box, city)}")
    if city in s.guilds:
        owner, height = s.guilds[city]
        lines.append(f"{whose(owner)} guild is {height} of {s.box.guild_height} stories high.")
    if heroes := [who(seat) for seat, player in enumerate(s.players) if player.city == city]:
        lines.append(f"Here now: {listed(heroes)}.")
    lines.append(_roads(s.box, city))
    return Markup("".join([f"<p>{scene.words(line)!s}</p>" for line in lines]))


@lru_cache(maxsize=512)
def _roads(box: Box, city: int) -> str:
    exits = zip(range(len(COLOURS)), box.board.exits[city], strict=True)
    roads = [
        f"{wording.order(colour)} to {wording.city_name(box, there, '')}"
        for colour, there in exits
        if there != NONE
    ]
    return f"Roads: {', '.join(roads)}."


def heroes(scene: Scene[State], layout: Layout, draft: Draft | None) -> list[Hero]:
    s = scene.state
    standing = [(seat, p.city, False) for seat, p in enumerate(s.players) if p.city != NONE]
    if draft and scene.seat is not None:
        reached = draft.legs[-1].city if draft.cursor is None else draft.legs[draft.cursor].start
        if reached != s.players[scene.seat].city:
            standing.append((scene.seat, reached, True))
    drawn = []
    for seat, city, ghost in standing:
        crowd = [each for each in standing if each[1] == city]
        x, y = layout.cities[city]
        size = min(1, round(3.6 / len(crowd), 2))
        x += 42 * size * (crowd.index((seat, city, ghost)) - (len(crowd) - 1) / 2)
        drawn.append(Hero(seat, (round(x), y - (42 if has_tile(s, city) else 24)), size, ghost))
    return drawn


def guilds(scene: Scene[State]) -> Markup:
    s, layout = scene.state, layout_of(scene.state.box)
    standing = tuple(
        Guild(
            city, seat, height, layout.tower(city, has_tile(s, city)), _guild_control(scene, city)
        )
        for city, (seat, height) in sorted(s.guilds.items())
    )
    return TEMPLATES.macros("board.svg").guild_towers(scene.neutral, s.box, standing)


def _guild_control(scene: Scene[State], city: int) -> Markup:
    return scene.act(scene.state.box.moves.story[city]) if scene.kind == "story" else Markup()


def regions(scene: Scene[State]) -> list[Markup]:
    return [
        scene.public_unless(region.bastion or scene.kind == "bard", _region, number)
        for number, region in enumerate(scene.state.box.board.regions)
    ]


def _region(scene: Scene[State], number: int) -> Markup:
    s = scene.state
    region, layout = s.box.board.regions[number], layout_of(s.box)
    closed = region.bastion and not s.bastion_open()
    bards = [
        player.sung[number]
        if not region.bastion or bastion_shown(s, scene.view.viewer, seat)
        else 0
        for seat, player in enumerate(s.players)
    ]
    troupes = [Troupe(seat, n, n == max(bards) and not closed) for seat, n in enumerate(bards) if n]
    about = (
        f"{strong(region.name)}: {region.first} reputation for the most bards, "
        f"{region.second} for the second most."
    )
    if closed:
        about += " Its bards go into the bastion, and are hidden until the end."
    elif troupes:
        points = scoring.region_points(bards, region.first, region.second)
        shares = [f"{who(t.seat)} {points[t.seat]} with {wording.bards(t.bards)}" for t in troupes]
        about += f" As it stands: {', '.join(shares)}."
    move = s.box.moves.bard[number]
    control = scene.act(move, tip=about) if scene.kind == "bard" else scene.tip(about)
    at, inside = layout.labels[number], layout.insides[number]
    places = tuple(in_rows(len(troupes) + closed))
    drawn = Region(region.id, at, inside, tuple(troupes), closed, places, control)
    return TEMPLATES.macros("board.svg").region(scene.neutral, s.box, number, drawn)


def open_reputation(s: State) -> list[int]:
    """By seat, the reputation that anyone can count: the bastion's only once it is open."""
    points = [0] * s.box.seats
    for number, region in enumerate(s.box.board.regions):
        if s.bastion_open() or not region.bastion:
            bards = [player.sung[number] for player in s.players]
            for seat, n in enumerate(scoring.region_points(bards, region.first, region.second)):
                points[seat] += n
    return points
