"""Puts Perikles' board and panels together."""

from __future__ import annotations

import json

from markupsafe import Markup

from petteia.engine import NONE
from petteia.engine.words import count, strong, who
from petteia.games.perikles import GAME, card_text, scoring, wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.rules import slave_revolt, specials
from petteia.games.perikles.rules.preparation import Recover, order_of_goes, weakest_dead
from petteia.games.perikles.rules.turn import ended_early, fallen_cities
from petteia.games.perikles.screen import battle, board, draft, layout, locations
from petteia.games.perikles.screen.counters import groups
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
from petteia.games.perikles.terms import CITIES, LOCATION_BACK, PERSIA, POWERS
from petteia.screen import Backdrop, Drawing, Panel, Scene, Templates

TEMPLATES = Templates(__package__, card_text=card_text)
macros = TEMPLATES.macros
Powers = tuple[board.Power, ...]
WAR_PHASES = (COMMITMENT, BATTLES)


def backdrop(box: Box) -> Backdrop:
    greece = json.loads(GAME.read("screen/greece.json"))
    svg = macros("backdrop.svg").backdrop(box, greece, layout)
    # A phone never zooms in: the style sheet packs the cities' boards to fit it.
    return Backdrop(svg, layout.WIDTH, layout.HEIGHT, legible=0)


def cover() -> Markup:
    return TEMPLATES.render("cover.svg")


def draw(scene: Scene[State]) -> Drawing:
    s = scene.state
    powers = tuple([_power(scene, number) for number in range(len(POWERS))])
    return Drawing(
        _pieces(scene),
        [scene.public_unless(seat == scene.seat, _seat, seat) for seat in range(s.box.seats)],
        [_hand(scene, powers), _locations(scene), _overview(scene), *_sheets(scene)],
        status=_status(s),
        ended_by=_ended_by(s) if s.result else "",
        attend=_tab(scene),
        prompt=_news(scene),
        scores=scene.public(_scores),
    )


def _commands(scene: Scene[State], power: int) -> bool:
    """Whether the viewer sees its reserve (VIS-2)."""
    return scene.seat is not None and bool(scene.state.commands[scene.seat] >> power & 1)


def _power(scene: Scene[State], number: int) -> board.Power:
    return scene.public_unless(_commands(scene, number), board.power, number)


def _seat(scene: Scene[State], seat: int) -> Markup:
    s = scene.state
    return macros("seats.html").seat(scene.neutral, s.box, holdings(s, seat), wording)


def _scores(scene: Scene[State]) -> list[dict[str, int]]:
    s = scene.state
    return [scoring.score(s, seat, with_leaders=True) for seat in range(s.box.seats)]


def _pieces(scene: Scene[State]) -> list[str]:
    asked = scene.kind in board.KINDS
    boards = [
        scene.public_unless(asked or _commands(scene, number), _board, number)
        for number in range(len(POWERS))
    ]
    return [scene.public(_pins), *boards]


def _pins(scene: Scene[State]) -> Markup:
    s = scene.state
    pins = layout.pins(s.box, s.slots)
    return macros("backdrop.svg").pins(scene.neutral, s.box, s.slots, pins, len(s.fought))


def _board(scene: Scene[State], number: int) -> Markup:
    s = scene.state
    power, pen, city = _power(scene, number), scene.neutral, None
    if number in CITIES:
        city = scene.public_unless(scene.kind in board.KINDS, board.city, number)
    head = macros("board.svg").head(pen, power, bool(city and city.control))
    facts = number, head, power, city, layout, s.phase in WAR_PHASES, s.phase == END
    return macros("board.svg").board(pen, *facts)


def _hand(scene: Scene[State], powers: Powers) -> Panel:
    s = scene.state
    hand, pen = macros("hand.html"), scene.neutral
    tile = NONE if scene.seat is None else specials.holding(s, scene.seat)
    special = Markup() if tile == NONE else hand.special(scene, tile, wording)
    if s.phase in (SETUP, INFLUENCE):
        html: list[str] = [scene.public_unless(scene.kind == "take_tile", _display), special]
        return Panel("hand", "Influence", html, "left", f"{len(s.deck)} in the deck")
    if s.phase not in WAR_PHASES:
        html = [hand.armies(pen, powers[:PERSIA]), special]
        return Panel("hand", "Armies", html, "left", "at home")
    parts = [hand.reserve(scene, draft.stacks(scene), draft.hint(scene), powers), special]
    if s.box.moves.revolt_in_reserve in scene.legal:
        helots = groups(s.box, tuple(slave_revolt.hoplites_in(s, NONE)))
        parts.insert(0, hand.helots(scene, helots))
    if s.phase == COMMITMENT and s.goes:
        parts.append(hand.goes(pen, s.goes, s.go))
    parts.append(scene.public(_relations))
    return Panel("hand", "Reserve", parts, "left", also_under="locations")


