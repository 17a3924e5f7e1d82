"""`petteia components`: export, check and preview a component file."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from petteia import catalogue
from petteia.cli import flags
from petteia.engine import ComponentError, GameInfo
from petteia.engine.schema.files import exported, game_named
from petteia.engine.setup import checked_setup

app = typer.Typer(
    name="components", help="Export, check and preview component files.", no_args_is_help=True
)
GameOfFile = Annotated[str | None, typer.Option(help="For a file that does not name its game.")]


@app.command()
def export(
    game: str,
    file: Annotated[
        Path | None, typer.Argument(help="A new file.", show_default="standard output")
    ] = None,
    component_set: Annotated[
        str | None, typer.Option("--set", help="A set's name.", show_default="the newest")
    ] = None,
) -> None:
    """Write a game's components as commented TOML, to be edited."""
    text = exported(catalogue.find(game), component_set)
    if file is None:
        sys.stdout.buffer.write(text.encode())  # UTF-8, whatever the terminal's encoding
        return
    try:
        with file.open("x", encoding="utf-8") as out:
            out.write(text)
    except OSError as error:
        raise ComponentError(f"Cannot write {file}: {error.strerror}.") from None


@app.command()
def check(
    file: Path,
    game: GameOfFile = None,
    players: flags.Players = None,
    games: Annotated[int, typer.Option(min=0, help="Trial games at each seat count.")] = 2,
    option: flags.Options = None,
) -> None:
    """Validate a component file, and play trial games with it."""
    from petteia.trials import trial

    text = catalogue.read_components(file)
    info = _game_of(text, game)
    for count in flags.seat_counts(players) or info.players:
        setup = checked_setup(info, count, flags.chosen_options(info, option), text)
        catalogue.start(setup, 0)
        lengths = [trial(setup, seed) for seed in range(games)]
        played = f"trial games ended after {', '.join(map(str, lengths))} moves"
        print(f"{count} players: {played if games else 'dealt'}", flush=True)
    print(f"These are valid components for {info.title}.")


@app.command()
def preview(
    file: Path,
    game: GameOfFile = None,
    out: Annotated[
        Path | None, typer.Option(help="The page.", show_default="FILE-preview.html")
    ] = None,
) -> None:
    """Write a page that shows a component file's boards and every card."""
    from petteia.lab.preview import preview_page

    text = catalogue.read_components(file)
    out = out or file.with_name(f"{file.stem}-preview.html")
    if out.exists() and out.samefile(file):
        raise ComponentError("The page would overwrite the components; name another with --out.")
    page, faults = preview_page(_game_of(text, game), text, file.name)
    try:
        out.write_text(page, encoding="utf-8", errors="replace")
    except OSError as error:
        raise ComponentError(f"Cannot write {out}: {error.strerror}.") from None
    for fault in faults:
        print(f"Some set-ups are not shown. {fault}", file=sys.stderr)
    print(f"Wrote {out}.")


def _game_of(text: str, asked: str | None) -> GameInfo:
    name = asked or game_named(text)
    if name is None:
        raise ComponentError("The file does not say which game it is for; name it with --game.")
    return catalogue.find(name)
