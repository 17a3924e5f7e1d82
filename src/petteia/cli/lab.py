"""The commands that have bots play many games."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from petteia import catalogue
from petteia.bots import MAX_MOVES
from petteia.cli import flags
from petteia.engine import SetupError

MARGIN = 0.05

app = typer.Typer()


@app.command()
def arena(
    game: str,
    bots: Annotated[
        str, typer.Option(help="One a seat, such as hard,easy,easy,easy. Yours is module:Class.")
    ],
    players: Annotated[
        int | None,
        typer.Option(help="Seats at a table, drawn from a larger pool.", show_default="all bots"),
    ] = None,
    games: flags.Games = 200,
    seed: int = 1,
    option: flags.Options = None,
    components: flags.Components = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    max_moves: flags.MaxMoves = MAX_MOVES,
    resume: flags.Resume = True,
    journal: flags.JournalFile = None,
    records: flags.Records = None,
    sequential: Annotated[
        bool,
        typer.Option("--sequential", help="Stop once it is known if the first bot is better."),
    ] = False,
    margin: Annotated[
        float | None,
        typer.Option(help="The gain in win rate that --sequential seeks.", show_default="0.05"),
    ] = None,
    timing: Annotated[bool, typer.Option("--timing", help="Add CPU seconds a game.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Match bots against each other, with rotating seats."""
    from petteia.cli.reports import long_run, print_standings
    from petteia.lab import arena, entrants
    from petteia.lab.matches import Match

    info = catalogue.find(game)
    names = tuple(entrants.tidy(name) for name in bots.split(","))
    if players is None and len(names) > info.players[-1]:
        raise SetupError(f"{info.title} cannot seat {len(names)} bots at once; add --players N.")
    count = len(names) if players is None else players
    setup = catalogue.set_up(info, count, flags.chosen_options(info, option), components)
    match = Match(setup, names, games, seed, max_moves=max_moves)
    if sequential and margin is None:
        margin = MARGIN
    with long_run(games, jobs, scheduler, journal, resume) as running:
        report = arena.run(match, replace(running, records=records), timing, margin)
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        print_standings(info, report)


