"""A training run: generations of self-play, fitting and testing.

The newest network always plays the next games, as in KataGo. Only the champion, which is the
run's result, is gated: a generation must beat it in a sequential test.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np

from petteia.bots.network import Network
from petteia.bots.weights import strategy_of
from petteia.engine.setup import CUSTOM
from petteia.lab.executors import Executor, job_seed
from petteia.lab.fingerprints import fingerprints
from petteia.lab.training import calibration, curve, fit, growth, history, series
from petteia.lab.training.folder import Folder, TrainingError
from petteia.lab.training.history import Generation
from petteia.lab.training.selfplay import SavedGame, Trajectory
from petteia.lab.training.series import Kind, Series
from petteia.lab.training.setups import Setups

LEAST_WINDOW = 1500  # games. The window is the newer half of all games, between its two limits.
LEARNED_KINDS = ("selfplay", "test", "calibration")  # in the order in which they are played


@dataclass(frozen=True)
class Settings:
    """The first three identify a run. The others may change when it is resumed."""

    setups: Setups
    seed: int
    opening: int  # games by the rules of thumb, in place of the first generation's self-play
    games: int  # of self-play in a generation
    test_games: int  # the most in a test
    margin: float  # the lead that a test looks for, in standard deviations of final leads
    probe_games: int
    calibration_games: int  # for each new champion
    window: int  # the most games that are kept in memory and fitted
    size: growth.Size
    decay: float = 1.0


class Run:
    """Opens a folder, and goes on from whatever it holds."""

    def __init__(
        self,
        settings: Settings,
        start: Network | None,
        folder: Folder,
        workers: Executor,
        progress: Callable[[int], None] = lambda games: None,
    ) -> None:
        self.settings = settings
        self.folder = folder
        self.workers = workers
        self.progress = progress
        self.info = settings.setups.usual.info
        self.names = strategy_of(self.info).input_names
        workers.require(fingerprints([self.info.package]))
        folder.claim(self._identity())
        if start is not None and not folder.network_path(0).exists():
            folder.write(folder.network_path(0), start.to_bytes())
        self.start = self._network(0)
        made = self.start.made if self.start else {}
        self.ancestry = msgspec.convert(made.get("history", []), list[Generation])
        self.history = folder.history()  # of this run; its first entry is the start
        self._window: list[Trajectory] | None = None
        self._games = 0  # since the run was opened
        self._played = self._cut_short = 0  # in the generation under way

    def generations(self, count: int) -> Iterator[Generation]:
        """Train until the folder holds so many generations, and yield each new one."""
        if not self.history:
            self._record(self._starting_point())
        while len(self.history) <= count:
            yield self._generation(len(self.history))

    def _starting_point(self) -> Generation:
        last = self.ancestry[-1] if self.ancestry else Generation(0, 0)
        probe = self._probe(0, self.start) if self.start else None
        return msgspec.structs.replace(last, probe=probe or last.probe)

    def _generation(self, index: int) -> Generation:
        settings, last = self.settings, self.history[-1]
        self._played = self._cut_short = 0
        if self._window is None:
            self._window = self._stored_trajectories(index)
        latest = self._network(index - 1)
        if index == 1 and settings.opening:
            self._play_all(index, "selfplay", settings.opening, None)
        else:
            self._play_all(index, "selfplay", settings.games, latest)
        network = self._network(index) or self._fitted(index, latest, last.games + self._played)
        tested: list[SavedGame] = []
        verdict = None
        for batch in self._play(index, "test", settings.test_games, network, self._champion()):
            tested += batch
            if verdict := history.verdict(tested, settings.margin * network.spread):
                break
        if verdict == "better":
            network = self._calibrated(index, network)
        generation = Generation(last.number + 1, last.games + self._played, verdict=verdict)
        generation.test, generation.cut_short = history.score(tested, 2), self._cut_short
        generation.probe = self._probe(index, network)
        network.made = self._provenance(generation)
        self.folder.write(self.folder.network_path(index), network.to_bytes())
        if verdict == "better":
            self.folder.write(self.folder.champion, network.to_bytes())
        self._record(generation)
        return generation

    def _fitted(self, index: int, latest: Network | None, games: int) -> Network:
        assert self._window is not None
        size = self._window_size(games)
        del self._window[:-size]
        if not self._window:
            raise TrainingError("No game came to an end, so there is nothing to learn from.")
        rng = np.random.default_rng(self._seed(index))
        network = growth.grown(latest, self.names, self.settings.size, self._window, rng)
        learned_from, fresh = (min(size, games), self._played) if latest else (0, None)
        network = fit.fit(network, self._window, rng, learned_from, fresh, self.settings.decay)
        network.made = {"game": self.info.name}
        self.folder.write(self.folder.network_path(index), network.to_bytes())
        return network

    def _calibrated(self, index: int, network: Network) -> Network:
        assert self._window is not None
        before = len(self._window)
        self._play_all(index, "calibration", self.settings.calibration_games, network)
        fresh = [each for each in self._window[before:] if len(each.won) in network.winners]
        found = calibration.inverse_temperature(network, fresh) if fresh else 1.0
        return replace(network, inverse_temperature=found)

    def _probe(self, index: int, network: Network) -> history.Score | None:
        return history.score(self._play_all(index, "probe", self.settings.probe_games, network), 1)

    def _play_all(
        self, index: int, kind: Kind, games: int, learner: Network | None
    ) -> list[SavedGame]:
        return [game for batch in self._play(index, kind, games, learner) for game in batch]

    def _play(
        self,
        index: int,
        kind: Kind,
        games: int,
        learner: Network | None,
        rival: Network | None = None,
    ) -> Iterator[list[SavedGame]]:
        """A series, in batches. Those that the folder holds are not played again."""
        plan = Series(kind, self.settings.setups, self._seed(index), games, learner, rival)
        names = {first: f"{index}/{kind}-{first:07}" for first in range(0, games, series.BATCH)}
        stored = {first: self.folder.games(name) for first, name in names.items()}
        due = [first for first in names if len(stored[first]) != len(plan.numbers(first))]
        fresh = self.workers.map(plan.batch, due)
        for first, saved in stored.items():
            if len(saved) == len(plan.numbers(first)):
                examples = series.trajectories(saved) if kind in LEARNED_KINDS else []
            else:
                saved, examples = next(fresh)
                self.folder.write_games(names[first], saved)
            if self._window is not None:
                self._window += examples
            self._played += len(examples)
            self._cut_short += sum(not game.won for game in saved)
            self._games += len(saved)
            self.progress(self._games)
            yield saved

    def _stored_trajectories(self, index: int) -> list[Trajectory]:
        """The window as it stood before a generation, from the stored games."""
        names = [
            name
            for earlier in range(1, index)
            for kind in LEARNED_KINDS
            for name in self.folder.batches(earlier, kind)
        ]
        batches: list[list[SavedGame]] = []
        room = self._window_size(self.history[-1].games)
        while names and room > 0:
            batches.append(self.folder.games(names.pop()))
            room -= len(batches[-1])
        found = self.workers.map(series.trajectories, reversed(batches))
        return [each for batch in found for each in batch]

    def _window_size(self, games: int) -> int:
        return min(self.settings.window, max(LEAST_WINDOW, self.settings.opening, games // 2))

    def _network(self, index: int) -> Network | None:
        network = self.folder.network(index)
        return network and growth.restricted(network, self.names)

    def _champion(self) -> Network | None:
        promoted = [i for i, each in enumerate(self.history) if each.verdict == "better"]
        return self._network(max(promoted, default=0))

    def _seed(self, index: int) -> int:
        """A run that goes on from another's weights must not meet that one's deals again."""
        return job_seed(self.settings.seed, self.history[0].games if self.history else 0, index)

    def _record(self, generation: Generation) -> None:
        self.history.append(generation)
        self.folder.write_history(self.history)
        chart = curve.svg(self.info.title, self.ancestry[:-1] + self.history)
        self.folder.write(self.folder.curve, chart)

    def _provenance(self, generation: Generation) -> dict[str, Any]:
        setup = self.settings.setups.usual
        own = f"{CUSTOM} {setup.digest[:16]}" if setup.custom else setup.component_set
        earlier = self.start.made.get("component_sets", []) if self.start else []
        return {
            "game": self.info.name,
            "revision": setup.revision,
            "component_sets": list(dict.fromkeys([*earlier, own])),
            "history": msgspec.to_builtins([*self.ancestry[:-1], *self.history, generation]),
        }

    def _identity(self) -> dict[str, Any]:
        setups = self.settings.setups
        return {
            "game": self.info.name,
            "seed": str(self.settings.seed),
            "opening": self.settings.opening,
            "components": setups.usual.digest,
            "players": setups.players,
            "options": setups.options,
        }
