"""The parts of a table's page that belong to the table, not to its game."""

from __future__ import annotations

from markupsafe import Markup

from petteia.screen import Templates
from petteia.screen.company import Company
from petteia.server import orders
from petteia.server.seating import OPEN
from petteia.server.sitting import Sitting
from petteia.server.window import Window

TEMPLATES = Templates("petteia.server")


def regions(
    sitting: Sitting,
    seat: int | None,
    host: bool,
    playing: bool,
    window: Window | None,
    also_asked: list[int],
    undoers: list[int],
) -> dict[str, str]:
    """On a shared screen, other seats than `seat` may be asked too, or may undo from here."""
    macros = TEMPLATES.macros("controls.html")
    game = sitting.game
    undo, rewind, given = None, False, []
    if seat is not None and game.result is None:
        undo = next(filter(sitting.can_undo, undoers), None)
        rewind = sitting.can_rewind(seat)
        for routine in game.info.routines:
            order = orders.in_force(game, routine, sitting.seating.seats[seat].orders)
            given.append((routine, orders.choices(game, routine), orders.as_sent(order)))
    sitters = sitting.seating.company(None).sitters
    handover = [(other, sitters[other].name) for other in also_asked[:1]]
    seed = sitting.header.seed if sitting.seating.seed_known else ""
    inviting = host and any(each.kind == OPEN for each in sitting.seating.seats)
    drawn = {
        "controls": macros.bar(seat is not None, undo, rewind, playing, window, handover),
        "settings": macros.settings(undo, given, inviting, game.info, game.options, seed),
        "banner": macros.banner(seed, inviting),
    }
    return {name: str(html).strip() for name, html in drawn.items()}


def cover(company: Company, seat: int, last: int | None) -> dict[str, str]:
    return {"sheet": str(TEMPLATES.macros("controls.html").cover(company.sitters, seat, last))}


def after_game(id: str, host: bool) -> Markup:
    return Markup(TEMPLATES.macros("controls.html").after_game(id, host))
