"""The static site in Chromium: first the server's own tests of play and lessons, then its own."""

import json
import shutil
from contextlib import suppress
from random import Random

import pytest
from playwright.sync_api import Error, expect

import petteia
from tests.browser import test_lessons, test_table
from tests.browser.clicking import click_on, wait_until_asked
from tests.browser.on_site import SiteAsServer
from tests.browser.test_cardboard import (  # noqa: F401
    test_a_tie_is_worked_out_and_everything_survives_a_reload,
)
from tests.browser.test_coach import (  # noqa: F401
    test_a_solved_puzzle_explains_itself_and_raises_the_rating,
    test_the_coach_offers_a_blunder_back,
)
from tests.browser.test_lessons import (  # noqa: F401
    test_a_wrong_move_gets_its_reason_and_the_course_leads_to_a_game,
)
from tests.browser.test_table import (  # noqa: F401
    test_a_record_uploads_replays_downloads_and_is_rematched,
    test_names_stay_text_and_the_live_score_can_be_off,
    test_people_share_one_screen_behind_a_cover,
    test_the_form_takes_a_component_file,
    test_the_home_page_lists_resumes_and_deletes_a_game,
    test_tips_refusals_undo_and_restart,
)
from tests.running import PHONE, Server
from tests.school.test_review import blundered
from tests.server.helpers import game_at
from tests.static_site import SUB_PATH, Site

pytestmark = pytest.mark.long
SLOW = 90_000  # for Python to start on a busy machine
PLAY = """async ([id, tokens, moves]) => {
  const { call } = await import(new URL("requests.js", document.querySelector("[rel=icon]").href));
  for (const [seat, move] of moves) {
    const token = tokens[seat];
    const { prompt } = await (await call(`/api/tables/${id}`, { method: "GET", token })).json();
    await call(`/api/tables/${id}/moves`, { token, body: { prompt, move } });
  }
}"""


@pytest.fixture
def server(site):
    return SiteAsServer(site)


@pytest.fixture
def new_page(new_page, server):
    def open_page(*viewport, **options):
        page = new_page(*viewport, **{"service_workers": "block"} | options)
        page.set_default_timeout(SLOW)
        return server.adopt(page)

    return open_page


@pytest.fixture
def own_site(site, server, tmp_path):
    """A copy that a test may stop or change."""
    shutil.copytree(site.folder, tmp_path / SUB_PATH)
    server.site = own = Site(tmp_path)
    yield own
    own.kill()


def installed(new_page):
    page = new_page(service_workers="allow")
    page.goto("/")
    page.wait_for_selector("[data-offline=saved]")
    return page


def test_a_lesson_leads_to_the_next(new_page):
    test_lessons.test_a_lesson_leads_to_the_next(new_page, "perikles", PHONE)


def test_a_review_is_made_once_and_kept(page, server):
    body = blundered()[0].to_json()
    table = json.loads(server.get("/api/records", method="POST", body=body).text)
    page.goto(f"/tables/{table['id']}/review")
    page.wait_for_selector("#learn", timeout=3 * SLOW)
    page.goto("/settings")
    kept = server.get(f"/tables/{table['id']}/review", method="POST")
    assert json.loads(kept.text)["progress"] == 1


def test_a_whole_game_offline_and_its_link(new_page, own_site):
    page = installed(new_page)
    own_site.kill()
    page.goto("/games/xidit/rules")
    expect(page.locator("#book h1")).to_contain_text("Xidit")
    page.goto("/")
    page.click("button[data-new=concordia]")
    page.select_option("#new-concordia [name=players]", "2")
    page.select_option("#new-concordia [aria-label='Seat 2']", "normal")
    page.click("#new-concordia [type=submit]")
    page.wait_for_url("**/tables/*")
    complaints = []
    page.on("console", lambda line: complaints.append(line.text))
    assert click_on(page, Random(1), 2000) < 2000
    assert [text for text in complaints if "bot" in text] == []  # none fell back on `easy`
    page.click("[data-game-link]")
    link, scores = (
        page.input_value("#game-link"),
        page.get_attribute("[data-result]", "data-result"),
    )
    page.goto("/")
    expect(page.locator(".tallies")).to_contain_text("Normal bot", timeout=SLOW)

    own_site.start()
    friend = new_page()
    friend.goto(link)
    friend.wait_for_url("**/replay")
    friend.goto(friend.url.removesuffix("/replay"))
    assert friend.get_attribute("[data-result]", "data-result") == scores


