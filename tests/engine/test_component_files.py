from contextlib import suppress
from random import Random

import pytest

import petteia
from petteia.engine.schema.files import exported
from petteia.testing import position
from tests.engine.mutating import mutated

CONCORDIA = exported(petteia.games()["concordia"], "standard")
RICH = CONCORDIA.replace("[5, 6, 7, 8, 9]", "[20, 6, 7, 8, 9]")


@pytest.fixture
def deal(tmp_path):
    def dealt(text, name="concordia", encoding="utf-8"):
        path = tmp_path / "my böx.toml"
        path.write_bytes(text.encode(encoding, "surrogatepass"))
        return petteia.new(name, players=3, seed=1, components=path)

    return dealt


def test_a_custom_set_travels_inside_the_record(deal):
    record = deal(RICH).record().to_json()
    assert position(petteia.load(record)).players[0].coins == 20


@pytest.mark.parametrize("name", petteia.games())
def test_an_exported_file_deals_the_standard_game(run, tmp_path, name):
    path = tmp_path / "box.toml"
    run("components", "export", name, path)
    ours, theirs = petteia.new(name, 3, 1), petteia.new(name, 3, 1, components=path)
    assert theirs.view(0).to_data()["table"] == ours.view(0).to_data()["table"]
    assert run("components", "export", name, path).startswith("Cannot write")


def test_check_plays_trial_games(run, tmp_path):
    path = tmp_path / "box.toml"
    path.write_text(RICH)
    said = run("components", "check", path, "--players", 2, "--games", 1)
    assert said.startswith("2 players: trial games ended after")
    assert said.endswith("These are valid components for Concordia.\n")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RICH, "utf-8-sig"),
        (RICH.replace("\n", "\r\n"), "utf-8"),
        (RICH.replace("\n", "\n\n"), "utf-8"),
        (
            RICH.replace("coins_by_seat", "Coins_By_Seat").replace('"hadria"]', '" Hadria"]'),
            "utf-8",
        ),
    ],
    ids=["mark", "windows", "blank lines", "case"],
)
def test_a_file_as_people_save_it(deal, text, encoding):
    clean = deal(RICH).view(0).to_data()["table"]
    assert deal(text, encoding=encoding).view(0).to_data()["table"] == clean


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251"])
def test_another_encoding_is_refused_and_never_misread(deal, encoding):
    with pytest.raises(petteia.ComponentError, match=r"böx.toml is not UTF-8 .* save it as UTF-8"):
        deal(RICH.replace('"Roma"', '"Рим"'), encoding=encoding)


EXTENDING = """Extends = "Standard"
[Player_Start]
coins_by_seat = [20, 6, 7, 8, 9]

[[market_cards.cards]]
id = "Consul_5"
cost = ["wine"]
"""


def test_a_file_that_extends_a_set_holds_only_its_changes(deal):
    s = position(petteia.load(deal(EXTENDING).record().to_json()))
    assert s.players[0].coins == 20
    cards = s.box.data.market_cards.cards
    assert (len(cards), cards[-1].god, cards[-1].cost) == (30, "jupiter", ["wine"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["wine"]', '["beer"]', r"Line 7, market_cards.cards\[Consul_5\].cost\[1\]: 'beer'"),
        ("coins_by_seat = [20, 6, 7, 8, 9]", "goods.wine = 9", "In storehouse.slots: 12 is too"),
        ("Standard", "deluxe", "extends 'deluxe', but can only extend 'standard'"),
    ],
)
def test_a_fault_in_an_extending_file_is_placed_in_that_file(deal, old, new, message):
    with pytest.raises(petteia.ComponentError, match=message):
        deal(EXTENDING.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "A = { brick = 2",
            "A = { brick = 0",
            r"Line 40, city_tokens.A: it has 5 tokens for 7 cit",
        ),
        (
            "slots = 12",
            "slots = 1200",
            r"Line 13, storehouse.slots: 1200 is not a whole number from 1 to 50",
        ),
        ("slots = 12", "slot = 12", "no key 'slot' here; the nearest valid one is 'slots'"),
        ('["ancona", "hadria"]', '["anconna", "hadria"]', "'anconna' .* valid one is 'ancona'"),
        ("slots = 12", "slots = ", "Line 13, 'slots =', is not valid TOML"),
        ("slots = 12", "slots =\xa012", "Line 13, .* no-break space"),
        ("slots = 12", "slots = True", "Line 13, .* true and false in lower case"),
        ('"cloth"]  # cheapest', "“cloth”]  #", "Line 9, .* straight quotes"),
        ("slots = 12", "slots = 1.5", "1.5 is not a whole number"),
        ("slots = 12", "slots = 12\nSlots = 9", "Line 13, .* 'slots' is given twice"),
        ("slots = 12", "", "Line 12, storehouse: it lacks `slots`"),
        ("slots = 12", "colour = 12", "no key 'colour' here; use 'slots'"),
        ("[5, 6, 7, 8, 9]", "[5, 6]", "Line 20, .* a list of 2 is not a list of 5 entries"),
        ("wine = 6", "wine = nan", r"Line 10, goods.price.wine: nan is not a whole number"),
        ('god = "vesta"', 'god = "thor"', "'thor' is not one of .*; use .*'jupiter', 'mars', "),
        ('name = "Italia"', 'name = "[b]"', "is not 1 to 40 characters on one line"),
        ("format = 1", "format = 2", "needs a newer Petteia"),
        ('game = "concordia"', 'game = "xidit"', "are for 'xidit', not for Concordia"),
        ("[end]", "#", "cut short"),
        ("slots = 12", "slots = " + "[" * 5000, "nested too deeply"),
        ("slots = 12", "a." * 5000 + "b = 1", "nested too deeply"),
        ("slots = 12", "#" * 300_000, "over the limit"),
        (CONCORDIA, " \n", "empty"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_place(deal, old, new, message):
    with pytest.raises(petteia.ComponentError, match=message):
        deal(CONCORDIA.replace(old, new))


@pytest.mark.parametrize("name", petteia.games())
@pytest.mark.slow
def test_a_changed_file_is_played_or_refused(deal, name):
    text, rng, played = exported(petteia.games()[name]), Random(1), 0
    for _ in range(25):
        with suppress(petteia.ComponentError):
            game = deal(mutated(text, rng), name)
            for _ in range(30):
                game.play(game.to_move[0], rng.choice(game.legal_moves(game.to_move[0])))
            played += 1
    assert 0 < played < 25
