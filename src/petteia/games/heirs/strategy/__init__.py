"""The `easy` bot: rules of thumb, with everything priced in glory."""

from petteia.games.heirs.strategy.answers import easy

__all__ = ["easy"]
