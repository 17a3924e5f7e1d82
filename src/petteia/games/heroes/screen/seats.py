"""Each seat at a glance, its faction's board, and how near the end is."""

from __future__ import annotations

from functools import lru_cache

from markupsafe import Markup

from petteia.engine import bits
from petteia.engine.words import count, sentence
from petteia.games.heroes.army import HEROES, ONE, SERF, SERFS, VESSELS, WARRIOR, kinds, number_of
from petteia.games.heroes.board import RESOURCES
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import ACTIONS
from petteia.games.heroes.rules.continuous import hand_limit
from petteia.games.heroes.rules.objectives import OBJECTIVES
from petteia.games.heroes.rules.rounds import yields
from petteia.games.heroes.screen.faces import faces_of, figures_of, macros
from petteia.games.heroes.state import SLOT_ACTIONS, STAGES, State
from petteia.screen import Scene


def summaries(scene: Scene[State]) -> list[Markup]:
    return [_standing(scene.state, seat) for seat in range(scene.view.seats)]


def _standing(s: State, seat: int) -> Markup:
    player = s.players[seat]
    goods = tuple(zip(RESOURCES, player.resources, yields(s, seat), strict=True))
    hand = len(player.hand), hand_limit(s, seat)
    courtyard = player.armies.get(player.capital, 0) & SERFS
    works = player.faction, player.level, player.buildings, player.fielded & (HEROES | VESSELS)
    turn = player.tokens, player.closed, seat == s.first, bool(player.out)
    return _summary(s.box, seat, goods, hand, courtyard, works, player.scribed, turn)


@lru_cache(maxsize=1024)
def _summary(
    box: Box,
    seat: int,
    goods: tuple[tuple[str, int, int], ...],
    hand: tuple[int, int],
    courtyard: int,
    works: tuple[int, int, int, int],
    scribed: tuple[tuple[int, int], ...],
    turn: tuple[int, int, bool, bool],
) -> Markup:
    (number, level, built, fielded), (tokens, closed, first, out) = works, turn
    faction, faces = box.factions[number], faces_of(box)
    buildings = [
        (each.name, faction.names[kind], figures_of(faction)[kind], bool(fielded & ONE[kind]))
        for i, each in enumerate(faction.buildings)
        for kind in [each.unlocks]
        if built >> i & 1
    ]
    return macros("seats.html").seat(
        seat=seat,
        faction=faction.name,
        level=level,
        goods=goods,
        cap=box.rules.resource_cap,
        hand=hand,
        courtyard=courtyard,
        buildings=buildings,
        scribed=[(faces[box.spells[card].number], STAGES[stage]) for card, stage in scribed],
        tokens=tokens,
        closed=[ACTIONS[SLOT_ACTIONS[slot]] for slot in bits(closed)],
        first=first,
        out=out,
    )


@lru_cache(maxsize=512)
def faction_board(box: Box, seat: int, number: int, level: int, built: int, heroes: int) -> Markup:
    faction = box.factions[number]
    return macros("almanac.html").faction_board(
        seat, faction, figures_of(faction), faces_of(box), level, built, kinds(heroes)
    )


@lru_cache(maxsize=32)
def almanac(box: Box) -> Markup:
    return macros("almanac.html").almanac(box, faces_of(box))


def objectives(s: State) -> list[tuple[str, str, bool]]:
    """Each objective's name, how near it is, and whether it ended the game (END-1)."""
    box = s.box
    levies = max(number_of(p.fielded, SERF) + number_of(p.fielded, WARRIOR) for p in s.players)
    towers = max(player.towers.bit_count() for player in s.players)
    hidden = (s.face_down & s.board.land_slots).bit_count()
    nearness = {
        "explore": f"reveal every land token: {hidden} left",
        "expand": f"all Serfs and Warriors in play: best {levies} of {box.serfs + box.warriors}",
        "exploit": f"all {count(box.data.piece.tower.count, 'Tower')} in play: best {towers}",
        "exterminate": "destroy a Capital",
    }
    return [
        (name, sentence(nearness[id]), id == s.objective) for id, (name, _) in OBJECTIVES.items()
    ]
