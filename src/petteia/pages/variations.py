"""Playing on from a position without a table. The browser holds the line, so nothing is stored."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

import msgspec

from petteia.engine import Game
from petteia.pages.host import Host, Rate
from petteia.pages.routing import Body, Json, Text
from petteia.screen.players import Roster
from petteia.table.errors import Busy
from petteia.table.page.frames import frames_of

T = TypeVar("T")
ANALYSES = Rate(60, 1, "analyses")
Seat = Annotated[int, msgspec.Meta(ge=0, le=99)]


class Line(Body):
    """A position: so many of the game's own moves, and then others."""

    at: Annotated[int, msgspec.Meta(ge=0)] = 0
    line: Annotated[list[tuple[Seat, Text]], msgspec.Meta(max_length=500)] = []  # noqa: RUF012
    eyes: Seat | None = None  # whose knowledge is shown; by default, that of the seat to move
    draft: Annotated[str, msgspec.Meta(max_length=500)] = ""
    solving: bool = False  # the line is one seat's try at a decision

    @property
    def moves(self) -> list[str]:
        return [move for _, move in self.line]


def played_on(game: Game, line: Sequence[tuple[int, str]]) -> list[Game]:
    """The stills of the line's last move, and then the game after it, which is `game` itself."""
    stills: list[Game] = []
    for move in line:
        stills = game.watch(*move)
    return [*stills, game]


def seat_shown(game: Game, eyes: int | None) -> int | None:
    return eyes if eyes is not None else next(iter(game.to_move), None)


def drawn(
    moments: Sequence[Game], seat: int | None, roster: Roster, draft: str | None, tab: str = ""
) -> Json:
    """Without a `draft`, nothing can be clicked."""
    asked = draft is not None and seat in moments[-1].to_move
    frames = frames_of(moments, seat, roster, draft if asked else None, tab)
    return {"frames": frames, "asked": seat if asked else None}


async def analyse(host: Host, function: Callable[..., T], *arguments: object) -> T:
    """In the background, so that no table's bots wait for it."""
    host.spend(ANALYSES)
    try:
        return await host.think_in_background(function, *arguments)
    except TimeoutError:
        raise Busy from None
