"""Every move that a set-up allows (DEC-1)."""

from __future__ import annotations

from petteia.engine import NONE, Move
from petteia.engine.move import MoveTable
from petteia.games.heroes.army import AIR, HERO, SEA, SERF, WARRIOR
from petteia.games.heroes.board import RESOURCES, Board
from petteia.games.heroes.factions import Faction
from petteia.games.heroes.powers import ACTIONS, FREE, MARCH, Spell, Tactic


class Moves:
    """A move's `a` is what it names. A unit's or Building's `b` is its faction, or NONE."""

    def __init__(
        self,
        table: MoveTable,
        seats: int,
        board: Board,
        factions: list[Faction],
        spells: list[Spell],
        tactics: list[Tactic],
    ) -> None:
        add = table.add
        regions = list(enumerate(board.ids))
        continents = list(enumerate(board.data.continent))
        self.capital = [add(f"capital {each.id}", i) for i, each in continents]
        self.action = [add(f"action {name}", i) for i, name in enumerate(ACTIONS)]
        self.muster = {i: add(f"muster {name}", i) for i, name in enumerate(ACTIONS) if i >= MARCH}
        self.pass_ = add("pass")
        self.follow = add("follow")
        self.decline = add("decline")
        self.end_turn = add("end turn")

        self.recruit = _by_unit(table, "recruit", factions, AIR)
        self.two_serfs = add("recruit two serfs", SERF, NONE)
        self.build = [
            [
                add(_own(table, "build", each.id, faction), i, number)
                for i, each in enumerate(faction.buildings)
            ]
            for number, faction in enumerate(factions)
        ]
        self.upgrade = add("upgrade")
        land = [(i, id) for i, id in regions if board.land >> i & 1]
        self.tower = {i: add(f"tower {id}", i) for i, id in land}
        self.tax = [add(f"tax {name}", i) for i, name in enumerate(RESOURCES)]
        self.choose = [add(f"choose {name}", i) for i, name in enumerate(RESOURCES)]

        cards = list(enumerate(spells))
        lasting = [(i, spell) for i, spell in cards if spell.type == "cast"]
        self.conjure = add("conjure")
        self.scribe = [add(f"scribe {spell.id}", i) for i, spell in cards]
        self.discard = [add(f"discard {spell.id}", i) for i, spell in cards]
        self.cast = [add(f"cast {spell.id}", i) for i, spell in cards]
        self.cast_scribed = {i: add(f"cast scribed {spell.id}", i, 1) for i, spell in lasting}
        self.ready = {i: add(f"ready {spell.id}", i) for i, spell in lasting}
        self.target = [add(f"target {id}", i, NONE) for i, id in regions]
        self.target_seat = [add(f"target seat {seat}", NONE, seat) for seat in range(seats)]

        self.origin = {i: add(f"from {id}", i) for i, id in land}
        self.load = _by_unit(table, "load", factions, SEA - 1)
        self.area = [add(f"area {each.id}", i) for i, each in continents] + [add("area seas", NONE)]
        self.go = [add(f"go {id}", i) for i, id in regions]

        self.tactic = [add(f"tactic {tactic.id}", i) for i, tactic in enumerate(tactics)]
        self.sacrifice = _by_unit(table, "sacrifice", factions, SEA - 1)
        self.pay = add("pay")
        self.destroy = _by_unit(table, "destroy", factions, AIR + 1)
        self.retreat = {i: add(f"retreat {id}", i) for i, id in land}

        # A Serf or Warrior is picked with its region, in `c`. There is only one of each Hero.
        self.pick = [
            [add(f"pick {factions[0].ids[kind]} {id}", kind, NONE, i) for kind in (SERF, WARRIOR)]
            for i, id in regions
        ]
        self.pick_hero = [
            [
                add(_own(table, "pick", faction.ids[kind], faction), kind, number, NONE)
                for kind in range(HERO, SEA)
            ]
            for number, faction in enumerate(factions)
        ]
        self.stop = add("stop")
        self.use = {
            ability.number: add(_own(table, "use", ability.id, faction), ability.number)
            for faction in factions
            for ability in faction.abilities
            if ability.on == "turn_end" or ability.pay != FREE
        }


def _own(table: MoveTable, verb: str, id: str, faction: Faction) -> str:
    """The text of a faction's move. It names the faction if an earlier one has the same id."""
    return f"{verb} {faction.id} {id}" if f"{verb} {id}" in table.by_text else f"{verb} {id}"


def _by_unit(table: MoveTable, verb: str, factions: list[Faction], last: int) -> list[list[Move]]:
    """Moves by faction and kind, up to the kind `last`."""
    ids = factions[0].ids
    common = {
        kind: table.add(f"{verb} {ids[kind]}", kind, NONE)
        for kind in range(last + 1)
        if not HERO <= kind < SEA
    }
    return [
        [
            common.get(kind)
            or table.add(_own(table, verb, faction.ids[kind], faction), kind, number)
            for kind in range(last + 1)
        ]
        for number, faction in enumerate(factions)
    ]
