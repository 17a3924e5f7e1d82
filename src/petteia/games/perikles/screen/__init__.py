"""Perikles' table."""

from petteia.games.perikles.screen.drawing import backdrop, cover, draw
from petteia.games.perikles.screen.reference import reference
from petteia.games.perikles.screen.score_sheet import SCORE_SHEET
from petteia.games.perikles.screen.standing import assets, progress
from petteia.screen import Screen

SCREEN = Screen(
    backdrop,
    draw,
    cover,
    reference=reference,
    score_sheet=SCORE_SHEET,
    progress=progress,
    assets=assets,
)
