"""People who play a game on one screen, doing only what its page asks of them."""

import re
from collections import Counter

import petteia
from tests.table.host import play


def room_question(page):
    """The key and the seats of the question to the whole room, or None."""
    key = re.search('data-room="(.*?)"', page.regions["prompt"])
    seats = re.findall(r'name="wanting" value="(\d)"', page.regions["prompt"])
    return key and (key[1], [int(seat) for seat in seats])


async def play_on_one_screen(host, table):
    """Each person says yes to the room's question only if they could play something."""
    page, easy = await host.open(table, *range(table.state.game.seats)), petteia.bot("easy", seed=1)
    counts = Counter()
    while not table.state.over:
        game = table.state.game
        if question := room_question(page):
            counts["room questions"] += 1
            page.ask(room=(question[0], _able(game, question[1])))
        elif page.board["prompt"]:
            seat = page.board["seat"]
            await play(table, seat, easy.choose(game.view(seat)))
        else:
            seat = int(re.search(r'"go" data-uncover="(\d)"', page.regions["sheet"])[1])
            counts["hand-overs"] += 1
            if len(game.legal_moves(seat)) == 1:
                counts["empty hand-overs"] += 1
                counts[f"empty at {game.pending.kinds[seat]}"] += 1
            page.ask(uncover=seat)
        await host.wait()
    return counts


def _able(game, seats):
    game, able, waiting = game.copy(), [], set(seats)
    while waiting and game.to_move and (passing := game.view(game.to_move[0]).question.pass_move):
        seat = game.to_move[0]
        if seat in waiting and len(game.legal_moves(seat)) > 1:
            able.append(seat)
        waiting.discard(seat)
        game.play(seat, passing)
    return able
