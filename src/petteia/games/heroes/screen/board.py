"""What stands on the map, and what clicking each region does."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, bits
from petteia.engine.words import count, listed
from petteia.games.heroes import wording
from petteia.games.heroes.army import CAPITAL, HERO, SEA_VESSEL, SERFS, TOWER, kinds, number_of
from petteia.games.heroes.board import Board
from petteia.games.heroes.box import Box
from petteia.games.heroes.components import Region
from petteia.games.heroes.rules import strength
from petteia.games.heroes.rules.move_effect import Pick
from petteia.games.heroes.rules.piece_effects import Casualty
from petteia.games.heroes.rules.tokens import tokens_in
from petteia.games.heroes.screen.draft import ArmyDraft, Starts
from petteia.games.heroes.screen.faces import faces_of, figures_of, macros, words
from petteia.games.heroes.screen.layout import layout_of
from petteia.games.heroes.state import State
from petteia.screen import Scene

NOTHING = Markup()
STEP = 20  # between the figures of an army
RegionControl = Callable[[int, Markup], Markup | None]  # from a region and its tip


class Figure(NamedTuple):
    key: str
    icon: str
    x: float
    y: float
    number: int  # of Serfs or Warriors, or a Capital's level


class Garrison(NamedTuple):
    """One seat's pieces in a region."""

    seat: int
    name: str
    colour: str
    mark: str
    faction: int
    army: int
    locked: int
    level: int
    strength: int


class Target(NamedTuple):
    region: Region
    seats: list[int]
    control: Markup


@lru_cache(maxsize=32)
def region_tips(box: Box) -> list[Markup]:
    """Each region's fixed tip: its terrain, yield and crossings."""
    return [_about(box, box.map, region) for region in range(len(box.map.regions))]


def _about(box: Box, board: Board, region: int) -> Markup:
    data, res, rules = board.regions[region], board.yields[region], box.rules
    facts = ["Central sea" if data.central else data.terrain.title()]
    if data.terrain == "capital":
        facts = ["Capital region"]
    if res != NONE:
        facts[0] += f": gives {wording.some(res, rules.region_yield)}"
        facts[0] += f", with {count(data.workers, 'worker space')}"
    if data.terrain == "desert":
        facts.append("A March ends here")
    if data.central:
        facts.append(f"A Sail ends here, and flying in takes {rules.central_sea_fly_cost} steps")
    for lead, ids in (("Ferry to", data.ferries), ("Across the edge:", data.wraps)):
        if ids:
            facts.append(f"{lead} {listed([board.regions[board.number[id]].name for id in ids])}")
    return Markup('<p class="soft"><b>{}</b> · {}.</p>').format(data.name, words(". ".join(facts)))


def pieces(
    scene: Scene[State], starts: Starts, moving: ArmyDraft | None
) -> tuple[list[str], list[Target]]:
    """The map's upper layers, and the regions that can be clicked."""
    control = moving.control if moving else _control(scene, starts)
    if control is _no_control and not isinstance(scene.step, Casualty | Pick):
        return scene.public(_layers, control, None)
    return _layers(scene, control, moving)


def _no_control(region: int, tip: Markup) -> None:
    return None


