"""The quay, and what can be clicked on it."""

from markupsafe import Markup

from amphorae.box import Box
from amphorae.state import State
from petteia.screen import Backdrop, Drawing, Scene, Screen, Templates

TEMPLATES = Templates(__name__)


def backdrop(box: Box) -> Backdrop:
    return Backdrop(TEMPLATES.macros("quay.svg").quay(), 400, 330)


def draw(scene: Scene[State]) -> Drawing:
    s = scene.state
    macros, seats = TEMPLATES.macros("quay.svg"), range(s.box.seats)
    return Drawing(
        macros.pieces(scene, s),
        [macros.holdings(s, seat) for seat in seats],
        status=f"Auction {s.auction} of {s.box.data.auctions}",
        scores=[s.score(seat) for seat in seats],
    )


def cover() -> Markup:
    macros = TEMPLATES.macros("quay.svg")
    return Markup(macros.quay() + macros.jar(""))


SCREEN = Screen(backdrop, draw, cover)
