import json
import re
import ssl
from base64 import urlsafe_b64decode

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils

from petteia.server.alerts import mail, push
from petteia.server.errors import ServerError
from petteia.server.storage import schema
from petteia.server.storage.rows import all_of
from petteia.table.errors import Refused
from petteia.table.state import actions, reminders
from petteia.table.state.time_off import QuietHours
from tests.server.helpers import Calendar, Table
from tests.server.people import (
    Browser,
    certificate_in,
    mail_server,
    push_service,
    two_players,
    wait_until,
)

DAY = 86_400


@pytest.fixture
def pushes():
    with push_service() as service:
        yield service


@pytest.fixture
def mails():
    with mail_server() as server:
        yield server


def queued(http):
    with http.app.state.server.store.engine.connect() as connection:
        return all_of(connection, schema.outbox)


def reach(browser, table):
    path = f"/tables/{table.made['id']}/alerts"
    return browser.send("POST", path, token=browser.tokens[table.made["id"]][0]).text


def test_a_turn_is_pushed_encrypted_and_signed(serve, pushes):
    table, _, bea = two_players(serve(push_hosts=(pushes.url,)))
    pushes.subscribe(bea, "bea")
    table.play(0, "play diplomat")
    said = {"text": "Bea, it is your turn in Concordia.", "path": f"{table.path[4:]}?alert"}
    assert pushes.next() == ("bea", said)
    token, key = re.fullmatch("vapid t=(.*),k=(.*)", pushes.headers["Authorization"]).groups()
    assert key == json.loads(bea.get("/api/me/push"))["key"]
    signed, _, signature = token.rpartition(".")
    point, pair = (urlsafe_b64decode(f"{each}==") for each in (key, signature))
    der = utils.encode_dss_signature(int.from_bytes(pair[:32]), int.from_bytes(pair[32:]))
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    public.verify(der, signed.encode(), ec.ECDSA(hashes.SHA256()))
    assert json.loads(urlsafe_b64decode(signed.partition(".")[2] + "=="))["aud"] == pushes.url


def test_only_the_browsers_services_and_listed_hosts_are_allowed(client, pushes):
    _, ann, _ = two_players(client)
    assert "--push-host" in ann.send("POST", "/api/me/push", pushes.subscription("x")).text
    assert pushes.heard.empty()
    # `check` only reads the address.
    for host in ("fcm.googleapis.com", "web.push.apple.com", "wns2-by3p.notify.windows.com"):
        push.check(f"https://{host}/x", ())
        for near in (f"http://{host}/", f"https://{host}.invalid/", f"https://{host}@a.invalid/"):
            with pytest.raises(Refused):
                push.check(near, ())


def test_keys_that_are_no_keys_are_refused(serve, pushes):
    _, ann, _ = two_players(serve(push_hosts=(pushes.url,)))
    for key in ("A", "AAAA", "B" * 87):
        body = pushes.subscription("x") | {"keys": {"p256dh": key, "auth": "AAAA"}}
        assert "not valid" in ann.send("POST", "/api/me/push", body).json()["reason"]


@pytest.mark.parametrize("answered", [False, True])
def test_a_failed_push_outlasts_a_restart_unless_it_is_stale(serve, pushes, answered):
    clock = Calendar()
    table, _, bea = two_players(serve(clock, push_hosts=(pushes.url,)), options={})
    pushes.subscribe(bea, "bea")
    pushes.refusals.append(503)
    table.play(0, "play diplomat")
    pushes.next()
    wait_until(lambda: [row for row in queued(table.http) if 0 < row.due - clock.day < 10])
    if answered:
        table.play(1, "play diplomat")
    serve.stop()
    clock.day += 10
    http = serve(clock, push_hosts=(pushes.url,))
    wait_until(lambda: not queued(http))
    assert pushes.heard.qsize() == (not answered)


