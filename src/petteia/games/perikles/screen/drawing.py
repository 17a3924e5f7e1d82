"""Puts Perikles' board and panels together."""

from __future__ import annotations

import json

from markupsafe import Markup

from petteia.engine.words import count, strong, who
from petteia.games.perikles import GAME, scoring, wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.rules import slave_revolt, specials
from petteia.games.perikles.rules.preparation import Recover, order_of_goes, weakest_dead
from petteia.games.perikles.rules.turn import fallen_cities
from petteia.games.perikles.screen import battle, cities, layout, locations, reserve
from petteia.games.perikles.screen.counters import groups
from petteia.games.perikles.screen.fragments import TEMPLATES, fragment
from petteia.games.perikles.screen.seats import holdings
from petteia.games.perikles.state import (
    BATTLES,
    COMMITMENT,
    ELECTIONS,
    END,
    INFLUENCE,
    SETUP,
    State,
)
from petteia.games.perikles.terms import CITIES, LOCATION_BACK, NONE, PERSIA, POWERS
from petteia.screen import Backdrop, Drawing, Panel, Scene

Powers = tuple[cities.Power, ...]
WAR_PHASES = (COMMITMENT, BATTLES)


def backdrop(box: Box) -> Backdrop:
    greece = json.loads(GAME.read("screen/greece.json"))
    svg = TEMPLATES.macros("map.svg").backdrop(box, greece, layout)
    # A phone never zooms in: the style sheet packs the cities' boards to fit it.
    return Backdrop(svg, layout.WIDTH, layout.HEIGHT, legible=0)


def cover() -> Markup:
    return TEMPLATES.render("cover.svg")


def draw(scene: Scene) -> Drawing:
    s: State = scene.state
    seats = range(s.box.seats)
    powers = tuple(cities.power(s, number) for number in range(len(POWERS)))
    return Drawing(
        _pieces(scene, powers),
        [
            fragment("seats.html", "seat", scene.neutral.company, s.box, holdings(s, seat), wording)
            for seat in seats
        ],
        [_hand(scene, powers), _locations(scene), _overview(scene, powers), *_sheets(scene)],
        status=_status(s),
        attend=_tab(scene),
        prompt=_news(scene),
        scores=[scoring.score(s, seat, with_leaders=True) for seat in seats],
    )


def _pieces(scene: Scene, powers: Powers) -> Markup:
    s: State = scene.state
    pins = layout.pins(s.box, s.slots)
    svg = [fragment("map.svg", "pins", scene.neutral.company, s.box, s.slots, pins, len(s.fought))]
    for number, power in enumerate(powers):
        city = cities.city(scene, number) if number in CITIES else None
        head = fragment("cities.svg", "head", scene.company, power, bool(city and city.control))
        facts = number, head, power, city, layout, s.phase in WAR_PHASES, s.phase == END
        svg.append(fragment("cities.svg", "board", scene.company, *facts))
    return Markup("".join(svg))


def _hand(scene: Scene, powers: Powers) -> Panel:
    s: State = scene.state
    macros = TEMPLATES.macros("hand.html")
    tile = NONE if scene.seat is None else specials.holding(s, scene.seat)
    special = Markup() if tile == NONE else macros.special(scene, tile, wording)
    if s.phase in (SETUP, INFLUENCE):
        html = macros.display(scene, wording) + special
        return Panel("hand", "Influence", html, "left", f"{len(s.deck)} in the deck")
    if s.phase not in WAR_PHASES:
        html = fragment("hand.html", "armies", scene.company, powers[:PERSIA]) + special
        return Panel("hand", "Armies", html, "left", "at home")
    html = macros.reserve(scene, reserve.stacks(scene), reserve.hint(scene), powers) + special
    if s.box.revolt_in_reserve in scene.legal:
        html = macros.helots(scene, groups(s.box, tuple(slave_revolt.hoplites_in(s, NONE)))) + html
    if s.phase == COMMITMENT and s.goes:
        html += fragment("hand.html", "goes", scene.company, s.goes, s.go)
    relations = tuple(tuple(s.relation(a, b) for b in range(a)) for a in range(len(POWERS)))
    html += fragment("hand.html", "relations", scene.company, POWERS, relations)
    return Panel("hand", "Reserve", html, "left")


