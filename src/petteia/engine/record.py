"""A game is its record: set-up, seed and moves, as JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import Annotated, Any, Final

import msgspec

from petteia.engine.decoding import decoded
from petteia.engine.errors import RecordError, SetupError, quoted
from petteia.engine.info import Value, whole_number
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
    """A seed from an integer, or from its digits as JSON carries it."""
    if isinstance(seed, str) and re.fullmatch(rf"\s*-?[0-9]{{1,{MAX_SEED_DIGITS}}}\s*", seed):
        return int(seed)
    number = whole_number(seed, "The seed")
    if abs(number) >= 10**MAX_SEED_DIGITS:
        raise SetupError(f"The seed may have at most {MAX_SEED_DIGITS} digits.")
    return number


def parse_record(data: bytes | str) -> Record:
    if len(data) > MAX_BYTES:
        raise RecordError(f"The record is over the limit of {MAX_BYTES // 1_000_000} MB.")
    found = _json_object(decoded(data))
    version = found.get("format")
    if type(version) is not int or "moves" not in found:
        raise RecordError('This is not a Petteia record: it needs a "format" number and "moves".')
    if version > FORMAT:
        raise RecordError(f"The record is in format {quoted(version)}: it needs a newer Petteia.")
    if version < 1:
        raise RecordError(f"There is no record format {quoted(version)}.")
    if type(found.get("seed")) is int:
        found["seed"] = str(found["seed"])
    try:
        return msgspec.convert(found, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(f"The record is damaged: {error}.") from None


def _json_object(text: str) -> dict[str, Any]:
    if not text.strip():
        raise RecordError("The record is empty.")
    try:
        found = json.loads(text, object_pairs_hook=_folded, parse_float=_number)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise RecordError(f"The record is cut short at {place}.") from None
        raise RecordError(f"The record is not valid JSON at {place}: {error.msg}.") from None
    except RecursionError:
        raise RecordError("The record is nested too deeply.") from None
    except RecordError:
        raise
    except ValueError:
        raise RecordError("The record holds a number that is too long.") from None
    if not isinstance(found, dict):
        raise RecordError("This is not a Petteia record: it is not a JSON object.")
    return found


def _number(text: str) -> int | float:
    """Some tools rewrite 3 as 3.0."""
    whole, _, fraction = text.partition(".")
    return int(whole) if fraction and not fraction.strip("0") else float(text)


def _folded(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in pairs:
        first = folded.setdefault(key.strip().casefold(), value)
        if first is not value and first != value:
            raise RecordError(f"The record gives two different values for {quoted(key)}.")
    return folded
