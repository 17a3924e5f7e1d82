"""Perikles' table."""

from petteia.games.perikles.screen.drawing import backdrop, cover, draw
from petteia.screen import Screen

SCREEN = Screen(backdrop, draw, cover)
