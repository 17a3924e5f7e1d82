"""Lessons about options come after the offer of a first game."""

import html

import pytest

import petteia
from petteia.school.lessons.format import lessons_of


@pytest.mark.parametrize(
    ("lesson", "offered", "absent"),
    [
        ("strategy", "data-first-game", '"venus"'),
        ("salt", "/learn/concordia/forum", "data-first-game"),
        ("venus", '"venus": true', "Next lesson"),
    ],
)
def test_what_the_last_step_offers(client, lesson, offered, absent):
    last = len(lessons_of(petteia.games()["concordia"])[lesson].steps) - 1
    body = {"place": [last, 0, ""], "action": "show"}
    sent = client.post(f"/learn/concordia/{lesson}", json=body).raise_for_status().json()
    coach = html.unescape(sent["coach"])
    assert offered in coach
    assert absent not in coach
