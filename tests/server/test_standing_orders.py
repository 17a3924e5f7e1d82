"""Standing orders, and the windows of live play under a clock that is moved by hand."""

import asyncio

import pytest

from petteia.server import window
from petteia.server.clock import Clock
from petteia.server.database import open_database
from petteia.server.hall import Hall
from petteia.server.orders import in_force, routine_of, usual_orders
from petteia.server.seating import Seat
from petteia.server.store import Store
from tests.server.helpers import InlineWorkers, Table, game_at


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
    def __init__(self, seat):
        self.seats = [seat]
        self.caught_up = asyncio.Event()
        self.caught_up.set()

    def show(self, sitting=None):
        pass

    refresh = dismiss = show


async def window_length(folder, holding, kind="human", answer=None, longer_at=None):
    """Seconds from a window's opening until others see it answered, and the answer."""
    game, seat, _ = at_window(holding)
    clock = HandClock()
    hall = Hall(Store(open_database(folder / "petteia.db")), clock, InlineWorkers())
    seats = [Seat("human", "") for _ in range(4)]
    table = await hall.table((await hall.create(game, game.record(), seats, True, False)).id)
    table.watchers += [Screen((seat + 1) % 4), Screen((seat + 2) % 4)]

    def sit(sitting):
        sitting.seating.seats[seat].kind = kind
        sitting.seating.seats[seat].orders = usual_orders(game.info)

    await table.change(sit)
    made = len(table.now.moves)
    if answer is not None:
        prompt = table.now.seating.seats[seat].prompt
        answering = asyncio.create_task(table.play(seat, prompt, [game.legal_moves(seat)[answer]]))
    while clock.time < 30:
        for _ in range(3):  # let every task run, and every write that it starts finish
            await asyncio.sleep(0.001)
            await hall.store.unattended()
        if len(table.now.moves) > made:
            break
        if clock.time == longer_at:
            table.wait_longer()
        await clock.advance(0.5)
    if answer is not None:
        await answering
    move = table.now.moves[made].text
    await hall.close()
    return clock.time, move == game.view(seat).question.pass_move


@pytest.mark.parametrize("holding", [False, True])
@pytest.mark.parametrize("who", [{}, {"kind": "easy"}, {"answer": 0}, {"answer": -1}], ids=str)
def test_a_live_window_lasts_the_same_whoever_holds_what(tmp_path, holding, who):
    assert asyncio.run(window_length(tmp_path, holding, **who))[0] == window.SECONDS


def test_a_held_answer_is_the_one_that_lands(tmp_path):
    passes = {asyncio.run(window_length(tmp_path, True, answer=number))[1] for number in (0, -1)}
    assert passes == {True, False}


@pytest.mark.parametrize("holding", [False, True])
def test_any_seat_may_ask_for_longer(tmp_path, holding):
    assert asyncio.run(window_length(tmp_path, holding, longer_at=1.0)) == (1 + window.LONGER, True)


def test_passing_with_nothing_to_play_leaves_the_same_record_and_log_as_passing_by_hand(client):
    game, seat, routine = at_window(holding=False)
    table = Table.of(client, game)
    prompt = table.get(seat)["prompt"]
    assert table.post(seat, "orders", orders={routine.name: "empty"}).status_code == 200
    table.until(seat, lambda seen: seen["prompt"] != prompt)
    game.play(seat, game.view(seat).question.pass_move)
    sitting = client.portal.call(client.app.state.hall.table, table.made["id"]).now
    assert sitting.record().moves == game.record().moves
    assert sitting.game.log(None) == game.log(None)


def test_a_seat_with_something_to_play_is_asked_unless_it_passes_until_a_moment(client):
    game, seat, routine = at_window(holding=True)
    table = Table.of(client, game)
    prompt = table.get(seat)["prompt"]
    table.post(seat, "orders", orders={routine.name: "empty"})
    live = client.portal.call(client.app.state.hall.table, table.made["id"])
    assert live.now.unattended() == []
    table.post(seat, "orders", orders={routine.name: "until turn"})
    table.until(seat, lambda seen: seen["prompt"] != prompt)

    orders = live.now.seating.seats[seat].orders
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
    live = client.portal.call(client.app.state.hall.table, table.made["id"])
    table.until(seat, lambda _: not live.now.unattended())
    assert table.post(seat, "undo").status_code == 200
    game.undo(seat)
    assert live.now.record().moves == game.record().moves


@pytest.mark.parametrize("orders", [{"naps": "always"}, {"battle": "until doomsday"}], ids=str)
def test_an_unknown_order_is_explained(client, orders):
    table = Table.new(client, "perikles", ["human"] * 3)
    assert table.post(0, "orders", orders=orders).status_code == 422
