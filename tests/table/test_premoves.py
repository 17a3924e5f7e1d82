"""Pre-moves and standing answers are made as written or not at all, and only their seat knows."""

from importlib import import_module
from random import Random

import msgspec
import pytest

import petteia
from petteia.engine.planning import planning_of
from petteia.engine.projection import project
from petteia.table.page.planner import Edit
from petteia.table.state import actions, plans
from petteia.table.state.plans import Click, Plan
from petteia.table.state.prepared import StandingAnswer
from petteia.table.state.seating import TimeControl, Webhook
from petteia.testing import play_out
from petteia.testing.positions import snapshot
from tests.table.host import play
from tests.table.positions import at_routine

pytestmark = pytest.mark.anyio


def position(name, wanted, seats=4):
    for seed in range(1, 9):
        game = petteia.new(name, seats, seed)
        for _ in play_out(game, ["easy"], seed):
            if game.to_move and wanted(game):
                return game
    raise AssertionError("no game got there")


def asks(game, kind):
    return game.pending.kinds[game.to_move[0]] == kind


def plan_of(table, seat, *turns):
    """Each turn is the moves of the seat's next occasion."""
    plan = Plan(table.state.game.view(seat), [])
    for number, moves in enumerate(turns):
        assert not number or plan.follow(Click(plan.next_occasions()[0][1].key))
        assert plan.follow(Click(moves=tuple(moves))), moves
    return plan


async def keep(table, seat, *turns, exact=True):
    parts = plan_of(table, seat, *turns).parts
    await table.change(lambda state: plans.keep(state, seat, parts, exact))


def made(table, seat):
    return [move.text for move in table.state.moves if move.seat == seat]


def notices(table, seat):
    return " ".join(table.state.seat(seat).prepared.notices)


def building(table, seat):
    """An Architect's turn that builds one house beside Roma."""
    plan = plan_of(table, seat, ["play architect", "pick land:roma", "move land:cosa-roma"])
    while not (builds := [m for m in plan.at.view().legal_moves() if m.verb == "build"]):
        assert plan.follow(Click(moves=(plan.at.view().question.pass_move,)))
    plan.follow(Click(moves=(builds[0],)))
    while plan.at.kind:
        assert plan.follow(Click(moves=(plan.at.view().question.pass_move,)))
    return [each.move for each in plan.parts[0].moves if not each.forced], builds[0]


@pytest.fixture
async def table(host):
    return await host.table(petteia.new("concordia", 2, 1))


async def test_two_turns_are_made_in_order_each_when_it_comes(host, table):
    await keep(table, 1, ["play senator", "done"], ["play tribune"])
    await host.wait()
    assert not made(table, 1)
    await play(table, 0, "play diplomat")
    await host.wait()
    assert (made(table, 1), table.state.to_move) == (["play senator", "done"], (0,))
    await play(table, 0, "play senator", "done")
    await host.wait()
    assert made(table, 1)[2] == "play tribune"
    assert not table.state.seat(1).prepared.premoves


async def test_an_illegal_one_goes_whole_with_its_sequel_and_the_fallback_is_made(host, table):
    moves, _ = building(table, 1)
    await keep(table, 1, moves, ["play tribune"])
    await keep(table, 1, ["play senator", "done"])
    await play(table, 0, *building(table, 0)[0])  # its colonist takes the line
    await host.wait()
    assert made(table, 1) == ["play senator", "done"]
    assert "is not allowed" in notices(table, 1)
    assert not table.state.seat(1).prepared.premoves


@pytest.mark.parametrize(("exact", "why"), [(True, "would now be"), (False, "cost you more")])
async def test_a_dearer_one_is_dropped(host, table, exact, why):
    table.state.game._state.players[1].coins = 30
    moves, build = building(table, 1)
    await keep(table, 1, moves, exact=exact)
    table.state.game._state.players[0].houses |= 1 << build.a
    await play(table, 0, "play diplomat")
    await host.wait()
    assert not made(table, 1)
    assert table.state.asks(1)
    assert why in notices(table, 1)


async def test_undo_and_a_stand_in_drop_them(host, table):
    await play(table, 0, "play diplomat")
    await keep(table, 0, ["play senator", "done"])
    await table.change(lambda state: state.undo(0, False))
    await host.wait()
    assert not made(table, 0)
    assert "took back" in notices(table, 0)
    await keep(table, 1, ["play senator", "done"])
    await table.change(lambda state: actions.hand_over(state, 1, "easy"))
    assert "a bot took over" in notices(table, 1)


async def test_a_rival_and_a_spectator_are_sent_nothing_of_it(host, table):
    own, others = await host.open(table, 1), [await host.open(table, 0), await host.open(table)]
    heard = [len(page.messages) for page in others]
    own.ask(plan=[])
    await host.wait()
    own.ask(plan=[Click(own.board["plan"][0]["key"]), Click(moves=("play senator", "done"))])
    await host.wait()
    assert "Senator" in own.regions["plan"]
    own.ask(edit=Edit(keep=(own.board["prompt"], True)))
    await host.wait()
    assert "Senator" in own.regions["prepared"]
    assert "plan" not in own.board
    own.ask(edit=Edit(remove=1))
    await host.wait()
    assert "Senator" not in own.regions["prepared"]
    assert [len(page.messages) for page in others] == heard


