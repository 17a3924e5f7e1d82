"""Each screen check must fail a screen that has its fault."""

import dataclasses

import pytest
from markupsafe import Markup

import petteia
from petteia.games.xidit import screen
from petteia.screen import Scene
from petteia.testing import NonConformance
from petteia.testing.screens import check_screen, check_screens

DRAW = screen.SCREEN.draw


def first_move(scene):
    return next(iter(scene.legal), "start 1")


def secret(scene):
    return Markup(f"<g>{scene.seat}</g>")


def spend(scene):
    scene.state.players[0].gold += 1
    return ""


ADDED = {
    "no symbol has the id 'i-gone'": lambda scene: '<use href="#i-gone"/>',
    "nothing is drawn at the place 'atlantis'": lambda scene: '<g data-at="atlantis"/>',
    "two things have the key 'twice'": lambda scene: '<g data-key="twice"/>' * 2,
    "shown too early": lambda scene: "<g data-result/>",
    "a name has become HTML": lambda scene: f"<text>{scene.name(0)}</text>",
    "not bidi-isolated": lambda scene: Markup.escape(scene.roster.occupants[0].name),
    "a draft is HTML": lambda scene: f"<text>{scene.draft}</text>",
    "which is refused": lambda scene: f"<g{scene.act(first_move(scene), 'order red')}/>",
    "not asked, yet has something to click": lambda scene: f"<g{scene.edit('x', 'Edit')}/>",
    "a public part is not the same": lambda scene: scene.public(secret),
    "drawing changed its view": spend,
}


def caught(monkeypatch, message, draw, **options):
    monkeypatch.setattr(screen, "SCREEN", dataclasses.replace(screen.SCREEN, draw=draw))
    with pytest.raises(NonConformance, match=message):
        check_screen(petteia.new("xidit", 3, 1), **options)


def test_the_screen_without_a_fault_passes():
    check_screen(petteia.new("xidit", 3, 1), bar=())


@pytest.mark.parametrize("message", ADDED)
def test_a_faulty_piece(monkeypatch, message):
    def draw(scene):
        drawing = DRAW(scene)
        return dataclasses.replace(drawing, pieces=[*drawing.pieces, ADDED[message](scene)])

    caught(monkeypatch, message, draw)


def test_a_control_that_is_made_but_not_drawn(monkeypatch):
    def draw(scene):
        DRAW(scene)
        return DRAW(Scene(scene.view.unasked(), scene.roster))

    caught(monkeypatch, "no click plays", draw)


def test_a_move_left_to_the_bar(monkeypatch):
    def draw(scene):
        return dataclasses.replace(DRAW(scene), bar=[first_move(scene)])

    caught(monkeypatch, "left to a button in the bar", draw, bar=())


def test_an_empty_prompt(monkeypatch):
    def draw(scene):
        return dataclasses.replace(DRAW(scene), prompt="" if scene.step else " ")

    caught(monkeypatch, "the prompt is empty", draw)


def test_a_kind_of_question_that_no_moment_puts():
    with pytest.raises(NonConformance, match=r"no moment asks .*order"):
        check_screens({"first": petteia.new("xidit", 3, 1)})
