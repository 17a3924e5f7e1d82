"""How long a four-seat game's review takes on one core, and how soon its board opens.

python benchmarks/analysis.py [GAME ...]
"""

import sys
import tempfile
import time
from pathlib import Path

import httpx
from serving import Server

import petteia
from petteia.school.analysis.review import review
from petteia.testing import play_out


def seconds_to_open(http: httpx.Client, record: petteia.Record) -> float:
    """The page, and its first drawn moment."""
    table = http.post("/api/records", content=record.to_json()).json()["id"]
    began = time.perf_counter()
    http.get(f"/tables/{table}/replay").raise_for_status()
    http.post(f"/tables/{table}/moment", json={"at": len(record.moves) // 2}).raise_for_status()
    return time.perf_counter() - began


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "petteia.db") as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http,
    ):
        for name in sys.argv[1:] or petteia.games():
            game = petteia.new(name, 4, 1)
            for _ in play_out(game, ["easy"], 1):
                pass
            opening, began = seconds_to_open(http, game.record()), time.process_time()
            decisions = len(review(game.record()).decisions)
            print(
                f"{name:10} opens in {opening:.2f} s; {decisions} decisions are reviewed in "
                f"{time.process_time() - began:.1f} s"
            )
