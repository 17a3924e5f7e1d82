"""Bot games as a Parquet file, with a row for each decision. It is written as games finish."""

from __future__ import annotations

import json
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from petteia import catalogue
from petteia.engine import SetupError
from petteia.envs import rewards
from petteia.envs.encoding import Encoding, IncrementalEncoder
from petteia.lab import matches
from petteia.lab.entrants import Entrant
from petteia.lab.executors import DeadlyJob
from petteia.lab.fingerprints import fingerprints
from petteia.lab.matches import Match, Played
from petteia.lab.running import Running, outside_modules, workers_for

FORMAT = 1
GROUP_VALUES = 2_000_000  # in a row group, which bounds the memory of writers and readers

Columns = dict[str, Any]  # NumPy arrays, the two wide ones compressed


class Written(NamedTuple):
    games: int
    rows: int
    cut_short: int


@dataclass(frozen=True)
class _Jobs:
    """The seat counts take turns, a game at a time."""

    matches: Sequence[Match]
    entrants: Sequence[Sequence[Entrant]]
    encoding: Encoding

    def __call__(self, job: int) -> list[Columns] | str:
        """A game's row groups, or its record if it was cut short."""
        number, i = divmod(job, len(self.matches))
        with redirect_stdout(sys.stderr):
            played = matches.play(self.matches[i], self.entrants[i], number)
        if played.game.result is None:
            return matches.named_record(self.matches[i], played).to_json()
        return list(self._groups(job, self.matches[i], played))

    def _groups(self, job: int, match: Match, played: Played) -> Iterator[Columns]:
        code, record, result = self.encoding, played.game.record(), played.game.result
        assert result is not None
        by_seat = {
            "bot": np.array(matches.names_by_seat(match, played)),
            "won": np.array([seat in result.winners for seat in range(match.seats)]),
            "place": np.array(result.places, np.int8),
            "score": np.array(rewards.by_score(result), np.int32),
            "reward": np.array(rewards.by_win(result), np.float32),
        }
        numbers = {move: number for number, move in enumerate(code.actions)}
        game, incremental = catalogue.start(match.setup, record.seed), IncrementalEncoder(code)
        size = max(1, GROUP_VALUES // (code.size + len(code.actions)))
        for first in range(0, len(record.moves), size):
            moves = record.moves[first : first + size]
            seen = np.zeros((len(moves), code.size), np.float32)
            masks = np.zeros((len(moves), len(code.actions)), np.int8)
            for row, (seat, move) in enumerate(moves):
                view = game.view(seat)
                seen[row], masks[row] = incremental.observe(view), code.mask(view.legal_moves())
                game.play(seat, move)
            seats = np.array([seat for seat, _ in moves], np.int8)
            yield {
                "game": np.full(len(moves), job, np.int32),
                "seed": np.full(len(moves), record.seed),
                "players": np.full(len(moves), record.players, np.int8),
                "step": np.arange(first, first + len(moves), dtype=np.int32),
                "seat": seats,
                "observation": zlib.compress(seen.tobytes(), 1),
                "action_mask": zlib.compress(masks.tobytes(), 1),
                "action": np.array([numbers[move] for _, move in moves], np.int32),
                **{name: values[seats] for name, values in by_seat.items()},
            }


def write(games: Sequence[Match], encoding: Encoding, path: Path, running: Running) -> Written:
    """If the run is stopped, the file holds the row groups that were written until then."""
    arrow, parquet = _pyarrow()
    jobs = _Jobs(games, [matches.entrants_of(match) for match in games], encoding)
    modules = outside_modules(jobs.entrants)
    code = fingerprints([*modules, games[0].setup.info.package])
    schema = _schema(arrow, games, encoding)
    finished = rows = cut_short = 0
    try:
        with (
            workers_for(running, isolated=bool(modules)) as workers,
            parquet.ParquetWriter(path, schema, compression="zstd") as file,
        ):
            workers.require(code)
            for groups in workers.map(jobs, range(games[0].games * len(games))):
                if isinstance(groups, str):
                    cut_short += 1
                    running.on_cut_short(groups)
                else:
                    for columns in groups:
                        file.write_table(_table(arrow, schema, columns))
                        rows += len(columns["step"])
                    finished += 1
                running.progress(finished + cut_short)
    except DeadlyJob as deadly:
        number, i = divmod(deadly.item, len(games))
        raise matches.post_mortem(games[i], jobs.entrants[i], number) or deadly from None
    return Written(finished, rows, cut_short)


def _pyarrow() -> tuple[Any, Any]:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise SetupError("A data set needs: pip install pyarrow") from None
    return pyarrow, pyarrow.parquet


def _schema(arrow: Any, games: Sequence[Match], encoding: Encoding) -> Any:
    setup = games[0].setup
    about = {
        "format": FORMAT,
        "game": setup.info.name,
        "revision": setup.revision,
        "components": setup.component_set,
        "options": {match.setup.players: match.setup.options for match in games},
        "actions": list(encoding.actions),
        "layout": {name: block._asdict() for name, block in encoding.layout.items()},
    }
    columns = {
        "game": arrow.int32(),
        "seed": arrow.string(),
        "players": arrow.int8(),
        "step": arrow.int32(),
        "seat": arrow.int8(),
        "bot": arrow.string(),
        "observation": arrow.list_(arrow.float32(), encoding.size),
        "action_mask": arrow.list_(arrow.int8(), len(encoding.actions)),
        "action": arrow.int32(),
        "won": arrow.bool_(),
        "reward": arrow.float32(),
        "place": arrow.int8(),
        "score": arrow.int32(),
    }
    return arrow.schema(list(columns.items()), {"petteia": json.dumps(about)})


def _table(arrow: Any, schema: Any, columns: Columns) -> Any:
    for name, kind in (("observation", np.float32), ("action_mask", np.int8)):
        flat = np.frombuffer(zlib.decompress(columns[name]), kind)
        width = schema.field(name).type.list_size
        columns[name] = arrow.FixedSizeListArray.from_arrays(flat, width)
    return arrow.table(columns, schema=schema)
