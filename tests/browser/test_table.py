"""What a person does at a table besides moving, in Concordia."""

from random import Random

from playwright.sync_api import expect

from tests.browser.clicking import click_on
from tests.running import PHONE
from tests.server.helpers import game_at

TRICK = "<img src=x onerror=a()>"


def sit(page, server, seats=("human", "easy"), **fields):
    table = server.table("concordia", list(seats), seed="7", **fields)
    page.goto(table["seats"][0]["url"])
    page.wait_for_selector("#low [data-move]")
    return table


def move(page, text):
    return page.locator(f'[data-move="{text}"]:not(dialog *)').first


def waste_turn(page):
    """A Diplomat with nothing to copy, which must be confirmed."""
    page.click('#low [data-draft^="confirm"][aria-label*="Diplomat"]')
    page.click("[data-key=confirm]")


def test_tips_refusals_undo_and_restart(page, server):
    sit(page, server)
    move(page, "play architect").click()
    move(page, "pick land:roma").click()
    move(page, "move land:cosa-florentia").hover()
    expect(page.locator("#tip")).to_contain_text("2 steps")
    move(page, "move land:cosa-florentia").click()
    page.hover("#pieces [data-place=genua]")
    expect(page.locator("#tip")).to_contain_text("stands on a line to Genua ARCH-7")
    page.click("[data-do=undo]")
    expect(page.locator("#prompt")).to_contain_text("choose a line")
    page.click("#prompt [data-rule]")
    expect(page.locator("#rules #ARCH-3")).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.click("[data-dialog=menu]")
    page.click("[data-do=restart]")
    expect(page.locator("#prompt")).to_contain_text("play a card")


def test_pieces_glide_and_dragging_pans_without_playing(new_page, server):
    page = new_page(reduced_motion="no-preference")
    sit(page, server)
    move(page, "play architect").click()
    move(page, "pick land:roma").click()
    page.click("[data-zoom=in]")
    before = page.get_attribute("#board", "viewBox")
    move(page, "move land:cosa-roma").hover()
    page.mouse.down()
    page.mouse.move(640, 420, steps=4)
    page.mouse.up()
    assert page.get_attribute("#board", "viewBox") != before
    expect(page.locator("#prompt")).to_contain_text("choose a line")
    page.evaluate("""() => {
        const piece = document.querySelector('[data-key="colonist 0 0"]');
        piece.animate = (frames) => (window.glided = frames.translate);
    }""")
    move(page, "move land:cosa-roma").click()
    assert page.wait_for_function("() => window.glided").json_value()[1] == "0 0"


def test_a_tip_that_all_seats_share_calls_its_reader_you(new_page, server):
    page, other = new_page(), new_page()
    table = sit(page, server, ("human", "human"))
    other.goto(table["seats"][1]["url"])
    for text in ("play architect", "pick land:roma", "move land:cosa-roma"):
        move(page, text).click()
    page.click("#pieces [data-place=cosa][data-move]")
    for each, builder in ((page, "you"), (other, "Red")):
        expect(each.locator('[data-key="house cosa 0"]')).to_be_attached()
        each.mouse.move(0, 0)
        each.hover("#pieces [data-place=cosa]")
        expect(each.locator("#tip")).to_contain_text(f"Built here: {builder}.")


def test_a_long_press_inspects_and_a_tap_plays(new_page, server):
    page = new_page(PHONE, has_touch=True)
    sit(page, server)
    box = move(page, "play mercator").bounding_box()
    touch = page.context.new_cdp_session(page)
    finger = [{"x": box["x"] + 20, "y": box["y"] + 20}]
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    expect(page.locator("#tip")).to_contain_text("Mercurius scores")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    move(page, "play prefect").tap()
    expect(page.locator("#prompt")).to_contain_text("Your Prefect")
    expect(page.locator(".panel-provinces")).to_be_visible()


def test_names_stay_text_and_the_live_score_can_be_off(page, server):
    sit(page, server, ("human", "human"), names=["[seat:1|x]", TRICK], live_score=False)
    waste_turn(page)
    expect(page.locator("#prompt")).to_contain_text(f"Waiting for {TRICK}")
    expect(page.locator("#seats")).to_contain_text("[seat:1|x]")
    expect(page.locator("#seats")).not_to_contain_text("pts")
    page.goto("/")
    expect(page.locator("#unfinished")).to_contain_text(TRICK)
    assert page.locator("img[src=x]").count() == 0


def test_the_home_page_lists_resumes_and_deletes_a_game(page, server):
    table = sit(page, server)
    page.goto("/")
    expect(page.locator("#unfinished")).to_contain_text("Your turn")
    page.click("[data-open]")
    expect(page.locator("#prompt")).to_contain_text("play a card")
    page.goto("/")
    page.once("dialog", lambda question: question.accept())
    page.click("[data-list=delete]")
    expect(page.locator("#unfinished li")).to_have_count(0)
    assert server.http.get(f"/api/tables/{table['id']}").status_code == 404


def test_a_record_uploads_replays_downloads_and_is_rematched(page, tmp_path):
    record = game_at("concordia", 2, lambda game: game.result).record()
    path = tmp_path / "game.json"
    page.goto("/")
    path.write_text("{")
    page.set_input_files("#upload", path)
    expect(page.locator("#upload-error")).to_contain_text("cut short")
    path.write_text(record.to_json(), encoding="utf-16")
    page.set_input_files("#upload", path)
    page.wait_for_url("**/replay")
    expect(page.locator("#counter")).to_contain_text("0 /")
    page.click("[data-step='1']")
    expect(page.locator("#log")).to_contain_text("Red played")
    page.fill("#position", str(len(record.moves)))
    expect(page.locator("[data-result]")).to_contain_text("Saturnus")

    page.goto("/")
    with page.expect_download() as download:
        page.click("#finished a[download]")
    assert record.moves[-1][1] in download.value.path().read_text()
    page.click("#finished [data-open]")
    page.click("[data-do=same-deal]")
    expect(page.locator("#banner")).to_contain_text("Chosen seed: 1")
    expect(page.locator("#status")).to_have_text("Round 1")


def test_people_share_one_screen_behind_a_cover(page, server):
    table = server.table("perikles", ["human", "human", "easy"])
    page.goto(f"{table['seats'][0]['url']},{table['seats'][1]['token']}")
    expect(page.locator(".cover")).to_contain_text("Pass the screen to")
    expect(page.locator(".seat.own")).to_have_count(0)
    page.click(".cover .go")
    expect(page.locator(".seat.own")).to_have_count(1)
    assert click_on(page, Random(1), 15) == 15


def test_the_form_takes_a_component_file(page, server, tmp_path):
    text = server.http.get("/games/concordia/components.toml").text
    (tmp_path / "mine.toml").write_text(text.replace('"Roma"', '"Città"'), encoding="utf-8-sig")
    page.goto("/")
    page.click("button[data-new=concordia]")
    page.click("#new-concordia summary")
    page.set_input_files("#new-concordia [name=components]", tmp_path / "mine.toml")
    page.click("#new-concordia [type=submit]")
    expect(page.locator("#backdrop")).to_contain_text("Città", timeout=60_000)
