"""The flags that the commands of the lab share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from petteia.engine import GameInfo, SetupError, Value
from petteia.engine.errors import quoted

Games = Annotated[int, typer.Option(min=1, max=10_000_000)]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=256, help="Worker processes.", show_default="all cores")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
Options = Annotated[
    list[str] | None, typer.Option(help="A game option, as NAME=VALUE. May be repeated.")
]
Players = Annotated[str | None, typer.Option(help="Seat counts, such as 4 or 2,3,4.")]
Components = Annotated[
    str | None,
    typer.Option(metavar="SET|FILE", help="Play with this component set, or component file."),
]
MaxMoves = Annotated[int, typer.Option(min=1, max=50_000, help="Cut a game short after so many.")]
Resume = Annotated[bool, typer.Option(help="Keep the games that this run has finished before.")]
Records = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write every game's record there.")
]
JournalFile = Annotated[
    Path | None,
    typer.Option(help="Keep finished games in this file, and go on from those that it holds."),
]


def seat_counts(text: str | None) -> list[int]:
    parts = (text or "").replace(",", " ").split()
    if not all(part.isdecimal() and len(part) < 4 for part in parts):
        raise SetupError(f"Write seat counts as 4 or 2,3,4, not {quoted(text)}.")
    return sorted({int(part) for part in parts})


def chosen_options(info: GameInfo, texts: list[str] | None) -> dict[str, Value]:
    return dict(_option(info, text) for text in texts or ())


def _option(info: GameInfo, text: str) -> tuple[str, Value]:
    name, equals, value = (part.strip().casefold() for part in text.partition("="))
    if not equals:
        raise SetupError(f"Write an option as NAME=VALUE, not {quoted(text)}.")
    kind = info.options[name].type if name in info.options else str
    if kind is bool and value in ("true", "false"):
        return name, value == "true"
    return name, int(value) if kind is int and value.isdecimal() and len(value) < 20 else value
