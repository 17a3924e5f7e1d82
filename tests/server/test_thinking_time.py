from itertools import pairwise

import petteia
from petteia.bots.turn_clock import TurnClock
from tests.server.helpers import InlineBotPool, Table, game_at


def test_a_table_tells_a_bot_how_long_its_turn_has_taken(client, monkeypatch):
    told, choose = [], InlineBotPool.choose

    async def listen(workers, name, view, spent):
        told.append((view.question.kind, spent))
        return await choose(workers, name, view, spent)  # which says that it took a second

    monkeypatch.setattr(InlineBotPool, "choose", listen)
    table = Table.new(client, "concordia", ["easy", "easy"], seed=1)
    table.until(None, lambda seen: len(told) > 30)
    for (_, before), (kind, spent) in pairwise(told[:30]):
        assert spent in ((0,) if kind == "play" else (0, before + 1))
    assert max(spent for _, spent in told) > 1


def test_a_secret_phase_is_one_turn_for_every_seat():
    game, clock = game_at("xidit", 3, lambda game: len(game.to_move) == 3), TurnClock()
    easy = petteia.bot("easy", 1)
    for _ in range(6):
        for seat in range(3):
            clock.follow(game)
            clock.spent[seat] += 1
            game.play(seat, easy.choose(game.view(seat)))
    assert clock.spent == {0: 6, 1: 6, 2: 6}
    while len(game.to_move) < 3:
        clock.follow(game)
        game.play(game.to_move[0], easy.choose(game.view(game.to_move[0])))
    clock.follow(game)
    assert not clock.spent
