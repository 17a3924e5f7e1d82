"""Concordia's table."""

from petteia.games.concordia.screen.drawing import backdrop, cover, draw
from petteia.games.concordia.screen.reference import reference
from petteia.games.concordia.screen.score_sheet import SCORE_SHEET
from petteia.games.concordia.screen.standing import assets, progress
from petteia.games.concordia.screen.thumbnail import thumbnail
from petteia.games.concordia.screen.warnings import warning
from petteia.screen import Screen

SCREEN = Screen(
    backdrop,
    draw,
    cover,
    reference=reference,
    picture=thumbnail,
    warning=warning,
    score_sheet=SCORE_SHEET,
    progress=progress,
    assets=assets,
)
