"""The templates, styles and scripts that a browser gets, whichever host serves them."""

from petteia.bots.names import level_of, spoken, titled
from petteia.screen import Templates

TEMPLATES = Templates(
    "petteia.client", "petteia.school", spoken=spoken, titled=titled, level_of=level_of
)
