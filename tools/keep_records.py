"""Add to tests/records/ a finished game, with its result, for each game, seat count, rules revision
and default component set that has none.

    python tools/keep_records.py

A kept record is never rewritten: it shows that what people have stored still replays.
"""

import json
from pathlib import Path

import petteia
from petteia.testing import play_out

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "records"

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, info in petteia.games().items():
        for players in info.players:
            path = FOLDER / f"{name}-r{info.revision}-{info.default_set}-{players}.json"
            if not path.exists():
                game = petteia.new(name, players, seed=players)
                for _ in play_out(game, ["easy", "easy", "random"], seed=players):
                    pass
                assert game.result is not None
                kept = json.loads(game.record().to_json()) | {"result": game.result._asdict()}
                path.write_text(json.dumps(kept, separators=(",", ":")) + "\n")
                print(path.name)
