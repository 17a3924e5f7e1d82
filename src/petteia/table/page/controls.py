"""The parts of a table's page that belong to the table, not to its game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from petteia.bots.weights import is_learned
from petteia.client import TEMPLATES
from petteia.engine import Routine
from petteia.screen.markup import as_text
from petteia.screen.players import Roster
from petteia.table.live.response_window import SECONDS, ResponseWindow
from petteia.table.page.last_move import LastMoves
from petteia.table.page.room_question import Asking
from petteia.table.page.shared_screen import SharedScreen
from petteia.table.state import consent, standing_orders
from petteia.table.state.snapshot import TableState

CHAT_TAB = '<button data-tab="chat">Chat</button>'

Regions = dict[str, Sequence[str]]
Named = tuple[int, str]  # a seat and its name


class Bar(NamedTuple):
    """The table's own buttons beside the prompt. Hashable, so that their drawing is cached."""

    seated: bool
    undo: int | None  # the seat that can undo freely
    rewind: str  # the action that takes back a move past that, if there is one
    last_move: str  # what either would take back, in plain words
    drafting: bool  # Undo goes back through the draft first
    playing: bool
    hint: bool
    hold: tuple[str, float] | None  # the key and length of a window that the seat can hold
    release: bool
    hide: bool
    handover: Named | None  # another seat of a shared screen that is asked
    back: Named | None  # the seat that last had a shared screen, which now shows no secret


def regions(
    state: TableState,
    screen: SharedScreen,
    asked: list[int],
    playing: bool,
    window: ResponseWindow | None,
    drafting: bool,
    last_moves: LastMoves,
) -> Regions:
    macros, seating, seat = TEMPLATES.macros("controls.html"), state.seating, screen.showing

    def named(number: int | None) -> Named | None:
        return None if number is None else (number, seating.seats[number].called)

    held = None if seat is None or state.over else seating.seats[seat]
    undo = next(filter(state.can_undo, screen.acting()), None) if held else None
    rewind = ""
    if seat is not None and undo is None and consent.can_ask(state, seat):
        rewind = "rewind" if seating.people() == [seat] else "ask-rewind"
    undoing = seat if rewind else undo
    last_move = "" if undoing is None else last_moves.name(state, undoing)
    handing_over = asked and not screen.room.open_in(state)
    hold = None
    if window and held and not held.is_bot and seat not in asked and held.held != window.prompt:
        hold = window.key, SECONDS
    bar = Bar(
        seated=seat is not None,
        undo=undo,
        rewind=rewind,
        last_move=as_text(last_move, seating.roster(undoing)),
        drafting=drafting,
        playing=playing and window is None,
        hint=seat in asked and seating.gives_hints(),
        hold=hold,
        release=held is not None and held.holds_until is not None,
        hide=screen.covers and seat is not None,
        handover=named(next((n for n in asked if seat not in (None, n)), None)),
        back=named(screen.last if seat is None and not handing_over else None),
    )
    sharers = tuple(map(named, screen.seats)) if len(screen.seats) > 1 else ()
    terms = (
        tuple(state.game.options.items()),
        seating.timing,
        seating.private_messages,
        state.known_seed,
    )
    orders = _orders(state, seat) if seat is not None and held else ()
    return {
        "controls": [macros.bar(bar)],
        "offer": [
            macros.offer(_chore(state, seat) if seat is not None and seat in asked else None)
        ],
        "settings": [macros.settings(state.game.info, undo, sharers, orders, *terms)],
    }


def _orders(state: TableState, seat: int) -> tuple[object, ...]:
    """Each routine, the orders that can be given for it, and the one in force."""
    game, given = state.game, state.seating.seats[seat].orders
    moments = tuple(game.moments)
    return tuple(
        (
            routine,
            standing_orders.choices(routine.style, moments),
            standing_orders.as_sent(standing_orders.in_force(game, routine, given)),
        )
        for routine in game.info.routines
    )


def _chore(state: TableState, seat: int) -> Routine | None:
    """The routine that the seat is asked, if a standing order could give its usual answer."""
    routine = standing_orders.routine_of(state.game, seat)
    if routine is None or routine.style != "chore":
        return None
    question = state.game.view(seat).question
    return routine if question and question.usual_move else None


def waiting(state: TableState) -> str:
    """Words for a seat that is not asked, where the game's own would say too much or be wrong."""
    if state.stopped:
        return "This game has reached the limit of moves, and is stopped."
    if state.window is not None:
        return f"Waiting for a player {state.game.view(None).doing}…"
    return ""


def cover(roster: Roster, seat: int, last: int | None) -> Regions:
    return {"sheet": [TEMPLATES.macros("controls.html").cover(roster.occupants, seat, last)]}


def room_question(roster: Roster, asking: Asking) -> Regions:
    return {"prompt": [TEMPLATES.macros("controls.html").room_question(roster.occupants, asking)]}


def stopped(actions: Markup | str) -> Regions:
    return {"sheet": [TEMPLATES.macros("controls.html").stopped(actions)]}


def after_game(id: str, host: bool, state: TableState) -> Markup:
    reviewable = is_learned(state.game.info) and not state.stopped
    macro = TEMPLATES.macros("controls.html").after_game
    return Markup(macro(id, host, state.seating, state.header.rewound, reviewable))