def _layers(
    scene: Scene[State], control: RegionControl, moving: ArmyDraft | None
) -> tuple[list[str], list[Target]]:
    s = scene.state
    box, board, draw = s.box, s.board, macros("board.svg")
    spots, about = layout_of(box.map).spots, region_tips(box)
    exploring = NONE if s.exploring == NONE else board.region_of_slot[s.exploring]
    marked = _marked(scene, moving)
    holders: dict[int, tuple[Garrison, ...]] = {}
    for seat, player in enumerate(s.players):
        for region in player.armies:
            holders[region] = (*holders.get(region, ()), _garrison(scene, seat, region))
    ground: list[str] = []
    lit: list[str] = []
    chosen: list[str] = []
    targets = []
    standing = _tower_links(scene, moving)
    for region, id in enumerate(board.ids):
        if not board.open >> region & 1:
            continue
        garrisons = holders.get(region, ())
        tokens: tuple[int, ...] = ()
        if board.slots[region] & s.unresolved:
            tokens = tuple([max(token, NONE) for token in tokens_in(s, region)])
        sites = tuple([site for where, site in s.sites if where == region])
        news, contents = _contents(box, region, garrisons, tokens, sites, region == exploring)
        standing.append(contents)
        attributes = control(region, news or about[region]) or scene.tip(news)
        if attributes or region in marked:
            owner = garrisons[0].colour if len(garrisons) == 1 else ""
            shape = _region(id, owner, region in marked, attributes)
            clickable = attributes in scene.controls
            (chosen if region in marked else lit if clickable else ground).append(shape)
            if clickable and not (moving and moving.origin == region):
                seats = [garrison.seat for garrison in garrisons]
                targets.append(Target(board.regions[region], seats, attributes))
    if s.closed != NONE:
        closed = [board.ids[region] for region in bits(box.map.continents[s.closed])]
        why = f"{board.data.continent[s.closed].name} is closed in this game"
        middle = [spots[board.number[id]] for id in closed]
        at = [sum([spot[axis] for spot in middle]) // len(middle) for axis in (0, 1)]
        ground.append(draw.closed(closed, at, scene.refused(why, "SET-3")))
    layers = ["<g>", *ground, "</g><g>", *lit, *chosen, "</g>"]
    return [*layers, '<g class="standing">', *filter(None, standing), "</g>"], targets


def _tower_links(scene: Scene[State], moving: ArmyDraft | None) -> list[str]:
    """Lines from the Capital to its Towers, drawn while they shorten a move (MAP-4)."""
    if moving is None or moving.group & SEA_VESSEL:
        return []
    player, spots = scene.state.players[moving.seat], layout_of(scene.state.box.map).spots
    link, colour = macros("board.svg").link, scene.colour(moving.seat)
    return [link(spots[player.capital], spots[tower], colour) for tower in bits(player.towers)]


@lru_cache(maxsize=4096)
def _region(id: str, owner: str, chosen: bool, attributes: Markup) -> str:
    # Not a macro, since there are 83 of these to an update. An id is a plain word by its schema.
    classes = f"region {'held ' + owner if owner else ''}{' chosen' if chosen else ''}"
    return f'<g class="{classes}"{attributes!s}><use class="halo" href="#shape-{id}"/></g>'


def _marked(scene: Scene[State], moving: ArmyDraft | None) -> set[int]:
    """The regions that the moment is about."""
    s = scene.state
    marked = {casting.target for casting in s.casting}
    if moving:
        marked.add(moving.origin)
    if s.battle is not None:
        marked.add(s.battle.region)
    if s.exploring != NONE:
        marked.add(s.board.region_of_slot[s.exploring])
    if isinstance(scene.step, Casualty):
        marked.add(scene.step.region)
    if isinstance(scene.step, Pick):
        marked.add(scene.step.destination)
    return marked


def _control(scene: Scene[State], starts: Starts) -> RegionControl:
    s = scene.state
    table, board, legal = s.box.moves, s.board, list(scene.legal.values())
    if scene.step is None or scene.seat is None:
        return _no_control
    if starts:
        return lambda region, tip: _pick_up(scene, starts, region, tip)
    moves = {}
    if scene.kind == "capital":
        moves = {i: table.capital[of] for i, of in enumerate(board.continent_of) if of != NONE}
    elif scene.kind == "build":
        moves = {i: table.tower[i] for i in bits(s.players[scene.seat].held & board.land)}
    elif scene.kind == "retreat":
        moves = {i: table.retreat[i] for i in bits(s.players[scene.seat].held & board.land)}
    elif scene.kind == "destination":  # a landing (FLY-5)
        moves = dict(enumerate(table.go))
    elif scene.kind == "target" and legal[0].a != NONE:
        moves = dict(enumerate(table.target))
    elif isinstance(scene.step, Pick):
        sources = [(scene.step.source_of(s, move), move) for move in legal if move.verb == "pick"]
        regions = [region for region, _ in sources]
        moves = {region: move for region, move in sources if regions.count(region) == 1}
    if not moves:
        return _no_control
    return lambda region, tip: scene.act_or_tip(moves[region], tip) if region in moves else None


def _pick_up(scene: Scene[State], starts: Starts, region: int, tip: Markup) -> Markup | None:
    s = scene.state
    origin = s.box.moves.origin.get(region)
    if region in starts:
        label = f"{wording.action(starts[region][0])} from {wording.region(s.box, region)}"
        return scene.edit(s.board.ids[region], label, tip, leads_to=[str(origin)])
    ours = scene.seat is not None and region in s.players[scene.seat].armies
    if scene.kind == "origin" and origin is not None and ours:
        return scene.act(origin, tip=tip)
    return None


def _strength(s: State, seat: int, region: int) -> int:
    battle = s.battle
    if battle is not None and battle.region == region and battle.involves(seat):
        return strength.total(s, seat)
    return strength.natural_strength(s, seat, s.players[seat].garrison(region))


def _garrison(scene: Scene[State], seat: int, region: int) -> Garrison:
    s = scene.state
    player = s.players[seat]
    return Garrison(
        seat,
        scene.name(seat),
        scene.colour(seat),
        scene.mark(seat),
        player.faction,
        player.armies[region],
        player.locked() if region == player.capital else 0,
        player.level,
        _strength(s, seat, region),
    )


@lru_cache(maxsize=4096)
def _contents(
    box: Box,
    region: int,
    garrisons: tuple[Garrison, ...],
    tokens: tuple[int, ...],
    sites: tuple[int, ...],
    exploring: bool,
) -> tuple[Markup, str]:
    """A region's tip, empty if it holds nothing, and the SVG of what stands there."""
    faces = faces_of(box)
    known = [box.tokens[token].number for token in tokens if token != NONE] + list(sites)
    news = [_army_tip(box, each) for each in garrisons] + [faces[power].tip for power in known]
    sides = (0,) if len(garrisons) == 1 else (-1, 1)
    standing = [_army(box, region, *each) for each in zip(garrisons, sides, strict=False)]
    if tokens or sites:
        standing.append(_tokens(box, region, tokens, sites, bool(garrisons), exploring))
    return region_tips(box)[region] + NOTHING.join(news) if news else NOTHING, "".join(standing)


def _army_tip(box: Box, garrison: Garrison) -> Markup:
    army = wording.army(box, garrison.faction, garrison.army)
    if garrison.locked:
        army += f", with {count(garrison.locked, 'locked Serf')}"
    line = Markup('<p><b class="who {}">{}</b>: {}. Strength <b>{}</b>.</p>')
    return line.format(garrison.colour, garrison.name, words(army), garrison.strength)


def _army(box: Box, region: int, garrison: Garrison, side: int) -> Markup:
    """An army behind its standard, in one row or two. In a battle each `side` has one."""
    seat, _, colour, mark, faction, army, _, level, total = garrison
    spot, icons = layout_of(box.map).spots[region], figures_of(box.factions[faction])
    order = kinds(army)[::-1]
    places = len(order) + 1
    one_row = side or places <= max(2, (spot.wide + 6) // STEP)
    across = places if one_row else (places + 1) // 2
    largest = min(1.3, max(1, spot.high / 72)) if one_row and not side else 1
    scale = round(min(largest, max(0.85, (spot.wide - 10) / (across * STEP))), 2)
    step = STEP * scale

    def at(place: int) -> tuple[float, float]:
        row, column = divmod(place, across)
        in_row = min(across, places - row * across)
        dy = 15 * side + 2 if side else 0 if one_row else 23 * row - 14
        return round(spot.x + step * (column - (in_row - 1) / 2), 1), spot.y + dy

    figures = [
        Figure(
            f"piece {seat} {kind}" if HERO <= kind < TOWER else f"piece {seat} {kind} {region}",
            icons[kind],
            *at(place),
            level if kind == CAPITAL else number_of(army, kind),
        )
        for place, kind in enumerate(order, 1)
    ]
    # Two rows cover the region's name and worker spaces, so they stand on a plate.
    half = max(round(step * across / 2) + 3, 31)
    plate = (
        None
        if one_row and not side
        else (spot.x - half, at(0)[1] - 14, 2 * half, 29 if side else 52)
    )
    spaces = 0 if plate else box.map.workers[region]
    filled = min(army & SERFS, spaces), spaces
    draw = macros("board.svg").army
    return draw(colour, mark, at(0), total, figures, scale, plate, spot, *filled)


def _tokens(
    box: Box,
    region: int,
    tokens: tuple[int, ...],
    sites: tuple[int, ...],
    crowded: bool,
    exploring: bool,
) -> Markup:
    """A region's tokens: in its middle if it is empty, or else above the army's flank."""
    faces, spot = faces_of(box), layout_of(box.map).spots[region]
    homes = {token.site.number: token.number for token in box.tokens if token.site is not None}
    shown = [None if token == NONE else faces[box.tokens[token].number] for token in tokens]
    shown += [faces[homes[site]] for site in sites]
    x, y = spot.x - 10 * (len(shown) - 1), spot.y
    if crowded:
        x, y = x + 34, y - spot.rise + 3
    return macros("board.svg").tokens(shown, len(tokens), x, y, exploring)
