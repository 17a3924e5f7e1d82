"""The table of Lords of Xidit."""

from petteia.games.xidit.screen.drawing import backdrop, cover, draw, shows
from petteia.games.xidit.screen.reference import reference
from petteia.games.xidit.screen.score_sheet import SCORE_SHEET
from petteia.games.xidit.screen.standing import assets, progress
from petteia.games.xidit.screen.warnings import warning
from petteia.screen import Screen

SCREEN = Screen(
    backdrop,
    draw,
    cover,
    shows,
    reference=reference,
    warning=warning,
    score_sheet=SCORE_SHEET,
    progress=progress,
    assets=assets,
)
