"""Standing orders, as a program gives them."""

import pytest

from petteia.table.state.seating import Order
from petteia.table.state.standing_orders import in_force, made_by_order, routine_of
from tests.server.helpers import Table, asking, game_at


def at_routine(name, style, wanted=lambda moves: True):
    def found(game):
        routine = game.to_move and routine_of(game, game.to_move[0])
        return routine and routine.style == style and wanted(game.legal_moves(game.to_move[0]))

    game = game_at(name, 4, found)
    return game, game.to_move[0], routine_of(game, game.to_move[0])


def at_window(holding):
    return at_routine("perikles", "window", lambda moves: (len(moves) > 1) == holding)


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


def test_a_plan_is_marked_where_orders_make_its_moves_and_cut_where_they_depart_from_it():
    def before_a_choice_of_swords(game):
        if not asking("commit")(game):
            return False
        seat, after = game.to_move[0], game.copy()
        after.play(seat, "done")
        return asking("sword_window")(after) and len(after.legal_moves(seat)) > 1

    game = game_at("heirs", 3, before_a_choice_of_swords)
    view = game.view(game.to_move[0])
    game.play(view.viewer, "done")
    sword = next(str(move) for move in game.legal_moves(view.viewer) if move != "pass")
    always, empty = {"swords": Order("always")}, {"swords": Order("empty")}
    assert made_by_order(view, ["done", "pass"], always) == [False, True]
    assert made_by_order(view, ["done", "pass"], empty) == [False, False]
    assert made_by_order(view, ["done", sword], empty) == [False, False]
    assert made_by_order(view, ["done", sword], always) == [False]
