"""The table of Heirs of Prometheus."""

from petteia.games.heirs.screen.drawing import backdrop, cover, draw
from petteia.games.heirs.screen.reference import reference
from petteia.games.heirs.screen.score_sheet import SCORE_SHEET
from petteia.games.heirs.screen.standing import assets, progress
from petteia.games.heirs.screen.warnings import warning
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
