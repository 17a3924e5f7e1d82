"""The table of Lords of Xidit."""

import petteia.games.xidit.rules  # noqa: F401 (it and `preview` import each other, in this order)
from petteia.games.xidit.screen.drawing import backdrop, cover, draw, shows
from petteia.screen import Screen

SCREEN = Screen(backdrop, draw, cover, shows)
