"""Reads the text, JSON and TOML of people's files. Every failure is one sentence.

Callers limit the size first, and give the class of error to raise.
"""

from __future__ import annotations

import io
import json
import re
import tomllib
from collections.abc import Callable
from typing import Any, Final

from petteia.engine.errors import quoted

Failure = Callable[[str], Exception]

# tomllib takes time and memory by the square of a key's depth.
_DEEP_KEY: Final = re.compile(
    r"""^[ \t\[]*+(?:(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){8}""", re.M
)
_SURROGATE: Final = re.compile(r"[\ud800-\udfff]")
_TOML_HINTS: Final = (  # for slips that are hard to see
    (r"=\s*(True|TRUE|False|FALSE)", "write true and false in lower case"),
    (r"[\u2018-\u201e]", "use straight quotes"),
    (r"\xa0", "type an ordinary space for the no-break space"),
    (r"\x00", "save the file as UTF-8"),
)


def read_text(data: bytes | str, failure: Failure, name: str = "The file") -> str:
    """UTF-8 text, without a byte-order mark and with plain line ends."""
    try:
        text = data if isinstance(data, str) else data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise failure(f"{name} is not UTF-8 text at line {line}: save it as UTF-8.") from None
    return io.StringIO(text.lstrip("\ufeff"), newline=None).read()


def read_json(data: bytes | str, failure: Failure, noun: str, fold_keys: bool = False) -> Any:
    """The JSON of a `noun`, such as "record". With `fold_keys`, keys may be in any case."""
    try:
        source = data.lstrip("\ufeff") if isinstance(data, str) else data
        return json.loads(source, object_pairs_hook=_folded if fold_keys else None)
    except UnicodeDecodeError:
        fault = "is not UTF-8 text: save it as UTF-8"
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        if not error.doc.strip():
            fault = "is empty"
        elif error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            fault = f"is cut short at {place}"
        else:
            fault = f"is not valid JSON at {place}: {error.msg}"
    except KeyError as repeated:
        fault = f"gives two different values for {quoted(repeated.args[0])}"
    except RecursionError:
        fault = "is nested too deeply"
    except ValueError:
        fault = "holds a number that is too long"
    raise failure(f"The {noun} {fault}.")


def _folded(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in pairs:
        first = folded.setdefault(key.strip().casefold(), value)
        if first is not value and first != value:
            raise KeyError(key)
    return folded


def read_toml(text: str, failure: Failure) -> dict[str, Any]:
    for pattern, fault in (_SURROGATE, "is not valid Unicode"), (_DEEP_KEY, "is nested too deeply"):
        found = pattern.search(text)
        if found is not None:
            line = text.count("\n", 0, found.start()) + 1
            raise failure(f"Line {line} {fault}.")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise failure(_toml_fault(str(error), text.split("\n"))) from None
    except RecursionError:
        raise failure("The file is nested too deeply.") from None
    except ValueError:
        raise failure("The file holds a number that is too long.") from None
    if not data:
        raise failure("The file is empty.")
    return data


def _toml_fault(message: str, lines: list[str]) -> str:
    cause, _, place = message.rpartition(" (at ")
    cause = cause.replace("Cannot overwrite a value", "the key that ends here is given twice")
    numbers = re.findall(r"\d+", place)  # the line and the column, or none at the end of the text
    number = int(numbers[0]) if numbers else len(lines)
    line = lines[number - 1]
    hints = [f"; {hint}" for pattern, hint in _TOML_HINTS if re.search(pattern, line)]
    hint = "".join(hints[:1]) if numbers else "; a quote or a bracket may be left open"
    return f"Line {number}, {quoted(line.strip())}, is not valid TOML: {cause[:100]}{hint}."
