"""The lab in a terminal: a long run's progress and mishaps, and its report."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import typer
from rich.console import Console
from rich.table import Column, Table

from petteia.cli.printing import progress
from petteia.engine import GameInfo
from petteia.lab.matches import BotCrash
from petteia.lab.running import Running

KEPT_RECORDS = 3  # of the games that a run cuts short
SHOWN_CHANGES = 20


@contextmanager
def long_run(
    games: int,
    jobs: int | None,
    scheduler: str | None,
    journal: Path | None,
    resume: bool,
    stopped: str = "",
) -> Iterator[Running]:
    """Lets bots be imported from this folder, shows progress, and explains a stop or a crash."""
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    cut_short = count(1)

    def on_cut_short(record: str) -> None:
        if next(cut_short) <= KEPT_RECORDS:
            _say(f"A game reached the limit of moves. {_kept('cut-short', record)[1]}")

    def on_resume(kept: int, path: Path) -> None:
        _say(f"{kept} of the {games} games are taken from {path}.")

    try:
        with progress(games) as advance:
            yield Running(jobs, scheduler, journal, resume, advance, on_resume, on_cut_short)
    except KeyboardInterrupt:
        how = "again" if resume else "with --resume"
        _say(stopped or f"Stopped. To go on, run the same command {how}.")
        raise typer.Exit(130) from None
    except BotCrash as crash:
        print(crash.trace, end="", file=sys.stderr)
        path, words = _kept("crash", crash.record.to_json())
        seen = f' The bot saw: petteia.load(Path("{path}")).view({crash.seat})' if path else ""
        sys.exit(f"{crash}\n{words}{seen}")


def _kept(stem: str, record: str) -> tuple[Path | None, str]:
    """Write a record to a new file in the working folder, and say where it is."""
    path = next(p for n in count(1) if not (p := Path(f"{stem}-{n}.json")).exists())
    try:
        path.write_text(record, encoding="utf-8")
    except OSError:
        return None, f"The record up to there:\n{record}"
    return path, f"The record is in {path}."


def _say(words: str) -> None:
    print(words, file=sys.stderr)


def _print(table: Table) -> None:
    Console(markup=False, emoji=False, highlight=False).print(table)


def print_standings(info: GameInfo, report: dict[str, Any]) -> None:
    print(f"{info.title}: {report['games']} games, seats rotating")
    if report["cut_short"]:
        print(f"{report['cut_short']} more reached the limit of moves, and are left out.")
    rows = [row for row in report["bots"] if row["games"]]
    bot = Column("Bot", overflow="fold")
    table = Table(bot, "Wins", "Win rate", "95% interval", "Mean place", "Rating", box=None)
    if "seconds" in rows[0]:
        table.add_column("CPU s")
    for row in rows:
        low, high = row["interval"]
        wins = f"{row['wins']}" + f"/{row['games']}" * (row["games"] < report["games"])
        rates = (f"{row['win_rate']:.1%}", f"{low:.1%} to {high:.1%}")
        place, rating = f"{row['mean_place']:.2f}", "{mu:.1f} ±{sigma:.1f}".format(**row["rating"])
        seconds = [f"{row['seconds']:.2f}"] if "seconds" in row else []
        table.add_row(row["name"], wins, *rates, place, rating, *seconds)
    _print(table)
    print()
    _print(_mean_scores(rows))
    for row in report["bots"]:
        if not row["games"]:
            print(f"{row['name']} finished no game.")
    if "sequential" in report:
        print(f"\n{_verdict(report['bots'][0]['name'], **report['sequential'])}")


def _mean_scores(rows: list[dict[str, Any]]) -> Table:
    names = [Column(row["name"], justify="right", overflow="fold") for row in rows]
    table = Table("Mean score", *names, box=None)
    for category in dict.fromkeys(name for row in rows for name in row["scores"]):
        table.add_row(category, *(f"{row['scores'].get(category, 0):.1f}" for row in rows))
    return table


def _verdict(name: str, margin: float, deals: int, verdict: str | None) -> str:
    if verdict is None:
        return f"The sequential test has no verdict after {deals} deals; allow more --games."
    found = "more often than" if verdict == "better" else f"less than {margin:.1%} above"
    return (
        f"Sequential test, after {deals} deals: {name} wins {found} its table's average.\n"
        "The intervals above do not allow for stopping early."
    )


def print_balance(report: dict[str, Any]) -> None:
    """All but the cards, which are many and are left to the page."""
    from petteia.lab.balance.summary import sections, worded

    def figure(estimate: Any, scale: str) -> str:
        value, interval = worded(estimate, scale)
        return f"{value} ({interval})" if interval else value

    sets = " against ".join(report["sets"])
    print(f"{report['title']}: {report['games']} games a table, bot {report['bot']}, {sets}")
    if report["cut_short"]:
        print(f"{report['cut_short']} deals reached the limit of moves, and are left out.")
    if len(report["sets"]) == 2:
        _print_comparison(report)
    for chapter, parts in sections(report).items():
        for title, lines in parts.items() if chapter != "Cards" else ():
            table = Table(f"{title}, {chapter.lower()}", *next(iter(lines.values())), box=None)
            for name, line in lines.items():
                cells = [[figure(one, f["scale"]) for one in f["sets"]] for f in line.values()]
                table.add_row(name, *map("\n".join, cells))
            print()
            _print(table)
    for each in report["tables"]:
        spans = " against ".join(_span(found[0][0], found[-1][0]) for found in each["lengths"])
        print(f"\nGames of {each['players']} lasted {spans} {each['unit']}.", end="")
    print()


def _span(least: int, most: int) -> str:
    return f"{least} to {most}" if least < most else str(least)


def _print_comparison(report: dict[str, Any]) -> None:
    from petteia.lab.balance.page import findings

    changes = report["changes"]
    print("\nWhat was changed:" + ("" if changes else " nothing."))
    for change in changes[:SHOWN_CHANGES]:
        print(f"  {change['place']}:", " against ".join(v or "none" for v in change["sets"]))
    if len(changes) > SHOWN_CHANGES:
        print(f"  and {len(changes) - SHOWN_CHANGES} more")
    found = list(findings(report))
    print("Where the results differ:" + ("" if found else " nowhere, beyond chance."))
    for title, item in found:
        print(f"  {title}: {item}")