async def test_a_plan_that_was_not_seen_is_not_kept(host, table):
    page = await host.open(table, 1)
    for edit in Edit(keep=("plan 1 0", True)), Edit(answer=StandingAnswer("none", "pass")):
        page.ask(edit=edit)
        await host.wait()
        assert page.messages[-1]["good"] is False
    page.ask(plan=[Click("?"), Click(moves=("nonsense",))])
    await host.wait()
    assert "no longer possible" in page.regions["plan"]


@pytest.mark.parametrize("name", ["perikles", "heroes", "heirs"])
async def test_twins_send_the_same_private_board_and_pre_moves(host, name):
    game = position(name, lambda game: len(game.record().moves) > 40 and game.pending.starts_turn)
    seat = (game.to_move[0] + 1) % 4
    twin, state = game.copy(), game._state.copy()
    import_module(f"tests.games.{name}.subject").SUBJECT.twin(state, seat, Random(5))
    twin._state = state
    assert snapshot(state) != snapshot(game._state)
    heard = []
    for each in game, twin:
        table = await host.table(game)
        table.state.game = each
        page, plan = await host.open(table, seat), Plan(each.view(seat), [])
        while plan.at.kind and plan.length < 6:
            plan.follow(Click(moves=(str(plan.at.view().legal_moves()[0]),)))
            page.ask(plan=list(plan.clicks))
            await host.wait()
        page.ask(edit=Edit(keep=(page.board["prompt"], True)))
        await host.wait()
        assert table.state.seat(seat).prepared.premoves
        heard.append([msgspec.json.encode(message, enc_hook=str) for message in page.messages])
    assert heard[0] == heard[1]


async def test_in_a_response_window_it_lands_no_sooner_than_a_pass(host):
    game, seat, _ = at_routine("heroes", "window")
    table = await host.table(game)
    await host.open(table, seat), await host.open(table, (seat + 1) % 4)
    count, move = len(table.state.moves), game.legal_moves(seat)[0]
    await keep(table, seat, [move])
    await host.wait(2.5)
    assert len(table.state.moves) == count
    await host.wait(1)
    assert table.state.moves[count].text == move


async def test_a_standing_answer_is_given_only_when_its_conditions_hold(host):
    def odds(game):
        view = game.view(game.to_move[0])
        return planning_of(game.info).matter(view.state, view.step)

    game = position("heirs", lambda g: asks(g, "ally") and 40 <= odds(g).figures["join"] < 100)
    (seat,), matter, table = game.to_move, odds(game), await host.table(game)
    count = len(table.state.moves)

    async def add(**conditions):
        answer = StandingAnswer(matter.topic, "join", **conditions)
        await table.change(lambda state: plans.add_answer(state, seat, answer))
        await host.wait()

    await add(threshold=100)
    await add(turn=(matter.turn + 1) % 4)
    assert len(table.state.moves) == count
    await add(threshold=40, turn=matter.turn, lasts="once")
    assert table.state.moves[count][:2] == (seat, "join")
    assert [each.lasts for each in table.state.seat(seat).prepared.answers] == ["always"] * 2


async def test_those_next_in_line_are_called_at_once_and_can_answer(host):
    def queued(game):
        return planning_of(game.info).queued(game.view(None).state)

    game = position("heroes", lambda game: asks(game, "follow") and queued(game))
    first, later = game.to_move[0], queued(game)[0].seat
    table = await host.table(game, timing=TimeControl(per_turn=86400))
    earlier, state = table.state.copy(), table.state.copy()
    earlier.seat(later).invited = None
    state.seat(later).webhook = Webhook("https://hook.example/x", "")
    state.settle(earlier)
    assert state.seat(later).alert.kind == "turn"

    page = await host.open(table, later)
    assert "You are next" in page.regions["ahead"]
    page.ask(plan=[Click(table.state.seat(later).invited), Click(moves=("decline",))])
    await host.wait()
    page.ask(edit=Edit(keep=(page.board["prompt"], True)))
    await host.wait()
    assert not table.state.calls(later)
    count = len(table.state.moves)
    await play(table, first, "decline")
    await host.wait()
    assert table.state.moves[count + 1][:2] == (later, "decline")


@pytest.mark.parametrize("responds", [False, True])
async def test_the_rest_is_made_only_if_rivals_pass_in_their_windows(host, responds):
    """A spell is cast, a rival could counter it, and then the caster declines to muster."""

    def line(game):
        for move in game.legal_moves(game.to_move[0]) if asks(game, "cast") else ():
            later = game.copy()
            later.play(game.to_move[0], move)
            rival = later.to_move[0]
            counter = asks(later, "interrupt") and len(later.legal_moves(rival)) > 1
            if (
                counter
                and rival != game.to_move[0]
                and project(game.view(game.to_move[0])).after(move).kind == "muster"
            ):
                return move, rival
        return None

    game = position("heroes", line)
    (seat,), (move, rival), table = game.to_move, line(game), await host.table(game)
    await keep(table, seat, [move, "decline"])
    await host.wait()
    while not table.state.asks(seat) and table.state.window:
        asked = table.state.game.view(table.state.window.seat)
        others = [each for each in asked.legal_moves() if each != asked.question.pass_move]
        counters = responds and asked.seat == rival and others
        await play(table, asked.seat, others[0] if counters else asked.question.pass_move)
        await host.wait()
    assert (made(table, seat)[-1] == "decline") != responds
    assert ("a rival responded" in notices(table, seat)) == responds
