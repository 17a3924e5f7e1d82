"""Frames: moments of a game, drawn for one page. Live play, replays and lessons all use these."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from petteia.engine import Game, View
from petteia.screen.frame import draw_table, spectator_of
from petteia.screen.markup import as_html
from petteia.screen.players import Roster
from petteia.table.page.diff import Change, RegionDiff
from petteia.table.page.log import PageLog

Frame = dict[str, Any]  # `show` in render.js is the other end
Regions = Mapping[str, Sequence[str]]

# A table's pages draw one moment one after another, and share its public parts.
_spectator = lru_cache(maxsize=8)(spectator_of)


class FrameBuilder:
    """Each frame holds only the regions and the log lines that differ from the one before."""

    def __init__(self) -> None:
        self.log = PageLog()
        self._diff = RegionDiff()

    def build(
        self,
        game: Game,
        seat: int | None,
        roster: Roster,
        draft: str | None = None,
        *,
        log_roster: Roster | None = None,
        read: int | None = None,
        waiting: str = "",
        actions: Markup | str = "",
        replaced: Regions | None = None,
        extra_tab: str = "",
        planned: View | None = None,
    ) -> Frame:
        """The seat's question is shown only if it has a `draft`, which may be empty.

        `read` is how many of its log's events it has seen, and by default all. A `planned` view
        is drawn in place of the game's, beside the game's log.
        """
        view = game.view(seat) if planned is None else planned
        picture = draw_table(
            view.unasked() if draft is None else view,
            roster=roster,
            draft=draft or "",
            actions=actions,
            spectator=None if planned else _spectator(game, roster._replace(addressed=None)),
            waiting=waiting,
        )
        question = None if draft is None else view.question
        # For the list of moves, which plays the question itself and not a draft.
        asking = {"asking": [as_html(question.markup, roster) if question else ""]}
        tabs = {"tabs": [*picture.parts["tabs"], extra_tab]}
        read = game.log_length(seat) if read is None else read
        view = view if planned is None else game.view(seat)
        log = self.log.change(game, view, log_roster or roster, read)
        return {
            "regions": self.changed({**picture.parts, **tabs, **asking, **(replaced or {})}),
            "log": log,
            "read": self.log.lines_before(view, read),
            "earlier": self.log.start > 0,
            "attend": picture.attend,
            "linger": picture.linger,
        }

    def changed(self, regions: Regions) -> dict[str, Change]:
        return self._diff.changed(regions)


def frames_of(
    moments: Sequence[Game],
    seat: int | None,
    roster: Roster,
    draft: str | None = None,
    extra_tab: str = "",
) -> list[Frame]:
    """Moments in a row, for a page that holds nothing yet. The `draft` is for the last."""
    builder = FrameBuilder()
    return [
        builder.build(
            moment, seat, roster, draft if moment is moments[-1] else None, extra_tab=extra_tab
        )
        for moment in moments
    ]
