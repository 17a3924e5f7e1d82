import re

import pytest

import petteia
from petteia.engine.schema.files import exported

pytestmark = pytest.mark.slow

GAMES = petteia.games()


@pytest.fixture
def preview(run, tmp_path):
    def page(game, old="", new=""):
        text = exported(GAMES[game], "standard")
        assert old in text
        (tmp_path / "mine.toml").write_text(text.replace(old, new), encoding="utf-8")
        said = run("components", "preview", tmp_path / "mine.toml")
        written = tmp_path / "mine-preview.html"
        return written.read_text(encoding="utf-8") if written.exists() else said

    return page


def test_it_shows_each_map_once_and_needs_no_server(preview):
    page = preview("concordia", 'name = "Roma"', 'name = "Urbs"')
    captions = re.findall(r"<h2>(Map: .*)</h2>", page)
    assert captions == [f"Map: {name}. 2, 3, 4 or 5 players" for name in ("imperium", "italia")]
    assert "Urbs" in page
    assert not re.search(r'<script|<link|(src|href)="/', page)


def test_it_shows_every_card_and_keeps_names_as_text(preview):
    page = preview("perikles", 'name = "Pylos"', 'name = "<img src=x>"')
    assert "<b>&lt;img src=x&gt;</b>" in page
    assert "<img" not in page
    assert "&lt;img src=x&gt;" not in re.search(r'srcdoc="([^"]*)"', page)[1]
    assert page.count('class="exhibit"') > 21 + 7 + 8  # locations, powers and special tiles


def test_a_seat_count_that_cannot_be_dealt_is_named_and_the_rest_are_shown(preview):
    page = preview("xidit", "eliminations = [2, 1, 1]", "eliminations = [1, 1, 1]")
    assert re.search(r'class="error">Line \d+, setup.5.eliminations: they must leave one', page)
    assert re.findall(r"<h2>(.* players)</h2>", page) == ["4 players", "3 players"]
    assert "<h2>Threats (3 players)</h2>" in page


def test_a_bad_file_gets_its_fault_and_no_page(preview):
    assert preview("xidit", "bastion = true", "bastion = false").startswith("Line ")
