"""Standing orders, and the windows of live play under a clock that is moved by hand."""

import asyncio
from functools import partial

import pytest

from petteia.server.storage.database import open_database
from petteia.server.storage.store import SqlStore
from petteia.table.live import response_window
from petteia.table.live.clock import Clock
from petteia.table.live.registry import TableRegistry
from petteia.table.live.services import Services
from petteia.table.state.new_table import first_state
from petteia.table.state.seating import Seat, Seating
from petteia.table.state.standing_orders import in_force, routine_of, usual_orders
from tests.server.helpers import InlineBotPool, Table, game_at


def at_routine(name, style, wanted=lambda moves: True):
    def found(game):
        routine = game.to_move and routine_of(game, game.to_move[0])
        return routine and routine.style == style and wanted(game.legal_moves(game.to_move[0]))

    game = game_at(name, 4, found)
    return game, game.to_move[0], routine_of(game, game.to_move[0])


def at_window(holding):
    return at_routine("perikles", "window", lambda moves: (len(moves) > 1) == holding)


class HandClock(Clock):
    def __init__(self):
        self.time = 0.0
        self.moved = asyncio.Condition()

    def now(self):
        return self.time

    async def sleep(self, seconds):
        until = self.time + seconds
        async with self.moved:
            await self.moved.wait_for(lambda: self.time >= until)

    async def advance(self, seconds):
        self.time += seconds
        async with self.moved:
            self.moved.notify_all()


class Screen:
    behind = False

    def __init__(self, seat):
        self.seats = [seat]
        self.caught_up = asyncio.Event()
        self.caught_up.set()

    def show(self, state=None):
        pass

    refresh = dismiss = show


class Ponderous(InlineBotPool):
    def __init__(self, clock):
        super().__init__()
        self.clock = clock

    async def choose(self, name, view, spent):
        await self.clock.sleep(1)
        return await super().choose(name, view, spent)


class LiveTable:
    """A Perikles window has just opened, and two people are looking on."""

    async def start(self, folder, holding, kind="human", present=True):
        self.game, self.seat, _ = at_window(holding)
        self.clock = HandClock()
        store = SqlStore(open_database(folder / "petteia.db"))
        self.hall = TableRegistry(Services(store, Ponderous(self.clock), self.clock))
        seats = [Seat("human", "") for _ in range(4)]
        seats[self.seat] = Seat(kind, "", orders=usual_orders(self.game.info))
        state, keys = first_state(self.game, Seating(seats), self.clock.instant())
        self.table = await self.hall.add(keys.id, state)
        self.made = len(self.table.state.moves)
        self.screens = [Screen((self.seat + step) % 4) for step in (0 if present else 2, 1)]
        for screen in self.screens:
            self.table.join(screen)
        return self

    def answer(self, number):
        prompt = self.table.state.seating.seats[self.seat].prompt
        move = self.game.legal_moves(self.seat)[number]
        self.answering = asyncio.create_task(self.table.play(self.seat, prompt, [move]))

    async def run(self, until=20):
        """The time at which others see the window answered, or None if they do not by `until`."""
        while True:
            for _ in range(4):  # let every task run, and every write that it starts finish
                await asyncio.sleep(0.001)
                await self.hall.services.store.count()
            if len(self.table.state.moves) > self.made:
                return self.clock.time
            if self.clock.time >= until:
                return None
            await self.clock.advance(0.5)

    def passed(self):
        return (
            self.table.state.moves[self.made].text == self.game.view(self.seat).question.pass_move
        )


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def live(tmp_path):
    table = LiveTable()
    yield partial(table.start, tmp_path)
    await table.hall.close()


@pytest.mark.anyio
@pytest.mark.parametrize("holding", [False, True])
@pytest.mark.parametrize("kind", ["human", "easy"])
async def test_a_live_window_lasts_the_same_whoever_holds_what(live, holding, kind):
    assert await (await live(holding, kind)).run() == response_window.SECONDS