def _locations(scene: Scene) -> Panel:
    at_war = scene.state.phase in WAR_PHASES
    slots = [
        fragment("locations.html", "slot", scene.company, slot, number, at_war)
        for number, slot in enumerate(locations.slots(scene), 1)
    ]
    html = _wrapped("slots at-war" if at_war else "slots", slots)
    return Panel("locations", "Locations", html, note="fought over in this order")


def _overview(scene: Scene, powers: Powers) -> Panel:
    s: State = scene.state
    tiles = scene.view.unseen.faces(LOCATION_BACK), s.unclaimed, tuple(s.won)
    parts = [fragment("seats.html", "forces", scene.neutral.company, power) for power in powers]
    parts.append(fragment("seats.html", "tiles", scene.neutral.company, s.box, *tiles, wording))
    return Panel("overview", "Overview", _wrapped("overview", parts), "side", "armies, tiles, odds")


def _wrapped(classes: str, parts: list[Markup]) -> Markup:
    return Markup(f'<div class="{classes}">{"".join(parts)}</div>')


def _sheets(scene: Scene) -> list[Panel]:
    s: State = scene.state
    box = s.box
    step = scene.step
    if s.battle is not None:
        location = box.locations[s.battle.location]
        report = battle.report(scene, s.battle)
        html = TEMPLATES.macros("battle.html").sheet(
            scene, report, battle.headline(s, s.battle), wording
        )
        note = f"{box.data.powers[location.owner].name}, {count(location.points, 'point')}"
        return [Panel("battle", f"{s.battle.slot + 1}. {location.name}", html, "sheet", note)]
    if scene.kind == "choose_opener":
        orders = [order_of_goes(s, seat) for seat in range(box.seats)]
        html = TEMPLATES.macros("hand.html").openers(scene, orders)
        return [Panel("opener", "Who opens?", html, "sheet", "with the order of goes that follows")]
    if isinstance(step, Recover):
        choices = {weakest_dead(s, step.city, move.a): move for move in scene.legal.values()}
        html = TEMPLATES.macros("hand.html").fallen(scene, s.dead[step.city], choices)
        return [Panel("recover", f"The dead of {box.data.powers[step.city].name}", html, "sheet")]
    return []


def _status(s: State) -> str:
    if s.result is not None:
        return "Game over"
    if s.phase == SETUP:
        return "Setup"
    turn = "Last turn" if fallen_cities(s) else f"Turn {s.turn} of {s.box.turns}"
    return f"{turn} · {'statues' if s.phase == END else s.phase}"


def _tab(scene: Scene) -> str:
    s: State = scene.state
    if s.phase == COMMITMENT and scene.kind != "persian_cube":
        return "locations"
    return (
        "hand" if s.phase == INFLUENCE and scene.kind in ("", "take_tile", "after_tile") else "map"
    )


def _news(scene: Scene) -> str:
    """The prompt line of a moment when nobody is asked."""
    s: State = scene.state
    if scene.view.to_move or s.result is not None:
        return ""
    if s.battle is not None:
        return battle.headline(s, s.battle)
    if s.phase == ELECTIONS and s.elections:
        city, winner = wording.power(s.box, len(s.elections) - 1), s.elections[-1].winner
        outcome = "nobody stood" if winner == NONE else f"{who(winner)} won"
        return f"{strong('Election')} in {city}: {outcome}."
    return (
        f"{strong(f'Turn {s.turn} ends:')} each leader becomes a statue." if s.phase == END else ""
    )
