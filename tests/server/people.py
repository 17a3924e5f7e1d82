"""Browsers as the server sees them, and mocks of a push service and a mail server on loopback."""

import base64
import email
import email.policy
import json
import re
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from queue import Queue

import http_ece
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from petteia.server.settings import Smtp
from tests.server.helpers import Table


class Browser:
    """Its own cookie and tokens, on a client that others share."""

    def __init__(self, http):
        self.http, self.cookie, self.tokens = http, "", {}

    def send(self, method, path, body=None, token=None, **headers):
        headers |= {"Cookie": self.cookie} | ({"Authorization": f"Bearer {token}"} if token else {})
        sent = None if method == "GET" else body or {}
        response = self.http.request(method, path, json=sent, headers=headers)
        self.http.cookies.clear()
        self.cookie = response.headers.get("set-cookie", self.cookie).partition(";")[0]
        return response

    def ok(self, method, path, /, **body):
        response = self.send(method, path, body)
        assert response.status_code == 200, response.text
        return response

    def post(self, path, /, **body):
        return self.ok("POST", path, **body).json()

    def get(self, path):
        return self.ok("GET", path).text

    def sync(self):
        """What the home page does."""
        player = self.post("/api/me/seats", tables=self.tokens, everywhere=True)
        for id, granted in player["tables"].items():
            self.tokens.setdefault(id, []).extend(granted)
        return player

    def sit(self, table, *seats):
        self.tokens[table.made["id"]] = [table.token(seat) for seat in seats]
        self.sync()
        return self

    def at(self, id):
        """The table as this browser's latest token sees it."""
        self.sync()
        return self.send("GET", f"/api/tables/{id}", token=self.tokens[id][-1]).json()

    def act(self, id, route, **body):
        response = self.send("POST", f"/api/tables/{id}/{route}", body, self.tokens[id][-1])
        assert response.status_code == 200, response.text

    def code(self):
        return re.search(r'class="code">(.*?)<', self.post("/api/me/codes")["html"])[1]

    def another_device(self):
        other = Browser(self.http)
        other.post("/api/me/devices", code=self.code())
        return other


def two_players(http, **fields):
    fields = {"names": ["Ann"], "options": {"max_rounds": 1}} | fields
    table = Table.new(http, "concordia", ["human", "open"], **fields)
    table.seat_guest(name="Bea")
    return table, Browser(http).sit(table, 0), Browser(http).sit(table, 1)


def club_of(http, *names):
    """The club's address, and a browser for each member. The first is its organiser."""
    people = [Browser(http) for _ in names]
    path = people[0].post("/api/clubs", title="Tuesdays", name=names[0])["url"]
    for person, name in zip(people[1:], names[1:], strict=True):
        person.post("/api/clubs/join", invitation=invitation_of(people[0], path), name=name)
    return path, people


def invitation_of(organiser, path):
    return re.search(r"/clubs/join#([\w-]+)", organiser.get(path))[1]


def member_ids(person, path):
    found = re.findall(r'/members/(\w+)"><bdi>(.*?)</bdi>', person.get(path))
    return {name: id for id, name in found}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        if found := condition():
            return found
        time.sleep(0.02)
    raise AssertionError("it never came to pass")


def base64url(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class PushService(HTTPServer):
    """It stands for a browser too, and so holds the keys that decrypt."""

    AUTH = b"sixteen bytes..."

    def __init__(self):
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                status = service.refusals.pop() if service.refusals else 201
                service.heard.put((self.path, self.headers, body))
                self.send_response(status)
                self.end_headers()

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.heard, self.refusals = f"http://127.0.0.1:{self.server_port}", Queue(), []
        self.key = ec.generate_private_key(ec.SECP256R1())

    def subscription(self, name):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": base64url(point), "auth": base64url(self.AUTH)}
        return {"endpoint": f"{self.url}/{name}", "keys": keys, "expirationTime": None}

    def subscribe(self, browser, name):
        browser.post("/api/me/push", **self.subscription(name))
        assert "how you will hear" in self.next()[1]["text"]

    def next(self):
        """Whom it was for, and what it said."""
        path, self.headers, body = self.heard.get(timeout=30)
        plain = http_ece.decrypt(body, private_key=self.key, auth_secret=self.AUTH)
        return path[1:], json.loads(plain)


@contextmanager
def push_service():
    with PushService() as service:
        threading.Thread(target=service.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.shutdown()


class MailServer:
    def __init__(self):
        self.heard, self.port = Queue(), free_port()
        self.smtp = Smtp("127.0.0.1", self.port, False, "", "", "games@example.org")

    async def handle_DATA(self, server, session, envelope):
        self.heard.put(envelope)
        return "250 OK"

    def next(self):
        envelope = self.heard.get(timeout=30)
        self.recipients = envelope.rcpt_tos
        return email.message_from_bytes(envelope.content, policy=email.policy.default)

    def confirm(self, browser, address):
        browser.post("/api/me/mail", address=address)
        code = re.search(r"/mail/confirm#(\S+)", self.next().get_content())[1]
        Browser(browser.http).post("/mail/confirm", code=code)


@contextmanager
def mail_server(**options):
    server = MailServer()
    controller = Controller(server, hostname="127.0.0.1", port=server.port, **options)
    controller.start()
    try:
        yield server
    finally:
        controller.stop()


def certificate_in(folder):
    """A self-signed one for localhost, and its key."""
    certificate, key = folder / "fullchain.pem", folder / "privkey.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext"
    rest = "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate
    subprocess.run([*request.split(), *rest], check=True, capture_output=True)
    return certificate, key


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]
