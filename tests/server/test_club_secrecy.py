"""Alerts, clubs and exports are the same, byte for byte, whatever the rules hide."""

import re

import pytest

import petteia
from petteia.table.state.seating import Seat, Seating
from tests.server.helpers import Calendar, game_at
from tests.server.people import club_of, mail_server, push_service

RANDOM_IDS = re.compile(r"\b[0-9a-f]{16}(?:[0-9a-f]{16})?\b")


def told(serve, database, game, secret=None):
    """All that the third seat and an onlooker get, after the first does something in secret."""
    with push_service() as pushes, mail_server() as mails:
        http = serve(Calendar(), database, push_hosts=(pushes.url,), smtp=mails.smtp)
        club, (ann, cy, di) = club_of(http, "Ann", "Cy", "Di")
        seats = [Seat("human", name) for name in ("Ann", "Bea", "Cy")]
        seating = Seating(seats, private_messages=True, club=club.rpartition("/")[2])
        keys = http.portal.call(http.app.state.server.create_table, game.copy(), seating)
        id = keys.id
        for person, seat in ((ann, 0), (cy, 2)):
            person.tokens[id] = [keys.tokens[seat]]
            person.sync()
        pushes.subscribe(cy, "cy")
        mails.confirm(cy, "cy@example.org")
        if secret:
            secret(ann, id)
        heard = [cy.send("POST", f"/tables/{id}/alerts", token=cy.tokens[id][0]).text]
        pages = club, f"{club}/history", f"{club}/results.csv", "/api/me/export", "/me"
        heard += [person.get(page) for person in (cy, di) for page in pages]
        ann.act(id, "seats/2", kind="easy")  # which alerts Cy
        heard += [str(pushes.next()), mails.next().get_content()]
        hidden = [*keys.tokens, cy.cookie.partition("=")[2], game.record().seed]
        assert [each for each in hidden if each in "".join(heard)] == []
        assert id in heard[1] and "your seat" in heard[-1]
        serve.stop()
    return [RANDOM_IDS.sub("ID", text) for text in heard]


def whisper(person, id):
    person.act(id, "chat", text="A truce?", to=1)


def pick(person, id):
    person.act(id, "moves", prompt=person.at(id)["prompt"], move="order red")


@pytest.mark.slow
def test_another_deal_and_a_private_message_change_nothing(serve, tmp_path):
    one = petteia.new("perikles", 3, 10**12)
    others = (petteia.new("perikles", 3, 10**12 + n) for n in range(1, 99))
    other = next(game for game in others if game.to_move == one.to_move)
    assert told(serve, tmp_path / "a.db", one) == told(serve, tmp_path / "b.db", other, whisper)


@pytest.mark.slow
def test_a_sealed_pick_changes_nothing(serve, tmp_path):
    game = game_at("xidit", 3, lambda game: len(game.to_move) == 3, seed=10**12)
    assert told(serve, tmp_path / "a.db", game) == told(serve, tmp_path / "b.db", game, pick)
