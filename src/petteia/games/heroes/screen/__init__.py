"""The table of Heroes of Land, Air & Sea."""

from petteia.games.heroes.screen.drawing import backdrop, cover, draw
from petteia.games.heroes.screen.reference import reference
from petteia.games.heroes.screen.score_sheet import SCORE_SHEET
from petteia.games.heroes.screen.standing import assets, progress
from petteia.games.heroes.screen.warnings import warning
from petteia.screen import Screen

SCREEN = Screen(
    backdrop,
    draw,
    cover,
    reference=reference,
    warning=warning,
    score_sheet=SCORE_SHEET,
    progress=progress,
    assets=assets,
)