@app.command()
def balance(
    game: str,
    bot: Annotated[str, typer.Option(help="It plays every seat.")] = "easy",
    players: flags.Players = None,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="For each count and set.")] = 200,
    seed: int = 1,
    option: flags.Options = None,
    components: flags.Components = None,
    against: Annotated[
        str | None, typer.Option(metavar="SET|FILE", help="Components to compare with.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="The page. The CSV goes beside it.", show_default="GAME-balance.html"),
    ] = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    max_moves: flags.MaxMoves = MAX_MOVES,
    resume: flags.Resume = True,
    journal: flags.JournalFile = None,
    records: flags.Records = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play bot games, and report wins, lengths, scores and cards as HTML and CSV."""
    from petteia.cli.reports import long_run, print_balance
    from petteia.lab import balance, entrants

    info = catalogue.find(game)
    options = flags.chosen_options(info, option)
    counts = flags.seat_counts(players) or [catalogue.usual_players(info)]
    sets = {}
    for source in [components or info.default_set, *([] if against is None else [against])]:
        name = f"{source} again" if source in sets else source
        sets[name] = tuple(catalogue.set_up(info, count, options, source) for count in counts)
    study = balance.Study(sets, entrants.tidy(bot), games, seed, max_moves)
    page, sheet = _report_paths(out or Path(), f"{info.name}-balance")
    with long_run(games * len(study.setups), jobs, scheduler, journal, resume) as running:
        rows = balance.play(study, replace(running, records=records))
    report = balance.summarise(study, rows)
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        print_balance(report)
    for file, text in ((page, balance.html(report)), (sheet, balance.csv(study.bot, rows))):
        with _writing(file):
            file.write_text(text, encoding="utf-8", errors="replace", newline="")
    print(f"Wrote {page} and {sheet}.", file=sys.stderr)


@app.command()
def dataset(
    game: str,
    bots: Annotated[str, typer.Option(help="One for every seat, one a seat, or a pool.")] = "easy",
    players: flags.Players = None,
    games: Annotated[int, typer.Option(min=1, max=10_000_000, help="For each seat count.")] = 100,
    seed: int = 1,
    option: flags.Options = None,
    components: flags.Components = None,
    padded: Annotated[
        bool, typer.Option("--padded", help="Use the encoding that all seat counts share.")
    ] = False,
    out: Annotated[Path | None, typer.Option(show_default="GAME.parquet")] = None,
    overwrite: Annotated[bool, typer.Option("--replace", help="Replace that file.")] = False,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    max_moves: flags.MaxMoves = MAX_MOVES,
) -> None:
    """Write bot games as observations, masks, actions and outcomes, in Parquet."""
    from petteia.cli.reports import long_run
    from petteia.envs.padding import encoding_for
    from petteia.lab import dataset, entrants
    from petteia.lab.matches import Match

    info = catalogue.find(game)
    options = flags.chosen_options(info, option)
    names = tuple(entrants.tidy(name) for name in bots.split(","))
    usual = len(names) if len(names) > 1 else catalogue.usual_players(info)
    counts = flags.seat_counts(players) or [usual]
    study = []
    for count in counts:
        match = Match(catalogue.set_up(info, count, options, components), names, games, seed)
        pool = names * match.seats if len(names) == 1 else names
        study.append(replace(match, bots=pool, seed=seed * 100 + count, max_moves=max_moves))
    encoding = encoding_for(study[0].setup, padded or len(counts) > 1, options, components)
    path = out or Path()
    if path.is_dir():
        path /= f"{info.name}.parquet"
    if path.exists() and not overwrite:
        raise SetupError(f"{path} exists. Name another file with --out, or add --replace.")
    draft = path.with_name(f"{path.name}.part")  # so that a failed run replaces nothing
    stopped = f"Stopped. What was played until now is in {draft}."
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with long_run(games * len(counts), jobs, scheduler, None, False, stopped) as running:
            written = dataset.write(study, encoding, draft, running)
        if not written.games:
            draft.unlink()
            raise SetupError(f"No game came to an end within {max_moves} moves.")
        draft.replace(path)
    print(f"Wrote {written.rows} decisions of {written.games} games to {path}.")
    if written.cut_short:
        print(f"{written.cut_short} more reached the limit of moves, and are left out.")


@app.command()
def perft(
    file: Annotated[Path, typer.Argument(help="A record.")],
    after: Annotated[int, typer.Option(min=0, help="Start after so many of its moves.")] = 0,
    depth: Annotated[int, typer.Option(min=1, max=30)] = 3,
) -> None:
    """Count the sequences of legal moves from a position, at each depth."""
    from petteia.engine.game import replayed
    from petteia.engine.record import checked_seed
    from petteia.lab.perft import perft

    record = catalogue.read_record(file)
    if after > len(record.moves):
        raise SetupError(f"{file} has only {len(record.moves)} moves.")
    game = replayed(catalogue.setup_of(record), checked_seed(record.seed), record.moves[:after])
    for level, count in enumerate(perft(game, depth), 1):
        print(level, count)


def _report_paths(out: Path, stem: str) -> tuple[Path, Path]:
    """Tried before any game is played, so that a long run cannot end with nowhere to go."""
    if out.is_dir():
        out /= stem
    base = out.with_suffix("") if out.suffix.lower() in (".html", ".htm", ".csv") else out
    page = out if out.suffix.lower() in (".html", ".htm") else Path(f"{base}.html")
    paths = page, Path(f"{base}.csv")
    for path in paths:
        with _writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            new = not path.exists()
            path.open("a").close()
            if new:
                path.unlink()
    return paths


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise SetupError(f"Cannot write {path}: {cause}.") from None
