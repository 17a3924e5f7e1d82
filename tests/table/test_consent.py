"""An undo takes back what was agreed, and no more."""

import pytest

import petteia
from petteia.table.errors import Refused
from petteia.table.state import consent
from petteia.table.state.new_table import first_state
from petteia.table.state.seating import Seat, Seating, TimeControl, UndoRequest
from tests.server.helpers import game_at
from tests.table.host import play

pytestmark = pytest.mark.anyio


async def ask(table, seat):
    await table.change(lambda state: consent.ask(state, seat))
    return table.state.seating.undo_request


async def agree(table, seat, request):
    await table.change(lambda state: consent.answer(state, seat, request.id, True))


async def test_a_request_names_its_move_and_the_turns_that_go_with_it(host):
    table = await host.table(petteia.new("concordia", 4, 1))
    await play(table, 0, "play diplomat")
    await play(table, 1, "play mercator", "done")
    await play(table, 2, "play mercator")
    await ask(table, 0)
    banner = " ".join((await host.open(table, 3)).regions["banner"].split())
    assert "Diplomat" in banner
    assert "With it go 2 later turns, by <bdi>Green</bdi>, <bdi>Blue</bdi>." in banner


async def test_a_request_lapses_when_play_moves_on(host):
    table = await host.table(petteia.new("concordia", 3, 1))
    await play(table, 0, "play diplomat")
    request = await ask(table, 0)
    await agree(table, 1, request)
    await play(table, 1, "play mercator")
    with pytest.raises(Refused, match="no longer open"):
        await agree(table, 2, request)
    assert len(table.state.moves) == 2 and "lapsed" in table.state.chat[-1].text


async def test_bots_wait_while_a_request_is_open(host):
    table = await host.table(petteia.new("concordia", 3, 1), ["human", "easy", "human"])
    await play(table, 0, "play diplomat")
    request = await ask(table, 0)
    await host.wait(30)
    assert (len(table.state.moves), table.state.due()) == (1, None)
    await table.change(lambda state: consent.answer(state, 2, request.id, False))
    await host.wait(30)
    assert table.state.to_move == (2,)


async def test_a_sealed_pick_is_not_named_and_a_rivals_goes_unnoticed(host):
    table = await host.table(game_at("xidit", 3, lambda game: len(game.to_move) == 3))
    await play(table, 0, "order red")
    await play(table, 1, "order blue")
    request = await ask(table, 0)
    assert (request.move, request.later) == ("a secret choice", [])
    await play(table, 1, "order blue")
    assert table.state.seating.undo_request == request
    await play(table, 0, "order red")
    assert table.state.seating.undo_request is None


async def test_a_request_cannot_stall_a_table_whose_people_are_away(host):
    table = await host.table(petteia.new("concordia", 3, 1), timing=TimeControl(100))
    await play(table, 0, "play diplomat")
    await agree(table, 2, await ask(table, 0))
    assert 'data-do="decline"' in (await host.open(table, 2)).regions["banner"]
    await host.wait(120, step=2)
    assert (table.state.seating.undo_request, table.state.to_move) == (None, (2,))


async def test_a_stored_request_that_names_no_move_lapses_as_its_table_opens(host):
    seating = Seating(
        [Seat("human", "Ann"), Seat("human", "Bea")], undo_request=UndoRequest("id", 0, [0])
    )
    state, keys = first_state(petteia.new("concordia", 2, 1), seating, host.clock.instant())
    await host.tables.services.store.add(keys.id, state)
    state = (await host.tables.table(keys.id)).state
    assert state.seating.undo_request is None and "lapsed" in state.chat[-1].text
