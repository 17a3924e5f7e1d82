"""The JSON record of a game: its set-up, seed and moves. See docs/formats.md."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Annotated, Any, Final

import msgspec

from petteia.engine.errors import RecordError, SetupError, quoted
from petteia.engine.info import Value, whole_number
from petteia.engine.reading import read_json
from petteia.engine.setup import Setup

FORMAT: Final = 1
MAX_BYTES: Final = 2_000_000
MAX_MOVES: Final = 50_000
MAX_SEED_DIGITS: Final = 78  # 256 bits

Name = Annotated[str, msgspec.Meta(max_length=200)]


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    game: Name
    revision: Annotated[int, msgspec.Meta(ge=1)]
    components: Name  # the set's name
    component_text: str | None = None  # a custom set travels inside the record
    players: int
    options: dict[Name, Value]
    seed: str  # a string, since JavaScript would round it
    names: tuple[Name, ...] = ()  # by seat, when played at a table
    rewound: bool = False  # a player took back a move after seeing what followed
    moves: Annotated[tuple[tuple[int, Name], ...], msgspec.Meta(max_length=MAX_MOVES)]

    def to_json(self) -> str:
        """One move a line, so that records read and compare well."""
        data = msgspec.to_builtins(self)
        moves = ",\n".join(f"  {json.dumps(move)}" for move in data.pop("moves"))
        head = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in data.items())
        return f'{{\n{head} "moves": [\n{moves}\n ]\n}}\n'


def record_of(
    setup: Setup, seed: int, moves: Iterable[tuple[int, str]], rewound: bool = False
) -> Record:
    return Record(
        format=FORMAT,
        game=setup.info.name,
        revision=setup.revision,
        components=setup.component_set,
        component_text=setup.custom,
        players=setup.players,
        options=setup.options,
        seed=str(seed),
        rewound=rewound,
        moves=tuple((seat, str(move)) for seat, move in moves),
    )


def checked_seed(seed: Any) -> int:
    """A seed from an integer, or from its digits, which may be grouped as in 1_000."""
    digits = rf"[0-9](_?[0-9]){{0,{MAX_SEED_DIGITS - 1}}}"
    if isinstance(seed, str) and re.fullmatch(rf"\s*-?{digits}\s*", seed):
        return int(seed)
    number = whole_number(seed, "The seed")
    if abs(number) >= 10**MAX_SEED_DIGITS:
        raise SetupError(f"The seed may have at most {MAX_SEED_DIGITS} digits.")
    return number


def parse_record(data: bytes | str) -> Record:
    if len(data) > MAX_BYTES:
        raise RecordError(f"The record is over the limit of {MAX_BYTES // 1_000_000} MB.")
    found = read_json(data, RecordError, "record", fold_keys=True)
    if not isinstance(found, dict):
        raise RecordError("This is not a Petteia record: it is not a JSON object.")
    version = found.get("format")
    if not isinstance(version, int | float) or version % 1 != 0 or "moves" not in found:
        raise RecordError('This is not a Petteia record: it needs a "format" number and "moves".')
    if version > FORMAT:
        raise RecordError(f"The record is in format {quoted(version)}: it needs a newer Petteia.")
    if version < 1:
        raise RecordError(f"There is no record format {quoted(version)}.")
    if type(found.get("seed")) is int:
        found["seed"] = str(found["seed"])
    try:
        return msgspec.convert(found, Record, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(f"The record is damaged: {error}.") from None
