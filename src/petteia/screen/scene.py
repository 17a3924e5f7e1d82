"""One viewer's sight of one moment, with the helpers that make things clickable."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from markupsafe import Markup, escape

from petteia.engine import View
from petteia.screen.markup import as_html, as_text, concerned
from petteia.screen.players import NOBODY, READER, Roster

NOTHING = Markup()
T = TypeVar("T")


class Pen:
    """A scene's names, colours and tips without its view, so that what it draws can be kept."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster

    @cached_property
    def neutral(self) -> Pen:
        """One that is the same for all viewers, so that they share what is kept of its drawing."""
        return Pen(self.roster._replace(addressed=READER))

    def words(self, text: str) -> Markup:
        """Marked-up words, with names, icons and links to the board."""
        return as_html(text, self.roster)

    def name(self, seat: int) -> str:
        return self.roster.occupants[seat].name

    def name_or_you(self, seat: int) -> str:
        return "You" if seat == self.roster.addressed else self.name(seat)

    def colour(self, seat: int) -> str:
        """The class that sets `--c` to the seat's colour."""
        return f"s{self.roster.occupants[seat].colour}"

    def mark(self, seat: int) -> str:
        """The id of the seat's shape, 10 units wide around the origin, for `<use href>`."""
        return f"#mark-{self.roster.occupants[seat].colour}"

    def badge(self, seat: int) -> Markup:
        return Markup(
            f'<svg class="badge {self.colour(seat)}" viewBox="-9 -9 18 18" role="img"'
            f' aria-label="{escape(self.name(seat))}"><use href="{self.mark(seat)}"/></svg>'
        )

    def tip(self, html: Markup | str) -> Markup:
        """Attributes that show `html` on pointing, focus or a tap. A plain str is marked up."""
        if not html:
            return NOTHING
        return _tip(html, NOBODY if isinstance(html, Markup) else concerned(html, self.roster))


class Scene(Pen):
    def __init__(
        self, view: View, roster: Roster, draft: str = "", spectator: Scene | None = None
    ) -> None:
        super().__init__(roster)
        self.view = view
        self.state: Any = view.state
        self.seat = view.seat
        self.step = view.step
        self.kind = self.step.kind if self.step else ""  # of the question that this viewer faces
        # What the viewer has put together for this question and not yet played. It comes from
        # the browser, so a screen must make sense of any text.
        self.draft = draft
        self.legal = {str(move): move for move in view.legal_moves()}
        self.placed: set[str] = set()  # moves that need no button in the bar
        self._labels: dict[str, str] = {}
        self._spectator = spectator  # of the same moment, if other viewers will draw it too
        self._parts: dict[Hashable, Any] = {}

    def public(self, draw: Callable[..., T], *facts: Hashable) -> T:
        """`draw(scene, *facts)`, for a part with no secret and no move. A table draws it once."""
        return (self._spectator or self)._once(draw, *facts)

    def public_unless(self, own: object, draw: Callable[..., T], *facts: Hashable) -> T:
        """The same, but for a viewer who has something of its `own` there."""
        return (self if own else self._spectator or self)._once(draw, *facts)

    def _once(self, draw: Callable[..., T], *facts: Hashable) -> T:
        part: T | None = self._parts.get((draw, facts))
        if part is None:
            part = self._parts[draw, facts] = draw(self, *facts)
        return part

    def label(self, move: str) -> str:
        if move not in self._labels:
            assert self.step is not None
            self._labels[move] = self.step.label(self.state, self.legal[move])
        return self._labels[move]

    def act(self, move: str, *then: str, label: str = "", tip: Markup | str = "") -> Markup:
        """Attributes for a thing that plays `move`, and the moves of `then` with it, or none.

        If the move is not legal, the thing says why instead. `label` replaces the move's own
        words, and `tip` describes the thing itself.
        """
        if move not in self.legal:
            refusal = self.view.refusal(move) if self.step else None
            return self.refused(*refusal, tip=tip) if refusal else self.tip(tip)
        self.placed.add(move)
        rest = f' data-then="{escape(json.dumps(then))}"' if then else ""
        control = self._control(label or self.label(move), tip)
        return Markup(f' data-move="{escape(move)}"{rest}{control}')

    def refused(self, reason: str, rule: str, tip: Markup | str = "") -> Markup:
        """Attributes for a thing that is unavailable."""
        why = f'<p class="why">{self.words(reason)!s} <small>{escape(rule)!s}</small></p>'
        return Markup(f" data-refused{self.tip(Markup(_html(tip, self.roster) + why))!s}")

    def edit(self, draft: str, label: str, tip: Markup | str = "") -> Markup:
        """Attributes for a thing that redraws the scene with another draft, playing nothing."""
        return Markup(f' data-draft="{escape(draft)}"{self._control(label, tip)}')

    def _control(self, label: str, tip: Markup | str) -> str:
        name, _, cost = label.partition(": ")
        told = f"<h4>{self.words(name)!s}</h4>"
        if cost:
            told += _html(cost[0].upper() + cost[1:], self.roster)
        spoken = escape(as_text(label, self.roster))
        hint = self.tip(Markup(told + _html(tip, self.roster)))
        return f' role="button" tabindex="0" aria-label="{spoken}"{hint!s}'


@lru_cache(maxsize=10_000, typed=True)  # typed, as Markup and a str of the same letters are equal
def _tip(html: Markup | str, roster: Roster) -> Markup:
    return Markup(f' data-tip="{escape(_html(html, roster))!s}"')


def _html(text: Markup | str, roster: Roster) -> str:
    if isinstance(text, Markup):
        return str(text)
    return f"<p>{as_html(text, roster)!s}</p>" if text else ""
