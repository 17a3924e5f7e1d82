"""What all boards share. A game's `screen` package builds a `Screen` from these parts."""

from petteia.screen.drawing import Backdrop, Drawing, Exhibit, Gallery, Panel, Progress, Screen
from petteia.screen.geometry import Point, Projection, along, smooth, spline_points
from petteia.screen.markup import icon
from petteia.screen.scene import Control, Scene
from petteia.screen.templating import Templates

__all__ = [
    "Backdrop",
    "Control",
    "Drawing",
    "Exhibit",
    "Gallery",
    "Panel",
    "Point",
    "Progress",
    "Projection",
    "Scene",
    "Screen",
    "Templates",
    "along",
    "icon",
    "smooth",
    "spline_points",
]
