"""The files in deploy/, run by the real Caddy and nginx on loopback."""

import json
import os
import shutil
import ssl
import subprocess
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.running import Server, require
from tests.server.helpers import Table
from tests.server.people import Browser, certificate_in, free_port, wait_until

DEPLOY = Path(__file__).parent.parent.parent / "deploy"
PASSWORD = {"Authorization": "Bearer sesame"}


def caddy(folder, port, upstream):
    """Its command, and the certificate to trust. The options only keep it on this machine."""
    options = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
    options += ["auto_https disable_redirects", f"storage file_system {folder}"]
    lines = ["{", *options, "}", f"import {DEPLOY / 'Caddyfile'}"]
    (folder / "Caddyfile").write_text("\n".join(lines))
    settings = f"PETTEIA_DOMAIN=localhost:{port}", f"PETTEIA_UPSTREAM=127.0.0.1:{upstream}"
    homes = f"XDG_CONFIG_HOME={folder}", f"XDG_DATA_HOME={folder}"
    command = ["env", *settings, *homes, "caddy", "run", "--config", folder / "Caddyfile"]
    return command, folder / "pki/authorities/local/root.crt"


def nginx(folder, port, upstream):
    certificate, _ = certificate_in(folder)
    site = (DEPLOY / "nginx.conf").read_text()
    for shipped, local in {
        "/etc/letsencrypt/live/games.example.org": folder,
        "games.example.org": "localhost",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8750": f":{upstream}",
    }.items():
        assert shipped in site
        site = site.replace(shipped, str(local))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{site} }}")
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    return [program, "-e", "stderr", "-c", folder / "nginx.conf"], certificate


@pytest.fixture(params=[caddy, nginx], ids=lambda proxy: proxy.__name__)
def visit(request, tmp_path):
    """Makes a client that comes from one of loopback's addresses, through the proxy."""
    name, port = request.param.__name__, free_port()
    require(name, shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin"))
    with ExitStack() as stack:
        url = f"https://localhost:{port}"
        server = Server(tmp_path, "--url", url, "--password", "sesame")
        stack.callback(server.kill)
        command, certificate = request.param(tmp_path, port, server.port)
        stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        wait_until(lambda: certificate.exists() and certificate.read_text())

        def client(address):
            transport = httpx.HTTPTransport(verify=client.trust, local_address=address)
            return stack.enter_context(httpx.Client(base_url=url, transport=transport, timeout=30))

        def answers():
            try:
                return first.get("/health").is_success
            except httpx.TransportError:
                return False

        client.trust = ssl.create_default_context(cafile=certificate)
        first = client("127.0.0.1")
        wait_until(answers)
        yield client


@pytest.mark.long
def test_tls_cookies_sockets_and_limits(visit):
    http = visit("127.0.0.2")
    asked = {"game": "concordia", "seats": ["human", "human"]}
    table = Table(http, http.post("/api/tables", json=asked, headers=PASSWORD))
    origin = str(http.base_url).rstrip("/")
    assert table.made["seats"][0]["url"].startswith(f"{origin}/tables/")
    ann = Browser(http).sit(table, 0)
    assert ann.cookie.startswith("__Host-") and "Add a device" in ann.get("/me")
    assert ann.send("POST", "/api/me/name", {"name": "Ann"}, Origin=origin).is_success

    address = f"wss{origin[5:]}{table.path}/socket"
    with connect(address, ssl=visit.trust, origin=origin, proxy=None) as socket:
        socket.send(json.dumps({"tokens": [table.token(1)]}))
        table.play(0, "play diplomat")
        while not json.loads(socket.recv(30)).get("prompt"):
            pass

    assert http.post("/api/records", content=b" " * 1_900_000, headers=PASSWORD).status_code == 422

    def guess(client, number):  # a caller's own X-Forwarded-For must count for nothing
        headers = {"Authorization": "Bearer wrong", "X-Forwarded-For": f"192.0.2.{number}"}
        return client.post("/api/tables", json=asked, headers=headers).status_code

    assert [guess(http, number) for number in range(11)] == [401] * 10 + [429]
    assert guess(visit("127.0.0.3"), 0) == 401
