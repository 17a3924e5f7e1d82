"""A game's puzzles, and their file: gzipped JSON. See docs/coach.md."""

from __future__ import annotations

import gzip
from functools import cache
from importlib import resources

import msgspec

from petteia import catalogue
from petteia.engine import Game, GameInfo, Record

FILE = "puzzles.json.gz"


class Puzzle(msgspec.Struct):
    id: str
    game: int  # its place among the collection's records
    move: int  # how many were made
    seat: int
    solution: tuple[str, ...]
    runner_up: tuple[str, ...]  # the best plan that comes to something else
    margin: float  # between them, in the chance of winning
    rating: int  # how hard it is estimated to be, on the Elo scale
    themes: tuple[str, ...]


class Collection(msgspec.Struct):
    petteia_puzzles: int = 1
    records: list[Record] = msgspec.field(default_factory=list)
    puzzles: list[Puzzle] = msgspec.field(default_factory=list)

    def find(self, id: str) -> Puzzle | None:
        return next((puzzle for puzzle in self.puzzles if puzzle.id == id), None)

    def position(self, puzzle: Puzzle) -> Game:
        record = self.records[puzzle.game]
        return catalogue.load(msgspec.structs.replace(record, moves=record.moves[: puzzle.move]))

    def to_bytes(self) -> bytes:
        return gzip.compress(msgspec.json.encode(self), mtime=0)


@cache
def puzzles_of(info: GameInfo) -> Collection:
    if not info.has(FILE):
        return Collection()
    data = resources.files(info.package).joinpath(FILE).read_bytes()
    return msgspec.json.decode(gzip.decompress(data), type=Collection)
