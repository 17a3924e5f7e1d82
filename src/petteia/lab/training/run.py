"""Trains a game's evaluation by self-play.

First come games by the rules of thumb. Each generation then fits a challenger to all games so
far, and seats it against the champion. The match decides which is kept, and its games are the
next generation's new examples. Last, the champion plays itself in earnest, to learn how sure the
chances that people are shown should be.
"""

from __future__ import annotations

import io
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from petteia import catalogue
from petteia.lab.training import fit as learning
from petteia.lab.training import selfplay
from petteia.bots.evaluator import Judge
from petteia.lab.training.fit import Story
from petteia.bots.network import Network
from petteia.bots.weights import read_network, strategy_of
from petteia.engine import GameInfo, PetteiaError, Setup, SetupError
from petteia.engine.setup import checked_setup
from petteia.lab.executors import Executor, job_seed

BATCH = 10  # games in a job, and in a file
USUAL_SEATS = 0.4  # the share of games that have the usual seat count for sure
OTHER_OPTION = 0.25  # how often an option is drawn at random


class TrainingError(PetteiaError):
    """A folder that cannot be used, or that belongs to another run."""


@dataclass(frozen=True)
class Course:
    info: GameInfo
    seed: int
    opening: int  # games by the rules of thumb
    games: int  # in each generation's match
    custom: str | None = None  # the text of a component file
    start: Network | None = None  # the first champion


class Generation(NamedTuple):
    number: int
    games: int
    share: float  # of the wins, for the challenger; its fair share is a half
    lead: float  # the challenger's points above the table's average
    kept: bool


def train(
    course: Course,
    generations: int,
    folder: Path,
    workers: Executor,
    progress: Callable[[int], None] = lambda games: None,
) -> Iterator[Generation]:
    """Run, or go on with, a course. The champion so far is always in `weights_path`."""
    strategy_of(course.info)
    with _using(folder):
        _claim(course, folder)
        champion = challenger = course.start
        stories: list[Story] = []
        history: list[dict[str, Any]] = []
        for number in range(generations + 1):
            if number:
                challenger = _challenger(course, number, stories, challenger, folder)
            count = course.games if number else course.opening
            job = partial(_play, course, number, count, (challenger, champion))
            done = len(stories)
            for story in _stories(job, str(number), count, folder, workers):
                stories.append(story)
                progress(len(stories))
            if number:
                assert challenger is not None
                verdict = _verdict(number, stories[done:])
                history.append(verdict._asdict())
                if verdict.kept:
                    champion = challenger
                    champion.made = {**_settings(course), "generations": history.copy()}
                    _write(weights_path(course.info, folder), champion.to_bytes())
                yield verdict


def calibrate(
    course: Course,
    games: int,
    folder: Path,
    workers: Executor,
    progress: Callable[[int], None] = lambda games: None,
) -> float:
    """Set the sureness of the weights that `train` left."""
    path = weights_path(course.info, folder)
    champion = read_network(path)
    job = partial(_play_in_earnest, course, games, champion)
    stories: list[Story] = []
    with _using(folder):
        for story in _stories(job, f"earnest-{_digest(champion)}-{games}", games, folder, workers):
            stories.append(story)
            progress(len(stories))
        champion.sureness = learning.sureness(champion, stories)
        champion.made["calibration"] = games
        _write(path, champion.to_bytes())
    return champion.sureness


def weights_path(info: GameInfo, folder: Path) -> Path:
    return folder / f"{info.name}.npz"


def _challenger(
    course: Course, number: int, stories: list[Story], last: Network | None, folder: Path
) -> Network:
    path = folder / f"challenger-{number}.npz"
    with suppress(SetupError):
        return read_network(path)
    if last is not None and last.width != stories[0].features.shape[2]:
        last = None
    network = learning.fit(stories, job_seed("fit", course.seed, number), last)
    _write(path, network.to_bytes())
    return network


def _stories(
    job: Callable[[int], list[Story]], name: str, count: int, folder: Path, workers: Executor
) -> Iterator[Story]:
    """In the order of the games, from their files where they have been played before."""
    paths = {first: folder / f"games-{name}-{first}.npz" for first in range(0, count, BATCH)}
    kept = {first: _read(path) for first, path in paths.items()}
    fresh = workers.map(job, [first for first, batch in kept.items() if not batch])
    for first, batch in kept.items():
        if not batch:
            batch = next(fresh)
            _write(paths[first], _packed(batch))
        yield from batch


