"""The commands that have bots play many games."""

from __future__ import annotations

import json
import os
from typing import Annotated

import typer

from petteia import catalogue
from petteia.engine import GameInfo, SetupError, Value
from petteia.engine.errors import quoted
from petteia.engine.setup import checked_setup

app = typer.Typer()


@app.command()
def arena(
    game: str,
    bots: Annotated[str, typer.Option(help="One a seat, such as easy,random,random,random.")],
    games: Annotated[int, typer.Option(min=1, max=10_000_000)] = 200,
    seed: int = 1,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Worker processes.", show_default="all cores")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(help="A game option, as NAME=VALUE. May be repeated.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Match bots against each other, with rotating seats."""
    from petteia.cli.printing import print_standings, progress
    from petteia.lab import arena

    info = catalogue.find(game)
    names = tuple(name.strip().casefold() for name in bots.split(","))
    chosen = dict(_option(info, text) for text in option or ())
    match = arena.Match(checked_setup(info, len(names), chosen), names, games, seed)
    with progress(games) as advance:
        report = arena.run(match, jobs or os.cpu_count() or 1, advance)
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        print_standings(info, report)


def _option(info: GameInfo, text: str) -> tuple[str, Value]:
    name, equals, value = (part.strip().casefold() for part in text.partition("="))
    if not equals:
        raise SetupError(f"Write an option as NAME=VALUE, not {quoted(text)}.")
    kind = info.options[name].type if name in info.options else str
    if kind is bool and value in ("true", "false"):
        return name, value == "true"
    return name, int(value) if kind is int and value.isdecimal() and len(value) < 20 else value
