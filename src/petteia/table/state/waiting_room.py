"""Taking seats, and the waiting room. Each function edits a state, or refuses."""

from __future__ import annotations

import secrets
from collections.abc import Mapping, Sequence

from petteia import catalogue
from petteia.bots import bots_for
from petteia.engine import GameInfo, Setup
from petteia.engine.errors import quoted
from petteia.engine.info import Option, Value
from petteia.engine.words import listed
from petteia.screen.players import COLOURS, isolated
from petteia.table.errors import Refused
from petteia.table.state import player_clocks
from petteia.table.state.names import skeleton
from petteia.table.state.seating import HUMAN, OPEN, Room, Seat, hashed
from petteia.table.state.snapshot import TableState


def checked_kind(info: GameInfo, kind: str, *others: str) -> str:
    """A bot that the package lists, or one of `others`. Never a class or a budget of its own."""
    allowed = (*others, *bots_for(info))
    if kind.strip().casefold() not in allowed:
        words = listed(map(repr, allowed), "or")
        raise Refused(422, f"A {'seat' if others else 'bot'} must be {words}, not {quoted(kind)}.")
    return kind.strip().casefold()


def own_options(options: Mapping[str, Option], seat: int) -> list[Option]:
    return [option for option in options.values() if option.seat == seat]


def offered(state: TableState) -> dict[str, Option]:
    """The options, with the choices that the table's components give them."""
    return catalogue.setup_of(state.header).offered


def open_room(setup: Setup, seats: list[Seat], asked: Mapping[str, Value], lots: bool) -> Room:
    """What each seat has chosen for itself is kept with the seat, which may yet move."""
    known = setup.offered
    given = {name.strip().casefold(): value for name, value in asked.items()}
    options = {name: known[name].checked(value) for name, value in given.items()}
    for number, seat in enumerate(seats):
        seat.choices = [options.get(o.name, o.default) for o in own_options(known, number)]
    return Room({name: value for name, value in options.items() if known[name].seat is None}, lots)


def seat_options(info: GameInfo, seats: Sequence[Seat]) -> dict[str, Value]:
    """The seats' own choices, as the options of the places where they now sit."""
    return {
        option.name: value
        for number, seat in enumerate(seats)
        for option, value in zip(own_options(info.options, number), seat.choices, strict=False)
    }


def seat_players(setup: Setup, seats: list[Seat], room: Room) -> Setup:
    """Draw lots for the seats, if that was chosen, and return the set-up for that order."""
    if room.draw_lots and setup.players == len(seats):  # a solo game's two seats are fixed
        secrets.SystemRandom().shuffle(seats)
    return setup.changed(setup.players, room.options | seat_options(setup.info, seats))


def take_seat(state: TableState, token: str, number: int | None, name: str) -> int:
    seats = state.seating.seats
    if number is None:
        number = next((n for n, seat in enumerate(seats) if seat.kind == OPEN), None)
        if number is None:
            advice = "If one is yours, open the table on the device that you played on."
            raise Refused(409, f"Every seat at this table is taken. {advice}")
    seat = state.seat(number)
    if seat.kind != OPEN:
        raise Refused(409, "That seat has just been taken.")
    seat.kind, seat.key = HUMAN, hashed(token)
    rename(state, seat, name or seat.name)
    state.announce(f"{seat.mention} sat down.")
    return number


def rename(state: TableState, seat: Seat, name: str) -> None:
    others = (other for other in state.seating.seats if other is not seat)
    if name and any(skeleton(other.name) == skeleton(name) for other in others):
        raise Refused(422, f"Someone here is already called {isolated(name)}.")
    seat.name = name
    state.seating.tell_names_apart()


def recolour(state: TableState, seat: Seat, colour: int) -> None:
    """A bot or an empty seat gives its colour up; a person does not."""
    for other in state.seating.seats:
        if other is not seat and other.colour == colour:
            if other.kind == HUMAN:
                raise Refused(422, f"{other.mention} has taken {COLOURS[colour]}.")
            other.colour = seat.colour
    seat.colour = colour


def choose(state: TableState, number: int, choices: Sequence[Value]) -> None:
    options = own_options(offered(state), number)
    if len(choices) != len(options):
        raise Refused(422, f"A seat has {len(options)} options of its own in this game.")
    chosen = [option.checked(value) for option, value in zip(options, choices, strict=True)]
    state.seating.seats[number].choices = chosen
    _setup(state)


def move(state: TableState, number: int, to: int) -> None:
    seats = state.seating.seats
    if state.seat(to).kind == HUMAN and to != number:
        raise Refused(409, "That seat has just been taken.")
    seats[number], seats[to] = seats[to], seats[number]


def refill(state: TableState, number: int, kind: str, own: bool) -> None:
    """Put a bot in a seat, or open it. Once play has begun, only an open seat can be filled.

    `own` is whether its person asks. One who is removed must not be able to come straight back.
    """
    seats = state.seating.seats
    old = seats[number]
    if state.started and old.kind != OPEN:
        raise Refused(409, "The game has started, so only an open seat can be given to a bot.")
    if old.host and sum(seat.host for seat in seats) == 1:
        raise Refused(409, "The host cannot leave the table, but can delete it.")
    if old.kind == HUMAN and (own or old.host):
        state.announce(f"{old.mention} left the table.")
    elif old.kind == HUMAN:
        state.seating.invitations = []
        state.seating.invitations_withdrawn += 1
        state.announce(f"The host removed {old.mention}. Earlier invitations no longer work.")
    seats[number] = Seat(kind, "", None, False, old.prompt, colour=old.colour, left=old.left)
    seats[number].choices = old.choices
    state.seating.name_bots()


def resize(state: TableState, players: int) -> None:
    """Open seats go first, then bots."""
    seats = state.seating.seats
    if players not in seat_counts(state):
        raise Refused(
            422, f"This table can have {listed(map(str, seat_counts(state)), 'or')} seats."
        )
    while len(seats) < players:
        choices = [option.default for option in own_options(offered(state), len(seats))]
        seats.append(Seat(OPEN, "", choices=choices))
    while len(seats) > players:
        spare = [n for n, seat in enumerate(seats) if seat.kind != HUMAN]
        if not spare:
            raise Refused(409, f"More than {players} people are sitting here.")
        del seats[max(spare, key=lambda n: (seats[n].kind == OPEN, n))]
    state.seating.give_colours()
    _setup(state)


def seat_counts(state: TableState) -> list[int]:
    if _solo(state):
        return [state.game.seats]
    return [count for count in state.game.info.players if count > 1]


def start(state: TableState) -> None:
    seating = state.seating
    if seating.has_open_seat():
        raise Refused(409, "A seat is still open: wait for a friend, add a bot or take it away.")
    setup = seat_players(_setup(state), seating.seats, waiting(state))
    seating.chosen, seating.room = seating.room, None
    state.deal(catalogue.start(setup, state.header.seed))
    player_clocks.fill(seating)
    state.announce("The game has started.")


def waiting(state: TableState) -> Room:
    if state.seating.room is None:
        raise Refused(409, "The game has already started.")
    return state.seating.room


def _solo(state: TableState) -> bool:
    return state.header.players != state.game.seats


def _setup(state: TableState) -> Setup:
    seats, setup = state.seating.seats, catalogue.setup_of(state.header)
    players = state.header.players if _solo(state) else len(seats)
    return setup.changed(players, waiting(state).options | seat_options(setup.info, seats))
