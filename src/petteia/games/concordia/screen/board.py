"""The pieces on the map, and what clicking each does."""

from __future__ import annotations

from typing import NamedTuple

from markupsafe import Markup

from petteia.engine.words import icon, listed, strong, who
from petteia.games.concordia import wording
from petteia.games.concordia.board import KINDS, LAND, SEA
from petteia.games.concordia.rules.architect import Build, Destination, house_cost
from petteia.games.concordia.screen.layout import PLOTS, Layout
from petteia.games.concordia.state import State
from petteia.screen import Point, Scene

ABOUT_CITIES = ("prefect", "pick_colonist", "build")  # kinds of question


class City(NamedTuple):
    id: str
    at: Point
    symbol: str
    control: Markup
    houses: tuple[tuple[int, Point], ...]  # each owner, and its plot beside the city


class Colonist(NamedTuple):
    key: str
    seat: int
    kind: str
    at: Point
    small: bool
    chosen: bool
    control: Markup


class Target(NamedTuple):
    """An empty spot that a colonist can go to."""

    at: Point
    text: str
    kind: str
    control: Markup


def cities(scene: Scene, layout: Layout) -> list[City]:
    s: State = scene.state
    board = s.box.board
    return [
        City(
            id,
            layout.cities[city],
            "temple" if city == board.capital else s.box.goods[s.city_goods[city]],
            _city_control(scene, city),
            _houses(s, city),
        )
        for city, id in enumerate(board.city_ids)
    ]


def _houses(s: State, city: int) -> tuple[tuple[int, Point], ...]:
    owners = [seat for seat, player in enumerate(s.players) if player.houses >> city & 1]
    return tuple(zip(owners, PLOTS[len(owners)], strict=True))


def _city_control(scene: Scene, city: int) -> Markup:
    s: State = scene.state
    box = s.box
    name = strong(box.board.city_names[city])
    if city == box.board.capital:
        return scene.tip(f"{name}: new colonists can start here, and nobody builds.")
    province = box.board.province_of[city]
    if scene.kind == "prefect":
        return scene.act(box.produce[province])
    build = box.build[city]
    if scene.kind == "pick_colonist" and scene.seat is not None:
        building = Build(scene.seat)
        if build in building.moves(s):  # one click for "stop moving, and build here"
            control = scene.act(box.stop, build, label=building.label(s, build), tip="Ends moving.")
            scene.placed.discard(box.stop)
            return control
    if build in scene.legal:
        return scene.act(build)
    about = f"{name}, in {box.board.province_names[province]}, makes "
    about += f"{icon(box.goods[s.city_goods[city]])}."
    if owners := [who(seat) for seat, _ in _houses(s, city)]:
        about += f" Built here: {listed(owners)}."
    about += f" The next house costs {house_cost(s, city)}."
    if scene.kind in ("build", "pick_colonist"):
        return scene.act(build, tip=about)
    return scene.tip(about)


def colonists(scene: Scene, layout: Layout) -> list[Colonist]:
    s: State = scene.state
    board = s.box.board
    crowd: dict[int, int] = {}
    lifted = scene.step.place if isinstance(scene.step, Destination) else -1
    drawn = []
    # The viewer's own take the nearest stands, and are drawn last, on top.
    for seat in sorted(range(s.box.seats), key=lambda seat: seat != scene.seat):
        for number, place in enumerate(s.players[seat].colonists):
            if place < board.lines:
                at = layout.spots[place]
            else:
                city = board.city_at(place)
                at = layout.stand(city, crowd.setdefault(city, 0))
                crowd[city] += 1
            own = seat == scene.seat
            kind = board.kind_at[place]
            if own and scene.kind == "pick_colonist":
                control = scene.act(s.box.pick[place])
            else:
                control = scene.tip(wording.colonist_at(s.box, seat, place))
            chosen = own and place == lifted
            lifted = -1 if chosen else lifted
            small = place >= board.lines and not own
            key = f"colonist {seat} {number}"
            drawn.append(Colonist(key, seat, KINDS[kind], at, small, chosen, control))
    return drawn[::-1]


def targets(scene: Scene, layout: Layout) -> list[Target]:
    s: State = scene.state
    board = s.box.board
    step = scene.step
    if isinstance(step, Destination):
        return [
            Target(
                layout.spots[line], str(steps) if move in scene.legal else "", "", scene.act(move)
            )
            for line, steps in board.distance[step.place].items()
            for move in [s.box.move[line]]
            if not s.occupied >> line & 1
        ]
    found = []
    for move in scene.legal.values():
        if move.verb == "place":
            x, y = layout.cities[move.a]
            offset = {LAND: -19, SEA: 19}[move.b]
            found.append(Target((x + offset, y - 30), "", KINDS[move.b], scene.act(move)))
    return found