def test_one_seed_and_its_moves_give_one_record_on_both_hosts(page, server, tmp_path):
    real, game = Server(tmp_path), game_at("concordia", 2, lambda game: game.result)
    records = []
    try:
        for host in (server, real):
            table = host.table("concordia", ["human"] * 2, seed=game.record().seed)
            if host is real:
                page.goto(real.url)
            tokens = [seat["token"] for seat in table["seats"]]
            page.evaluate(PLAY, [table["id"], tokens, game.record().moves])
            records.append(host.http.get(f"/api/tables/{table['id']}/record").text)
    finally:
        real.kill()
    assert records[0] == records[1]
    assert petteia.load(records[0]).result == game.result

    page.goto("/settings")
    for name, info in petteia.games().items():  # each game's chance is the same under WebAssembly
        played = game_at(name, info.players[1], lambda game: game.result).record().to_json()
        assert json.loads(server.get("/api/records", method="POST", body=played).text)["over"]


def test_a_move_survives_a_killed_tab_and_shows_in_a_second_one(page, server):
    test_table.sit(page, server)
    second = page.context.new_page()
    second.goto(page.url)
    wait_until_asked(second)
    test_table.move(page, "play architect").click()
    test_table.move(second, "pick land:roma").click()
    expect(second.locator("#prompt")).to_contain_text("choose a line")
    address, context = page.url, page.context
    with second.expect_event("crash"), suppress(Error):  # its process dies without a goodbye
        second.goto("chrome://crash", timeout=5000)
    second.close(), page.close()
    third = context.new_page()
    third.goto(address)
    expect(third.locator("#prompt")).to_contain_text("choose a line", timeout=SLOW)


def test_a_new_version_waits_for_the_table_and_keeps_its_game(new_page, own_site, server):
    page = installed(new_page)
    test_table.sit(page, server)
    (old,) = own_site.folder.glob("app-*")
    old.rename(old.with_name("app-next"))
    for file in (own_site.folder / "index.html", own_site.folder / "service-worker.js"):
        text = file.read_text().replace(old.name, "app-next")
        file.write_text(text.replace(r'"version\": \"', r'"version\": \"next'))
    page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        while (!registration.waiting) await new Promise((wake) => setTimeout(wake, 50));
    }""")
    test_table.move(page, "play architect").click()
    expect(page.locator("#prompt")).to_contain_text("Architect")
    page.reload()
    wait_until_asked(page)
    assert old.name in page.get_attribute("[rel=icon]", "href")
    own_site.kill()
    page.click("h1 a")
    page.click("[data-open]")
    expect(page.locator("#prompt")).to_contain_text("Architect", timeout=SLOW)
    assert "app-next" in page.get_attribute("[rel=icon]", "href")


def test_games_move_to_another_device_and_a_full_one_says_so(new_page, server):
    page, other = new_page(), new_page(PHONE)
    test_table.sit(page, server)
    test_table.move(page, "play architect").click()
    expect(page.locator("#prompt")).to_contain_text("Architect")
    page.goto("/")
    page.wait_for_selector("#not-persistent")
    with page.expect_download() as download:
        page.click("#export")
    other.goto("/")
    other.set_input_files("#import", download.value.path())
    expect(other.locator("#imported")).to_have_text("1 game added.", timeout=SLOW)
    other.click("[data-open]")
    wait_until_asked(other)
    expect(other.locator("#prompt")).to_contain_text("Architect")

    full = new_page()
    quota = {"origin": server.url.removesuffix(f"/{SUB_PATH}/"), "quotaSize": 1}
    full.goto("/settings")
    full.context.new_cdp_session(full).send("Storage.overrideQuotaForOrigin", quota)
    full.goto("/")
    full.set_input_files("#import", download.value.path())
    expect(full.locator("#imported")).to_contain_text("no room", timeout=SLOW)
    expect(full.locator("#loading")).to_contain_text("Nothing can be saved")


def test_pages_show_without_python_and_say_what_is_missing(new_page):
    page = new_page()
    page.context.route("**/python-*/**", lambda route: route.abort())
    page.goto("/games/concordia/rules#aid")
    expect(page.locator(".aid")).to_be_visible()
    page.goto("/")
    expect(page.locator("#loading")).to_contain_text("Petteia has stopped")
    page.locator("[data-needs-server]").first.click()
    page.click("#needs-server a")
    expect(page.locator(".guide")).to_contain_text("petteia --host")

    old = new_page()
    old.add_init_script("delete window.WebAssembly")
    old.goto("/")
    expect(old.locator("#trouble")).to_contain_text("it lacks WebAssembly")
