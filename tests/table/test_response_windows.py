"""A question that is put whatever the seat holds neither tells nor decides anything."""

import asyncio
import re

import pytest

from petteia.table.live.response_window import SECONDS
from petteia.table.state import actions
from petteia.table.state.actions import LONGEST_HOLD
from petteia.table.state.seating import TimeControl
from petteia.table.state.summary import summary_of
from tests.table.host import play
from tests.table.positions import at_routine

pytestmark = pytest.mark.anyio
GAMES = ["perikles", "heirs", "heroes"]


class Window:
    """A window has just opened, with the pages of its seat and of a rival open."""

    async def open(self, host, can_play, name="perikles", kind="human", **settings):
        self.game, self.seat, _ = at_routine(name, "window", can_play)
        self.host, self.rival = host, (self.seat + 1) % 4
        self.table = await host.table(self.game.copy(), **settings)
        self.rivals_page = await host.open(self.table, self.rival)
        await host.open(self.table, (self.seat + 2) % 4)
        self.page = await host.open(self.table, self.seat)

        def ask_anew(state):
            state.seating.seats[self.seat].stand_in = None if kind == "human" else kind
            state.open()

        await self.table.change(ask_anew)
        await host.wait()
        self.made, self.opened = len(self.table.state.moves), host.clock.time
        return self

    def answer(self, number):
        move = self.game.legal_moves(self.seat)[number]
        self.answering = asyncio.create_task(play(self.table, self.seat, move))

    async def hold(self, seat, holding=True):
        await self.table.change(lambda state: actions.hold(state, seat, holding))

    async def answered_after(self, most=200):
        """How long the window lasted, or None if it is still open after `most` seconds."""
        await self.host.wait()
        while len(self.table.state.moves) == self.made:
            if self.host.clock.time - self.opened >= most:
                return None
            await self.host.wait(0.5)
        return self.host.clock.time - self.opened

    def passed(self):
        move = self.table.state.moves[self.made].text
        return move == self.game.view(self.seat).question.pass_move

    def spent(self, seat):
        return 600 - self.table.state.seating.seats[seat].left


@pytest.mark.parametrize("name", GAMES)
async def test_a_seat_that_can_play_is_never_passed_for(host, name):
    window = await Window().open(host, True, name)
    assert await window.answered_after() is None
    assert window.page.board["prompt"]


@pytest.mark.parametrize(("can_play", "kind"), [(False, "human"), (False, "easy"), (True, "easy")])
async def test_an_automatic_answer_lands_just_as_the_window_closes(host, can_play, kind):
    window = await Window().open(host, can_play, kind=kind)
    assert await window.answered_after() == SECONDS


@pytest.mark.parametrize("thought", [1, 10])
@pytest.mark.parametrize(("number", "passes"), [(0, True), (-1, False)])
async def test_only_a_quick_answer_is_held_back_until_then(host, number, passes, thought):
    window = await Window().open(host, True)
    await host.wait(thought)
    window.answer(number)
    assert (await window.answered_after(), window.passed()) == (max(SECONDS, thought), passes)


@pytest.mark.parametrize("name", GAMES)
async def test_the_table_does_not_say_whom_it_waits_for(host, name):
    window = await Window().open(host, True, name, timing=TimeControl(600))
    await host.wait(10)
    page = window.rivals_page
    assert (
        "Waiting for a player" in page.regions["prompt"] and "who s" not in page.regions["prompt"]
    )
    assert not re.search(r'class="seat \w+ on', page.regions["seats"])
    assert [seat["clock"] for seat in page.sidebar["seats"]] == [(600, None)] * 4
    assert window.page.sidebar["seats"][window.seat]["clock"][1] is not None
    assert summary_of(window.table.state).to_move == []


@pytest.mark.parametrize("can_play", [False, True])
async def test_a_bluff_looks_to_rivals_like_a_real_choice_and_costs_the_same(host, can_play):
    window = await Window().open(host, can_play, timing=TimeControl(600))
    heard = len(window.rivals_page.messages)
    await host.wait(1)
    if not can_play:
        assert 'data-do="hold"' in window.page.regions["controls"]
        await window.hold(window.seat)
    assert await window.answered_after(most=50) is None
    assert window.rivals_page.messages[heard:] == []
    await play(window.table, window.seat, window.game.view(window.seat).question.pass_move)
    assert window.spent(window.seat) == 50 - SECONDS


@pytest.mark.parametrize("released", [None, 8])
async def test_another_seat_holds_a_window_once_and_on_its_own_clock(host, released):
    window = await Window().open(host, False, timing=TimeControl(600))
    await window.hold(window.rival)
    await host.wait(released or 20)
    await window.hold(window.rival, not released)
    held = released or LONGEST_HOLD
    assert (await window.answered_after(), window.passed()) == (held, True)
    assert (window.spent(window.rival), window.spent(window.seat)) == (held, 0)


async def test_an_answer_that_is_held_back_costs_no_time(host):
    window = await Window().open(host, True, timing=TimeControl(600))
    window.answer(0)
    await window.hold(window.rival)
    assert await window.answered_after() == LONGEST_HOLD
    assert window.spent(window.seat) == 0


async def test_a_window_that_is_asked_anew_starts_afresh_even_during_a_reload(host):
    window = await Window().open(host, False)
    await host.wait(2)
    window.rivals_page.close()
    await window.table.change(lambda state: state.open())
    assert await window.answered_after() == 2 + SECONDS


async def test_a_hold_does_not_show_whose_clock_was_running(host):
    window = await Window().open(host, True, timing=TimeControl(600))
    await host.wait(10)
    await window.hold(window.rival)
    await host.wait(1)
    assert window.spent(window.seat) == 10 - SECONDS
    assert window.rivals_page.sidebar["seats"][window.seat]["clock"] == (600, None)


async def test_an_answer_that_died_with_another_process_is_not_waited_for(host):
    window = await Window().open(host, True, timing=TimeControl(600))
    waiting = asyncio.create_task(window.table.answered_elsewhere(window.table.window.prompt))
    await host.wait(60)
    assert waiting.done() and window.table.state.seat(window.seat).since is not None
