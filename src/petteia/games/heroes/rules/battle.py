"""A battle up to its Tactics: abilities, then Combat spells (BAT-1 to BAT-8)."""

from __future__ import annotations

from petteia.engine import Step
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.box import Box
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.abilities import fire, routed
from petteia.games.heroes.rules.aftermath import SETTLE
from petteia.games.heroes.rules.continuous import has_trait_in
from petteia.games.heroes.rules.spells import CombatSpell, might_cast
from petteia.games.heroes.rules.tactics import TACTICS
from petteia.games.heroes.state import ATTACKER, DEFENDER, Battle, Side, State


def begin_battle(s: State, region: int, attacker: int, defender: int, holder: int) -> None:
    s.battle = Battle(region, [Side(defender), Side(attacker)], holder)
    s.battles += 1
    pieces.score(s.players[attacker], s.box.rules.attack_vp)  # BAT-2
    s.say(attacked, attacker, defender, region)
    s.beat()
    s.then(SpellChance(DEFENDER), SpellChance(ATTACKER), Engage(), SETTLE)
    fire(s, attacker, "battle_start", region)
    fire(s, defender, "battle_start", region)  # on top, so first (BAT-3)


class SpellChance(Step[State]):
    def __init__(self, role: int) -> None:
        self.role = role

    def run(self, s: State) -> None:
        battle = s.fight()
        battle.stage = "spells"
        seat = battle.sides[self.role].seat
        if routed(s) or not might_cast(s.players[seat]):  # BAT-6
            return
        if has_trait_in(s, battle.against(seat).seat, "silence", battle.region):
            s.say(silenced, seat)
        else:
            s.agenda.append(CombatSpell(seat))


class Engage(Step[State]):
    def run(self, s: State) -> None:
        if not routed(s):  # BAT-7
            s.fight().stage = "tactics"
            s.agenda.append(TACTICS)


def attacked(box: Box, attacker: int, defender: int, region: int) -> str:
    where, points = wording.region(box, region), wording.vp(box.rules.attack_vp)
    return f"{who(attacker)} {strong('attacked')} {who(defender)} in {where} and scored {points}"


def silenced(box: Box, seat: int) -> Line:
    return detail(f"{who(seat)} could cast no Combat spell against this foe")