def _play(
    course: Course, number: int, count: int, networks: tuple[Network | None, ...], first: int
) -> list[Story]:
    stories = []
    for index in range(first, min(first + BATCH, count)):
        # Each deal is played twice, with the sides swapped. Opening games have no sides.
        rng = Random(job_seed("train", course.seed, number, index // 2 if number else index))
        game = catalogue.start(_setup(course, rng), rng.getrandbits(128))
        sides = [networks[(seat + index) % 2] for seat in range(game.seats)]
        judges = [
            Judge(course.info, side if side and game.seats in side.winners else None)
            for side in sides
        ]
        stories.append(selfplay.play(game, judges, rng))
    return stories


def _play_in_earnest(course: Course, count: int, champion: Network, first: int) -> list[Story]:
    stories, info = [], course.info
    for index in range(first, min(first + BATCH, count)):
        rng = Random(job_seed("calibrate", course.seed, index))
        game = catalogue.start(_setup(course, rng), rng.getrandbits(128))
        if game.seats in champion.winners:
            stories.append(selfplay.play(game, [Judge(info, champion)] * game.seats, rng, True))
    return stories


def _setup(course: Course, rng: Random) -> Setup:
    """Every seat count and choice of options comes up, and the usual ones most."""
    info = course.info
    usual = rng.random() < USUAL_SEATS
    players = catalogue.usual_players(info) if usual else rng.choice(info.players)
    options: dict[str, Any] = {}
    for name, option in info.options.items():
        if isinstance(option.choices, tuple) and option.choices and rng.random() < OTHER_OPTION:
            trial = {**options, name: rng.choice(option.choices)}
            with suppress(SetupError):
                checked_setup(info, players, trial)
                options = trial
    return checked_setup(info, players, options, course.custom)


def _verdict(number: int, stories: list[Story]) -> Generation:
    wins = total = lead = seats = 0.0
    for index, story in enumerate(stories):
        own = slice(index % 2, None, 2)
        wins += float(story.won[own].sum())
        total += float(story.won.sum())
        lead += float(story.leads[own].sum())
        seats += len(story.won[own])
    share = wins / total if total else 0.5
    return Generation(number, len(stories), round(share, 4), round(lead / seats, 3), share > 0.5)


def _settings(course: Course) -> dict[str, Any]:
    return {
        "game": course.info.name,
        "revision": course.info.revision,
        "seed": course.seed,
        "opening": course.opening,
        "games": course.games,
        "components": course.custom and sha256(course.custom.encode()).hexdigest()[:16],
        "start": course.start and _digest(course.start),
    }


def _digest(network: Network) -> str:
    return sha256(b"".join(a.tobytes() for a in network.weights.values())).hexdigest()[:16]


def _claim(course: Course, folder: Path) -> None:
    path = folder / "course.json"
    settings = _settings(course)
    folder.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        if any(folder.glob("*.npz")):
            raise TrainingError(f"{folder} holds other .npz files; name another folder.")
        _write(path, json.dumps(settings).encode())
    try:
        found = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError, RecursionError):
        raise TrainingError(f"{path} is damaged; name another folder.") from None
    for key, value in settings.items():
        if found.get(key) != value:
            raise TrainingError(f"{folder} is of another run: it differs in {key}.")


@contextmanager
def _using(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TrainingError(f"Cannot use {error.filename or folder}: {error.strerror}.") from None


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    partly = path.with_suffix(".part")
    partly.write_bytes(data)
    os.replace(partly, path)


def _packed(stories: list[Story]) -> bytes:
    file = io.BytesIO()
    np.savez(file, *[array for story in stories for array in story])
    return file.getvalue()


def _read(path: Path) -> list[Story]:
    """Nothing if the file is missing or damaged, so that its games are played again."""
    try:
        with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as file:
            arrays = [file[f"arr_{i}"] for i in range(len(file.files))]
    except (FileNotFoundError, BadZipFile, EOFError, KeyError, ValueError):
        return []
    size = len(Story._fields)
    return [Story(*arrays[i : i + size]) for i in range(0, len(arrays), size)]
