"""What a game's screen hands to the frame."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from markupsafe import Markup, escape

from petteia.engine import Event, View
from petteia.screen.scene import Scene, Warn
from petteia.screen.score_sheet import ScoreSheet

# One piece of HTML, or a list of trusted parts. Only the parts that changed are compared and sent.
Html = Markup | Sequence[str]


def parts_of(html: Html) -> Sequence[str]:
    return [escape(html)] if isinstance(html, str) else html


@dataclass(frozen=True)
class Backdrop:
    """The part of the board that never changes. It is sent once, and may run past its size."""

    svg: Markup
    width: int
    height: int
    legible: float = 0.8  # pixels to a unit below which a phone zooms in rather than fits


@dataclass(frozen=True)
class Panel:
    """HTML beside the board. On a phone each is a tab, except a sheet.

    "low" is the strip under the board, "left" a column beside it, "side" folds under the seats,
    "corner" floats at the board's bottom left where there is room, "tools" is a column of small
    buttons at its right edge, and a "sheet" lies over the board until folded.
    """

    id: str
    title: str
    html: Html
    place: Literal["low", "left", "side", "corner", "tools", "sheet"] = "low"
    note: str = ""  # after the title, where there is room
    open: bool = False  # whether a side panel starts unfolded
    # Whether it matters more than its neighbours. On a desktop a large sheet or left column
    # reaches over the strip. On a phone a large strip takes the board's place.
    large: bool = False
    align: Literal["bottom", "top", "centre"] = "bottom"  # of a sheet, over the board
    also_under: str = ""  # on a phone, the id of another panel under whose tab it shows too


@dataclass(frozen=True)
class Drawing:
    pieces: Html  # SVG over the backdrop
    seats: Sequence[Markup]  # by seat, the body of its panel
    panels: Sequence[Panel] = ()
    status: str = ""  # such as "Round 3"
    attend: str = ""  # the tab that a phone opens; by default the first with a move, or "map"
    prompt: str = ""  # marked-up words in place of the question's or the waiting line
    buttons: Markup | str = ""  # beside the prompt, before those for moves not drawn elsewhere
    # By seat, points by category if the game ended now, with a "total"; public facts only.
    scores: Sequence[Mapping[str, int]] = ()
    linger: float = 1  # for a still with much to read: how many times as long to hold it
    ended_by: str = ""  # a marked-up sentence above the final scores
    ending: Markup | None = None  # in place of the table of final scores
    # The legal moves that get a button beside the prompt; by default, all that have no control.
    bar: Sequence[str] | None = None


class Exhibit(NamedTuple):
    """One card or tile in the reference."""

    name: str
    text: Markup
    picture: Markup | str = ""


class Gallery(NamedTuple):
    title: str
    rule: str  # its first exhibits also illustrate the section that opens with this rule
    exhibits: Sequence[Exhibit]


class Progress(NamedTuple):
    round: int  # 0 during set-up
    last: bool  # whether the end has been brought on; the frame announces it
    noun: str = "round"  # what the game calls one


def _no_progress(state: Any) -> Progress:
    return Progress(0, False)


def _no_assets(state: Any, seat: int) -> Mapping[str, int]:
    return {}


def _no_reference(scene: Scene) -> Sequence[Gallery]:
    return ()


@dataclass(frozen=True)
class Screen:
    """The object named SCREEN in a game's `screen` package, beside icons.svg and style.css."""

    backdrop: Callable[[Any], Backdrop]  # from the game's Box
    draw: Callable[[Scene], Drawing]
    cover: Callable[[], Markup]  # SVG content of 400 by 220 units, for the lobby
    shows: Callable[[View, Event], bool] | None = None  # False keeps an event out of the log
    reference: Callable[[Scene], Sequence[Gallery]] = _no_reference  # from a spectator's first view
    # For a pictured `Choice`: SVG content of 200 by 120 units, with no outside styles, from a Box
    # that was set up with it and from its option's name.
    picture: Callable[[Any, str], Markup] | None = None
    warning: Warn | None = None  # what a click does beyond what it shows; it is then confirmed
    score_sheet: ScoreSheet | None = None  # for the final scores' working, and the score pad
    progress: Callable[[Any], Progress] = _no_progress  # from the game's State
    # From a State and a seat: things that it is good to have more of, for the coach's reasons.
    # Each key is a noun and its plural, such as "story|stories".
    assets: Callable[[Any, int], Mapping[str, int]] = _no_assets
