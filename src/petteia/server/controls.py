"""The parts of a table's page that belong to the table, not to its game."""

from __future__ import annotations

from markupsafe import Markup

from petteia.screen import Templates
from petteia.screen.company import Company
from petteia.server import orders, window
from petteia.server.seating import OPEN
from petteia.server.sitting import Sitting

TEMPLATES = Templates("petteia.server")


def regions(
    sitting: Sitting,
    seat: int | None,
    host: bool,
    playing: bool,
    open_window: window.Window | None,
    also_asked: list[int],
) -> dict[str, str]:
    """`also_asked` are the other seats of a shared screen that are being waited for."""
    macros = TEMPLATES.macros("controls.html")
    game = sitting.game
    undo = rewind = False
    given = []
    if seat is not None and game.result is None:
        undo, rewind = sitting.can_undo(seat), sitting.can_rewind(seat)
        held = sitting.seating.seats[seat].orders
        given = [
            (
                routine,
                orders.choices(game, routine),
                orders.as_sent(orders.in_force(game, routine, held)),
            )
            for routine in game.info.routines
        ]
    sitters = sitting.seating.company(None).sitters
    handover = [(other, sitters[other].name) for other in also_asked[:1]]
    seconds = window.LONGER if open_window and open_window.extensions else window.SECONDS
    timer = (open_window, seconds) if seat is not None and open_window else None
    seed = sitting.header.seed if sitting.seating.seed_known else ""
    inviting = host and any(each.kind == OPEN for each in sitting.seating.seats)
    return {
        "controls": str(
            macros.bar(seat is not None, undo, rewind, playing, timer, handover)
        ).strip(),
        "settings": str(
            macros.settings(undo, rewind, given, inviting, game.info, game.options, seed)
        ),
        "banner": str(macros.banner(seed, inviting)).strip(),
    }


def cover(company: Company, seat: int, last: int | None) -> dict[str, str]:
    return {"sheet": str(TEMPLATES.macros("controls.html").cover(company.sitters, seat, last))}


def after_game(id: str, host: bool) -> Markup:
    return Markup(TEMPLATES.macros("controls.html").after_game(id, host))
