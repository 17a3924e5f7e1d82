"""The things of Heroes in words, for prompts, labels, refusals and the log."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.engine import NONE, Move, Refusal
from petteia.engine.words import (
    amount,
    at,
    count,
    icon,
    listed,
    shortfall,
)
from petteia.games.heroes.army import HERO, TOWER, kinds, number_of
from petteia.games.heroes.board import RESOURCES
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import DEEDS, Cost
from petteia.games.heroes.state import Player


def resource(res: int) -> str:
    return icon(RESOURCES[res], RESOURCES[res].title())


def some(res: int, number: int) -> str:
    return amount(number, RESOURCES[res], RESOURCES[res].title())


def resources(amounts: Sequence[int]) -> str:
    return listed([some(res, number) for res, number in enumerate(amounts) if number])


def vp(number: int) -> str:
    return amount(number, "vp", "VP")


def lacking(player: Player, cost: Cost) -> str:
    """What a seat is short of, such as "1 more Food and 2 more Ore"."""
    names = [name.title() for name in RESOURCES]
    return shortfall([(n - player.resources[i], names[i], names[i]) for i, n in enumerate(cost)])


def action(deed: int) -> str:
    return DEEDS[deed].title()


def region(box: Box, number: int) -> str:
    return at(box.map.ids[number], box.map.regions[number].name)


def continent(box: Box, number: int) -> str:
    data = box.map.data.continent[number]
    return at(data.capital, data.name)


def power(box: Box, number: int) -> str:
    named = box.powers[number]
    return at(f"{named.family}:{named.id}", named.name)


def spell(box: Box, card: int) -> str:
    return power(box, box.spells[card].number)


def tactic(box: Box, card: int) -> str:
    return power(box, box.tactics[card].number)


def piece(box: Box, faction: int, kind: int) -> str:
    """One piece, such as "a Serf" or "the Paladin"."""
    article = "a" if kind < HERO or kind == TOWER else "the"
    return f"{article} {box.factions[faction].names[kind]}"


def army(box: Box, faction: int, pieces: int) -> str:
    """Pieces, the greatest first, such as "the Paladin and 2 Serfs"."""
    names = box.factions[faction].names
    return listed(
        [
            piece(box, faction, kind)
            if number_of(pieces, kind) == 1
            else count(number_of(pieces, kind), names[kind])
            for kind in kinds(pieces)[::-1]
        ]
    )


def foreign(box: Box, player: Player, move: Move) -> Refusal | None:
    """The refusal of a move that names another faction's Hero or Building."""
    faction = move.b
    if faction in (NONE, player.faction):
        return None
    theirs, ours = box.factions[faction].name, box.factions[player.faction].name
    return Refusal(f"That belongs to the {theirs}, not the {ours}", "GEN-1", "not_held")
