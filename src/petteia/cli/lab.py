"""The commands that have bots play many games."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from petteia import catalogue
from petteia.cli import flags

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
    resume: flags.Resume = False,
    journal: flags.JournalFile = None,
    timing: Annotated[bool, typer.Option("--timing", help="Add CPU seconds a game.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Match bots against each other, with rotating seats."""
    from petteia.cli.printing import print_standings, progress
    from petteia.lab import arena, entrants

    info = catalogue.find(game)
    names = tuple(entrants.tidy(name) for name in bots.split(","))
    setup = catalogue.set_up(info, len(names), flags.chosen_options(info, option), components)
    with flags.long_run(journal), progress(games) as advance:
        report = arena.run(
            arena.Match(setup, names, games, seed),
            jobs,
            timing=timing,
            scheduler=scheduler,
            journal=journal,
            resume=resume,
            progress=advance,
        )
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        print_standings(info, report)
