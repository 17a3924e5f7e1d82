"""Strengths and odds, for the rules, the screen and bots alike. Nothing here changes a position."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.engine import NONE
from petteia.games.perikles.box import Box, Location
from petteia.games.perikles.dice import column_of
from petteia.games.perikles.pieces import Battle
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import ATTACK, DEFENCE


def strength(s: State, front: int, type: int, doubled: int = NONE) -> int:
    """A side's strength (RND-1, SPE-10). In a view, hidden counters add nothing."""
    box = s.box
    total = box.locations[s.slots[front >> 1]].printed[front & 1][type]
    for force in s.sides[front]:
        for number in force.counters:
            if number >= 0:
                counter = box.counters[number]
                if counter.type == type:
                    total += counter.strength * (2 if counter.power == doubled else 1)
    return total


def strengths(s: State, front: int) -> tuple[int, int]:
    """The same for both types, with nothing doubled."""
    box = s.box
    totals = list(box.locations[s.slots[front >> 1]].printed[front & 1])
    for force in s.sides[front]:
        for number in force.counters:
            if number >= 0:
                counter = box.counters[number]
                totals[counter.type] += counter.strength
    return totals[0], totals[1]


def counters_at(s: State, front: int) -> list[int]:
    return [counter for force in s.sides[front] for counter in force.counters]


def odds_now(box: Box, battle: Battle) -> float:
    """The probability that the attack wins a contested round, from the tokens as they stand."""
    if 0 <= battle.round < len(battle.winners):
        return float(battle.winners[-1] == ATTACK)
    return box.odds[battle.column][battle.tokens[ATTACK]][battle.tokens[DEFENCE]]


def capture_odds(s: State, battle: Battle) -> float:
    """How often the face-up location falls, at any stage, if no more special tiles are played."""
    location = s.box.locations[battle.location]
    front = 2 * battle.slot
    played = len(battle.winners)
    if not s.sides[front] or played == len(location.rounds):
        return float(played > 0 and battle.winners[-1] == ATTACK)
    attack = [strength(s, front, type) for type in range(2)]
    defence = [strength(s, front + 1, type) for type in range(2)]
    tokens = (int(ATTACK in battle.winners), int(DEFENCE in battle.winners))
    if battle.round == played:  # the round is under way
        attack[battle.type], defence[battle.type] = battle.strengths
        tokens = battle.tokens
    return battle_odds(s.box, location, attack, defence, tokens, played)[0]


def contest_odds(
    box: Box, attack: float, defence: float, attack_tokens: int, defence_tokens: int
) -> tuple[float, float]:
    """How often the attack, and how often the defence, wins one round (RND-3 to RND-9)."""
    if attack <= 0 or defence <= 0:
        return float(attack > 0), float(defence > 0)
    odds = box.odds[column_of(attack, defence)][attack_tokens][defence_tokens]
    return odds, 1 - odds


def battle_odds(
    box: Box,
    location: Location,
    attack: Sequence[float],
    defence: Sequence[float],
    tokens: tuple[int, int] = (0, 0),
    start: int = 0,
) -> tuple[float, float]:
    """How often each side wins an attacked location, if no special tile is played from here.

    Strengths are by type. The battle is at round `start`, in which the sides hold `tokens`.
    """
    type = location.rounds[start]
    won, lost = contest_odds(box, attack[type], defence[type], tokens[ATTACK], tokens[DEFENCE])
    if start + 1 == len(location.rounds):
        return won, lost
    a, d = attack[1 - type], defence[1 - type]
    if a <= 0 or d <= 0:
        return float(a > 0), float(d > 0)
    table = box.odds[column_of(a, d)]
    odds = won * table[1][0] + lost * table[0][1] + (1 - won - lost) * table[0][0]  # RND-5
    return odds, 1 - odds
