"""Each colour of influence as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import bits
from petteia.engine.strategy import names, packed
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import COLOURS, DEVELOPMENT, EACH_COLOUR, Ability, Card
from petteia.games.heirs.state import State

# In the order of a row. Give a feature a new name if its meaning changes.
NAMES: Final = (
    *COLOURS,
    *names("bank bank_to_1 bank_to_2 full stored focus"),
    *names("contests contests_to_1 funded backing other_events attack defence needed shortfall"),
)


def features(s: State) -> list[bytes]:
    by_seat: list[list[bytes]] = []
    for player in s.players:
        stored, tops = [0] * len(COLOURS), []
        for district in bits(player.owned):
            stack = s.stacks[district]
            if stack:
                tops.append(stack[0])
                for colour, units in enumerate(s.stores[district]):
                    stored[colour] += units
        bank, hand = tuple(player.bank), player.hand.cards
        by_seat.append(_rows(s.box, player.polis, tuple(tops), bank, tuple(stored), hand))
    return [b"".join([rows[colour] for rows in by_seat]) for colour in EACH_COLOUR]


@lru_cache(maxsize=4096)
def _rows(
    box: Box,
    polis: int,
    tops: tuple[int, ...],
    bank: tuple[int, ...],
    stored: tuple[int, ...],
    hand: tuple[int, ...],
) -> list[bytes]:
    """One seat's, by colour."""
    held = [box.cards[number] for number in hand]
    table: list[tuple[int, int]] = _table_powers(box, polis, tops)
    cards: list[tuple[int, int]] = _hand_powers(box, hand)
    rows = []
    for colour, units in enumerate(bank):
        contests = others = backing = needed = 0
        for card in held:
            if card.deck == DEVELOPMENT:
                needed = max(needed, card.cost[colour])
            elif card.deck == colour and card.ability is not None and card.ability.contest:
                contests += 1
                if units >= card.cost[colour]:
                    backing = max(
                        backing, 1 + units - card.cost[colour] + card.ability.effects[0].n
                    )
            elif card.deck == colour:
                others += 1
        row: list[float] = [colour == each for each in EACH_COLOUR]
        row += [units, min(units, 1), min(units, 2), units >= box.bank_cap, stored[colour]]
        row += [colour in box.poleis[polis].focus, contests, min(contests, 1), backing > 0]
        row += [backing, others, table[colour][0] + cards[colour][0]]
        row += [table[colour][1] + cards[colour][1], needed, max(0, needed - units)]
        rows.append(packed(row))
    return rows


@lru_cache(maxsize=4096)
def _table_powers(box: Box, polis: int, tops: tuple[int, ...]) -> list[tuple[int, int]]:
    own = [*box.poleis[polis].advantages, *box.poleis[polis].disadvantages]
    return _powers(own + _abilities([box.cards[n] for n in tops if box.cards[n].building]))


@lru_cache(maxsize=4096)
def _hand_powers(box: Box, hand: tuple[int, ...]) -> list[tuple[int, int]]:
    return _powers(_abilities([box.cards[n] for n in hand if not box.cards[n].building]))


def _abilities(cards: list[Card]) -> list[Ability]:
    return [card.ability for card in cards if card.ability is not None]


def _powers(abilities: list[Ability]) -> list[tuple[int, int]]:
    """By colour, the power that they give in attack and in defence."""
    found = []
    for colour in COLOURS:
        attack = defence = 0
        for ability in abilities:
            if ability.when in ((), (colour,)):
                for effect in ability.effects:
                    if effect.do == "power":
                        power = -effect.n if effect.side else effect.n
                        attack += power * (ability.trigger != "shield")
                        defence += power * (ability.trigger != "sword")
        found.append((attack, defence))
    return found
