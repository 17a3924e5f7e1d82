"""Whether a server's memory levels off as finished games pile up.

    python benchmarks/finished_games.py [GAME] [--games 1000]

Each game is uploaded as a record, and a seat's page is opened on it and closed again.
"""

import argparse
import json
import tempfile
from pathlib import Path

from serving import Server

import petteia
from petteia.testing import play_out

DIFFERENT, REPORTS = 10, 10


def finished(name: str, seed: int) -> bytes:
    game = petteia.new(name, 4, seed)
    list(play_out(game, ["easy"], seed))
    return game.record().to_json().encode()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="heirs")
    parser.add_argument("--games", type=int, default=1000)
    asked = parser.parse_args()
    records = [finished(asked.game, seed) for seed in range(DIFFERENT)]
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "petteia.db") as server:
        for count in range(1, asked.games + 1):
            server.open_table(json.loads(server.fetch("/api/records", records[count % DIFFERENT])))
            if count % max(1, asked.games // REPORTS) == 0:
                print(f"{count:6,} games: {server.peak_megabytes():.0f} MB at most", flush=True)