def test_a_table_shows_whom_nothing_reaches_and_notices_a_dead_subscription(serve, pushes):
    table, ann, bea = two_players(serve(push_hosts=(pushes.url,)), clocks={"days": 1})
    assert "reach <bdi>Ann</bdi>, <bdi>Bea</bdi>." in reach(ann, table)
    assert "waiting for Ann." in reach(bea, table) and "data-ask" in reach(bea, table)
    pushes.subscribe(bea, "bea")
    assert "reach <bdi>Ann</bdi>." in reach(ann, table) and "data-ask" not in reach(bea, table)
    pushes.refusals.append(410)
    table.play(0, "play diplomat")
    wait_until(lambda: "<bdi>Bea</bdi>" in reach(ann, table))
    assert Browser(ann.http).send("POST", f"{table.path[4:]}/alerts").status_code == 401


@pytest.mark.parametrize(("clocks", "length"), [({"days": 2}, 2 * DAY), ({"bank": 900}, 900)])
def test_one_reminder_comes_before_a_clock_runs_out(serve, pushes, clocks, length):
    clock = Calendar()
    table, _, bea = two_players(serve(clock, push_hosts=(pushes.url,)), clocks=clocks)
    pushes.subscribe(bea, "bea")
    table.play(0, "play diplomat")
    assert "it is your turn" in pushes.next()[1]["text"]
    clock.day += 0.92 * length
    assert "running out" in pushes.next()[1]["text"]
    table.post(0, "chat", text="Bea?")
    assert table.get()["seats"][1]["stand_in"] is None
    clock.day += 0.1 * length
    assert "running out" not in pushes.next()[1]["text"]


def test_quiet_hours_hold_an_alert_back_and_put_the_reminder_off(serve, pushes):
    clock = Calendar()
    clock.day = 11_574 * DAY  # at midnight
    table, _, bea = two_players(serve(clock, push_hosts=(pushes.url,)), clocks={"days": 1})
    pushes.subscribe(bea, "bea")
    live = table.http.app.state.server.tables._tables[table.made["id"]]
    night = QuietHours("UTC", 23 * 60, 7 * 60)
    table.http.portal.call(live.change, lambda state: actions.set_quiet_hours(state, 1, night))
    table.play(0, "play diplomat")
    wait_until(lambda: [row for row in queued(table.http) if row.due == clock.day + 7 * 3600])
    # Its clock runs 16 hours today, and has a quarter left after 2 more tomorrow.
    assert reminders.times(live.state.seating)[0] - clock.day == pytest.approx(33 * 3600, abs=60)
    assert pushes.heard.empty()
    clock.day += 7 * 3600
    assert "it is your turn" in pushes.next()[1]["text"]


def test_a_host_hears_when_the_room_is_full_and_a_solo_player_hears_nothing(serve, pushes):
    http = serve(push_hosts=(pushes.url,))
    solo = Table.new(http, "concordia", ["human", "easy"])
    room = Table.new(http, "concordia", ["human", "open"], waiting_room=True)
    pushes.subscribe(Browser(http).sit(solo, 0).sit(room, 0), "ann")
    solo.play(0, "play diplomat")
    solo.until(0, lambda seen: seen["prompt"])
    room.seat_guest()
    assert "waits for you to start" in pushes.next()[1]["text"]
    assert pushes.heard.empty()


def test_mail_goes_only_to_a_confirmed_address_until_it_is_stopped(serve, mails):
    table, ann, bea = two_players(serve(smtp=mails.smtp), options={}, clocks={"days": 1})
    ann.post("/api/me/mail", address="ann@example.org")
    mails.next()
    mails.confirm(bea, " Bea@Example.org ")
    table.play(0, "play diplomat")
    message = mails.next()
    assert message["Subject"] == "Bea, it is your turn in Concordia."
    assert mails.recipients == ["bea@example.org"]
    stop = message["List-Unsubscribe"].strip("<>")
    assert stop in message.get_content()
    assert table.http.get(stop).status_code == 200 and "<bdi>Bea" not in reach(ann, table)
    table.http.post(stop, data={"List-Unsubscribe": "One-Click"}).raise_for_status()
    assert "<bdi>Bea" in reach(ann, table)
    table.play(1, "play diplomat")
    mails.confirm(bea, "last@example.org")  # the next mail is this one, and not Ann's turn


