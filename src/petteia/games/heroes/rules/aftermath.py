"""The winner, Damage, retreat and the abilities that follow a battle (BAT-12 to BAT-16)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import Label, Move, Question, Refusal, Step, bits
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import (
    AIR,
    FIELD,
    HERO,
    HEROES,
    ONE,
    SEA,
    SERF,
    TOWER,
    TOWERS,
    VESSELS,
    WARRIOR,
    kinds,
)
from petteia.games.heroes.box import Box
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.abilities import MOURN, fire, mourn, routed
from petteia.games.heroes.rules.continuous import has_trait_in, room
from petteia.games.heroes.rules.elimination import eliminate
from petteia.games.heroes.rules.piece_effects import absent
from petteia.games.heroes.rules.strength import itemised, modifiers, natural_strength
from petteia.games.heroes.state import ATTACKER, DEFENDER, Side, State

RETREAT_ORDER: Final = [SEA, AIR, HERO, HERO + 1, HERO + 2, WARRIOR, SERF]  # BAT-16


class Settle(Step[State]):
    def run(self, s: State) -> None:
        battle = s.fight()
        region, fought = battle.region, battle.stage == "payment"
        for side in battle.sides:
            side.army = s.players[side.seat].garrison(region)
            side.items = itemised(s, side.seat)
            side.total = max(0, sum([amount for _, amount in side.items]))
        winner = _winner(s)
        loser = battle.against(winner.seat)
        extra = loser.extra_damage + sum([n for _, n in modifiers(s, loser.seat, "damage")])
        battle.winner = winner.seat
        battle.stage = "aftermath"
        if not fought:
            s.say(routed_foe, winner.seat)
        else:
            s.say(won_battle, winner.seat, winner.total, loser.total, loser.withdrawn)
        fallen_capital = s.players[loser.seat].capital == region
        if not loser.withdrawn and not fallen_capital and loser.army:  # BAT-13, BAT-14
            left = natural_strength(s, loser.seat, loser.army - loser.sacrificed)
            loser.damage = max(0, (left + 1) // 2 + extra)
        s.beat()
        for side in battle.sides:
            if side.sacrificed:
                pieces.destroy(s, side.seat, region, side.sacrificed)
        s.then(Mourning(DEFENDER), Mourning(ATTACKER), Spoils(DEFENDER), Spoils(ATTACKER), CLOSE)
        if fallen_capital:
            eliminate(s, loser.seat, winner.seat)
        elif region in s.players[loser.seat].armies:
            s.say(took_damage, loser.seat, loser.damage)
            tower = s.players[loser.seat].armies[region] & TOWERS
            _suffer(s, loser.seat, tower, loser.damage)


def _winner(s: State) -> Side:
    battle = s.fight()
    defender, attacker = battle.sides
    if routed(s):
        return attacker if attacker.army else defender
    if attacker.withdrawn or defender.withdrawn:  # FX-47
        return defender if attacker.withdrawn else attacker
    if attacker.total != defender.total:
        return attacker if attacker.total > defender.total else defender
    bold = has_trait_in(s, attacker.seat, "win_ties", battle.region)  # FX-26
    stubborn = has_trait_in(s, defender.seat, "win_ties", battle.region)
    return attacker if bold and not stubborn else defender


def _suffer(s: State, seat: int, casualties: int, damage: int) -> None:
    """Destroy these pieces, then cover the rest of the Damage or retreat."""
    player, region = s.players[seat], s.fight().region
    if damage >= natural_strength(s, seat, player.armies[region]):
        casualties = player.armies[region]
    if casualties:
        gone = pieces.destroy(s, seat, region, casualties)
        s.say(lost_pieces, seat, player.faction, gone)
        damage -= natural_strength(s, seat, gone)
    if damage > 0 and region in player.armies:
        s.agenda.append(Damage(seat, damage))
    else:
        _retreat(s, seat)


class Damage(Question[State]):
    kind: ClassVar[str] = "casualty"
    rule: ClassVar[str] = "BAT-13"
    doing: ClassVar[str] = "to take Damage"

    def __init__(self, seat: int, left: int) -> None:
        self.seat = seat
        self.left = left

    def moves(self, s: State) -> Sequence[Move]:
        player = s.players[self.seat]
        moves = s.box.moves.destroy[player.faction]
        return [moves[kind] for kind in kinds(player.armies[s.fight().region])]

    def play(self, s: State, move: Move) -> None:
        kind = move.a
        _suffer(s, self.seat, ONE[kind], self.left)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(left=self.left)

    def prompt(self, s: State) -> str:
        return f"{strong('You lost the battle:')} destroy pieces to cover {self.left} more Damage."

    def label(self, s: State, move: Move) -> Label:
        kind = move.a
        player, region = s.players[self.seat], s.fight().region
        sunk = kind in (SEA, AIR) and s.board.seas >> region & 1
        gone = player.armies[region] if sunk else ONE[kind]
        covered = min(self.left, natural_strength(s, self.seat, gone))
        return Label(
            f"Lose {wording.army(s.box, player.faction, gone)}", f"covers {covered} Damage"
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        kind = move.a
        if move.verb == "destroy" and kind != TOWER:
            return absent(s, self.seat, s.fight().region, move, "BAT-13")
        return Refusal(f"First cover {self.left} more Damage with your units", "BAT-14", "not_now")


def _retreat(s: State, seat: int) -> None:
    player, region = s.players[seat], s.fight().region
    army = player.armies.get(region, 0)
    if army and player.towers:
        order = [kind for kind in RETREAT_ORDER if army & FIELD[kind]]
        s.agenda.append(Retreat(seat, order[0]))
    elif army:
        pieces.shift(player, region, player.capital, army)
        s.say(retreated, seat, player.faction, army, player.capital)


class Retreat(Question[State]):
    kind: ClassVar[str] = "retreat"
    rule: ClassVar[str] = "BAT-15"
    doing: ClassVar[str] = "to retreat"

    def __init__(self, seat: int, unit: int) -> None:
        self.seat = seat
        self.unit = unit  # a kind

    def moves(self, s: State) -> Sequence[Move]:
        player = s.players[self.seat]
        havens = [region for region in bits(player.towers) if self._fits(s, region)]
        return [s.box.moves.retreat[region] for region in [player.capital, *havens]]

    def _fits(self, s: State, region: int) -> bool:
        if self.unit == SEA:
            return bool(s.board.shores[region])
        return self.unit == AIR or room(s, self.seat, region) > 0

    def play(self, s: State, move: Move) -> None:
        region = move.a
        player = s.players[self.seat]
        pieces.shift(player, s.fight().region, region, ONE[self.unit])
        s.say(retreated, self.seat, player.faction, ONE[self.unit], region)
        _retreat(s, self.seat)

    def usual_move(self, s: State, moves: Sequence[Move]) -> Move | None:
        return moves[0]

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(mover=self.seat, unit=self.unit)

    def prompt(self, s: State) -> str:
        name = wording.piece(s.box, s.players[self.seat].faction, self.unit)
        return f"{strong('Retreat')} {name} to your Capital or to one of your Towers."

    def label(self, s: State, move: Move) -> Label:
        region = move.a
        haven = "your Capital" if region == s.players[self.seat].capital else "your Tower"
        return Label(f"Retreat to {wording.region(s.box, region)}", haven)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "retreat":
            return None
        region = move.a
        name = wording.region(s.box, region)
        if not s.players[self.seat].towers >> region & 1:
            return Refusal(
                f"{name} holds neither your Capital nor your Tower", "BAT-15", "bad_target"
            )
        return Refusal(
            f"{name} has no {'shore' if self.unit == SEA else 'room'}", "BAT-16", "no_room"
        )


class Mourning(Step[State]):
    def __init__(self, role: int) -> None:
        self.role = role

    def run(self, s: State) -> None:
        mourn(s, s.fight().sides[self.role].seat)


class Spoils(Step[State]):
    """FX-20"""

    def __init__(self, role: int) -> None:
        self.role = role

    def run(self, s: State) -> None:
        battle = s.fight()
        side = battle.sides[self.role]
        fire(s, side.seat, "battle_end", battle.region, side.army & ~side.lost & (HEROES | VESSELS))


class Close(Step[State]):
    def run(self, s: State) -> None:
        s.last_battle = s.battle
        s.battle = None
        s.agenda.append(MOURN)  # for what `battle_end` abilities destroyed (FX-21)


SETTLE: Final = Settle()
CLOSE: Final = Close()


def routed_foe(box: Box, seat: int) -> Line:
    return detail(f"{who(seat)} {strong('won')}: no foe was left")


def won_battle(box: Box, seat: int, total: int, against: int, withdrew: bool) -> Line:
    how = ": the foe withdrew" if withdrew else f", {total} to {against}"
    return detail(f"{who(seat)} {strong('won')}{how}")


def took_damage(box: Box, seat: int, damage: int) -> Line:
    return detail(f"{who(seat)} took {damage or 'no'} Damage")


def lost_pieces(box: Box, seat: int, faction: int, army: int) -> Line:
    return detail(f"{who(seat)} lost {wording.army(box, faction, army)}")


def retreated(box: Box, seat: int, faction: int, army: int, region: int) -> Line:
    units = wording.army(box, faction, army)
    return detail(f"{who(seat)} retreated {units} to {wording.region(box, region)}")