def _display(scene: Scene[State]) -> Markup:
    return macros("hand.html").display(scene, wording)


def _relations(scene: Scene[State]) -> Markup:
    s = scene.state
    relations = tuple(tuple(s.relation(a, b) for b in range(a)) for a in range(len(POWERS)))
    return macros("hand.html").relations(scene.neutral, POWERS, relations)


def _locations(scene: Scene[State]) -> Panel:
    s = scene.state
    slots = [scene.public_unless(locations.is_own(scene, n), _slot, n) for n in range(len(s.slots))]
    at_war = s.phase in WAR_PHASES
    html = _wrapped("slots at-war" if at_war else "slots", slots)
    return Panel("locations", "Locations", html, note="fought over in this order", large=at_war)


def _slot(scene: Scene[State], number: int) -> Markup:
    facts = locations.slot_of(scene, number), number + 1, scene.state.phase in WAR_PHASES
    return macros("locations.html").slot(scene.neutral, *facts)


def _overview(scene: Scene[State]) -> Panel:
    parts = [scene.public_unless(_commands(scene, n), _forces, n) for n in range(len(POWERS))]
    html = _wrapped("overview", [*parts, scene.public(_tiles)])
    return Panel("overview", "Overview", html, "side", "armies, tiles, odds")


def _forces(scene: Scene[State], number: int) -> Markup:
    return macros("seats.html").forces(scene.neutral, _power(scene, number))


def _tiles(scene: Scene[State]) -> Markup:
    s = scene.state
    tiles = scene.view.unseen.faces(LOCATION_BACK), s.unclaimed, tuple(s.won)
    return macros("seats.html").tiles(scene.neutral, s.box, *tiles, wording)


def _wrapped(classes: str, parts: list[Markup]) -> list[str]:
    return [f'<div class="{classes}">', *parts, "</div>"]


def _sheets(scene: Scene[State]) -> list[Panel]:
    s = scene.state
    box = s.box
    step = scene.step
    if s.battle is not None:
        location = box.locations[s.battle.location]
        report = battle.report(scene, s.battle)
        html = macros("battle.html").sheet(scene, report, battle.headline(s, s.battle), wording)
        note = f"{box.data.powers[location.owner].name}, {count(location.points, 'point')}"
        return [_sheet("battle", f"{s.battle.slot + 1}. {location.name}", html, note)]
    if scene.kind == "choose_opener":
        orders = [order_of_goes(s, seat) for seat in range(box.seats)]
        html = macros("hand.html").openers(scene, orders)
        return [_sheet("opener", "Who opens?", html, "with the order of goes that follows")]
    if isinstance(step, Recover):
        choices = {weakest_dead(s, step.city, move.a): move for move in scene.legal.values()}
        html = macros("hand.html").fallen(scene, s.dead[step.city], choices)
        return [_sheet("recover", f"The dead of {box.data.powers[step.city].name}", html)]
    return []


def _sheet(id: str, title: str, html: Markup, note: str = "") -> Panel:
    """It keeps its top edge as it grows, and may reach over the locations."""
    return Panel(id, title, html, "sheet", note, large=True, align="top")


def _ended_by(s: State) -> str:
    if s.turn == s.box.turns:
        return f"The war ended after turn {s.turn}."
    return f"{ended_early(s.box, fallen_cities(s))}."


def _status(s: State) -> str:
    if s.result is not None:
        return "Game over"
    if s.phase == SETUP:
        return "Setup"
    turn = f"Turn {s.turn} of {s.turn if fallen_cities(s) else s.box.turns}"
    return f"{turn} · {'statues' if s.phase == END else s.phase}"


def _tab(scene: Scene[State]) -> str:
    s = scene.state
    if s.phase == COMMITMENT and scene.kind != "persian_cube":
        return "locations"
    return (
        "hand" if s.phase == INFLUENCE and scene.kind in ("", "take_tile", "after_tile") else "map"
    )


def _news(scene: Scene[State]) -> str:
    """The prompt line of a moment when nobody is asked."""
    s = scene.state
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
