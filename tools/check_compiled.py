"""Compile the engine and the rules with mypyc, and check that they play as the source does.

    python tools/check_compiled.py [GAME ...]

Then run the tests of the documented interface on that build. It works on a copy under build/,
so the checkout stays uncompiled.
"""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from compiling import CompileError, compile_copy

import petteia
from petteia.engine.game import Game
from petteia.testing import play_out, snapshot

ROOT = Path(__file__).resolve().parent.parent


def play(name: str, players: int) -> Game:
    game = petteia.new(name, players=players, seed=players)
    for _ in play_out(game, ["easy", "random"], seed=players):
        pass
    return game


def write_records(folder: Path, games: list[str]) -> None:
    folder.mkdir()
    for name in games:
        for players in petteia.games()[name].players:
            game = play(name, players)
            (folder / f"{name}-{players}.json").write_text(game.record().to_json())
            (folder / f"{name}-{players}.end").write_text(game.view(0).to_json())


def check_records(folder: Path) -> None:
    if not petteia.COMPILED:
        sys.exit("The compiled engine was not the one imported.")
    paths = sorted(folder.glob("*.json"))
    for path in paths:
        game = petteia.load(path)
        record = game.record()
        if game.view(0).to_json() != path.with_suffix(".end").read_text():
            sys.exit(f"{path.name} replays differently when compiled.")
        if play(record.game, record.players).record() != record:
            sys.exit(f"Compiled bots do not play {path.name} as the source's do.")
        halfway = petteia.new(record.game, record.players, record.seed)
        for seat, move in record.moves[: len(record.moves) // 2]:
            halfway.play(seat, move)
        for thing in (halfway, halfway.view(0)):
            if snapshot(pickle.loads(pickle.dumps(thing))) != snapshot(thing):
                sys.exit(f"{path.name} does not pickle when compiled.")
    print(f"{len(paths)} records are the same compiled and uncompiled.")


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["--check"]:
        check_records(Path(arguments[1]))
        sys.exit(pytest.main(["-q", str(ROOT / "tests" / "interface")]))
    games = arguments or list(petteia.games())
    work = ROOT / "build" / "-".join(["compiled", *arguments])
    try:
        # Unoptimised C builds several times faster, and only behaviour is checked here.
        compile_copy(ROOT, work, optimise=False, games=arguments)
    except CompileError as error:
        sys.exit(str(error))
    write_records(work / "records", games)
    check = [sys.executable, __file__, "--check", "records"]
    env = os.environ | {"PYTHONPATH": str(work)}
    sys.exit(subprocess.run(check, cwd=work, env=env).returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
