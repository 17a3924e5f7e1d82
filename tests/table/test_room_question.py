"""A shared screen asks the whole room once at a response window."""

import pytest

import petteia
from tests.table.host import play
from tests.table.positions import at_routine
from tests.table.sharing import play_on_one_screen, room_question

pytestmark = pytest.mark.anyio
WITH_WINDOWS = [
    name
    for name, info in petteia.games().items()
    if any(routine.style == "window" for routine in info.routines)
]


async def at_window(host, name, choices=False):
    game, seat, _ = at_routine(name, "window", choices)
    table = await host.table(game)
    return table, await host.open(table, *range(game.seats)), seat


async def test_a_whole_game_of_perikles_needs_no_empty_hand_over(host):
    counts = await play_on_one_screen(host, await host.table(petteia.new("perikles", 3, 2)))
    assert counts["room questions"] > 0
    assert counts["empty hand-overs"] == 0, counts


@pytest.mark.parametrize("name", WITH_WINDOWS)
async def test_nothing_is_passed_or_shown_until_the_room_answers(host, name):
    table, page, seat = await at_window(host, name)
    key, seats = room_question(page)
    before = len(table.state.moves)
    page.ask(room=("another key", []))
    await host.wait(10)
    assert len(table.state.moves) == before and seats[0] == seat
    page.ask(room=(key, []))
    await host.wait()
    assert {move.seat for move in table.state.moves[before:]} == set(seats)
    assert all(message.get("seat") is None for message in page.messages)


@pytest.mark.parametrize("name", WITH_WINDOWS)
async def test_who_says_yes_gets_the_screen_even_with_nothing_to_play(host, name):
    table, page, seat = await at_window(host, name)
    before = len(table.state.moves)
    page.ask(room=(room_question(page)[0], [seat]))
    await host.wait()
    assert f'class="go" data-uncover="{seat}"' in page.regions["sheet"]
    assert len(table.state.moves) == before


async def several_asked(host):
    game, easy = petteia.new("perikles", 4, 1), petteia.bot("easy", seed=1)
    while (seat := game.to_move[0]) is not None and game.pending.kinds[seat] != "battle_window":
        game.play(seat, easy.choose(game.view(seat)))
    table = await host.table(game)
    page = await host.open(table, 0, 1, 2, 3)
    key, seats = room_question(page)
    assert len(seats) > 1
    return table, page, key, seats


async def test_the_others_pass_around_the_seat_that_says_yes(host):
    table, page, key, seats = await several_asked(host)
    before = len(table.state.moves)
    page.ask(room=(key, seats[:1]))
    page.ask(uncover=seats[0])
    await host.wait()
    await play(table, seats[0], "pass")
    await host.wait()
    assert [move.seat for move in table.state.moves[before:]] == seats
    assert {message.get("seat") for message in page.messages} == {None, seats[0]}


async def test_a_pass_that_is_taken_back_is_not_made_again(host):
    table, page, key, seats = await several_asked(host)
    page.ask(room=(key, seats[-1:]))
    await host.wait()
    await table.change(lambda state: state.rewind(state.last_own(seats[-2])))
    await host.wait()
    assert room_question(page)[1] == seats[-2:]
