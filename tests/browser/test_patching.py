"""A region that is patched part by part ends as if it had been parsed whole."""

from itertools import islice

import pytest

import petteia
from petteia.screen.players import Roster, by_colour
from petteia.table.page.frames import FrameBuilder
from petteia.testing import play_out

# Whether a panel is open is the reader's choice, so it is left out of the comparison.
FIRST_DIFFERENCE = """async (frames) => {
  const { expandAll } = await import("/static/diff.js");
  const { patch } = await import("/static/patch.js");
  const regions = {};
  const plain = (element) => {
    const copy = element.cloneNode(true);
    for (const each of copy.querySelectorAll("[open]")) each.removeAttribute("open");
    copy.normalize();
    return copy;
  };
  expandAll(frames);
  for (const frame of frames) {
    for (const [id, parts] of Object.entries(frame.regions)) {
      const space = `http://www.w3.org/${id === "pieces" ? "2000/svg" : "1999/xhtml"}`;
      regions[id] ??= document.body.appendChild(document.createElementNS(space, "g"));
      patch(regions[id], ...parts);
      const whole = regions[id].cloneNode(false);
      whole.innerHTML = parts.join("");
      const both = [whole, regions[id]].map(plain);
      if (!both[0].isEqualNode(both[1])) return both.map((each) => each.innerHTML);
    }
  }
}"""
REUSE = """async () => {
  const { patch } = await import("/static/patch.js");
  const region = document.body.appendChild(document.createElement("div"));
  patch(region, "<section>", "<b>same</b>", "<i>1</i>", "</section>");
  region.querySelector("b").title = "not parsed again";
  patch(region, "<i>2</i>", "<aside>", "<b>same</b>", "<b>same</b>", "</aside>");
  return region.innerHTML;
}"""


@pytest.mark.parametrize("name", petteia.games())
def test_patching_parts_gives_what_parsing_the_whole_would(name, page, server):
    game, builder = petteia.new(name, 3, 1), FrameBuilder()
    roster = Roster(by_colour(game.seats), 0)
    frames = [
        builder.build(game.copy(), 0, roster, "" if 0 in game.to_move else None)
        for _ in islice(play_out(game, ["easy"], 1), 250)
    ]
    page.goto(f"{server.url}/settings")
    assert page.evaluate(FIRST_DIFFERENCE, frames) is None


def test_a_part_that_is_already_shown_keeps_its_nodes_wherever_it_moves(page, server):
    page.goto(f"{server.url}/settings")
    assert page.evaluate(REUSE) == (
        '<i>2</i><aside><b title="not parsed again">same</b><b>same</b></aside>'
    )
