"""Checks that hold for every game's screen, and a sample of moments to run them on."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import Any

from petteia.bots import bot
from petteia.engine import Game, GameInfo, IllegalMove, Question, View
from petteia.screen import Scene
from petteia.screen.frame import (
    Picture,
    backdrop_of,
    draw_table,
    screen_of,
    spectator_of,
    symbols_of,
)
from petteia.screen.players import ISOLATE, READER, Roster, by_colour
from petteia.testing.positions import snapshot
from petteia.testing.subject import require, require_same

NAME = "\u05d0<q>[seat:0|x]"  # a Hebrew letter, HTML, and the engine's markup
ODD_DRAFT = '"><q>\0'
MOST_DRAFTS = 40  # drawn for one question
LOG_LINES = 10  # drawn during play; the end draws all


def check_screen(
    game: Game, bar: Collection[str] | None = None, silent_stills: bool = False
) -> None:
    """Draw a moment for a seat that is asked, one that is not and a spectator, and check each.

    `bar` lists the only moves that may be buttons beside the prompt. A still must have words
    in the prompt line, unless `silent_stills` is set.
    """
    waiting = [seat for seat in range(game.seats) if seat not in game.to_move]
    roster = Roster(by_colour(game.seats, [NAME] * game.seats))
    for seat in (*game.to_move[:1], *waiting[:1], None):
        view = game.view(seat)
        before = snapshot(view)
        events = game.log(seat)[0 if game.result else -LOG_LINES :]
        picture = draw_table(view, events, roster._replace(addressed=seat))
        _check_markup(view, picture, silent_stills)
        if seat is not None and seat in game.to_move:
            _check_controls(game, seat, view, bar)
            _check_usual_move(view, roster)
        else:
            require(not picture.controls, f"{seat} is not asked, yet has something to click")
        require_same(snapshot(view), before, "drawing changed its view")
        if seat is not None:
            _check_sharing(game, view)


def check_screens(
    moments: Mapping[str, Game], bar: Collection[str] | None = None, silent_stills: bool = False
) -> None:
    """`check_screen` on every moment. Together they must put every kind of question."""
    kinds = set()
    for name, game in moments.items():
        try:
            check_screen(game, bar, silent_stills)
        except Exception as error:
            error.add_note(f"at the moment {name!r}")
            raise
        kinds |= {step.kind for seat in game.to_move[:1] if (step := game.view(seat).step)}
    missing = _question_kinds(next(iter(moments.values())).info) - kinds
    require(not missing, f"no moment asks {', '.join(sorted(missing))}")


def sample_moments(game: Game, seed: int = 1, at_random: float = 0.0) -> dict[str, Game]:
    """Play `game` to its end, and return its last moment of each kind.

    The keys are the kinds of question, "still EVENT" and "end". `easy` chooses the moves, but
    for the share `at_random`.
    """
    found, rng, easy = {}, Random(seed), bot("easy", seed=seed)
    while game.to_move:
        seat = game.to_move[0]
        view = game.view(seat)
        assert view.step is not None
        found[view.step.kind] = game.copy()
        move = rng.choice(view.legal_moves()) if rng.random() < at_random else easy.choose(view)
        mark = game.log_mark()
        for still in game.watch(seat, move):
            news = still.log_since(None, mark)[0] or still.log(None)
            found[f"still {news[-1].kind if news else ''}"] = still
    return found | {"end": game}


def _question_kinds(info: GameInfo) -> set[str]:
    """Every kind of question that a game's rules define."""
    info.part("rules")
    ours = (each for each in _subclasses(Question) if each.__module__.startswith(info.package))
    return {each.kind for each in ours if each.kind}


def _subclasses(base: type[Any]) -> Iterator[type[Any]]:
    for each in base.__subclasses__():
        yield each
        yield from _subclasses(each)


def _check_markup(view: View, picture: Picture, silent_stills: bool) -> None:
    page = "".join([*picture.regions.values(), *picture.log])
    tips = _tips(page)
    whole = "".join([page, tips, backdrop_of(view.state.box).svg, symbols_of(view.info)])
    symbols = set(re.findall(' href="#([^"]*)"', whole)) - set(_values("id", whole))
    require(not symbols, f"no symbol has the id {min(symbols, default='')!r}")
    places = set(_values("data-at", whole)) - set(_values("data-place", whole))
    require(not places, f"nothing is drawn at the place {min(places, default='')!r}")
    keys = _values("data-key", page)
    repeated = [] if len(keys) == len(set(keys)) else [key for key in keys if keys.count(key) > 1]
    require(not repeated, f"two things have the key {min(repeated, default='')!r}")
    over = view.result is not None
    if over or view.to_move or not silent_stills:
        require(re.sub(r"<[^>]*>|\s", "", picture.regions["prompt"]), "the prompt is empty")
    require(("data-result" in page) == over, "the final scores are missing, or shown too early")
    require("<q>" not in whole, "a name has become HTML")
    seen = re.sub(' (aria-label|data-tip)="[^"]*"', "", page + tips)
    require(seen.count(NAME[0]) == seen.count(ISOLATE + NAME[0]), "a name is not bidi-isolated")


def _check_usual_move(view: View, roster: Roster) -> None:
    """A standing order plays it unseen, so it must not be one that is confirmed first."""
    if (question := view.question) and question.usual_move:
        scene = Scene(view, roster, warn=screen_of(view.info).warning)
        require(not scene.warning(question.usual_move), "the usual move has a warning")


def _check_sharing(game: Game, view: View) -> None:
    """Parts drawn once for all viewers must be as each would have drawn them."""
    roster = Roster(by_colour(game.seats), READER)
    shared = draw_table(view, (), roster, spectator=spectator_of(game, roster))
    own = draw_table(view, (), roster)
    require_same(shared.regions, own.regions, f"a public part is not the same for {view.seat}")


def _tips(page: str) -> str:
    """The HTML in a page's tips, as far as its tags and attributes go."""
    escaped = "".join(set(_values("data-tip", page)))
    return escaped.replace("&lt;", "<").replace("&gt;", ">").replace("&#34;", '"')


def _values(attribute: str, page: str) -> list[str]:
    return re.findall(f' {attribute}="([^"]*)"', page)


def _check_controls(game: Game, seat: int, view: View, bar: Collection[str] | None) -> None:
    """Search the drafts breadth first, until every legal move has been seen in a run."""
    unreached = set(map(str, view.legal_moves()))
    drafts, seen = deque(["", ODD_DRAFT]), {"", ODD_DRAFT}
    tried: set[tuple[str, ...]] = set()
    for drawn in range(MOST_DRAFTS):
        if not drafts or (drawn > 2 and not unreached):
            break
        draft = drafts.popleft()
        picture = draw_table(view, draft=draft)
        if draft == ODD_DRAFT:
            page = "".join(picture.regions.values())
            require("<q>" not in page + _tips(page), "a draft is HTML")
        for control in picture.controls:
            if control.run and control.panel == "bar" and bar is not None and not draft:
                require(control.run[0] in bar, f"{control.run[0]!r} is left to a button in the bar")
            if control.run and control.run not in tried:
                tried.add(control.run)
                _play(game.copy(), seat, control.run)
                unreached.difference_update(control.run)
            elif not control.run and control.draft not in seen:
                seen.add(control.draft)
                drafts.append(control.draft)
    require(not unreached, f"no click plays {min(unreached, default='')!r}")


def _play(game: Game, seat: int, run: tuple[str, ...]) -> None:
    try:
        for move in run:
            game.play(seat, move)
    except IllegalMove as error:
        require(False, f"a click plays {', '.join(run)!r}, which is refused: {error}")
