"""Puts Perikles' board and panels together."""

from __future__ import annotations

import json

from markupsafe import Markup

from petteia.engine.words import count, strong, who
from petteia.games.perikles import GAME, scoring, wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.rules import slave_revolt
from petteia.games.perikles.rules.preparation import Recover, order_of_goes, weakest_dead
from petteia.games.perikles.rules.turn import fallen_cities
from petteia.games.perikles.screen import battle, cities, layout, locations, reserve
from petteia.games.perikles.screen.counters import groups
from petteia.games.perikles.state import (
    BATTLES,
    COMMITMENT,
    ELECTIONS,
    END,
    INFLUENCE,
    SETUP,
    State,
)
from petteia.games.perikles.terms import CITIES, LOCATION_BACK, NONE, POWERS
from petteia.screen import Backdrop, Drawing, Panel, Scene, Templates

TEMPLATES = Templates(__package__)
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
    powers = [cities.power(s, number) for number in range(len(POWERS))]
    boards = [cities.city(scene, number) for number in CITIES]
    pieces = TEMPLATES.macros("map.svg").pins(scene, layout.pins(s.box, s.slots), POWERS)
    pieces += TEMPLATES.macros("cities.svg").boards(
        scene, powers, boards, layout, s.phase in WAR_PHASES
    )
    return Drawing(
        pieces,
        [TEMPLATES.macros("seats.html").seat(scene, seat, powers, wording) for seat in seats],
        [_hand(scene, powers), _locations(scene), _overview(scene, powers), *_sheets(scene)],
        status=_status(s),
        attend=_tab(scene),
        prompt=_prompt(scene),
        scores=[scoring.score(s, seat, with_leaders=True) for seat in seats],
    )


def _hand(scene: Scene, powers: list[cities.Power]) -> Panel:
    s: State = scene.state
    macros = TEMPLATES.macros("hand.html")
    special = macros.special(scene, wording)
    if s.phase in (SETUP, INFLUENCE):
        html = macros.display(scene, wording) + special
        return Panel("hand", "Influence", html, "left", f"{len(s.deck)} in the deck")
    if s.phase not in WAR_PHASES:
        return Panel("hand", "Armies", macros.armies(powers[:-1]) + special, "left", "at home")
    html = Markup()
    if scene.kind == "revolt_place" and s.box.revolt_in_reserve in scene.legal:
        html += macros.helots(scene, groups(s.box, slave_revolt.hoplites_in(s, NONE)))
    html += macros.reserve(scene, reserve.stacks(scene), powers) + special
    if s.phase == COMMITMENT and s.goes:
        html += macros.goes(scene, s.goes, s.go)
    return Panel("hand", "Reserve", html + macros.relations(scene, powers), "left")


def _locations(scene: Scene) -> Panel:
    s: State = scene.state
    html = TEMPLATES.macros("locations.html").row(
        scene, locations.slots(scene), s.phase in WAR_PHASES
    )
    return Panel("locations", "Locations", html, note="fought over in this order")


def _overview(scene: Scene, powers: list[cities.Power]) -> Panel:
    to_come = scene.view.unseen.faces(LOCATION_BACK)
    html = TEMPLATES.macros("seats.html").overview(scene, powers, to_come, wording)
    return Panel("overview", "Overview", html, "side", "armies, tiles, odds")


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


def _prompt(scene: Scene) -> str:
    s: State = scene.state
    counter = reserve.in_hand(scene)
    if scene.kind == "commit" and counter != NONE:
        cost = scene.label(s.box.send[counter]).partition(": ")[2]
        name = wording.counter(s.box, counter)
        return f"{strong('Where to?')} Choose a side for your {name} ({cost})."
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
