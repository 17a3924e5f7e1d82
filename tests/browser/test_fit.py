"""On a small laptop, a person sees each thing that they can click without scrolling."""

import pytest

import petteia
from tests.browser.clicking import wait_until_asked
from tools.screenshots import SHOW, chosen_shots, picture

CUT_OFF = """() => [...document.querySelectorAll("#low [data-move]")].filter((control) => {
  const box = control.getBoundingClientRect();
  const rim = [[box.right - 6, box.top + box.height / 2], [box.left + 12, box.bottom - 4]];
  return rim.some(([x, y]) => !control.contains(document.elementFromPoint(x, y)));
}).map((control) => control.dataset.move)"""


@pytest.mark.parametrize(
    ("name", "players", "questions"),
    [("concordia", 5, {"play": 0}), ("heroes", 6, {"resource": 0.1, "turn_end": 0.8})],
)
def test_crowded_choices_fit(name, players, questions, new_page, server):
    page = new_page({"width": 1280, "height": 720})
    page.goto(server.table(name, ["human"] + ["easy"] * (players - 1))["seats"][0]["url"])
    wait_until_asked(page)
    for kind, when in questions.items():
        game = petteia.new(name, players, 2, components="standard")
        shot = chosen_shots(game, 2, when)[kind]
        page.evaluate(SHOW, picture(shot, ""))
        assert page.locator("#low [data-move]").count() > 1
        assert page.evaluate(CUT_OFF) == []
