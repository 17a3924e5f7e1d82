import pytest

import petteia
from petteia.server import limits
from tests.server.helpers import Page, Table

pytestmark = pytest.mark.slow

SEATS = ["human", "human"]


def edited(client, *changes):
    text = client.get("/games/concordia/components.toml").text
    for old, new in changes:
        text = text.replace(old, new)
    return text


def test_the_table_and_its_record_follow_an_uploaded_file(client):
    text = edited(client, ("[5, 6, 7, 8, 9]", "[20, 6, 7, 8, 9]"), ('"Mutina"', '"<i>Modena"'))
    table = Table.new(client, "concordia", SEATS, components=text, options={"max_rounds": 1})
    assert table.get()["view"]["table"]["players"][0]["coins"] == 20
    with Page(table, 0) as page:
        sent = client.get(table.path[4:]).text + "".join(page.heard)
    assert "&lt;i&gt;Modena" in sent and "<i>Modena" not in sent
    for seat in (0, 1):
        table.play(seat, "play diplomat")
    again = Table.of(client, petteia.load(client.get(f"{table.path}/record").text))
    assert again.get()["view"] == table.get()["view"]


def test_a_bad_or_slow_file_is_refused_and_the_server_goes_on(client, monkeypatch):
    def refusal(text):
        body = {"game": "concordia", "seats": SEATS, "components": text}
        return client.post("/api/tables", json=body).json()["reason"]

    assert refusal(edited(client, ("slots = 12", "slots = 1200"))).startswith("Line 13")
    assert "not valid TOML" in refusal("/etc/hostname")  # text, never the name of a file
    monkeypatch.setattr(limits, "BOT_SECONDS", 0.001)
    assert refusal(edited(client)).startswith("A trial game with these components took over")
    Table.new(client, "concordia", SEATS).play(0, "play diplomat")
