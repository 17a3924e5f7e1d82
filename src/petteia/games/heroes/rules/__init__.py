"""The rules of Heroes: a file for each phase and action, around `turn` and `effects`."""

from petteia.games.heroes.rules.actions import act
from petteia.games.heroes.rules.effects import EFFECTS
from petteia.games.heroes.rules.move_effect import move
from petteia.games.heroes.rules.setup import deal

__all__ = ["deal"]

# These effects lead to rules that apply effects in turn, so `effects` cannot import them.
EFFECTS.update(move=move, act=act)
