"""The page for people who play with the box: a checklist, a teaching script and a score pad."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated
from urllib.parse import urlencode

import msgspec
from markupsafe import Markup

from petteia import catalogue
from petteia.client import TEMPLATES
from petteia.engine import GameInfo, Setup, Value
from petteia.engine.box import open_box
from petteia.pages.routing import NO_PAGE, Body, Call, Json, Params, Reply, Text, route
from petteia.screen import cardboard, score_pad
from petteia.screen.frame import screen_of, symbols_of
from petteia.screen.players import MAX_NAME, Occupant, Roster, tidy_name
from petteia.screen.scene import Pen
from petteia.screen.score_sheet import Field, Scored
from petteia.table.errors import Refused

BySeat = Annotated[tuple[Text, ...], msgspec.Meta(max_length=20)]


class Players(Body):
    players: int
    options: Annotated[dict[Text, Value], msgspec.Meta(max_length=50)]
    names: BySeat = ()


class FilledPad(Players):
    counts: Annotated[dict[Text, BySeat], msgspec.Meta(max_length=500)] = msgspec.field(
        default_factory=dict
    )


def _each_game_with_a_page() -> list[Params]:
    return [{"game": name} for name, info in catalogue.games().items() if info.has(cardboard.FILE)]


@route("GET", "/games/{game}/table", prebuilt=_each_game_with_a_page)
def cardboard_page(call: Call) -> Reply:
    info = _game(call)
    setup = catalogue.set_up(info, None, {})
    return call.page(
        "cardboard.html",
        info=info,
        players=setup.players,
        options=cardboard.offered_options(info),
        pickers=info.pickers(),
        max_name=MAX_NAME,
        symbols=symbols_of(info),
        scored=screen_of(info).score_sheet is not None,
        parts=_parts(setup, ()),
    )


@route("POST", "/games/{game}/table/parts")
def cardboard_parts(call: Call) -> Json:
    """The parts of the page that depend on the players and options, by their ids."""
    body = call.body(Players)
    return dict(_parts(catalogue.set_up(_game(call), body.players, body.options), body.names))


@route("POST", "/games/{game}/table/scores")
def cardboard_scores(call: Call) -> str:
    info, body = _game(call), call.body(FilledPad)
    sheet = screen_of(info).score_sheet
    if sheet is None:
        raise Refused(404, NO_PAGE)
    box = open_box(catalogue.set_up(info, body.players, body.options))
    names, fields = _names(box.seats, body.names), sheet.fields(box)
    counts = score_pad.read_counts(fields, names, body.counts)
    scored = sheet.score(box, counts)
    macros = TEMPLATES.macros("cardboard_parts.html")
    has_clubs = not call.host.page_values["on_device"] and body.players > 1
    link = _club_link(info, names, scored) if has_clubs else ""
    return macros.scores(_pen(names), scored, score_pad.unmarked(fields, counts), link)


def _club_link(info: GameInfo, names: Sequence[str], scored: Scored) -> str:
    """A club's form for a result, filled in. A game without a total gives only places."""
    totals = next((row.points for row in scored.rows if row.name == "total"), ())
    query = {"game": [info.name], "names": names, "scores": totals, "places": scored.places}
    return f"/clubs/enter?{urlencode(query, doseq=True)}"


def _game(call: Call) -> GameInfo:
    info = call.game()
    if not info.has(cardboard.FILE):
        raise Refused(404, NO_PAGE)
    return info


def _parts(setup: Setup, given: Sequence[str]) -> dict[str, Markup]:
    box, guide = open_box(setup), cardboard.guide(setup)
    sheet, macros = screen_of(setup.info).score_sheet, TEMPLATES.macros("cardboard_parts.html")
    parts = {"checklist": macros.checklist(guide), "script": guide.script}
    if sheet is not None:
        groups: dict[str, list[Field]] = {}
        for field in sheet.fields(box):
            groups.setdefault(field.group, []).append(field)
        parts["pad"] = macros.pad(_pen(_names(box.seats, given)), guide.pad_note, groups)
    return parts


def _names(seats: int, given: Sequence[str]) -> list[str]:
    typed = [*given, *[""] * seats]
    return [tidy_name(typed[seat]) or f"Player {seat + 1}" for seat in range(seats)]


def _pen(names: Sequence[str]) -> Pen:
    return Pen(Roster(tuple(Occupant(name, seat) for seat, name in enumerate(names))))
