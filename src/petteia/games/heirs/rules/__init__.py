"""The rules: a file for each phase and action, around `turn`."""

from petteia.games.heirs.rules.adversity import seek_support
from petteia.games.heirs.rules.contention import contend
from petteia.games.heirs.rules.effects import EFFECTS
from petteia.games.heirs.rules.setup import deal

__all__ = ["deal"]

# These effects lead to rules that apply effects in turn, so `effects` cannot import them.
EFFECTS.update(contest=contend, support_roll=seek_support)
