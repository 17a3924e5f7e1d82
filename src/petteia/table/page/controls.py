"""The parts of a table's page that belong to the table, not to its game."""

from __future__ import annotations

from markupsafe import Markup

from petteia.bots.weights import is_learned
from petteia.client import TEMPLATES
from petteia.screen.players import Roster
from petteia.table.live.response_window import ResponseWindow
from petteia.table.state import actions, standing_orders
from petteia.table.state.snapshot import TableState

CHAT_TAB = '<button data-tab="chat">Chat</button>'


def regions(
    state: TableState,
    seat: int | None,
    playing: bool,
    window: ResponseWindow | None,
    also_asked: list[int],
    undoers: list[int],
) -> dict[str, list[str]]:
    """On a shared screen, other seats than `seat` may be asked too, or may undo from here."""
    macros = TEMPLATES.macros("controls.html")
    game, seating = state.game, state.seating
    undo, rewind, given = None, "", []
    if seat is not None and game.result is None:
        undo = next(filter(state.can_undo, undoers), None)
        if undo is None and actions.can_ask_rewind(state, seat):
            rewind = "rewind" if seating.people() == [seat] else "ask-rewind"
        moments = tuple(game.moments)
        for routine in game.info.routines:
            order = standing_orders.in_force(game, routine, seating.seats[seat].orders)
            given.append(
                (
                    routine,
                    standing_orders.choices(routine.style, moments),
                    standing_orders.as_sent(order),
                )
            )
    handover = tuple([(other, seating.seats[other].called) for other in also_asked[:1]])
    seed = state.known_seed
    terms = tuple(game.options.items()), seating.timing, seating.private_messages, seed
    hinting = seating.hints and seat is not None and state.asks(seat) and not playing
    timer = window and (window.key, window.seconds)
    return {
        "controls": [macros.bar(seat is not None, undo, rewind, playing, timer, handover, hinting)],
        "settings": [macros.settings(game.info, undo, tuple(given), *terms)],
    }


def cover(roster: Roster, seat: int, last: int | None) -> dict[str, list[str]]:
    return {"sheet": [TEMPLATES.macros("controls.html").cover(roster.occupants, seat, last)]}


def after_game(id: str, host: bool, state: TableState) -> Markup:
    learned = is_learned(state.game.info)
    macro = TEMPLATES.macros("controls.html").after_game
    return Markup(macro(id, host, state.seating.rematch, state.header.rewound, learned))
