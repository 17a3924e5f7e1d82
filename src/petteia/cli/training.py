"""The command that teaches the bots a game."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from petteia import catalogue
from petteia.cli import flags

app = typer.Typer()


@app.command()
def train(
    game: str,
    folder: Annotated[
        Path | None,
        typer.Option(
            help="Keeps the games and the weights, and resumes from them.",
            show_default="training/GAME",
        ),
    ] = None,
    opening: Annotated[
        int, typer.Option(min=2, max=1_000_000, help="Games by rules of thumb, to begin with.")
    ] = 2000,
    games: Annotated[
        int, typer.Option(min=2, max=1_000_000, help="Games in each generation's match.")
    ] = 300,
    generations: Annotated[int, typer.Option(min=1, max=1000)] = 4,
    calibration: Annotated[
        int,
        typer.Option(min=0, max=1_000_000, help="Games at the end, to fit the chances on show."),
    ] = 0,
    seed: int = 1,
    start: Annotated[Path | None, typer.Option(help="Weights to begin from, and to beat.")] = None,
    components: flags.Components = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
) -> None:
    """Learn the evaluation that the bots normal and hard use, by self-play."""
    from petteia.bots.weights import FOLDER, read_network
    from petteia.cli.printing import progress
    from petteia.lab.training import run as training
    from petteia.lab.executors import executor

    info = catalogue.find(game)
    folder = folder or Path("training", info.name)
    custom = catalogue.set_up(info, None, {}, components).custom
    first = None if start is None else read_network(start)
    course = training.Course(info, seed, opening, games, custom, first)
    path, learning = training.weights_path(info, folder), opening + generations * games
    try:
        with executor(jobs, scheduler) as workers, progress(learning + calibration) as bar:
            for each in training.train(course, generations, folder, workers, bar):
                print(
                    f"Generation {each.number} took {each.share:.1%} of the wins in {each.games} "
                    f"games, with a lead of {each.lead:+.2f}: {'kept' if each.kept else 'dropped'}",
                    flush=True,
                )
            if calibration and path.exists():
                sureness = training.calibrate(
                    course, calibration, folder, workers, lambda done: bar(learning + done)
                )
                print(f"The chances that people are shown get a sureness of {sureness:.2f}.")
    except KeyboardInterrupt:
        print("Stopped. To go on, run the same command again.", file=sys.stderr)
        raise typer.Exit(130) from None
    if path.exists():
        print(f"The weights are in {path}. To play with them, set {FOLDER}={folder}")
    else:
        print("No generation won its match, so there are no new weights.")
