"""TOML from a person's file, with a sentence for each way in which it can be wrong."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from petteia.engine.errors import PetteiaError, quoted

# tomllib takes time and memory by the square of a key's depth.
_DEEP_KEY = re.compile(
    r"""^[ \t\[]*+(?:(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){8}""", re.M
)


def read_toml(text: str, refusal: type[PetteiaError]) -> dict[str, Any]:
    """`text` is decoded already, and of a bounded size."""
    if odd := re.search("[\ud800-\udfff]", text) or _DEEP_KEY.search(text):
        fault = "its key is nested too deeply" if len(odd[0]) > 1 else "it is not valid Unicode"
        raise refusal(f"Line {text.count(chr(10), 0, odd.start()) + 1}: {fault}.")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise refusal(_syntax(str(error), text)) from None
    except RecursionError:
        raise refusal("The file is nested too deeply.") from None
    except ValueError:
        raise refusal("The file holds a number that is too long.") from None
    if not data:
        raise refusal("The file is empty.")
    return data


def _syntax(message: str, text: str) -> str:
    lines = text.split("\n")
    found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.S)
    if found is None:
        if message.startswith("Cannot"):  # a repeated key, on the last line
            return f"Line {len(lines)} is not valid TOML: it repeats a key."
        return f"The file is cut short at line {len(lines)}, or a quote or bracket is left open."
    line, column = int(found[2]), int(found[3])
    rest = lines[line - 1][column - 1 :]
    cause = found[1][0].lower() + found[1][1:100]
    if flag := re.match(r"true|false", rest, re.I):
        cause = f"write {flag[0].lower()} in lower case"
    elif rest[:1] in ("“", "”", "„", "‘", "’"):  # noqa: RUF001
        cause = "use straight quotes"
    elif rest[:1] == "\xa0":
        cause = "it has a no-break space; type an ordinary one"
    near = quoted(lines[line - 1][max(0, column - 30) : column + 20].strip())
    return f"Line {line}, column {column}, near {near}, is not valid TOML: {cause}."
