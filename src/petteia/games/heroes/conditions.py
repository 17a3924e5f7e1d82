"""Reading a position for a power: conditions, amounts and sites (FX-9 to FX-13, EXP-5)."""

from __future__ import annotations

from petteia.engine import NONE
from petteia.games.heroes.army import GROUPS, size
from petteia.games.heroes.powers import Effect, When
from petteia.games.heroes.state import ATTACKER, State


def holds(
    s: State, when: When | None, seat: int, foe: int, here: int, bound: int = 0, deeds: int = 0
) -> bool:
    if when is None:
        return True
    if when.deeds and not when.deeds & deeds:
        return False
    if when.needs_battle and not _holds_in_battle(s, when, seat):
        return False
    return not when.needs_place or (here != NONE and _holds_here(s, when, seat, foe, here, bound))


def _holds_in_battle(s: State, when: When, seat: int) -> bool:
    battle, data = s.battle, when.data
    if battle is None or not battle.involves(seat):
        return False
    if data.role and (data.role == "attacker") != (battle.sides[ATTACKER].seat == seat):
        return False
    if data.result and (battle.winner == NONE or (data.result == "won") != (battle.winner == seat)):
        return False
    if not data.vs:
        return True
    foe = battle.against(seat)
    return foe.tactic != NONE and not foe.cancelled and s.box.tactics[foe.tactic].id in data.vs


def _holds_here(s: State, when: When, seat: int, foe: int, here: int, bound: int) -> bool:
    board, data = s.board, when.data
    player = s.players[seat]
    if data.terrain and board.regions[here].terrain not in data.terrain:
        return False
    if data.abroad and not board.abroad(player.capital) >> here & 1:
        return False
    army = player.garrison(here)
    if (when.own and not army & when.own) or army & when.lacks or (data.alone and army != bound):
        return False
    return not when.enemy or (foe != NONE and bool(s.players[foe].garrison(here) & when.enemy))


def amount_of(s: State, effect: Effect, seat: int, foe: int, here: int) -> int:
    if not effect.counter:
        return effect.n
    amount = effect.n * (_count(s, effect, seat, foe, here) // effect.data.every)
    most = effect.data.max
    return amount if most is None else max(-most, min(amount, most))


def _count(s: State, effect: Effect, seat: int, foe: int, here: int) -> int:
    counter, counted = effect.counter, effect.counted
    player = s.players[seat]
    if counter == "own":
        return size(player.garrison(here) & GROUPS[counted])
    if counter == "enemy":
        return 0 if foe == NONE else size(s.players[foe].garrison(here) & GROUPS[counted])
    if counter == "all":
        return size(player.fielded & GROUPS[counted])
    if counter == "regions":
        board = s.board
        regions = board.abroad(player.capital) if counted == "abroad" else board.terrain[counted]
        return (player.held & regions).bit_count()
    if counter == "buildings":
        return player.buildings.bit_count()
    if counter == "scribed":
        return len(player.scribed)
    battle = s.battle
    if battle is None or not battle.involves(seat):
        return 0
    return size(battle.against(seat).lost if counter == "kills" else battle.side(seat).lost)


def sites_of(s: State, seat: int, trigger: str) -> list[tuple[int, int]]:
    """The (region, ability) of each site with this trigger that serves a seat (EXP-5)."""
    held = s.players[seat].held
    battle = s.battle
    if battle is not None:
        held &= ~(1 << battle.region)
        if battle.holder == seat:
            held |= 1 << battle.region
    abilities = s.box.abilities
    return [(at, site) for at, site in s.sites if held >> at & 1 and abilities[site].on == trigger]
