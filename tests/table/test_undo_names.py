"""Undo names the move that it would take back, on any page of its seat."""

import html
import re

import pytest

import petteia
from petteia.engine.words import plain
from tests.table.host import play

pytestmark = pytest.mark.anyio


def named(page):
    return html.unescape(re.search('data-takes-back="(.*?)"', page.regions["controls"])[1])


@pytest.mark.parametrize("name", petteia.games())
async def test_undo_names_the_last_move_even_on_a_page_opened_later(host, name):
    table = await host.table(petteia.new(name, 3, 1))
    seat = table.state.to_move[0]
    page, view = await host.open(table, seat), table.state.game.view(seat)
    assert "data-takes-back" not in page.regions["controls"]
    move = view.legal_moves()[-1]
    await play(table, seat, move)
    later = await host.open(table, seat)
    assert named(page) == named(later) == plain(view.label_parts(move).name)


async def test_undo_goes_to_the_draft_while_there_is_one(host):
    table = await host.table(petteia.new("concordia", 3, 1))
    await play(table, 0, "play architect")
    page = await host.open(table, 0)
    for draft, action in (("half", "undo-draft"), ("", "undo")):
        page.ask(draft=(page.board["prompt"], draft))
        await host.wait()
        assert page.board["draft"] == draft
        assert f'data-do="{action}"' in page.regions["controls"]
