"""Who can get a seat, and what they then see."""

import pytest

from tests.server.helpers import Page, Table


@pytest.fixture
def table(client):
    table = Table.new(client, "perikles", ["human", "open", "open"], private_messages=True)
    for name in ("Bea", "Cy"):
        table.seat_guest(name=name)
    return table


def reissued(table, seat):
    return table.post(0, f"seats/{seat}/reissue").json()["invitation"].partition("=")[2]


def test_a_reissued_link_works_only_once_a_third_person_confirms_it(table):
    code = reissued(table, 1)
    assert "Cy must first confirm" in table.post(None, "seats", invitation=code).json()["reason"]
    assert table.post(0, "seats/1/confirm", agree=True).status_code == 403
    with Page(table, 2) as page:
        page.until("banner", "confirm-link")
    table.post(2, "seats/1/confirm", agree=True)
    assert table.post(None, "seats", invitation=code).json()["seat"] == 1


def test_a_refused_link_never_works(table):
    code = reissued(table, 1)
    table.post(2, "seats/1/confirm", agree=False)
    assert table.post(None, "seats", invitation=code).status_code == 403


def test_the_only_witness_cannot_be_revoked_too(table):
    code = reissued(table, 1)
    assert "petteia link" in table.post(0, "seats/2/reissue").json()["reason"]
    assert table.post(None, "seats", invitation=code).status_code == 409


def test_a_second_seat_of_the_hosts_is_no_witness(client):
    table = Table.new(client, "perikles", ["human", "open", "open", "open"])
    for name in ("Bea", "Cy"):
        table.seat_guest(name=name)
    table.made["seats"][3] = table.post(0, "seats").json()
    reissued(table, 1)
    assert table.post(3, "seats/1/confirm", agree=True).status_code == 403


@pytest.mark.parametrize("holder", [0, 2, "host"])
def test_a_holder_of_another_place_cannot_take_a_reissued_seat(table, holder):
    code = reissued(table, 1)
    table.post(2, "seats/1/confirm", agree=True)
    assert table.post(holder, "seats", invitation=code).status_code == 403


def test_a_new_link_hears_no_earlier_private_message(table):
    table.post(1, "chat", text="from Bea", to=2)
    table.post(2, "chat", text="to Bea", to=1)
    table.made["invitation"] = f"={reissued(table, 1)}"
    table.post(2, "seats/1/confirm", agree=True)
    table.seat_guest()
    table.post(2, "chat", text="later", to=1)
    assert {"from Bea", "to Bea", "later"} & set(table.chat(1)) == {"later"}
    assert {"from Bea", "to Bea", "later"} <= set(table.chat(2))
    with Page(table, 1) as page:
        page.until("said", "later")
        assert "to Bea" not in page.regions["said"]


def test_a_tables_id_does_not_open_its_chat(table):
    table.post(1, "chat", text="My address is")
    assert "My address is" in table.chat("host")
    assert table.chat() == ["Bea sat down.", "Cy sat down."]


@pytest.mark.parametrize(("by", "status"), [(0, 403), (1, 200)], ids=["removed", "left"])
def test_a_removed_guest_cannot_come_back_by_the_old_invitation(client, by, status):
    table = Table.new(client, "concordia", ["human", "open"], waiting_room=True)
    table.seat_guest()
    table.post(by, "seats/1", kind="open")
    code = table.made["invitation"].partition("=")[2]
    assert table.post(None, "seats", invitation=code).status_code == status


@pytest.mark.parametrize(("hints", "status"), [(None, 403), (True, 409)])
def test_hints_against_bots_end_when_a_friend_takes_a_bots_place(client, hints, status):
    table = Table.new(client, "concordia", ["human", "easy"], waiting_room=True, hints=hints)
    table.post(0, "seats/1", kind="open")
    table.made["invitation"] = table.post(0, "invitations").json()["invitation"]
    table.seat_guest()
    table.post(0, "start")
    # The guest is not to move, which is the next thing that the route checks.
    assert client.post(f"{table.path[4:]}/hint", headers=table.headers(1)).status_code == status


def test_the_host_gives_an_abandoned_seat_to_a_bot_until_its_person_returns(client):
    table = Table.new(client, "concordia", ["human", "open"])
    table.seat_guest(name="Bea")
    with Page(table, 1):
        assert table.post(0, "seats/1", kind="easy").status_code == 409
    assert table.post(1, "seats/0", kind="easy").status_code == 403
    table.play(0, "play diplomat")
    assert table.post(0, "seats/1", kind="easy").status_code == 200
    table.until(0, lambda seen: seen["prompt"])
    assert table.post(1, "stand-in", bot=None).json()["seats"][1]["stand_in"] is None
