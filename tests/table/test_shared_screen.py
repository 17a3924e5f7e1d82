"""A screen that people share shows a seat's secrets only while that seat has it."""

import pytest

import petteia
from petteia.table.state import actions, consent
from tests.table.host import play

pytestmark = pytest.mark.anyio
WITH_SECRETS = [name for name, info in petteia.games().items() if info.secrets]
DRAWN = ("pieces", "seats", "low", "left", "corner", "side", "moves")


@pytest.mark.parametrize("name", WITH_SECRETS)
async def test_stills_and_bots_moves_are_shown_in_public(host, name):
    table = await host.table(petteia.new(name, 3, 2), ["human", "human", "easy"])
    page, easy = await host.open(table, 0, 1, pace=0.001), petteia.bot("easy", seed=1)
    session, watched = next(iter(table.presence)), 0
    while watched < 6:
        await session.caught_up.wait()
        asked = [seat for seat in (0, 1) if table.state.asks(seat)]
        if asked:
            page.ask(uncover=asked[0])
            await host.wait()
            assert page.board["seat"] == asked[0]
            await play(table, asked[0], easy.choose(table.state.game.view(asked[0])))
        else:
            assert page.board["seat"] is None
            watched += 1
            await host.wait(1)
    boards = [message for message in page.messages if "regions" in message]
    assert all(board["seat"] is None for board in boards if not board["asked"])


async def test_a_view_can_be_hidden_and_looked_at_again_out_of_turn(host):
    table = await host.table(petteia.new("perikles", 3, 1))
    seat = table.state.to_move[0]
    other = (seat + 1) % 3
    page, spectator = await host.open(table, seat, other, uncover=seat), await host.open(table)
    assert 'data-do="hide"' in page.regions["controls"]
    assert any(page.regions[name] != spectator.regions[name] for name in DRAWN)
    page.ask(hide=True)
    await host.wait()
    assert all(page.regions[name] == spectator.regions[name] for name in DRAWN)
    page.ask(uncover=other)
    await host.wait()
    assert page.board["seat"] == other


async def test_another_persons_consent_is_asked_in_public(host):
    table = await host.table(petteia.new("perikles", 3, 1))
    first, easy = table.state.to_move[0], petteia.bot("easy", seed=1)
    while table.state.to_move == (first,):
        await play(table, first, easy.choose(table.state.game.view(first)))
    page = await host.open(table, 0, 1, 2, uncover=first)
    await table.change(lambda state: consent.ask(state, first))
    await host.wait()
    assert page.board["seat"] is None and 'data-do="agree"' in page.regions["banner"]
    page.ask(uncover=first)
    await host.wait()
    assert page.board["seat"] == first and 'data-do="agree"' not in page.regions["banner"]


async def test_private_messages_need_a_cover_even_in_a_game_without_secrets(host):
    table = await host.table(petteia.new("concordia", 3, 1), private_messages=True)
    await table.change(lambda state: actions.say(state, 2, "psst", 0))
    page = await host.open(table, 0, 1)
    assert "psst" not in page.regions["said"]
    page.ask(uncover=0)
    await host.wait()
    assert "psst" in page.regions["said"]


@pytest.mark.parametrize("hidden", [True, False])
async def test_an_option_can_give_a_game_secrets_to_cover(host, hidden):
    table = await host.table(petteia.new("concordia", 2, 1, hidden_hands=hidden))
    page = await host.open(table, 0, 1)
    assert page.board["seat"] == (None if hidden else 0)
