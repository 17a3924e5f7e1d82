"""Runs the games of matches on workers, with a journal, and keeps a row of data for each."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from petteia.engine import SetupError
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
    records: Path | None = None  # a folder for every game's record


@dataclass(frozen=True)
class _Jobs:
    """The matches take turns, a game at a time, so a job's number gives its match and game."""

    matches: Sequence[Match]
    entrants: Sequence[Sequence[Entrant]]
    summarise: Callable[[Played], Row]
    with_records: bool = False

    def __call__(self, job: int) -> dict[str, Any]:
        number, i = divmod(job, len(self.matches))
        with redirect_stdout(sys.stderr):  # a bot that prints must not spoil a piped report
            played = matches.play(self.matches[i], self.entrants[i], number)
            record = played.game.record().to_json()
            entry = {"moves": sha256(record.encode()).hexdigest()[:16], "row": None}
            if self.with_records or played.game.result is None:
                entry["record"] = matches.named_record(self.matches[i], played).to_json()
            if played.game.result is None:
                return entry
            return entry | {"row": self.summarise(played)}


def collect(
    games: Sequence[Match],
    summarise: Callable[[Played], Row],
    running: Running,
    until: Callable[[Row | None], bool] = lambda row: False,
) -> list[list[Row | None]]:
    """By match, a row for each game in order, or None for one that was cut short.

    `until` gets the rows in the order of the games, and ends the run by returning True.
    """
    folder = running.records
    entrants = [matches.entrants_of(match) for match in games]
    jobs = _Jobs(games, entrants, summarise, folder is not None)
    wanted = sorted(i + n * len(games) for i, match in enumerate(games) for n in range(match.games))
    modules = outside_modules(entrants)
    code = fingerprints([*modules, *(match.setup.info.package for match in games)])
    rows: list[list[Row | None]] = [[] for _ in games]
    with Journal(_identity(jobs, code), running.journal, running.resume) as journal:
        kept = [job for job in wanted if job in journal.rows]
        if folder is not None:  # a game whose record is missing is played again
            kept = [job for job in kept if _record_path(folder, job, journal).exists()]
        try:
            with workers_for(running, isolated=bool(modules)) as workers:
                workers.require(code)
                if kept and modules:
                    _check_replay(jobs, kept[0], journal, workers)
                if kept:
                    running.on_resume(len(kept), journal.path)
                with closing(_in_order(jobs, wanted, kept, journal, workers, running)) as ready:
                    for job in ready:
                        row = journal.rows[job]["row"]
                        rows[job % len(games)].append(row)
                        if until(row):
                            break
        except DeadlyJob as deadly:
            number, i = divmod(deadly.item, len(games))
            raise matches.post_mortem(games[i], jobs.entrants[i], number) or deadly from None
        if journal.rows.keys() <= set(wanted):  # or else a longer run still needs it
            journal.discard()
    return rows


def outside_modules(entrants: Sequence[Sequence[Entrant]]) -> list[str]:
    return [each.module for pool in entrants for each in pool if each.module]


def _in_order(
    jobs: _Jobs,
    wanted: Sequence[int],
    kept: Sequence[int],
    journal: Journal,
    workers: Executor,
    running: Running,
) -> Generator[int, None, None]:
    """Journal the games as they finish, and give each job's number once all before it are in."""
    done = set(kept)
    due = [job for job in wanted if job not in done]
    arrivals = workers.completed(jobs, due)
    records: dict[int, str] = {}
    running.progress(len(done))
    for job in wanted:
        while job not in done:
            index, entry = next(arrivals)
            if "record" in entry:
                records[due[index]] = entry.pop("record")
            journal.add(due[index], entry)
            done.add(due[index])
            running.progress(len(done))
        if (record := records.pop(job, None)) is not None:
            if journal.rows[job]["row"] is None:
                running.on_cut_short(record)
            if running.records is not None:
                _write(_record_path(running.records, job, journal), record)
        yield job


def _record_path(folder: Path, job: int, journal: Journal) -> Path:
    """The game's number and the hash of its moves, so that two runs can share a folder."""
    return folder / f"{job + 1:06}-{journal.rows[job]['moves'][:8]}.json"


def _write(path: Path, record: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".part")
        draft.write_text(record, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None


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


def workers_for(running: Running, isolated: bool) -> Executor:
    """Somebody else's bot may take its process down, so it never runs in this one."""
    workers = executor(running.jobs, running.scheduler)
    return Processes(1) if isolated and type(workers) is Executor else workers
