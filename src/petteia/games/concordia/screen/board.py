"""The pieces on the map, and what clicking each does."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, bits
from petteia.engine.words import icon, listed, strong, who
from petteia.games.concordia import wording
from petteia.games.concordia.board import KINDS, LAND, SEA
from petteia.games.concordia.box import Box
from petteia.games.concordia.rules.architect import Build
from petteia.games.concordia.rules.houses import house_coins, house_price
from petteia.games.concordia.rules.movement import Destination, PickColonist
from petteia.games.concordia.screen.layout import PLOTS, Layout
from petteia.games.concordia.state import State
from petteia.screen import Point, Scene

ABOUT_CITIES = ("prefect", "pick_colonist", "build")  # kinds of question


TAG_RISE = (42, 58, 58, 72, 74)  # of a price tag over its city, by the houses there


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


class PriceTag(NamedTuple):
    """What a house costs, at a city where one can be built now."""

    at: Point
    goods: tuple[str, ...]  # one for each unit
    coins: int


def price_tags(scene: Scene[State], layout: Layout) -> tuple[PriceTag, ...]:
    building = _building(scene)
    if building is None or not isinstance(building.step, Build):
        return ()
    s, tags = building.state, []
    player, owners = s.players[building.step.seat], _owners(s)
    for move in building.legal.values():
        if move.verb == "build":
            goods, coins = house_price(s, player, move.a, building.step.helpers)
            units = [s.box.goods[good] for good, n in player.payment(goods) for _ in range(n)]
            x, y = layout.cities[move.a]
            tags.append(PriceTag((x, y - TAG_RISE[len(owners[move.a])]), tuple(units), coins))
    return tuple(tags)


def _building(scene: Scene[State]) -> Scene[State] | None:
    """The scene of the question where to build: this one, or that after "stop moving"."""
    if isinstance(scene.step, PickColonist) and scene.step.citizen == NONE:
        return scene.after(scene.state.box.moves.stop)
    return scene


def cities(scene: Scene[State], layout: Layout) -> tuple[City, ...]:
    s = scene.state
    board = s.box.board
    return tuple(
        City(
            id,
            layout.cities[city],
            "temple" if city >= board.capital else s.box.goods[s.city_goods[city]],
            _city_control(scene, city, owners),
            tuple(zip(owners, PLOTS[len(owners)], strict=True)),
        )
        for city, (id, owners) in enumerate(zip(board.city_ids, _owners(s), strict=True))
    )


def _owners(s: State) -> list[tuple[int, ...]]:
    """By city, the seats with a house there."""
    owners: list[tuple[int, ...]] = [()] * len(s.box.board.city_ids)
    for seat, player in enumerate(s.players):
        for city in bits(player.houses):
            owners[city] += (seat,)
    return owners


def _city_control(scene: Scene[State], city: int, owners: tuple[int, ...]) -> Markup:
    s = scene.state
    box = s.box
    if city >= box.board.capital:
        name = strong(box.board.city_names[city])
        kinds = [KINDS[kind] for kind in (LAND, SEA) if box.board.lines_from[city][kind]]
        who_starts = f"{kinds[0]} colonists" if len(kinds) == 1 else "colonists"
        return scene.tip(f"{name}: new {who_starts} can start here, and nobody builds.")
    if scene.kind == "prefect":
        return scene.act(box.moves.produce[box.board.province_of[city]])
    build = box.moves.build[city]
    if build in scene.legal:
        return scene.act(build)
    building = _building(scene)
    if building and build in building.legal:  # one click for "stop moving, and build here"
        return building.act(build, tip="Ends moving.")
    about = _city_tip(box, city, s.city_goods[city], owners, house_coins(s, city))
    if scene.kind in ("build", "pick_colonist"):
        return scene.act(build, tip=about)
    return scene.tip(about)


@lru_cache(maxsize=4096)
def _city_tip(box: Box, city: int, good: int, owners: tuple[int, ...], coins: int) -> str:
    board = box.board
    province = board.province_names[board.province_of[city]]
    about = f"{strong(board.city_names[city])}, in {province}, makes {icon(box.goods[good])}."
    if owners:
        about += f" Built here: {listed(map(who, owners))}."
    return f"{about} The next house costs {wording.cost(box, box.house_goods[good], coins)}."


_colonist_tip = lru_cache(maxsize=4096)(wording.colonist_at)


def colonists(scene: Scene[State], layout: Layout) -> tuple[Colonist, ...]:
    s = scene.state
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
                control = scene.act(s.box.moves.pick[place])
            else:
                control = scene.tip(_colonist_tip(s.box, seat, place))
            chosen = own and place == lifted
            lifted = -1 if chosen else lifted
            small = place >= board.lines and not own
            key = f"colonist {seat} {number}"
            drawn.append(Colonist(key, seat, KINDS[kind], at, small, chosen, control))
    return tuple(drawn[::-1])


def targets(scene: Scene[State], layout: Layout) -> list[Target]:
    s = scene.state
    board = s.box.board
    step = scene.step
    if isinstance(step, Destination):
        return [
            Target(
                layout.spots[line], str(steps) if move in scene.legal else "", "", scene.act(move)
            )
            for line, steps in board.distance[step.place].items()
            for move in [s.box.moves.move[line]]
            if not s.occupied >> line & 1
        ]
    found = []
    for move in scene.legal.values():
        if move.verb == "place":
            x, y = layout.cities[move.a]
            offset = {LAND: -19, SEA: 19}[move.b]
            found.append(Target((x + offset, y - 30), "", KINDS[move.b], scene.act(move)))
    return found
