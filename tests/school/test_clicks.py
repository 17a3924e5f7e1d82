from random import Random

import petteia
from petteia.school.lessons.clicks import ClickFinder
from petteia.screen.players import Roster, by_colour
from tests.bots.test_searching import sealed_orders


def marches(game, bot):
    """Each March of a bot: the view that it starts from, and its moves."""
    while game.to_move:
        seat = game.to_move[0]
        start, moves = game.view(seat), []
        while True:
            moves.append(str(bot.choose(game.view(seat))))
            game.play(seat, moves[-1])
            asked = game.view(seat).question
            if asked is None or asked.kind not in ("load", "destination"):
                break
        if start.question.kind == "origin":
            yield start, moves


def test_a_hints_army_is_found_in_whatever_order_its_troops_join():
    game = petteia.new("heroes", 3, seed=1)
    roster = Roster(by_colour(3), 0)
    view, moves = next(
        (view, moves)
        for view, moves in marches(game, petteia.bot("easy", seed=1))
        if ClickFinder(view, roster).route(moves) is None
    )
    *_, last = ClickFinder(view, roster, any_order=True).route(moves)
    assert list(last.run) != moves
    assert sorted(last.run) == sorted(moves)


def test_any_hinted_program_is_found_order_by_order():
    view, rng = sealed_orders().view(0), Random(1)
    for _ in range(8):
        program = tuple(str(rng.choice(view.legal_moves())) for _ in range(6))
        route = ClickFinder(view, Roster(by_colour(3)), any_order=True).route(program)
        assert route and route[-1].run == program
