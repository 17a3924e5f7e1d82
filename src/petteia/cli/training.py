"""The command that teaches the bots a game."""

from __future__ import annotations

import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from petteia import catalogue
from petteia.cli import flags
from petteia.engine import GameInfo, SetupError, Value

if TYPE_CHECKING:
    from petteia.bots.network import Network
    from petteia.lab.training.folder import Folder
    from petteia.lab.training.history import Generation
    from petteia.lab.training.setups import Setups

OPENING = 2000  # games, for a game that has no weights yet
MOST = 1_000_000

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
    generations: Annotated[
        int, typer.Option(min=1, max=MOST, help="Train until the folder holds so many.")
    ] = 4,
    start: Annotated[
        Path | None,
        typer.Option(help="Weights to begin from, and to beat.", show_default="the game's own"),
    ] = None,
    opening: Annotated[
        int | None,
        typer.Option(min=2, max=MOST, help="Start afresh, on so many games by rule of thumb."),
    ] = None,
    games: Annotated[
        int, typer.Option(min=2, max=MOST, help="Games of self-play in a generation.")
    ] = 500,
    test_games: Annotated[
        int, typer.Option(min=0, max=MOST, help="The most games in a test against the champion.")
    ] = 600,
    margin: Annotated[
        float,
        typer.Option(min=0.001, max=10, help="The lead that a test seeks, in standard deviations."),
    ] = 0.1,
    probe: Annotated[
        int, typer.Option(min=0, max=MOST, help="Games against easy, for the learning curve.")
    ] = 100,
    calibration: Annotated[
        int, typer.Option(min=0, max=MOST, help="Games to fit a new champion's chances on.")
    ] = 200,
    window: Annotated[
        int, typer.Option(min=2, max=MOST, help="The most recent games to learn from.")
    ] = 4000,
    hidden: Annotated[int, typer.Option(min=1, max=2048, help="Grow the first layer to.")] = 32,
    pooled: Annotated[int, typer.Option(min=0, max=2048, help="Grow the second layer to.")] = 0,
    entity: Annotated[
        int, typer.Option(min=1, max=512, help="Grow the entities' encoders to.")
    ] = 24,
    decay: Annotated[
        float, typer.Option(min=0, max=100, help="The weight decay. More gives smoother values.")
    ] = 1.0,
    seed: int = 1,
    players: flags.Players = None,
    usual: Annotated[
        int | None, typer.Option(help="The seat count that comes up most.", show_default="4")
    ] = None,
    option: flags.Options = None,
    components: flags.Components = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
) -> None:
    """Train the network that the bots normal and hard use, by self-play."""
    info = catalogue.find(game)
    if not all(map(find_spec, ("jax", "optax", "matplotlib"))):
        raise SetupError("Training needs the extra train: pip install '.[train]'")
    from petteia.bots.weights import is_learned
    from petteia.cli.printing import progress
    from petteia.lab.executors import executor
    from petteia.lab.training.folder import Folder
    from petteia.lab.training.growth import Size
    from petteia.lab.training.run import Run, Settings

    setups = _setups(info, players, usual, flags.chosen_options(info, option), components)
    place = Folder(folder or Path("training", info.name), info.name)
    if not (opening or start or is_learned(info)):
        opening = OPENING
    first = None if opening and not start else _start(info, start, place)
    settings = Settings(
        setups,
        seed,
        opening or 0,
        games,
        test_games,
        margin,
        probe,
        calibration,
        window,
        Size(hidden, pooled, entity),
        decay,
    )
    try:
        with executor(jobs, scheduler) as workers, progress(None) as bar:
            run = Run(settings, first, place, workers, bar)
            for generation in run.generations(generations):
                print(_worded(generation), flush=True)
    except KeyboardInterrupt:
        print("Stopped. To go on, run the same command again.", file=sys.stderr)
        raise typer.Exit(130) from None
    print(f"The learning curve is in {place.curve}.")
    if place.champion.exists():
        print(f"To play the champion, name the bot hard:weights={place.champion}")
    else:
        newest = place.network_path(len(run.history) - 1)
        print(f"No generation has passed its test yet. The newest is {newest}.")


def _setups(
    info: GameInfo,
    players: str | None,
    usual: int | None,
    options: dict[str, Value],
    components: str | None,
) -> Setups:
    """At the seat counts given, or else at all that the options and components allow."""
    from petteia.lab.training.setups import Setups

    found = [catalogue.set_up(info, n, options, components) for n in flags.seat_counts(players)]
    for count in () if found else info.players:
        with suppress(SetupError):
            found.append(catalogue.set_up(info, count, options, components))
    found = found or [catalogue.set_up(info, None, options, components)]  # which says why not
    counts = tuple(setup.players for setup in found)
    if usual is not None and usual not in counts:
        raise SetupError(f"--usual must be one of the seat counts: {', '.join(map(str, counts))}.")
    wanted = usual or catalogue.usual_players(info)
    return Setups(min(found, key=lambda setup: abs(setup.players - wanted)), counts, options)


def _start(info: GameInfo, file: Path | None, folder: Folder) -> Network:
    from petteia.bots.weights import read_network, shipped_file

    network = read_network(file or shipped_file(info))
    if network.made.get("game", info.name) != info.name:
        raise SetupError(f"{file} holds weights for {network.made['game']}, not {info.name}.")
    earlier = folder.network(0)
    if file and earlier and earlier.digest() != network.digest():
        raise SetupError(f"{folder.path} is of another run: it differs in start.")
    return network


def _worded(generation: Generation) -> str:
    words = [f"Generation {generation.number}, after {generation.games} games."]
    for name, score in (("easy", generation.probe), ("the champion", generation.test)):
        if score is not None:
            words.append(
                f"Against {name}: a lead of {score.lead:+.2f} ±{1.96 * score.error:.2f} in "
                f"{score.games} games, and {score.wins:.0f} wins for a fair {score.fair_wins:.0f}."
            )
    if generation.cut_short:
        words.append(f"{generation.cut_short} games reached the limit of moves, and were left out.")
    if generation.test is not None:
        verdicts = {"better": "It is the new champion.", "not better": "It is not clearly better."}
        words.append(verdicts.get(generation.verdict or "", "The test was undecided."))
    return "\n  ".join(words)
