"""Runs the games of matches on workers, with a journal, and keeps a row of data for each."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from petteia.lab import matches
from petteia.lab.entrants import Entrant
from petteia.lab.executors import DeadlyJob, Executor, Processes, executor
from petteia.lab.fingerprints import fingerprints
from petteia.lab.journal import Journal
from petteia.lab.matches import Match, Played

Row = dict[str, Any]  # what is kept of one game, as JSON data


@dataclass(frozen=True)
class Running:
    """Where and how games are played. None of it changes a result."""

    jobs: int | None = None
    scheduler: str | None = None
    journal: Path | None = None
    resume: bool = True
    progress: Callable[[int], None] = lambda done: None
    on_resume: Callable[[int, Path], None] = lambda games, journal: None
    on_cut_short: Callable[[str], None] = lambda record: None  # gets the record, as JSON


@dataclass(frozen=True)
class _Jobs:
    """The matches take turns, a game at a time, so a job's number gives its match and game."""

    matches: Sequence[Match]
    entrants: Sequence[Sequence[Entrant]]
    summarise: Callable[[Played], Row]

    def __call__(self, job: int) -> dict[str, Any]:
        number, i = divmod(job, len(self.matches))
        with redirect_stdout(sys.stderr):  # a bot that prints must not spoil a piped report
            played = matches.play(self.matches[i], self.entrants[i], number)
            record = played.game.record().to_json()
            entry = {"moves": sha256(record.encode()).hexdigest()[:16], "row": None}
            if played.game.result is None:
                return entry | {"record": record}
            return entry | {"row": self.summarise(played)}


def collect(
    games: Sequence[Match], summarise: Callable[[Played], Row], running: Running
) -> list[list[Row | None]]:
    """By match, a row for each game in order, or None for one that was cut short."""
    jobs = _Jobs(games, [matches.entrants_of(match) for match in games], summarise)
    wanted = [range(i, match.games * len(games), len(games)) for i, match in enumerate(games)]
    modules = [each.module for entrants in jobs.entrants for each in entrants if each.module]
    code = fingerprints([*modules, *(match.setup.info.package for match in games)])
    with Journal(_identity(jobs, code), running.journal, running.resume) as journal:
        kept = [job for numbers in wanted for job in numbers if job in journal.rows]
        due = sorted(job for numbers in wanted for job in numbers if job not in journal.rows)
        try:
            with _workers(running, isolated=bool(modules)) as workers:
                workers.require(code)
                if kept and modules:
                    _check_replay(jobs, kept[0], journal, workers)
                if kept:
                    running.on_resume(len(kept), journal.path)
                running.progress(len(kept))
                for done, (index, entry) in enumerate(workers.completed(jobs, due), len(kept) + 1):
                    if "record" in entry:
                        running.on_cut_short(entry.pop("record"))
                    journal.add(due[index], entry)
                    running.progress(done)
        except DeadlyJob as deadly:
            number, i = divmod(deadly.item, len(games))
            raise matches.post_mortem(games[i], jobs.entrants[i], number) or deadly from None
        if len(journal.rows) == len(kept) + len(due):  # or else a longer run still needs it
            journal.discard()
        return [[journal.rows[job]["row"] for job in numbers] for numbers in wanted]


def _identity(jobs: _Jobs, code: dict[str, str]) -> dict[str, Any]:
    """All that decides a run's games but their number, so that a run can also be lengthened."""
    setups = [match.setup for match in jobs.matches]
    return {
        "command": jobs.summarise.__module__,
        "game": [setup.info.name for setup in setups],
        "players": [setup.players for setup in setups],
        "options": [setup.options for setup in setups],
        "components": [setup.digest for setup in setups],
        "revision": [setup.revision for setup in setups],
        "bots": [match.bots for match in jobs.matches],
        "seed": [str(match.seed) for match in jobs.matches],
        "max-moves": [match.max_moves for match in jobs.matches],
        "weights": [[each.weights for each in entrants] for entrants in jobs.entrants],
        **{f"the code or weights of {package}": digest for package, digest in code.items()},
    }


def _check_replay(jobs: _Jobs, job: int, journal: Journal, workers: Executor) -> None:
    """An outside bot may read any file, so one of its games is played again as a check.

    A bot that does not repeat even its own game cannot be checked in this way.
    """
    (again,) = workers.map(jobs, [job])
    if again["moves"] != journal.rows[job]["moves"]:
        (once_more,) = workers.map(jobs, [job])
        if once_more["moves"] == again["moves"]:
            raise journal.stale("a bot now plays its first game differently")


def _workers(running: Running, isolated: bool) -> Executor:
    """Somebody else's bot may take its process down, so it never runs in this one."""
    workers = executor(running.jobs, running.scheduler)
    return Processes(1) if isolated and type(workers) is Executor else workers
