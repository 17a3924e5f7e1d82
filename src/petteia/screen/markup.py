"""The engine's marked-up words as HTML."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from petteia.engine.words import TOKEN
from petteia.screen.players import NOBODY, READER, Roster, isolated


@lru_cache(maxsize=1024)
def icon(name: str) -> Markup:
    """The symbol `i-NAME` of the game's icons.svg or of the frame's, at the size of text."""
    return Markup(f'<svg class="i" aria-hidden="true"><use href="#i-{escape(name)}"/></svg>')


def decorations(features: Iterable[tuple[str, float, float, float]]) -> Markup:
    """A map's scenery, back to front: each the id of a drawing, its place and its scale.

    They are markers, since a browser works through every `<use>` at each frame.
    """
    paths, markers = [], {}
    for name, x, y, scale in features:
        id = f"scenery-{escape(name)}"
        markers[id] = f'<marker id="{id}" overflow="visible"><use href="#{escape(name)}"/></marker>'
        scaled = "" if scale == 1 else f' stroke-width="{scale}"'
        paths.append(f'<path d="M{x} {y}h0"{scaled} marker-start="url(#{id})"/>')
    return Markup("".join([*markers.values(), *paths]))


def roster_for(text: str, roster: Roster) -> Roster:
    """The roster to cache `text` under: an empty one if it names no seat, so tables share it."""
    return roster if "[seat:" in text or "[whose:" in text else NOBODY


def as_html(text: str, roster: Roster) -> Markup:
    return _as_html(text, roster_for(text, roster))


@lru_cache(maxsize=30_000)
def _as_html(text: str, roster: Roster) -> Markup:
    # Escaped first, and names put in last, so that nobody's text can become markup.
    return Markup(TOKEN.sub(lambda token: _token(token, roster), str(escape(text))))


def as_text(text: str, roster: Roster) -> str:
    return TOKEN.sub(
        lambda token: _name(token, roster, str) if token[1] in ("seat", "whose") else token[3], text
    )


def _name(token: re.Match[str], roster: Roster, written: Callable[[str], str]) -> str:
    seat = int(token[2])
    if seat != roster.addressed:
        return written(roster.occupants[seat].name) + ("’s" if token[1] == "whose" else "")
    return _you(token)


def _you(token: re.Match[str]) -> str:
    word = "your" if token[1] == "whose" else "you"
    return word if token.start() else word.capitalize()


def _token(token: re.Match[str], roster: Roster) -> str:
    kind, id, words = token.groups()
    if kind in ("seat", "whose"):
        colour = roster.occupants[int(id)].colour
        you = f' data-you="{_you(token)}"' if roster.addressed == READER else ""
        return f'<b class="who s{colour}"{you}>{escape(_name(token, roster, isolated))}</b>'
    if kind == "amount":
        symbol, _, number = id.rpartition(" ")
        return (
            f'<span class="amount amount-{symbol}" role="img" aria-label="{words}" title="{words}"'
            f' data-n="{number}"><b>{number}</b>{icon(symbol)!s}</span>'
        )
    if kind == "icon":
        return f'<span class="named">{icon(id)!s} {words}</span>'
    if kind == "at":
        return f'<span class="at" data-at="{id}">{words}</span>'
    return f"<strong>{words}</strong>"
