"""The scene that a game's screen draws from: one viewer's view, and the controls made for it."""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple

from markupsafe import Markup, escape
from typing_extensions import TypeVar

from petteia.engine import Label, View
from petteia.engine.words import sentence
from petteia.screen.markup import as_html, as_text, roster_for
from petteia.screen.players import NOBODY, READER, Roster, isolated

BUTTON = ' role="button" tabindex="0"'  # on every control
S = TypeVar("S", default=Any)
T = TypeVar("T")
# From a scene and the moves of a control made in it: a marked-up warning, or "".
Warn = Callable[["Scene[Any]", Sequence[str]], str]
# While a click waits to be confirmed, the draft is its key and then the game's own draft.
CONFIRMING = re.compile(r"confirm (\w+) (.*)", re.DOTALL)


class Control(NamedTuple):
    """Something to click. It plays `run` or, if that is empty, changes the draft."""

    run: tuple[str, ...]
    draft: str
    label: str  # plain text
    leads_to: tuple[str, ...] = ()  # moves that its draft goes on to play
    panel: str = ""  # a panel's id, "map", "seats" or "bar"; the frame fills it in


class Confirmation(NamedTuple):
    """A click that is waiting for its player's yes."""

    run: tuple[str, ...]
    label: Label
    warning: str


@dataclass
class _Confirming:
    """The click that a draft asks to confirm. Scenes share it, so that none is in a cycle."""

    key: str
    found: Confirmation | None = None  # set when its control is made


class Pen:
    """Names, colours and tips without a view, so that what is drawn with it can be cached."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster

    @cached_property
    def neutral(self) -> Pen:
        """A pen that calls nobody "you", so that all viewers share its cache entries."""
        return Pen(self.roster._replace(addressed=READER))

    def words(self, text: str) -> Markup:
        """Marked-up words as HTML, with names, icons and links to the board."""
        return as_html(text, self.roster)

    def name(self, seat: int) -> str:
        """A seat's name, bidi-isolated."""
        return isolated(self.roster.occupants[seat].name)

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
            return Markup()
        return _tip(html, NOBODY if isinstance(html, Markup) else roster_for(html, self.roster))


