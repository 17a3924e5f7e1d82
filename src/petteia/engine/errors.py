"""Every error that bad input can cause. Each reads as one sentence."""

from typing import NamedTuple


class PetteiaError(ValueError):
    """The base of the errors below."""


class SetupError(PetteiaError):
    """An unknown game, bot, seat or option, or a value that it does not allow."""


class RecordError(PetteiaError):
    """A record that cannot be read, replayed or made."""


class ComponentError(PetteiaError):
    """A component file that cannot be used."""


class IllegalMove(PetteiaError):
    """A refused move, undo included. The game is unchanged."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else self.reason


class Refusal(NamedTuple):
    """Why a move is not offered: marked-up words without a full stop, and the rule's id."""

    reason: str
    rule: str


def quoted(value: object) -> str:
    """Somebody's input, short and printable enough for a message."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a huge number"
    text = repr(value[:80] if isinstance(value, str) else value)
    return text if len(text) <= 60 else text[:57] + "..."
