"""Heavy strategy board games with every rule enforced. See docs/python.md."""

# Imported before `games` is bound below, or the first game loaded would put the subpackage
# of that name in the function's place.
import petteia.games as _games_package  # noqa: F401
from petteia.bots import Bot, bot
from petteia.catalogue import games, load, new
from petteia.engine import (
    COMPILED,
    ComponentError,
    Event,
    Game,
    GameInfo,
    IllegalMove,
    Move,
    Option,
    PetteiaError,
    Prompt,
    Record,
    RecordError,
    Result,
    SetupError,
    View,
)

__all__ = [
    "COMPILED",
    "Bot",
    "ComponentError",
    "Event",
    "Game",
    "GameInfo",
    "IllegalMove",
    "Move",
    "Option",
    "PetteiaError",
    "Prompt",
    "Record",
    "RecordError",
    "Result",
    "SetupError",
    "View",
    "bot",
    "games",
    "load",
    "new",
]
