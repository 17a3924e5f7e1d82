"""Each command imports what it needs when it runs, so that all of them start quickly."""

from __future__ import annotations

from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from petteia import catalogue
from petteia.cli import components, lab, players, school, serving, training
from petteia.engine import COMPILED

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
def games() -> None:
    """List the games, with their player counts, options and component sets."""
    for name, info in catalogue.games().items():
        print(f"{name}: {info.title}, {info.players[0]} to {info.players[-1]} players")
        for option in info.options.values():
            print(f"    {option.name}: {option.allowed}; default {option.default!r}")
        print(f"    component sets: {', '.join(info.component_sets)}; default {info.default_set}")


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
def site(out: Annotated[Path, typer.Argument(help="The folder to write.")]) -> None:
    """Build a folder of static files that plays in the browser alone. Needs Node.js and npm."""
    from petteia.site.building.folder import build_site

    print(
        "Building the site. The first build fetches Pyodide, and takes a minute or two.", flush=True
    )
    build_site(out)
    print(f"Built {out}. Try it with: python -m http.server --bind 127.0.0.1 --directory {out}")


app.add_typer(serving.app)
app.add_typer(players.app)
app.add_typer(lab.app)
app.add_typer(training.app)
app.add_typer(components.app)
app.add_typer(school.app)