def test_a_confirmed_address_brings_a_player_back(serve, mails):
    table, ann, _ = two_players(serve(smtp=mails.smtp))
    mails.confirm(ann, "ann@example.org")
    phone = Browser(ann.http)
    answers = [phone.post("/api/me/mailed-codes", address=f"{n}@example.org") for n in ("x", "ann")]
    assert answers[0] == answers[1]
    phone.post("/api/me/devices", code=re.search(r"#device=\S+", mails.next().get_content())[0])
    assert phone.at(table.made["id"])["seat"] == 0


def test_peoples_text_stays_text_in_mail(serve, mails):
    _, ann, _ = two_players(serve(smtp=mails.smtp))
    for address in ("a@example.org\r\nBcc: b@example.org", "a@example.org,b@example.org", "a"):
        assert ann.send("POST", "/api/me/mail", {"address": address}).status_code == 422
    for name, shown in (("=?utf-8?q?=0ABcc:_b?=", "= ?utf-8?q?=0ABcc:_b?="), ("Ζωή", "Ζωή")):
        mail.send(mails.smtp, "a@example.org", name, "link", "stop")
        message = mails.next()
        assert (message["Subject"], message["Bcc"]) == (shown, None)
        assert message.get_content().startswith(name)


def test_mail_goes_to_another_machine_only_over_tls(mails, monkeypatch):
    monkeypatch.setattr(mail, "LOOPBACK", ())
    with pytest.raises(Refused, match="STARTTLS"):
        mail.send(mails.smtp, "a@example.org", "Hello", "link", "stop")
    assert mails.heard.empty()


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_mail_signs_in_over_tls_to_a_server_that_it_trusts(tmp_path, monkeypatch, scheme):
    def check(server, session, envelope, mechanism, given):
        logins.append(tuple(given))
        return AuthResult(success=True)

    (certificate, key), logins = certificate_in(tmp_path), []
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    options = {"ssl_context" if scheme == "smtps" else "tls_context": context}
    monkeypatch.setattr(mail, "LOOPBACK", ())
    with mail_server(authenticator=check, auth_require_tls=False, **options) as mails:
        smtp = mail.checked_smtp(f"{scheme}://me:p%40ss@localhost:{mails.port}", "g@example.org")
        with pytest.raises(Refused, match="certificate"):
            mail.send(smtp, "a@example.org", "Hello", "link", "stop")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        mail.send(smtp, "a@example.org", "Hello", "link", "stop")
        assert (mails.next()["Subject"], logins) == ("Hello", [(b"me", b"p@ss")])


@pytest.mark.parametrize("url", ["mail.invalid", "http://u:secret@a:1", "smtp://u:secret@a:x"])
def test_a_bad_smtp_address_is_refused_without_its_password(url):
    with pytest.raises(ServerError, match="--smtp must read") as error:
        mail.checked_smtp(url, "a@example.org")
    assert "secret" not in str(error.value)


def test_several_processes_send_each_alert_once(serve, pushes, mails, postgresql):
    clock = Calendar()
    clients = [serve(clock, postgresql, push_hosts=(pushes.url,), smtp=mails.smtp) for _ in "abc"]
    table, _, bea = two_players(clients[0], options={}, clocks={"days": 1})
    bea.http = clients[1]
    pushes.subscribe(bea, "bea")
    mails.confirm(bea, "bea@example.org")
    for client in clients:
        client.get(table.path)
    table.play(0, "play diplomat")
    assert pushes.next()[1]["text"] == mails.next()["Subject"]
    wait_until(lambda: not queued(clients[0]))
    clock.day += 0.9 * DAY
    assert "running out" in pushes.next()[1]["text"] == mails.next()["Subject"]
    wait_until(lambda: not queued(clients[0]))
    serve.stop()
    assert pushes.heard.empty() and mails.heard.empty()
