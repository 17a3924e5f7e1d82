"""Plays seeded games between bots. A game depends on its match and number, never on its worker."""

from __future__ import annotations

import json
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from petteia.catalogue import start
from petteia.engine import Game, IllegalMove, PetteiaError, Record, Setup, SetupError
from petteia.engine.box import open_box
from petteia.engine.errors import quoted
from petteia.lab import entrants
from petteia.lab.executors import DeadlyJob, Executor, Processes, executor
from petteia.lab.journal import Journal

Row = dict[str, Any]  # what is kept of one game, as JSON data


@dataclass(frozen=True)
class Match:
    setup: Setup
    bots: tuple[str, ...]  # one a seat; they rotate
    games: int
    seed: int
    vary: Callable[[Setup, Random], Setup] | None = None  # draws a set-up for each deal


@dataclass(frozen=True)
class Running:
    """Where and how games are played. None of it changes a result."""

    jobs: int | None = None
    scheduler: str | None = None
    journal: Path | None = None
    resume: bool = False
    progress: Callable[[int], None] = lambda done: None


class Played(NamedTuple):
    game: Game
    seats: list[int]  # by entrant
    seconds: list[float]  # by entrant, the CPU time that it thought for


class BotCrash(PetteiaError):
    """A bot failed when it was asked to move in the last position of `record`."""

    def __init__(self, name: str, seat: int, fault: str, record: Record, trace: str = "") -> None:
        super().__init__(name, seat, fault, record, trace)
        self.name = name
        self.seat = seat
        self.fault = fault
        self.record = record
        self.trace = trace

    def __str__(self) -> str:
        place = f"seat {self.seat}, move {len(self.record.moves) + 1}"
        return f"The bot {self.name} {self.fault} ({place})."


def deal(match: Match, number: int) -> tuple[Game, list[int]]:
    """The game, and each entrant's seat in it."""
    count = len(match.bots)
    # Unlike bots play each deal from every seat, so that the luck of the deal cancels.
    rng = Random(f"deal {match.seed} {number // count if len(set(match.bots)) > 1 else number}")
    seed = rng.getrandbits(128)
    game = start(match.vary(match.setup, rng) if match.vary else match.setup, seed)
    return game, [(entrant + number) % count for entrant in range(count)]


def play(match: Match, number: int, note: Callable[[int, str], None] | None = None) -> Played:
    game, seats = deal(match, number)
    rng = Random(f"bots {match.seed} {number}")
    seeds = [rng.getrandbits(64) for _ in seats]
    minds: dict[int, Any] = {}
    seconds = [0.0] * len(seats)
    while game.result is None:
        seat = game.to_move[0]
        entrant = seats.index(seat)
        name, view = match.bots[entrant], game.view(seat)
        try:
            if seat not in minds:
                minds[seat] = entrants.build(name, seeds[entrant])
            began = time.thread_time()
            move = minds[seat].choose(view)
            seconds[entrant] += time.thread_time() - began
        except (Exception, SystemExit) as error:
            fault = f"raised {type(error).__name__}: {error}"
            raise BotCrash(name, seat, fault, game.record(), traceback.format_exc()) from None
        try:
            game.play(seat, move)
        except IllegalMove as error:
            fault = f"chose the illegal move {quoted(move)}: {error}"
            raise BotCrash(name, seat, fault, game.record()) from None
        if note:
            note(seat, str(move))
    return Played(game, seats, seconds)


def collect(
    matches: Sequence[Match], summarise: Callable[[Played], Row], running: Running
) -> list[list[Row]]:
    """By match, a row for each game in order. The matches take turns, a game at a time."""
    for match in matches:
        _check(match)
    wanted = [
        [number * len(matches) + i for number in range(match.games)]
        for i, match in enumerate(matches)
    ]
    with Journal(_identity(matches, summarise), running.journal, running.resume) as journal:
        due = sorted(job for jobs in wanted for job in jobs if job not in journal.rows)
        done = sum(map(len, wanted)) - len(due)
        running.progress(done)
        try:
            with _workers(matches, running) as workers:
                for index, row in workers.completed(partial(_job, matches, summarise), due):
                    journal.add(due[index], row)
                    done += 1
                    running.progress(done)
        except DeadlyJob as deadly:
            number, i = divmod(deadly.item, len(matches))
            raise _post_mortem(matches[i], number) or deadly from None
        return [[journal.rows[job] for job in jobs] for jobs in wanted]


def _check(match: Match) -> None:
    seats = open_box(match.setup).seats
    if len(match.bots) != seats:
        raise SetupError(f"That game has {seats} seats, so name {seats} bots.")
    if match.games < 1:
        raise SetupError("A match needs at least one game.")
    with redirect_stdout(sys.stderr):
        for name in match.bots:
            entrants.check(name)


def _identity(matches: Sequence[Match], summarise: Callable[[Played], Row]) -> dict[str, Any]:
    """All that decides a run's games but their number, so that a run can also be lengthened."""
    setups = [match.setup for match in matches]
    return {
        "version": version("petteia"),
        "command": summarise.__module__,
        "game": [setup.info.name for setup in setups],
        "players": [setup.players for setup in setups],
        "options": [setup.options for setup in setups],
        "components": [setup.digest for setup in setups],
        "revision": [setup.revision for setup in setups],
        "bots": [match.bots for match in matches],
        "seed": [str(match.seed) for match in matches],
    }


def _workers(matches: Sequence[Match], running: Running) -> Executor:
    workers = executor(running.jobs, running.scheduler)
    outside = any(entrants.is_outside(name) for match in matches for name in match.bots)
    # Somebody else's bot may take its process down, so it never runs in this one.
    return Processes(1) if outside and type(workers) is Executor else workers


def _job(matches: Sequence[Match], summarise: Callable[[Played], Row], job: int) -> Row:
    number, i = divmod(job, len(matches))
    with redirect_stdout(sys.stderr):  # a bot that prints must not spoil a piped report
        return summarise(play(matches[i], number))


def _trailed(match: Match, trail: Path, number: int) -> None:
    with trail.open("w", buffering=1) as file, redirect_stdout(sys.stderr):
        play(match, number, lambda *move: print(json.dumps(move), file=file))


def _post_mortem(match: Match, number: int) -> BotCrash | None:
    """Play a game that kills its worker once more, writing down each move as it is made."""
    with tempfile.TemporaryDirectory() as folder, Processes(1, attempts=1) as worker:
        trail = Path(folder, "trail")
        trail.touch()
        with suppress(DeadlyJob):
            list(worker.map(partial(_trailed, match, trail), [number]))
        game, seats = deal(match, number)
        for line in trail.read_text().splitlines():
            game.play(*json.loads(line))
    if not game.to_move:
        return None
    seat = game.to_move[0]
    return BotCrash(match.bots[seats.index(seat)], seat, "ended its process", game.record())
