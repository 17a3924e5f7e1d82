import subprocess
import sys
from pathlib import Path

PROGRAM = """
import asyncio, sys, threading

for name in ("fastapi", "starlette", "sqlalchemy", "multiprocessing", "petteia.server"):
    sys.modules[name] = None
threading.Thread.start = None

import petteia
from tests.table.host import Host, play


async def main():
    host = Host()
    game = petteia.new("concordia", 3, seed=1, max_rounds=2)
    table = await host.table(game, ["human", "easy", "normal"])
    page = await host.open(table, 0)
    start = page.regions["prompt"]
    await play(table, 0, "play mercator")
    await host.wait()
    assert page.regions["prompt"] != start
    await table.change(lambda state: state.undo(0, False))
    await host.wait()
    assert page.regions["prompt"] == start
    while not table.state.over:
        if table.state.asks(0):
            await play(table, 0, petteia.bot("easy", seed=1).choose(table.state.game.view(0)))
        await host.wait()
    await asyncio.sleep(0.3)
    print(page.regions["sheet"])


asyncio.run(main())
"""


def test_a_table_plays_undoes_and_draws_with_no_server_sql_thread_or_process():
    root = Path(__file__).parents[2]
    command = [sys.executable, "-c", PROGRAM]
    ran = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=120)
    assert "Final scores" in ran.stdout, ran.stderr
