"""The flags that the commands of the lab share, and how a long run ends early."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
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
Resume = Annotated[bool, typer.Option("--resume", help="Go on with this run, if it was stopped.")]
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


@contextmanager
def long_run(journal: Path | None) -> Iterator[None]:
    """Lets bots be imported from this folder, and tells how to go on after a stop or a crash."""
    from petteia.lab.matches import BotCrash

    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    how = "again" if journal else "with --resume"
    try:
        yield
    except KeyboardInterrupt:
        print(f"Stopped. To go on, run the same command {how}.", file=sys.stderr)
        raise typer.Exit(130) from None
    except BotCrash as crash:
        print(crash.trace, end="", file=sys.stderr)
        sys.exit(f"{crash}\n{_kept(crash.record.to_json(), crash.seat)}")


def _kept(record: str, seat: int) -> str:
    path = next(p for n in count(1) if not (p := Path(f"crash-{n}.json")).exists())
    try:
        path.write_text(record, encoding="utf-8")
    except OSError:
        return f"The record up to there:\n{record}"
    return f'The record is in {path}. The bot saw: petteia.load(Path("{path}")).view({seat})'
