"""The combat table and its dice, apart from any position (RND-7 to RND-9)."""

from __future__ import annotations

from fractions import Fraction
from typing import Final

from petteia.engine import Chance

TOKENS_TO_WIN: Final = 2

Roll = tuple[int, int, int, int]  # the attack's two dice, then the defence's


def column_of(attack: float, defence: float) -> int:
    """The combat table's column, from 0 (1:2) to 5 (3:1). Both sides must be present."""
    if attack >= 3 * defence:
        return 5
    if attack >= 2 * defence:
        return 4
    if attack >= defence + 2:
        return 3
    if 2 * attack <= defence:
        return 0
    return 1 if attack <= defence - 2 else 2


def roll(chance: Chance) -> Roll:
    faces = chance.below(6**4)
    return faces % 6 + 1, faces // 6 % 6 + 1, faces // 36 % 6 + 1, faces // 216 + 1


def hit_odds(need: int) -> Fraction:
    return Fraction(sum([6 - abs(total - 7) for total in range(need, 13)]), 36)


def round_odds(attack_needs: int, defence_needs: int, attack: int, defence: int) -> Fraction:
    """The exact probability that the attack wins a round, given each side's tokens."""
    return _odds(hit_odds(attack_needs), hit_odds(defence_needs), attack, defence)


def _odds(p: Fraction, q: Fraction, attack: int, defence: int) -> Fraction:
    attack_alone, defence_alone, both = p * (1 - q), q * (1 - p), p * q
    if attack == defence == TOKENS_TO_WIN:  # RND-9
        return attack_alone / (attack_alone + defence_alone)
    if max(attack, defence) == TOKENS_TO_WIN:
        return Fraction(int(attack > defence))
    return (
        attack_alone * _odds(p, q, attack + 1, defence)
        + defence_alone * _odds(p, q, attack, defence + 1)
        + both * _odds(p, q, attack + 1, defence + 1)
    ) / (attack_alone + defence_alone + both)
