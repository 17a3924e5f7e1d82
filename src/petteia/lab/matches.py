"""Plays one seeded game between bots. It depends on its match and number, never on its worker."""

from __future__ import annotations

import json
import math
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec

from petteia.bots import MAX_MOVES
from petteia.catalogue import start
from petteia.engine import Game, IllegalMove, PetteiaError, Record, Setup, SetupError
from petteia.engine.box import open_box
from petteia.engine.errors import quoted
from petteia.lab.entrants import Entrant, entrant
from petteia.lab.executors import DeadlyJob, Processes


@dataclass(frozen=True)
class Match:
    setup: Setup
    bots: tuple[str, ...]  # one a seat, or a larger pool; they rotate
    games: int
    seed: int
    vary: Callable[[Setup, Random], Setup] | None = None  # draws a set-up for each deal
    max_moves: int = MAX_MOVES  # a game is cut short after so many
    objects: Mapping[str, object] = field(default_factory=dict)  # bots given as such, by name

    @property
    def seats(self) -> int:
        return open_box(self.setup).seats


class Played(NamedTuple):
    game: Game  # it has no result if it was cut short
    seats: list[int]  # by entrant
    seconds: list[float]  # by entrant, the CPU time that it thought for
    lineup: list[int]  # by entrant, its index in the match's bots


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


def entrants_of(match: Match) -> list[Entrant]:
    """Check a match, and load its bots."""
    seats = match.seats
    if len(match.bots) < seats:
        raise SetupError(f"That game has {seats} seats, so name {seats} bots.")
    if match.games < 1:
        raise SetupError("A match needs at least one game.")
    with redirect_stdout(sys.stderr):
        found = {name: entrant(name, match.objects.get(name)) for name in dict.fromkeys(match.bots)}
    return [found[name] for name in match.bots]


def lineup(match: Match, number: int) -> list[int]:
    """Which of the match's bots play a game. A pool is shuffled for each round of deals.

    A round seats every bot equally often, and a table stays together while its seats rotate.
    """
    pool, seats = len(match.bots), match.seats
    if pool == seats:
        return list(range(seats))
    turn, table = divmod(number // seats, math.lcm(pool, seats) // seats)
    order = Random(f"pool {match.seed} {turn}").sample(range(pool), pool)
    return [order[(table * seats + place) % pool] for place in range(seats)]


def names_by_seat(match: Match, played: Played) -> list[str]:
    return [match.bots[bot] for _, bot in sorted(zip(played.seats, played.lineup, strict=True))]


def named_record(match: Match, played: Played) -> Record:
    names = tuple(name[:200] for name in names_by_seat(match, played))  # a record's limit
    return msgspec.structs.replace(played.game.record(), names=names)


def deal(match: Match, number: int) -> tuple[Game, list[int]]:
    """The game, and each entrant's seat in it."""
    count = match.seats
    # Unlike bots play each deal from every seat, so that the luck of the deal cancels.
    rng = Random(f"deal {match.seed} {number // count if len(set(match.bots)) > 1 else number}")
    seed = rng.getrandbits(128)
    game = start(match.vary(match.setup, rng) if match.vary else match.setup, seed)
    return game, [(place + number) % count for place in range(count)]


def play(
    match: Match,
    entrants: Sequence[Entrant],
    number: int,
    on_move: Callable[[int, str], None] | None = None,
) -> Played:
    game, seats = deal(match, number)
    table = lineup(match, number)
    rng = Random(f"bots {match.seed} {number}")
    seeds = [rng.getrandbits(64) for _ in seats]
    bots: dict[int, Any] = {}
    seconds = [0.0] * len(seats)
    for _ in range(match.max_moves):
        if game.result is not None:
            break
        seat = game.to_move[0]
        place = seats.index(seat)
        player, view = entrants[table[place]], game.view(seat)
        name = player.name
        try:
            if seat not in bots:
                bots[seat] = player.build(seed=seeds[place])
            began = time.thread_time()
            move = bots[seat].choose(view)
            seconds[place] += time.thread_time() - began
        except (Exception, SystemExit) as error:
            if isinstance(error, SetupError) and player.module is None:
                raise  # such as weights for another game
            fault = f"raised {type(error).__name__}: {error}"
            raise BotCrash(name, seat, fault, game.record(), traceback.format_exc()) from None
        try:
            game.play(seat, move)
        except IllegalMove as error:
            fault = f"chose the illegal move {quoted(move)}: {error}"
            raise BotCrash(name, seat, fault, game.record()) from None
        if on_move:
            on_move(seat, str(move))
    return Played(game, seats, seconds, table)


def post_mortem(match: Match, entrants: Sequence[Entrant], number: int) -> BotCrash | None:
    """Play a game that kills its worker once more, writing down each move as it is made."""
    with tempfile.TemporaryDirectory() as folder, Processes(1, attempts=1) as worker:
        path = Path(folder, "moves")
        path.touch()
        with suppress(DeadlyJob):
            list(worker.map(partial(_play_to_file, match, entrants, path), [number]))
        game, seats = deal(match, number)
        for line in path.read_text().splitlines():
            game.play(*json.loads(line))
    if not game.to_move:
        return None
    seat = game.to_move[0]
    name = match.bots[lineup(match, number)[seats.index(seat)]]
    return BotCrash(name, seat, "ended its process", game.record())


def _play_to_file(match: Match, entrants: Sequence[Entrant], path: Path, number: int) -> None:
    with path.open("w", buffering=1) as file, redirect_stdout(sys.stderr):
        play(match, entrants, number, lambda *move: print(json.dumps(move), file=file))
