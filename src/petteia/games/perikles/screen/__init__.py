"""Perikles' table."""

from petteia.games.perikles.screen.drawing import backdrop, cover, draw
from petteia.games.perikles.screen.reference import reference
from petteia.screen import Screen

SCREEN = Screen(backdrop, draw, cover, reference=reference)
