"""The real worker processes."""

import asyncio
import os
import signal
import sys
import time
from pathlib import Path

import pytest

import petteia
from petteia.server import bot_pool, limits
from petteia.server.bot_pool import BotPool, WorkerLost
from petteia.server.serve import checked_settings
from petteia.table.errors import Busy

pytestmark = pytest.mark.slow


@pytest.fixture
def bots(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    pool = BotPool()
    yield pool
    pool.close()


def test_a_review_holds_up_no_hint(bots):
    async def play():
        review = asyncio.create_task(bots.run_in_background(time.sleep, 600))
        assert await bots.run(abs, -1) == 1
        assert not review.done() and not bots.waiting

    asyncio.run(play())


def test_jobs_are_served_in_turn(bots):
    served = []

    async def ask(name, times):
        for _ in range(times):
            served.append(await bots.run(str, name))

    async def play():
        await asyncio.gather(ask("greedy", 3), ask("other", 1))

    asyncio.run(play())
    assert served == ["greedy", "other", "greedy", "greedy"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGKILL")
def test_a_worker_that_died_while_idle_fails_no_job(bots):
    async def play():
        for pause in (0, 0.3):  # before and after the pool has noticed
            dead = await bots.run(os.getpid)
            os.kill(dead, signal.SIGKILL)
            await asyncio.sleep(pause)
            assert await bots.run(os.getpid) != dead

    asyncio.run(play())


def test_only_a_job_that_runs_too_long_is_called_slow(bots, monkeypatch):
    monkeypatch.setattr(limits, "BOT_SECONDS", 0.2)

    async def play():
        jobs = bots.run(time.sleep, 600), bots.run(abs, 1)
        assert [*map(type, await asyncio.gather(*jobs, return_exceptions=True))] == [
            TimeoutError,
            Busy,
        ]
        with pytest.raises(WorkerLost):
            await bots.run(os._exit, 1)

    asyncio.run(play())


def bot_named(name, *_):
    return name


def test_the_operators_weights_reach_the_searching_bots_of_their_game(monkeypatch):
    monkeypatch.setattr(bot_pool, "choose", bot_named)
    file = Path(petteia.__file__).parent / "games" / "xidit" / "strategy" / "weights.npz"
    bots = BotPool(checked_settings(None, None, [], 1, [file]).weights)

    async def names():
        views = [petteia.new(game, 3, 1).view(0) for game in ("xidit", "heirs")]
        return [await bots.choose("hard", view, 0) for view in views]

    assert asyncio.run(names()) == [f"hard:weights={file.resolve()}", "hard"]
    bots.close()


def policy(*_):
    return os.sched_getscheduler(0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the idle policy")
def test_thinking_gives_way_only_while_the_server_is_crowded(bots, monkeypatch):
    monkeypatch.setattr(bot_pool, "choose", policy)
    view = petteia.new("concordia", 2, 1).view(0)

    async def policies():
        return [await bots.choose("hard", view, 0) for bots.crowded in (False, True, False)]

    assert asyncio.run(policies()) == [os.SCHED_OTHER, os.SCHED_IDLE, os.SCHED_OTHER]
