"""Every error that bad input can cause. Each reads as one sentence."""

from typing import Literal, NamedTuple

from petteia.engine.words import plain

# The cause of a refusal, for programs. docs/python.md explains each.
RefusalCode = Literal[
    "game_over",
    "not_your_turn",
    "unknown_move",
    "no_undo",
    "not_now",
    "cannot_afford",
    "not_held",
    "no_room",
    "limit",
    "already_used",
    "occupied",
    "out_of_range",
    "empty",
    "no_target",
    "required",
    "blocked",
    "condition",
    "bad_target",
    "illegal",
]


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

    def __init__(self, reason: str, rule: str = "", code: RefusalCode = "illegal") -> None:
        super().__init__(reason, rule, code)
        self.reason = reason
        self.rule = rule
        self.code = code

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else self.reason


class Refusal(NamedTuple):
    """Why a move is not offered."""

    reason: str  # marked-up words without a full stop
    rule: str  # the rule's id
    code: RefusalCode = "illegal"

    def error(self) -> IllegalMove:
        return IllegalMove(plain(self.reason), self.rule, self.code)


def quoted(value: object) -> str:
    """A user's input as a short repr, for an error message."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a huge number"
    text = repr(value[:80] if isinstance(value, str) else value)
    return text if len(text) <= 60 else text[:57] + "..."
