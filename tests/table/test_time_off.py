"""A clock stands in its seat's quiet hours and holidays."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

import petteia
from petteia.table.errors import Refused
from petteia.table.state import actions
from petteia.table.state.player_clocks import deadline
from petteia.table.state.seating import TimeControl
from petteia.table.state.time_off import QuietHours, TimeOff

pytestmark = pytest.mark.anyio
HOUR = 3600
NIGHT = QuietHours("Europe/Athens", 22 * 60, 8 * 60)


def athens(month, day, hour):
    return datetime(2030, month, day, hour, tzinfo=ZoneInfo(NIGHT.zone)).timestamp()


@pytest.fixture
async def table(host):
    """Seat 0 has had 24 hours since noon."""
    clock = host.clock
    clock.epoch = athens(1, 10, 12) - clock.time
    clock.date = lambda: clock.epoch + clock.time
    return await host.table(petteia.new("concordia", 2, 1), timing=TimeControl(per_turn=24 * HOUR))


def runs_out(table):
    return table.clock.epoch + deadline(table.state.seat(0))


async def test_a_day_lasts_until_the_next_night_begins(host, table):
    await table.change(lambda state: actions.set_quiet_hours(state, 0, NIGHT))
    assert runs_out(table) == athens(1, 11, 22)
    await host.wait(11 * HOUR, HOUR)
    assert table.state.shown_clock(0, []) == (14 * HOUR, None)
    await host.wait(22 * HOUR, HOUR)
    assert not table.state.seat(0).is_bot
    assert table.state.shown_clock(0, [])[1] is not None
    await host.wait(HOUR, HOUR)
    assert table.state.seat(0).is_bot


async def test_a_holiday_stops_the_clock_until_it_ends_or_is_ended(host, table):
    await host.wait(4 * HOUR, HOUR)
    await table.change(lambda state: actions.take_holiday(state, 0, 7))
    assert runs_out(table) == athens(1, 18, 12)
    await host.wait(48 * HOUR, 24 * HOUR)
    await table.change(lambda state: actions.take_holiday(state, 0, 0))
    assert runs_out(table) == athens(1, 13, 12)


async def test_quiet_hours_keep_to_the_date_after_the_host_was_stopped(table):
    await table.change(lambda state: actions.set_quiet_hours(state, 0, NIGHT))
    table.clock.epoch += 11 * HOUR  # it starts again at 23:00
    await table.change(lambda state: None)
    assert runs_out(table) == athens(1, 12, 18)


def test_the_night_that_summer_time_begins_is_shorter():
    assert TimeOff(0, NIGHT).used(athens(3, 30, 21), athens(3, 31, 9)) == 2 * HOUR


@pytest.mark.parametrize(
    "quiet",
    [
        QuietHours("UTC", 0, 13 * 60),
        QuietHours("UTC", 60, 60),
        *(QuietHours(zone, 0, 60) for zone in ("Nowhere/Town", "../x", "", "Europe", "a\0")),
    ],
)
async def test_bad_quiet_hours_are_refused(table, quiet):
    with pytest.raises(Refused):
        await table.change(lambda state: actions.set_quiet_hours(state, 0, quiet))
