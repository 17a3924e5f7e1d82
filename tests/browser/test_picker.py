"""An option of the new-game form whose choices are pictures: Concordia's maps."""

from playwright.sync_api import expect

from tests.games.concordia.own_map import own_map


def new_game(page, players):
    page.goto("/")
    page.click("button[data-new=concordia]")
    form = page.locator("#new-concordia")
    form.locator("[name=players]").select_option(str(players))
    return form


def test_a_map_is_chosen_by_its_picture_and_must_seat_the_table(page, server):
    form = new_game(page, 5)
    creta = form.locator(".choice", has_text="Creta")
    expect(creta).to_contain_text("2–3 players, best 2")
    creta.scroll_into_view_if_needed()
    expect(creta.locator("img")).not_to_have_js_property("naturalWidth", 0)
    creta.locator("input").check()
    form.locator("[type=submit]").click()
    reason = "Creta is not for 5 players."
    expect(creta.locator("input")).to_have_js_property("validationMessage", reason)
    form.locator("[name=players]").select_option("2")
    form.locator("[type=submit]").click()
    expect(page.locator("#backdrop")).to_contain_text("Knossos", timeout=60_000)
    for path in ("map/auto", "map/mars", "salt/true"):
        assert server.http.get(f"/games/concordia/options/{path}.svg").status_code == 404


def test_a_map_from_a_component_file_can_be_chosen(page, tmp_path):
    form = new_game(page, 2)
    form.locator("summary").first.click()
    form.locator("[name=components]").set_input_files(own_map(tmp_path))
    form.get_by_role("radio", name="thule").check()
    form.locator("[type=submit]").click()
    expect(page.locator("#backdrop")).to_contain_text("Oppidum 12", timeout=60_000)
