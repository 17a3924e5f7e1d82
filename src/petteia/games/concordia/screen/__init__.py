"""Concordia's table."""

from petteia.games.concordia.screen.drawing import backdrop, cover, draw
from petteia.screen import Screen

SCREEN = Screen(backdrop, draw, cover)
