"""A page that shows every board and card of a component file, and needs no server."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from importlib import resources
from typing import NamedTuple

from markupsafe import Markup

from petteia import catalogue
from petteia.engine import (
    ComponentError,
    GameInfo,
    Option,
    PetteiaError,
    Setup,
    SetupError,
    Value,
    View,
)
from petteia.engine.setup import checked_setup
from petteia.engine.words import listed
from petteia.screen import Backdrop, Exhibit, Gallery, Scene, Templates
from petteia.screen.frame import (
    backdrop_of,
    draw_table,
    frame_styles,
    screen_of,
    symbols_of,
)
from petteia.screen.players import Roster, by_colour

TEMPLATES = Templates("petteia.lab", "petteia.client")


class Deal(NamedTuple):
    option: str  # the one option that differs from the defaults, in words, if any
    players: int
    view: View


class Board(NamedTuple):
    caption: str
    backdrop: Backdrop
    pieces: Markup


def preview_page(info: GameInfo, components: str, name: str) -> tuple[str, list[str]]:
    """The page for a file's text, and the reasons why some seat counts cannot be shown."""
    deals, faults = _deals(info, components)
    page = TEMPLATES.render(
        "preview.html",
        info=info,
        name=name,
        faults=faults,
        styles=_styles(info),
        symbols=symbols_of(info),
        boards=_boards(deals),
        galleries=_galleries(deals),
    )
    return page, faults


def _deals(info: GameInfo, components: str) -> tuple[list[Deal], list[str]]:
    """A first position for each seat count, with each option changed in turn."""
    changes = list(_changes(info, components))
    deals, faults = [], []
    for words, options in [("", {}), *changes]:
        for players in sorted(info.players, reverse=True):
            with suppress(SetupError):  # such as a map that is not for so many
                setup = checked_setup(info, players, options, components)
                try:
                    deals.append(Deal(words, players, _first_view(setup)))
                except PetteiaError as error:
                    faults.append(str(error))
    if not deals:
        checked_setup(info, catalogue.usual_players(info), {}, components)  # raises its own reason
        raise ComponentError(faults[0])
    return deals, list(dict.fromkeys(faults))


def _changes(info: GameInfo, components: str) -> Iterator[tuple[str, dict[str, object]]]:
    """The switches, and the choices that come from the components, such as maps."""
    for option in catalogue.options_of(info, components).values():
        if option.seat is None and (option.type is bool or option.more is not None):
            for choice in option.choices:
                if choice != option.default:
                    yield _in_words(option, choice), {option.name: choice}


def _first_view(setup: Setup) -> View:
    view = catalogue.start(setup, 0).view(None)
    try:
        backdrop_of(view.state.box)
    except Exception as error:
        setup.blame(error)
        raise
    return view


def _boards(deals: list[Deal]) -> list[Board]:
    """Each different board once, with the seat counts that play on it."""
    by_backdrop: dict[Backdrop, list[Deal]] = {}
    for deal in deals:
        by_backdrop.setdefault(backdrop_of(deal.view.state.box), []).append(deal)
    boards = []
    for backdrop, alike in by_backdrop.items():
        pieces = Markup(draw_table(alike[0].view).regions["pieces"])
        boards.append(Board(_caption(alike), backdrop, pieces))
    return boards


def _caption(deals: list[Deal]) -> str:
    """Such as "Map: italia. 2, 3 or 4 players": what all these deals have in common."""
    counts = sorted({deal.players for deal in deals})
    parts = [f"{listed(map(str, counts), 'or')} {'player' if counts == [1] else 'players'}"]
    for name, option in deals[0].view.info.options.items():
        values = {deal.view.options[name] for deal in deals}
        if len(values) == 1 and option.default not in values:
            parts.insert(0, _in_words(option, *values))
    return ". ".join(parts)


def _in_words(option: Option, value: Value) -> str:
    return option.label if value is True else f"{option.label}: {value}"


def _galleries(deals: list[Deal]) -> list[Gallery]:
    """The first deal's cards and tiles, then those that only another deal has."""
    seen: set[tuple[str, Exhibit]] = set()
    galleries = []
    for deal in deals:
        view = deal.view
        for gallery in screen_of(view.info).reference(Scene(view, Roster(by_colour(view.seats)))):
            new = [each for each in gallery.exhibits if (gallery.title, each) not in seen]
            seen.update((gallery.title, each) for each in new)
            note = "" if deal is deals[0] else f" ({deal.option or f'{deal.players} players'})"
            if new:
                galleries.append(Gallery(gallery.title + note, gallery.rule, new))
    return galleries


def _styles(info: GameInfo) -> Markup:
    cards = (resources.files("petteia.client") / "static/school/rules.css").read_text("utf-8")
    own = info.read("screen/style.css")
    return frame_styles() + Markup(own + cards)
