"""Each command imports what it needs when it runs, so that all of them start quickly."""

from __future__ import annotations

import json
import os
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from petteia import catalogue
from petteia.engine import COMPILED, GameInfo, SetupError, Value
from petteia.engine.errors import quoted
from petteia.engine.setup import checked_setup

DEFAULT_PORT = 8750

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"petteia {version('petteia')} ({'compiled' if COMPILED else 'pure Python'})")
        raise typer.Exit


@app.callback()
def petteia(
    _: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """Heavy strategy board games with every rule enforced. With no command, it serves them."""


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    db: Annotated[
        str | None, typer.Option(help="The SQLite file.", show_default="in your data folder")
    ] = None,
    browser: Annotated[bool, typer.Option("--open/--no-open", help="Open a browser.")] = True,
) -> None:
    """Play in a browser."""
    from petteia.server.serve import serve

    serve(host, port, db, browser)


@app.command()
def games() -> None:
    """List the games, with their player counts and options."""
    for name, info in catalogue.games().items():
        print(f"{name}: {info.title}, {info.players[0]} to {info.players[-1]} players")
        for option in info.options.values():
            print(f"    {option.name}: {option.allowed}; default {option.default!r}")


@app.command()
def rules(
    game: str, rule: Annotated[str | None, typer.Argument(help="An id such as ARCH-10.")] = None
) -> None:
    """Print a game's rules, or one rule."""
    from petteia.cli.printing import print_rules

    print_rules(catalogue.find(game), rule)


@app.command()
def replay(
    file: Path,
    seat: Annotated[int | None, typer.Option(help="Show the log as this seat saw it.")] = None,
) -> None:
    """Check a record move by move, and print its log and result."""
    from petteia.cli.printing import print_game

    record = catalogue.read_record(file)
    print_game(catalogue.load(record), record.names, seat)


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
