"""A clock gains and loses only by the time that its seat had to think."""

import asyncio

import pytest

import petteia
from petteia.table.state import actions, consent, links
from petteia.table.state.player_clocks import FRESH_START, LONGEST_STILL
from petteia.table.state.seating import TimeControl
from petteia.table.state.standing_orders import routine_of
from tests.table.host import play
from tests.table.positions import at_routine

pytestmark = pytest.mark.anyio
BANK, DAILY = TimeControl(100, increment=10), TimeControl(per_turn=100)


class SlowPage:
    """It has not caught up until a test says so."""

    behind = True

    def __init__(self, seat):
        self.seats, self.caught_up = [seat], asyncio.Event()

    def show(self, state=None):
        pass

    refresh = dismiss = show


def left(table):
    return [seat.left for seat in table.state.seating.seats]


async def timed(host, timing):
    return await host.table(petteia.new("concordia", 2, 1), timing=timing)


async def test_undoing_and_moving_again_earns_the_next_seat_one_increment(host):
    table = await timed(host, BANK)
    for _ in range(3):
        await play(table, 0, "play diplomat")
        await table.change(lambda state: state.undo(0, False))
    await play(table, 0, "play diplomat")
    assert left(table) == [100, 110]


async def test_turns_that_are_played_again_after_a_rewind_earn_nothing(host):
    table = await timed(host, BANK)
    await play(table, 0, "play diplomat")
    await play(table, 1, "play mercator", "done")
    await table.change(lambda state: consent.ask(state, 0))
    request = table.state.seating.undo_request
    await table.change(lambda state: consent.answer(state, 1, request.id, True))
    await play(table, 0, "play diplomat")
    await play(table, 1, "play mercator", "done")
    assert left(table) == [110, 110]


async def test_play_that_comes_back_after_a_rivals_routine_question_is_no_new_turn(host):
    game, _, _ = at_routine("heroes", "offer")
    table, easy = await host.table(game, timing=BANK), petteia.bot("easy", seed=1)
    on_turn, returns = None, 0
    while returns < 3:
        game, seat = table.state.game, table.state.to_move[0]
        routine = routine_of(game, seat)
        on_turn = on_turn if routine else seat
        before = left(table)
        await play(table, seat, easy.choose(game.view(seat)))
        if routine and seat != on_turn and table.state.to_move == (on_turn,):
            assert left(table) == before
            returns += 1


async def test_a_click_or_an_undo_does_not_renew_a_turns_allowance(host):
    table = await timed(host, DAILY)
    await host.wait(40, step=5)
    await play(table, 0, "play mercator")
    await table.change(lambda state: state.undo(0, False))
    await host.wait(40, step=5)
    await play(table, 0, "play diplomat")
    assert left(table) == [20, 100]
    await play(table, 1, "play mercator", "done")
    assert left(table) == [100, 100]


@pytest.mark.parametrize("timing", [BANK, DAILY])
async def test_handing_a_seat_to_a_bot_and_back_wins_no_time(host, timing):
    table = await timed(host, timing)
    await host.wait(90, step=5)
    for bot in ("easy", None):
        await table.change(lambda state, bot=bot: actions.hand_over(state, 0, bot))
    assert left(table)[0] == 10


@pytest.mark.parametrize(("timing", "revived"), [(BANK, FRESH_START), (DAILY, 100)])
async def test_a_bot_stands_in_when_the_time_is_up_and_not_before(host, timing, revived):
    table = await timed(host, timing)
    await host.wait(99.5)
    assert table.state.asks(0)
    await host.wait(0.5)
    assert "ran out of time" in table.state.chat[-1].text
    await table.change(lambda state: actions.hand_over(state, 0, None))
    assert left(table)[0] == revived


async def test_a_seat_whose_link_was_revoked_is_not_charged_until_it_has_a_new_one(host):
    table = await timed(host, BANK)
    await host.wait(5)
    code = await table.change(lambda state: links.reissue(state, 0))
    await host.wait(500, step=50)
    await table.change(lambda state: links.reclaim(state, code, "new token", None))
    await host.wait(5)
    await play(table, 0, "play diplomat")
    assert left(table)[0] == 90


@pytest.mark.parametrize(("watched", "spent"), [(0, 20), (4, 16), (20, None)])
async def test_a_clock_starts_when_the_stills_have_been_shown_and_no_later(host, watched, spent):
    table = await host.table(petteia.new("concordia", 2, 1), timing=TimeControl(100))
    page = SlowPage(1)
    if watched:
        table.join(page)

    def move_with_stills(state):
        state.play(0, "play diplomat")
        state.stills = [state.game] * 3

    await table.change(move_with_stills)
    await host.wait(watched)
    page.caught_up.set()
    await host.wait(20 - watched)
    await play(table, 1, "play diplomat")
    assert 100 - left(table)[1] == (spent or 20 - 3 * LONGEST_STILL)