class Scene(Pen, Generic[S]):
    """One viewer's view of one moment. `S` is the game's State."""

    def __init__(
        self,
        view: View,
        roster: Roster,
        draft: str = "",
        spectator: Scene[S] | None = None,
        warn: Warn | None = None,
    ) -> None:
        super().__init__(roster)
        self.view = view
        self.state: S = view.state
        self.seat = view.seat
        self.step = view.step
        self.kind = self.step.kind if self.step else ""  # of the question that this viewer faces
        # What the viewer has put together for this question and not yet played. It comes from
        # the browser, so a screen must accept any text.
        confirming = CONFIRMING.fullmatch(draft)
        key, self.draft = confirming.groups() if confirming else ("", draft)
        self._confirming = _Confirming(key)
        self.legal = {str(move): move for move in view.legal_moves()}
        self.run: tuple[str, ...] = ()  # the moves that lead here, in a scene made by `after`
        self.controls: dict[Markup, Control] = {}  # by the attributes that draw each
        self.placed: set[str] = set()  # legal moves that some control plays or leads to
        self._warn = warn
        self._labels: dict[str, Label] = {}
        self._later: dict[str, Scene[S] | None] = {}
        self._spectator = spectator  # of the same moment, if other viewers will draw it too
        self._parts: dict[Hashable, Any] = {}

    @property
    def confirmation(self) -> Confirmation | None:
        return self._confirming.found

    def public(self, draw: Callable[..., T], *facts: Hashable) -> T:
        """`draw(scene, *facts)`, for a part with no secret and no move. A table draws it once."""
        return (self._spectator or self)._once(draw, *facts)

    def public_unless(self, own: object, draw: Callable[..., T], *facts: Hashable) -> T:
        """Like `public`, but drawn from this viewer's own view if `own` is true."""
        return (self if own else self._spectator or self)._once(draw, *facts)

    def after(self, move: str) -> Scene[S] | None:
        """The scene of this seat's next question, even one with a single answer.

        Its controls play `move` first. None if the move is not legal, or if chance, a secret or
        another seat comes before that question.
        """
        if move not in self._later:
            view = self.view.after(move, play_forced=False) if move in self.legal else None
            later = self._later[move] = None if view is None else Scene(view, self.roster)
            if later is not None:
                later.draft, later.run = self.draft, self._run_with(move)
                later.controls, later.placed = self.controls, self.placed
                later._confirming, later._warn = self._confirming, self._warn
        return self._later[move]

    def forced_after(self, move: str) -> str:
        """A sentence that names the move which `move` forces on its seat, or ""."""
        later = self.after(move)
        if later is None or not later.view.forced:
            return ""
        return f"Only one choice follows. {later.label(*later.legal).text}."

    def warning(self, *run: str) -> str:
        """What the screen warns of before these moves are played, marked up."""
        return self._warn(self, run) if self._warn else ""

    def label(self, move: str) -> Label:
        if move not in self._labels:
            assert self.step is not None
            self._labels[move] = Label.of(self.step.label(self.state, self.legal[move]))
        return self._labels[move]

    def act(self, move: str, *then: str, label: Label | str = "", tip: Markup | str = "") -> Markup:
        """Attributes for a thing that plays `move` and the moves of `then`, all or none.

        If the move is not legal, the thing says why instead. `label` replaces the move's own
        words, and `tip` describes the thing itself.
        """
        if move not in self.legal:
            refusal = self.view.refusal(move) if self.step else None
            return self.refused(refusal.reason, refusal.rule, tip=tip) if refusal else self.tip(tip)
        run = (*self._run_with(move), *map(str, then))
        self.placed.add(run[0])
        words = Label.of(label or self.label(move))
        if not (warning := self.warning(move, *then)):
            return self._playing(run, words, tip)
        key = f"{zlib.crc32(json.dumps(run).encode()):x}"
        if key == self._confirming.key:
            self._confirming.found = Confirmation(run, words, warning)
        tip = Markup(_html(tip, self.roster) + _html(warning, self.roster))
        return self.edit(f"confirm {key} {self.draft}", words, tip, run)

    def confirming(self, pending: Confirmation) -> Markup:
        """Attributes for the frame's Confirm button."""
        return self._playing(pending.run, Label("Confirm", pending.label.name), "")

    def act_or_tip(self, move: str, tip: Markup | str = "") -> Markup:
        """Like `act`, but an illegal move is greyed only if the question has its own reason."""
        if move in self.legal:
            return self.act(move, tip=tip)
        refusal = self.step and self.step.refuse(self.state, self.view.state.box.by_text[move])
        return self.refused(refusal.reason, refusal.rule, tip=tip) if refusal else self.tip(tip)

    def edit(
        self, draft: str, label: Label | str, tip: Markup | str = "", leads_to: Sequence[str] = ()
    ) -> Markup:
        """Attributes for a thing that redraws the scene with another draft, playing nothing.

        `leads_to` are legal moves that the draft goes on to play. They get no button in the bar.
        """
        self.placed.update(self.run[:1] or leads_to)
        attributes, spoken = _attributes((), str(draft), Label.of(label), tip, self.roster)
        self.controls[attributes] = Control((), str(draft), spoken, tuple(map(str, leads_to)))
        return attributes

    def refused(self, reason: str, rule: str, tip: Markup | str = "") -> Markup:
        """Attributes for a thing that is unavailable."""
        why = f'<p class="why">{self.words(reason)!s} <small>{escape(rule)!s}</small></p>'
        return Markup(f" data-refused{self.tip(Markup(_html(tip, self.roster) + why))!s}")

    def _once(self, draw: Callable[..., T], *facts: Hashable) -> T:
        part: T | None = self._parts.get((draw, facts))
        if part is None:
            part = self._parts[draw, facts] = draw(self, *facts)
        return part

    def _playing(self, run: tuple[str, ...], label: Label, tip: Markup | str) -> Markup:
        attributes, spoken = _attributes(run, "", label, tip, self.roster)
        self.controls[attributes] = Control(run, "", spoken)
        return attributes

    def _run_with(self, move: str) -> tuple[str, ...]:
        """The moves to send for `move`. The engine plays a forced one itself."""
        return self.run if self.run and self.view.forced else (*self.run, str(move))


# The caches are typed, because a Markup equals the str with the same letters.
@lru_cache(maxsize=2000, typed=True)
def _attributes(
    run: tuple[str, ...], draft: str, label: Label, tip: Markup | str, roster: Roster
) -> tuple[Markup, str]:
    """A control's HTML attributes, and its label as plain text."""
    effect = f' data-move="{escape(run[0])}"' if run else f' data-draft="{escape(draft)}"'
    if run[1:]:
        effect += f' data-then="{escape(json.dumps(run[1:]))}"'
    told = f"<h4>{as_html(label.name, roster)!s}</h4>{_html(sentence(label.detail), roster)}"
    spoken = as_text(label.text, roster)
    button = f'{BUTTON} aria-label="{escape(spoken)}"'
    return Markup(f'{effect}{button} data-tip="{escape(told + _html(tip, roster))}"'), spoken


@lru_cache(maxsize=10_000, typed=True)
def _tip(html: Markup | str, roster: Roster) -> Markup:
    return Markup(f' data-tip="{escape(_html(html, roster))!s}"')


def _html(text: Markup | str, roster: Roster) -> str:
    if isinstance(text, Markup):
        return str(text)
    return f"<p>{as_html(text, roster)!s}</p>" if text else ""