@pytest.mark.anyio
@pytest.mark.parametrize(("number", "passes"), [(0, True), (-1, False)])
async def test_a_quick_answer_is_held_until_the_window_closes(live, number, passes):
    table = await live(holding=True)
    table.answer(number)
    assert (await table.run(), table.passed()) == (response_window.SECONDS, passes)


@pytest.mark.anyio
@pytest.mark.parametrize("holding", [False, True])
async def test_any_seat_may_ask_for_longer(live, holding):
    table = await live(holding)
    await table.run(until=1)
    table.table.wait_longer()
    assert (await table.run(), table.passed()) == (1 + response_window.LONGER, True)


@pytest.mark.anyio
async def test_a_seat_that_is_away_keeps_its_chance_to_play(live):
    assert await (await live(holding=True, present=False)).run(until=6) is None


@pytest.mark.anyio
async def test_a_window_that_is_asked_anew_starts_afresh_even_during_a_reload(live):
    table = await live(holding=False)
    table.table.wait_longer()
    await table.run(until=2)
    table.table.presence.remove(table.screens[1])
    await table.table.change(lambda state: state.open())
    assert await table.run() == 2 + response_window.SECONDS


def test_passing_with_nothing_to_play_leaves_the_same_record_and_log_as_passing_by_hand(client):
    game, seat, routine = at_window(holding=False)
    table = Table.of(client, game)
    prompt = table.get(seat)["prompt"]
    assert table.post(seat, "orders", orders={routine.name: "empty"}).status_code == 200
    table.until(seat, lambda seen: seen["prompt"] != prompt)
    game.play(seat, game.view(seat).question.pass_move)
    state = client.portal.call(client.app.state.server.tables.table, table.made["id"]).state
    assert state.record().moves == game.record().moves
    assert state.game.log(None) == game.log(None)


def test_a_seat_with_something_to_play_is_asked_unless_it_passes_until_a_moment(client):
    game, seat, routine = at_window(holding=True)
    table = Table.of(client, game)
    prompt = table.get(seat)["prompt"]
    table.post(seat, "orders", orders={routine.name: "empty"})
    live = client.portal.call(client.app.state.server.tables.table, table.made["id"])
    assert live.state.unattended() == []
    table.post(seat, "orders", orders={routine.name: "until turn"})
    table.until(seat, lambda seen: seen["prompt"] != prompt)

    orders = live.state.seating.seats[seat].orders
    later = game_at("perikles", 4, lambda g: g.moments["turn"] != game.moments["turn"])
    assert in_force(game, routine, orders).mode == "until"
    assert in_force(later, routine, orders).mode == "empty"


def test_undo_steps_over_a_chore_that_an_order_did(client):
    def chore_follows(game):
        seat = game.to_move[0]
        after, chores = game.copy(), 0
        while (routine := routine_of(after, seat)) and routine.style == "chore":
            if (usual := after.view(seat).question.usual_move) is None:
                break
            after.play(seat, usual)
            chores += 1
        return 0 < chores < after.undo_depth(seat)

    game = game_at("heirs", 3, lambda game: game.to_move and chore_follows(game))
    seat = game.to_move[0]
    table = Table.of(client, game)
    prompt = table.get(seat)["prompt"]
    chores = {r.name: "always" for r in game.info.routines if r.style == "chore"}
    table.post(seat, "orders", orders=chores)
    table.until(seat, lambda seen: seen["prompt"] != prompt)
    live = client.portal.call(client.app.state.server.tables.table, table.made["id"])
    table.until(seat, lambda _: not live.state.unattended())
    assert table.post(seat, "undo").status_code == 200
    game.undo(seat)
    assert live.state.record().moves == game.record().moves


@pytest.mark.parametrize("orders", [{"naps": "always"}, {"battle": "until doomsday"}], ids=str)
def test_an_unknown_order_is_explained(client, orders):
    table = Table.new(client, "perikles", ["human"] * 3)
    assert table.post(0, "orders", orders=orders).status_code == 422
