"""What people do at a table besides moving. Each function edits a state, or refuses."""

from __future__ import annotations

from collections.abc import Mapping
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from msgspec import structs

from petteia.bots import bots_for
from petteia.engine.words import count
from petteia.table.errors import Refused
from petteia.table.state import player_clocks, standing_orders
from petteia.table.state.chat import with_message
from petteia.table.state.seating import HUMAN, Alert, Seat
from petteia.table.state.snapshot import TableState
from petteia.table.state.time_off import LONGEST_HOLIDAY, LONGEST_QUIET, QuietHours, TimeOff

LONGEST_HOLD = 30.0  # of a window that is another seat's


def usual_stand_in(state: TableState) -> str:
    return "normal" if "normal" in bots_for(state.game.info) else "easy"


def say(state: TableState, seat: int | None, text: str, to: int | None) -> None:
    """`seat` is None for a host who does not play."""
    held = None if seat is None else state.seating.seats[seat]
    name, colour = (held.called, held.colour) if held else ("The host", None)
    if to is None:
        state.chat = with_message(state.chat, state.at.date, text, name, colour)
        return
    if not state.seating.private_messages:
        raise Refused(403, "This table does not allow private messages.")
    if seat is None or not state.started:
        raise Refused(409, "Private messages are for players, once the game has started.")
    if to == seat or state.seat(to).kind != HUMAN:
        raise Refused(422, "A private message must go to another person.")
    state.chat = with_message(state.chat, state.at.date, text, name, colour, (seat, to))


def hand_over(state: TableState, number: int, bot: str | None) -> None:
    """Have a bot stand in, or with None take the seat back."""
    if state.seat_in_play(number).stand_in == bot:
        return
    seat = _stand_in(state, number, bot)
    if bot is None:
        player_clocks.revive(state.seating, seat)
        state.announce(f"{seat.mention} is back.")
    else:
        state.announce(f"{seat.mention} handed the seat to the {bot} bot.")


def replace_absent(state: TableState, number: int, bot: str) -> None:
    """The host has a bot stand in for a person who has stopped coming."""
    if state.seat_in_play(number).stand_in is not None:
        raise Refused(409, "A bot is already playing that seat.")
    seat = _stand_in(state, number, bot)
    seat.alert = Alert("replaced", state.at.uptime)
    state.announce(f"The host has the {bot} bot play for {seat.mention} until they return.")


def resign(state: TableState, number: int) -> None:
    seat = state.seat_in_play(number)
    _stand_in(state, number, seat.stand_in or usual_stand_in(state))
    seat.resigned, seat.webhook = True, None
    state.announce(f"{seat.mention} resigned. A bot plays the seat to the end.")


def pause(state: TableState, number: int, paused: bool) -> None:
    seat, seating = state.seat_in_play(number), state.seating
    if seating.timing is None:
        raise Refused(409, "This table has no clocks.")
    if seating.paused != paused:
        seating.paused = paused
        state.announce(f"{seat.mention} {'paused' if paused else 'restarted'} the clocks.")


def set_quiet_hours(state: TableState, number: int, quiet: QuietHours | None) -> None:
    seat, off = _time_off(state, number)
    if quiet is not None:
        if not 0 < quiet.minutes <= LONGEST_QUIET:
            raise Refused(422, f"Quiet hours can last up to {LONGEST_QUIET // 60} hours a day.")
        try:
            ZoneInfo(quiet.zone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise Refused(422, "The server does not know your time zone.") from None
    if quiet != off.quiet:
        player_clocks.set_time_off(seat, structs.replace(off, quiet=quiet), state.at.uptime)
        news = f"has quiet hours from {quiet.words}" if quiet else "no longer has quiet hours"
        state.announce(f"{seat.mention} {news}.")


def take_holiday(state: TableState, number: int, days: int) -> None:
    """No days ends it."""
    seat, off = _time_off(state, number)
    if not 0 <= days <= LONGEST_HOLIDAY:
        raise Refused(422, f"A holiday can last up to {LONGEST_HOLIDAY} days.")
    if days or off.holiday > state.at.date:
        ends = state.at.date + 86400 * days if days else 0
        player_clocks.set_time_off(seat, structs.replace(off, holiday=ends), state.at.uptime)
        news = f"is on holiday for {count(days, 'day')}" if days else "is back from holiday"
        state.announce(f"{seat.mention} {news}.")


def _time_off(state: TableState, number: int) -> tuple[Seat, TimeOff]:
    seat, timing = state.seat_in_play(number), state.seating.timing
    if timing is None or not timing.per_turn:
        raise Refused(409, "Time off is for tables with days for each turn.")
    return seat, seat.time_off or TimeOff(state.at.date - state.at.uptime)


def hold(state: TableState, number: int, holding: bool) -> None:
    """Keep the response window open, or let it go. Nobody is told.

    The seat that is asked suspends its standing order, and so seems to have something to play.
    Any other seat can hold each window once.
    """
    seat, window = state.seat_in_play(number), state.window
    if window is None:
        raise Refused(409, "No window is open.")
    if not holding:
        seat.holds_until = None
    elif seat.held != window.prompt:
        seat.held = window.prompt
        seat.holds_until = None if number == window.seat else state.at.uptime + LONGEST_HOLD


def call_time(state: TableState) -> None:
    """End the holds that have run out, and have a bot stand in for each clock that has."""
    now = state.at.uptime
    for number, seat in enumerate(state.seating.seats):
        deadline = player_clocks.deadline(seat)
        if deadline is not None and deadline <= now:
            _stand_in(state, number, usual_stand_in(state))
            seat.alert = Alert("clock", now)
            state.announce(f"{seat.mention} ran out of time. A bot stands in until they return.")
        elif seat.holds_until is not None and seat.holds_until <= now:
            seat.holds_until = None


def _stand_in(state: TableState, number: int, bot: str | None) -> Seat:
    seat = state.seating.seats[number]
    seat.stand_in, seat.holds_until = bot, None
    if bot is not None:  # bots wait for an open request, and its answer may now never come
        seat.stood_in = True
        state.lapse_request()
    state.renew_prompt(number)
    return seat


def give_orders(state: TableState, seat: int, orders: Mapping[str, str]) -> None:
    held = state.seating.seats[seat]
    given = {
        name: standing_orders.parsed(state.game, name, text, held.orders)
        for name, text in orders.items()
    }
    held.orders = (held.orders or {}) | given
