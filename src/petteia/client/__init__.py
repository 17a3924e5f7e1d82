"""The templates, styles and scripts that a browser gets, whichever host serves them."""

from petteia.screen import Templates

TEMPLATES = Templates("petteia.client", "petteia.school")
