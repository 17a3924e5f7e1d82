"""The table of Heirs of Prometheus."""

from petteia.games.heirs.screen.drawing import backdrop, cover, draw
from petteia.games.heirs.screen.reference import reference
from petteia.games.heirs.screen.warnings import warning
from petteia.screen import Screen

SCREEN = Screen(backdrop, draw, cover, reference=reference, warning=warning)
