import pytest

import petteia


def test_the_next_view_is_foreseen_and_nothing_is_played():
    game = petteia.new("concordia", 3, 1)
    view = game.view(0)
    foreseen = view.after("play mercator")
    assert game.view(0) == view and view.question.kind == "play"
    game.play(0, "play mercator")
    assert foreseen == game.view(0) and foreseen.question.kind == "trade"


def test_it_stops_at_another_seat_and_at_a_secret():
    trading = petteia.new("concordia", 3, 1).view(0).after("play mercator")
    assert trading.after("done") is None
    researching = petteia.new("heroes", 2, 1)
    while "action research" not in researching.legal_moves(seat := researching.to_move[0]):
        researching.play(seat, researching.legal_moves(seat)[0])
    assert researching.view(seat).after("action research").after("conjure") is None
    researching.play(seat, "action research")
    researching.play(seat, "conjure")
    assert researching.to_move == (seat,)  # so it was the drawn spells that stopped it


def test_it_follows_sealed_picks_until_the_last():
    game = petteia.new("xidit", 3, 1)
    while game.view(game.to_move[0]).question.kind != "order":
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    view = game.view(0)
    for _ in range(5):
        view = view.after("order wait")
    assert len(view.picks) == 5 and view.after("order wait") is None


def test_it_can_stop_at_a_forced_question():
    view = petteia.new("concordia", 3, 1).view(0).after("play architect")
    assert view.after("stop") is None  # nothing to build, so the turn ends
    building = view.after("stop", play_forced=False)
    assert building.forced and building.legal_moves() == ("done",) and not view.forced


def test_an_illegal_move_is_refused():
    with pytest.raises(petteia.IllegalMove):
        petteia.new("concordia", 3, 1).view(1).after("play mercator")
