import re
from itertools import product
from pathlib import Path
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup
from fastapi.testclient import TestClient

import petteia
from petteia import catalogue
from petteia.engine.box import open_box
from petteia.screen import cardboard
from petteia.screen.frame import screen_of
from petteia.screen.rulebook import RULE_ID, rules_by_id
from petteia.server.app import create_app
from petteia.server.storage.database import open_database

GAMES = petteia.games()
RECORDS = sorted((Path(__file__).parents[1] / "records").glob("*-r*-[13].json"))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    app = create_app(open_database(tmp_path_factory.mktemp("cardboard") / "games.db"))
    with TestClient(app, "http://localhost", client=("127.0.0.1", 1)) as running:
        yield running


def post(client, game, part, players=3, options=None, **body):
    body |= {"players": players, "options": options or {}}
    return client.post(f"/games/{game}/table/{part}", json=body)


def steps(game, players, **options):
    guide = cardboard.guide(catalogue.set_up(GAMES[game], players, options))
    return " ".join(step.words.striptags() for each in guide.checklist.values() for step in each)


def setups(info):
    """Each seat count with the flags off and on, and each other choice once."""
    offered = cardboard.offered_options(info)
    flags = [option.name for option in offered if option.type is bool]
    for players, on in product(info.players, (False, True)):
        yield catalogue.set_up(info, players, dict.fromkeys(flags, on))
    for option in offered:
        for choice in option.choices if option.type is str else ():
            yield catalogue.set_up(info, 3, {option.name: choice})


@pytest.mark.parametrize("name", GAMES)
def test_every_guide_is_whole_and_takes_about_five_minutes(name):
    info = GAMES[name]
    assert set(re.findall(RULE_ID, info.read(cardboard.FILE))) <= rules_by_id(info).keys()
    for setup in setups(info):
        guide = cardboard.guide(setup)
        keys = [step.key for each in guide.checklist.values() for step in each]
        assert len(set(keys)) == len(keys) >= 10
        assert 550 < len(guide.script.striptags().split()) < 825  # read aloud at 150 a minute
        assert "your box" in guide.note and guide.pad_note
        assert not re.search(r"[{}#*]|None", guide.script.striptags())


def test_the_checklist_follows_the_seats_and_options():
    plain, salted = steps("concordia", 2), steps("concordia", 5, salt=True, map="byzantium")
    assert "Italia" in plain and "take 5 and 6 coins" in plain and "salt" not in plain
    assert "2 food, 1 tool, 1 wine and 1 cloth" in plain
    assert "1 food, 1 tool, 1 wine, 1 cloth and 1 salt" in salted and "numbered 1 to 5" in salted
    assert "Add one salt token to the letter A" in salted
    assert "in Portus Itius" in steps("concordia", 3, map="britannia")
    assert "dummy" in steps("xidit", 3) and "dummy" not in steps("xidit", 4)
    assert "3, 6 and 9" in steps("xidit", 4, length="short")
    assert "takes 4 a turn" in steps("perikles", 5)
    assert "University" in steps("heirs", 2) and "University" not in steps("heirs", 3)
    assert "Close one" in steps("heroes", 2) and "6 continents" in steps("heroes", 5)


@pytest.mark.parametrize("name", GAMES)
def test_the_page_is_linked_and_offers_every_field(client, name):
    for path in ("/", f"/games/{name}/rules"):
        assert f'href="/games/{name}/table"' in client.get(path).text
    page = BeautifulSoup(client.get(f"/games/{name}/table").text, "html.parser")
    box = open_box(catalogue.set_up(GAMES[name], None, {}))
    wanted = [
        (field.id, str(seat))
        for field in screen_of(GAMES[name]).score_sheet.fields(box)
        for seat in range(1 if field.kind == "table" else box.seats)
    ]
    found = [(each["data-field"], each["data-seat"]) for each in page.select("[data-field]")]
    assert sorted(found) == sorted(wanted)


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_finished_game_typed_into_the_pad_gives_its_result(client, path):
    game = petteia.load(path)
    record, counted = game.record(), screen_of(game.info).score_sheet.count(game.view(None).state)
    counts = {field: list(map(str, numbers)) for field, numbers in counted.items()}
    said = post(client, record.game, "scores", record.players, record.options, counts=counts)
    page = BeautifulSoup(said.text, "html.parser")
    places = [int(cell.text[:-2]) for cell in page.select(".row-place td")]
    assert tuple(places) == game.result.places
    totals = [int(cell.text) for cell in page.select(".row-total td")]
    assert totals == [score["total"] for score in game.result.scores if "total" in score]


@pytest.mark.parametrize("name", GAMES)
def test_any_entries_that_the_form_allows_are_scored(client, name):
    rng, info = Random(1), GAMES[name]
    for players in info.players * 3:
        box, counts = open_box(catalogue.set_up(info, players, {})), {}
        for field in screen_of(info).score_sheet.fields(box):
            allowed = range(len(field.choices)) or ([0, 1] if field.kind == "flag" else [0, 9999])
            counts[field.id] = [str(rng.choice(allowed)) for _ in range(box.seats)]
            if field.kind == "one":
                counts[field.id] = [""] * rng.randrange(box.seats + 1) + ["1"]
        assert "row-place" in post(client, name, "scores", players, counts=counts).text


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"counts": {"coins": ["", "-3"]}}, "Storehouse, Coins, Player 2: give a whole number"),
        ({"counts": {"coins": ["²"]}}, "from 0 to 9999"),
        ({"counts": {"magnus": ["1", "1"]}}, "only one player"),
        ({"players": 5, "options": {"map": "creta"}}, "is for 2 to 3 players"),
        ({"names": ["a"] * 99}, "not as expected"),
    ],
)
def test_bad_entries_are_explained(client, body, words):
    said = post(client, "concordia", "scores", **body)
    assert 400 <= said.status_code < 500 and words in said.json()["reason"]


def test_names_stay_text(client):
    names = ['<i>"A', "[who:2|B]{{1}}"]
    pad = post(client, "heirs", "parts", names=names).json()["pad"]
    for html in (pad, post(client, "heirs", "scores", names=names).text):
        page = BeautifulSoup(html, "html.parser")
        assert not page.i and all(name in page.text for name in names)


def test_a_filled_pad_leads_to_a_clubs_form(client):
    names = ["A&places=9", "Bé #1"]
    said = post(client, "heirs", "scores", 2, names=names, counts={"glory": ["4", "50"]})
    link = BeautifulSoup(said.text, "html.parser").select_one("a.button")["href"]
    wanted = {"game": ["heirs"], "names": names, "scores": ["4", "50"], "places": ["2", "1"]}
    assert parse_qs(urlsplit(link).query) == wanted
    assert client.get(link).status_code == 200
