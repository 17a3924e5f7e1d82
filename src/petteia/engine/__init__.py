"""What all games share. It knows no game, no screen and no server."""

from petteia.engine.audience import EVERYONE, NOBODY, SPECTATOR, all_but, only
from petteia.engine.box import BaseBox
from petteia.engine.chance import Chance
from petteia.engine.errors import (
    ComponentError,
    IllegalMove,
    PetteiaError,
    RecordError,
    Refusal,
    SetupError,
)
from petteia.engine.fields import Plain
from petteia.engine.game import Game, Pending
from petteia.engine.info import Choice, GameInfo, Option, Routine, Value, options
from petteia.engine.log import Event
from petteia.engine.move import Label, Move
from petteia.engine.numbering import NONE, bits, clockwise, lowest
from petteia.engine.record import Record
from petteia.engine.result import Result, places_by, ranked
from petteia.engine.secrets import KNOWN, Hand, Pile, Unseen, back_of
from petteia.engine.setup import Setup
from petteia.engine.state import BaseState
from petteia.engine.step import Question, Sealed, Step
from petteia.engine.view import Prompt, View

COMPILED = not hasattr(Game.play, "__code__")  # whether mypyc built this engine

__all__ = [
    "COMPILED",
    "EVERYONE",
    "KNOWN",
    "NOBODY",
    "NONE",
    "SPECTATOR",
    "BaseBox",
    "BaseState",
    "Chance",
    "Choice",
    "ComponentError",
    "Event",
    "Game",
    "GameInfo",
    "Hand",
    "IllegalMove",
    "Label",
    "Move",
    "Option",
    "Pending",
    "PetteiaError",
    "Pile",
    "Plain",
    "Prompt",
    "Question",
    "Record",
    "RecordError",
    "Refusal",
    "Result",
    "Routine",
    "Sealed",
    "Setup",
    "SetupError",
    "Step",
    "Unseen",
    "Value",
    "View",
    "all_but",
    "back_of",
    "bits",
    "clockwise",
    "lowest",
    "only",
    "options",
    "places_by",
    "ranked",
]
