"""The commands that have bots play many games."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from petteia import catalogue
from petteia.bots import MAX_MOVES
from petteia.cli import flags
from petteia.engine import SetupError

app = typer.Typer()


@app.command()
def arena(
    game: str,
    bots: Annotated[
        str, typer.Option(help="One a seat, such as hard,easy,easy,easy. Yours is module:Class.")
    ],
    games: flags.Games = 200,
    seed: int = 1,
    option: flags.Options = None,
    components: flags.Components = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    max_moves: flags.MaxMoves = MAX_MOVES,
    resume: flags.Resume = True,
    journal: flags.JournalFile = None,
    timing: Annotated[bool, typer.Option("--timing", help="Add CPU seconds a game.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Match bots against each other, with rotating seats."""
    from petteia.cli.reports import long_run, print_standings
    from petteia.lab import arena, entrants
    from petteia.lab.matches import Match

    info = catalogue.find(game)
    names = tuple(entrants.tidy(name) for name in bots.split(","))
    setup = catalogue.set_up(info, len(names), flags.chosen_options(info, option), components)
    with long_run(games, jobs, scheduler, journal, resume) as running:
        report = arena.run(Match(setup, names, games, seed, max_moves=max_moves), running, timing)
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
        rows = balance.play(study, running)
    report = balance.summarise(study, rows)
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        print_balance(report)
    for file, text in ((page, balance.html(report)), (sheet, balance.csv(study.bot, rows))):
        with _writing(file):
            file.write_text(text, encoding="utf-8", errors="replace", newline="")
    print(f"Wrote {page} and {sheet}.", file=sys.stderr)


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
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
