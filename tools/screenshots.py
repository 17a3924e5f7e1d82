"""Screenshots of a game's table in Chromium: each kind of question and moment, and the end.

    python -m tools.screenshots GAME FOLDER [--players 4] [--sizes 1440x900,390x844] [--only a,b]
    python -m tools.screenshots concordia build/shots --only build --sizes 1440x900

The positions come from one seeded game of `easy` bots.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import petteia
from petteia.screen.frame import draw_table
from petteia.screen.players import Occupant, Roster, by_colour
from petteia.testing import position
from tests.browser.clicking import wait_until_asked
from tests.running import Server, chromium

Shot = tuple[petteia.Game, int]

SHOW = """async (picture) => {
  const stage = await import("/static/render.js");
  stage.show(picture);
  await new Promise(requestAnimationFrame);
  stage.attend(picture.attend);
}"""


def moments(game: petteia.Game, seed: int) -> Iterator[tuple[str, Shot]]:
    easy = petteia.bot("easy", seed=seed)
    while game.to_move:
        seat = game.to_move[0]
        view = game.view(seat)
        assert view.question is not None
        yield view.question.kind, (game.copy(), seat)
        if (seat - 1) % game.seats not in game.to_move:
            yield "waiting", (game.copy(), (seat - 1) % game.seats)
        for still in game.watch(seat, easy.choose(view)):
            yield f"still-{still.log(None)[-1].kind}", (still, 0)
    yield "result", (game, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--options", type=json.loads, default={}, help="as JSON")
    parser.add_argument("--sizes", default="1440x900,390x844")
    parser.add_argument("--only", default="", help="kinds, separated by commas")
    parser.add_argument("--when", type=float, default=0.6, help="from 0, early, to 1, late")
    parser.add_argument("--draft", default="")
    asked = parser.parse_args()

    game = petteia.new(asked.game, asked.players, asked.seed, **asked.options)
    found = chosen_shots(game, asked.seed, asked.when)
    kinds = asked.only.split(",") if asked.only else found
    asked.folder.mkdir(parents=True, exist_ok=True)
    for size in asked.sizes.split(","):
        width, height = map(int, size.split("x"))
        shots = {asked.folder / f"{kind}-{width}.png": found[kind] for kind in kinds}
        take(shots, width, height, asked.draft)
    print(*kinds)


def chosen_shots(game: petteia.Game, seed: int, when: float) -> dict[str, Shot]:
    found: dict[str, list[Shot]] = {}
    for kind, shot in moments(game, seed):
        found.setdefault(kind, []).append(shot)
    return {kind: shots[round(when * (len(shots) - 1))] for kind, shots in found.items()}


def take(shots: dict[Path, Shot], width: int, height: int, draft: str = "") -> None:
    """The shots are all of one game."""
    game, _ = next(iter(shots.values()))
    players = position(game).box.setup.players
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        server = Server(Path(folder))
        try:
            seats = ["human"] + ["easy"] * (players - 1)
            table = server.table(game.info.name, seats, options=game.options)
            page = browser.new_page(
                viewport={"width": width, "height": height}, reduced_motion="reduce"
            )
            page.goto(table["seats"][0]["url"])
            wait_until_asked(page)  # from now on, the server sends nothing
            for path, shot in shots.items():
                page.evaluate(SHOW, picture(shot, draft))
                page.screenshot(path=path)
        finally:
            server.kill()


def picture(shot: Shot, draft: str) -> dict[str, object]:
    game, seat = shot
    occupants = tuple(
        Occupant(occupant.name, occupant.colour, "" if number == seat else "bot · easy")
        for number, occupant in enumerate(by_colour(game.seats))
    )
    drawn = draw_table(game.view(seat), game.log(seat)[-60:], Roster(occupants, seat), draft)
    return {"regions": drawn.parts, "log": {"keep": 0, "add": drawn.log}, "attend": drawn.attend}


if __name__ == "__main__":
    main()
