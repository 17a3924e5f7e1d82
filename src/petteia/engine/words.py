"""The markup of prompts, labels, refusals and log lines.

A token is `[kind:id|plain words]`. Programs read the plain words; the screen draws seat names,
icons and links to the board instead. Tokens do not nest.
"""

import re
from collections.abc import Iterable
from typing import Final, NamedTuple

TOKEN: Final = re.compile(r"\[(seat|whose|amount|icon|at|strong):([^|\]]*)\|([^\]]*)\]")

# The depths of log lines.
HEADING: Final = 0
LINE: Final = 1
DETAIL: Final = 2


class Line(NamedTuple):
    """A log event in marked-up words."""

    markup: str
    depth: int = LINE


def heading(text: str) -> Line:
    """A log line that opens a round or a phase."""
    return Line(text, HEADING)


def detail(text: str) -> Line:
    """A log line that belongs to the one above it."""
    return Line(text, DETAIL)


def plain(text: str) -> str:
    return TOKEN.sub(r"\3", text)


def who(seat: int) -> str:
    """A seat's name, or "you". Follow it with a past tense, which suits both.

    It gets a capital only at the start of a text, so do not open a second sentence with it.
    """
    return f"[seat:{seat}|Seat {seat}]"


def whose(seat: int) -> str:
    return f"[whose:{seat}|Seat {seat}'s]"


def amount(number: int, symbol: str, noun: str = "") -> str:
    """A number of things that the game's icon `symbol` stands for."""
    return f"[amount:{symbol} {number}|{number} {noun or symbol}]"


def icon(symbol: str, noun: str = "") -> str:
    """An icon with its word beside it."""
    return f"[icon:{symbol}|{noun or symbol}]"


def at(place: str, name: str) -> str:
    """A name that marks the element with `data-place="PLACE"` when pointed at."""
    return f"[at:{place}|{name}]"


def strong(text: str) -> str:
    return f"[strong:|{text}]"


def noun_for(number: int, noun: str, plural: str = "") -> str:
    return noun if number == 1 else plural or noun + "s"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun_for(number, noun, plural)}"


def counted(number: int, symbol: str, plural: str = "") -> str:
    """An `amount` whose symbol is also a noun with a plural, such as "2 coins"."""
    return amount(number, symbol, noun_for(number, symbol, plural))


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def a(noun: str) -> str:
    """A noun with its indefinite article."""
    return f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}"


def sentence(words: str) -> str:
    """The words with a capital first letter, and the rest left alone."""
    return words[:1].upper() + words[1:]


def shortfall(needs: Iterable[tuple[int, str, str]]) -> str:
    """Such as "1 more brick and 2 more coins", from (missing, noun, plural); empty for none."""
    parts = [f"{n} more {noun_for(n, noun, plural)}" for n, noun, plural in needs if n > 0]
    return listed(parts) if parts else ""


def listed(parts: Iterable[str], last: str = "and") -> str:
    items = list(parts)
    if len(items) < 2:
        return items[0] if items else "nothing"
    return f"{', '.join(items[:-1])} {last} {items[-1]}"
