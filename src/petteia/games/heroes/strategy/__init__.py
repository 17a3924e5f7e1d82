"""The easy bot: it prices each option in VP by rules of thumb, and takes the dearest."""

from petteia.games.heroes.strategy.choices import easy

__all__ = ["easy"]
