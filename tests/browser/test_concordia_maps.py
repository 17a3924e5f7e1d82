"""On each of Concordia's maps, the provinces' panel hides nothing that is played on."""

import html
import re

import petteia
from petteia.games.concordia.screen.layout import layout_of
from tests.games.concordia.test_maps import MAPS

HIDDEN = """(spots) => {
  const panel = document.querySelector("#corner").getBoundingClientRect();
  const toPage = document.querySelector(".ground").getScreenCTM();
  const things = [...document.querySelectorAll(".map-name, .city")].map((thing) => [
    thing.dataset.place ?? thing.textContent,
    thing.getBoundingClientRect(),
  ]);
  for (const [line, [x, y]] of spots) {
    const at = new DOMPoint(x, y).matrixTransform(toPage);
    things.push([line, new DOMRect(at.x - 9, at.y - 9, 18, 18)]);
  }
  return things.filter(([, box]) => box.left < panel.right && box.bottom > panel.top);
}"""


def test_the_provinces_cover_no_city_name_or_colonist(page):
    for name in MAPS:
        view = petteia.new("concordia", 3, 1, map=name).view(0)
        box = view.state.box
        spots = list(zip(box.board.place_ids, layout_of(box).spots, strict=False))
        page.set_content(html.unescape(re.search(r'srcdoc="([^"]*)"', view._repr_html_())[1]))
        for width, height in ((1431, 871), (1366, 768)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(HIDDEN, spots) == [], (name, width, height)
