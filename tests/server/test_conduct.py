"""Chat, stand-ins, clocks and consent."""

from tests.server.helpers import Calendar, Page, Table

DAY = 86_400


def people(client, count=3, **fields):
    return Table.new(client, "concordia", ["human"] * count, **fields)


def clocks(table):
    return [
        (seat["clock"]["left"], seat["clock"]["since"] is not None) for seat in table.get()["seats"]
    ]


def test_a_private_message_reaches_two_seats_and_sends_nothing_to_others(client):
    assert people(client).post(0, "chat", text="psst", to=1).status_code == 403
    table = people(client, private_messages=True)
    with Page(table, 1) as partner, Page(table, 2) as rival, Page(table) as spectator:
        table.post(0, "chat", text="first")
        rival.until("said", "first")
        table.post(0, "chat", text="psst", to=1)
        partner.until("said", "psst")
        table.post(0, "chat", text="<b>all</b>")
        assert "&lt;b&gt;all" in rival.receive()["sidebar"]["regions"]["said"]
        assert "psst" not in "".join(rival.heard)
        table.post(0, "resign")
        spectator.until("said", "resigned")
        assert "first" not in "".join(spectator.heard)
    assert [len(table.chat(seat)) for seat in (0, 1, 2, None)] == [4, 4, 3, 1]
    assert table.post(None, "chat", text="boo").status_code == 401


def test_presence_follows_open_pages(client):
    table = people(client, 2)

    def sees(page, here):
        while [s["here"] for s in page.receive().get("sidebar", {}).get("seats", ())] != here:
            pass

    with Page(table, 0) as page:
        with Page(table, 1):
            sees(page, [True, True])
        sees(page, [True, False])


def test_a_seat_is_handed_to_a_bot_and_taken_back_but_resigning_is_final(client):
    table = people(client, 2)
    stale = table.get(0)["prompt"]
    table.post(0, "stand-in", bot="easy")
    table.until(1, lambda seen: seen["prompt"])
    table.post(0, "stand-in", bot=None)
    table.post(1, "resign")
    assert table.until(0, lambda seen: seen["prompt"])["prompt"] != stale
    assert table.post(1, "stand-in", bot=None).status_code == 409
    assert table.post(0, "stand-in", bot="os:system").status_code == 422


def test_a_bank_runs_gains_its_increment_and_can_be_paused(serve):
    calendar = Calendar()
    table = people(serve(calendar), 2, clocks={"bank": 100, "increment": 10})
    calendar.day += 30
    table.play(0, "play diplomat")
    assert clocks(table) == [(70, False), (110, True)]
    calendar.day += 5
    table.post(0, "clocks", paused=True)
    calendar.day += DAY
    table.post(1, "clocks", paused=False)
    assert clocks(table) == [(70, False), (105, True)]


def test_a_bot_stands_in_when_the_days_run_out(serve):
    calendar = Calendar()
    table = people(serve(calendar), 2, clocks={"days": 2})
    calendar.day += 2 * DAY + 1
    assert table.until(1, lambda seen: seen["prompt"])["seats"][0]["stand_in"]
    assert "ran out of time" in table.chat()[-1]
    assert table.post(0, "stand-in", bot=None).json()["seats"][0]["clock"]["left"] == 2 * DAY


def test_undo_past_a_rivals_move_needs_everyone(client):
    table = people(client)
    start = table.get(0)["view"]
    table.play(0, "play diplomat")
    table.play(1, "play mercator")
    assert table.post(0, "undo").status_code == 422
    refused = table.post(0, "rewind").json()["undo_request"]["id"]
    table.post(1, "consent", request=refused, agree=True)
    assert table.post(2, "consent", request=refused, agree=False).json()["undo_request"] is None
    asked = table.post(0, "rewind").json()["undo_request"]["id"]
    assert table.post(2, "consent", request=refused, agree=True).status_code == 409
    table.post(2, "consent", request=asked, agree=True)
    assert table.get(1)["prompt"]
    table.post(1, "consent", request=asked, agree=True)
    assert table.get(0)["view"] == start


def test_what_happened_since_a_seats_move_is_marked_and_replayed(client):
    table = people(client)
    table.play(0, "play diplomat")
    table.play(1, "play mercator", "done")
    with Page(table, 0, pace=0.001) as page:
        lines, read = page.first["log"]["add"], page.first["read"]
        assert "Diplomat" in "".join(lines[:read]) and "Mercator" in lines[read]
        page.socket.send_json({"recap": True})
        assert page.next()["log"] == {"keep": read, "add": []}
        assert "Mercator" in page.next()["log"]["add"][0]
