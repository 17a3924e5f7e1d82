"""The operator's browser: its one address, and the password."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.running import Server

RELEASED = Path(__file__).parents[1] / "records" / "databases" / "0001.sqlite"


@pytest.fixture
def start(tmp_path):
    servers = []

    def started(*flags, **options):
        servers.append(Server(tmp_path, *flags, **options))
        return servers[-1]

    yield started
    for server in servers:
        server.kill()


def store_a_game(page, server, origin, lesson):
    """As version 0.1 did."""
    made = server.table("concordia", ["human", "human"])
    page.goto(f"{origin}/health")
    stored = {"tables": {made["id"]: {made["seats"][0]["token"]: 0}}, "learnt.xidit": [lesson]}
    page.evaluate(
        "all => { for (const k in all) localStorage[`petteia.${k}`] = JSON.stringify(all[k]) }",
        stored,
    )
    return made["id"]


def test_seats_stored_under_any_address_come_together(new_page, start, tmp_path):
    server = start("--host", "127.0.0.2", database=shutil.copy(RELEASED, tmp_path))
    page = new_page()
    origins = [f"http://{host}:{server.port}" for host in ("localhost", "127.0.0.2", "127.0.0.1")]
    ids = [store_a_game(page, server, origin, str(n)) for n, origin in enumerate(origins)]
    page.goto(server.url, wait_until="commit")
    expect(page.locator("[data-table]")).to_have_count(3, timeout=30_000)
    assert page.url == f"{server.url}/"
    assert sorted(page.evaluate("JSON.parse(localStorage['petteia.learnt.xidit'])")) == [*"012"]

    page.evaluate("id => import('/static/storage.js').then(each => each.forgetTable(id))", ids[0])
    page.goto(origins[0], wait_until="commit")
    page.wait_for_url(f"{server.url}/")
    expect(page.locator("[data-table]")).to_have_count(2)


def test_the_printed_link_lets_a_friend_make_tables(new_page, start):
    server = start("--url", "https://games.invalid")
    printed = (server.process.stdout.readline() for _ in range(4))
    fragment = next(line for line in printed if "#" in line).strip().partition("#")[2]
    page = new_page()
    page.goto(server.url)
    page.click("button[data-new=concordia]")
    page.click("#new-concordia [type=submit]")
    page.click("#password[open] >> text=Cancel")
    expect(page.locator("#new-concordia .error")).to_contain_text("needs a password")
    page.goto(f"{server.url}/health")
    page.goto(f"{server.url}/#{fragment}")
    page.wait_for_url(f"{server.url}/")
    server.restart()
    page.click("button[data-new=concordia]")
    page.click("#new-concordia [type=submit]")
    page.wait_for_url("**/tables/*")
