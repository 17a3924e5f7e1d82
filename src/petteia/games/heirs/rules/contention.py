"""A contention, step by step (CONT-6 to CONT-18, WIN-3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, Step, bits
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import COLOURS, ONE
from petteia.games.heirs.components import Effect
from petteia.games.heirs.pieces import ATTACK, DEFENCE, Contention
from petteia.games.heirs.rules.abilities import Window
from petteia.games.heirs.rules.connection import connected_stores, in_range, network
from petteia.games.heirs.rules.effects import Fire, Resolve, add_power, took_glory
from petteia.games.heirs.rules.influence import Gain, Pay, connected_means, unit_price
from petteia.games.heirs.rules.officials import swap_truce
from petteia.games.heirs.rules.outcomes import Succeed
from petteia.games.heirs.rules.passives import passives
from petteia.games.heirs.rules.sides import (
    NEUTRAL,
    chance_after_reroll,
    chance_of_winning,
    current,
    defenders_of,
    limit,
)
from petteia.games.heirs.rules.stores import add_to_store
from petteia.games.heirs.scoring import BY_CONTENTION, take_glory
from petteia.games.heirs.state import State


def contend(s: State, use: Resolve, effect: Effect) -> None:
    """CONT-6 and the free influence of CONT-7. The event is paid for."""
    box = s.box
    seat, number, source, target = use.seat, use.ability, use.source, use.target
    ability = box.abilities[number]
    c = s.contention = Contention(number, seat, source, target, box.decks[ability.card], box.seats)
    s.contentions += 1
    found = defenders_of(s, ability.contest, target)
    c.defenders = c.sides[DEFENCE] = found & box.all_seats
    c.neutral = found != c.defenders
    s.say(defended, c.defenders, c.neutral)
    if effect.n:
        add_power(s, number, effect, ATTACK)
    if c.neutral:
        c.power[DEFENCE] += limit(s, c, NEUTRAL)  # CONT-4
        s.say(neutral_stood, limit(s, c, NEUTRAL))
    limits = list(c.limits)
    for principal in (seat, *bits(c.defenders)):
        limits[principal] = limit(s, c, principal)
        for passive, bonus in passives(s, principal, "power"):
            add_power(s, passive, bonus, ATTACK if principal == seat else DEFENCE)
    c.limits = tuple(limits)
    # Nothing can change this before CONT-8, and counting it now keeps the odds shown true.
    if _revolt_helps(s, c):
        c.power[ATTACK] += 1
        s.say(revolt_helped)
    c.tiles[seat] = 1
    s.beat()
    s.then(Commit(seat), Swords(seat), Rally(), AttackRoll(), Defend())


def _revolt_helps(s: State, c: Contention) -> bool:
    territory = s.box.board.territory_of[c.target]
    controller = s.controller[territory]
    defends = c.neutral if controller == NONE else c.defenders >> controller & 1 == 1
    return defends and s.revolts >> territory & 1 == 1


def odds(s: State, side: int, extra: int = 0) -> str:
    return f"{round(100 * chance_of_winning(s.box, current(s), side, extra))}% to win"


def standing(s: State) -> str:
    c = current(s)
    name = s.box.abilities[c.ability].name
    totals = f"attack {c.total(ATTACK)}, defence {c.total(DEFENCE)}"
    return f"{strong(name)} on {wording.district(s.box, c.target)}, {totals}"


class Commit(Question[State]):
    kind: ClassVar[str] = "commit"
    rule: ClassVar[str] = "CONT-7"
    doing: ClassVar[str] = "to commit influence"

    def __init__(self, seat: int, from_store: int = 0) -> None:
        self.seat = seat
        self.from_store = from_store  # how much its district's store has given so far

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        c = current(s)
        player = s.players[self.seat]
        moves = []
        if c.tiles[self.seat] < c.limits[self.seat]:
            district = c.district_of(self.seat)
            if player.owned >> district & 1 and s.stores[district][c.colour]:
                moves.append(box.moves.commit_store)
            if player.bank[c.colour] and self._bank_reaches(s, c):
                moves.append(box.moves.commit_bank)
        moves.append(box.moves.done)
        return moves

    def _bank_reaches(self, s: State, c: Contention) -> bool:
        """CONT-13"""
        if self.seat == c.challenger or not s.box.abilities[c.ability].connection:
            return True
        return network(s, self.seat) >> s.box.board.territory_of[c.target] & 1 == 1

    def play(self, s: State, move: Move) -> None:
        c, seat = current(s), self.seat
        if move is s.box.moves.done:
            store = c.district_of(seat), self.from_store
            s.say(committed, seat, c.colour, c.tiles[seat], seat == c.challenger, store)
            return
        c.tiles[seat] += 1
        if move is s.box.moves.commit_bank:
            s.players[seat].bank[c.colour] -= 1
            s.agenda.append(self)
        else:
            add_to_store(s, c.district_of(seat), c.colour, -1)
            s.agenda.append(Commit(seat, self.from_store + 1))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def prompt(self, s: State) -> str:
        c = current(s)
        tile = f"{c.tiles[self.seat]} of {c.limits[self.seat]}"
        return f"{standing(s)}: commit {COLOURS[c.colour]} influence ({tile} so far)."

    def label(self, s: State, move: Move) -> Label:
        c = current(s)
        if move is s.box.moves.done:
            return Label("Commit no more", odds(s, c.acting))
        place = wording.place(
            s.box, NONE if move is s.box.moves.commit_bank else c.district_of(self.seat)
        )
        return Label(f"Commit from {place}", f"{wording.units(c.colour)}, {odds(s, c.acting, 1)}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "commit":
            return None
        c = current(s)
        district = NONE if move is s.box.moves.commit_bank else c.district_of(self.seat)
        if district == NONE and not self._bank_reaches(s, c):
            return Refusal(
                "Your bank cannot help a target outside your network", "CONT-13", "out_of_range"
            )
        place = wording.place(s.box, district)
        if district != NONE and s.owner(district) != self.seat:
            return Refusal(f"You do not own the store of {place}", "INF-4", "not_held")
        return Refusal(
            f"There is no {COLOURS[c.colour]} influence in {place}", "CONT-1", "cannot_afford"
        )


class Swords(Window):
    kind: ClassVar[str] = "sword_window"
    trigger: ClassVar[str] = "sword"

    def prompt(self, s: State) -> str:
        return f"{standing(s)}: use a sword ability, or pass."


class Shields(Window):
    kind: ClassVar[str] = "shield_window"
    trigger: ClassVar[str] = "shield"

    def prompt(self, s: State) -> str:
        return f"{standing(s)}: use a shield ability, or pass."


class Specials(Window):
    kind: ClassVar[str] = "contention_window"
    rule: ClassVar[str] = "WIN-3"
    trigger: ClassVar[str] = "special_contention"

    def prompt(self, s: State) -> str:
        side = "defence" if current(s).acting else "attack"
        return f"{standing(s)}: use a special ability for the {side}, or pass."


class Rally(Step[State]):
    """The acting side's special window, then its allies."""

    def run(self, s: State) -> None:
        c = current(s)
        barred = opposed = c.sides[1 - c.acting]
        for seat in bits(opposed):
            barred |= s.truce_partners(seat)
        free = [seat for seat in s.box.clockwise[s.active] if not barred >> seat & 1]
        s.then(*[Ally(seat) for seat in free if not c.sides[c.acting] >> seat & 1])
        s.then(*[Specials(seat) for seat in free])


class Ally(Question[State]):
    kind: ClassVar[str] = "ally"
    rule: ClassVar[str] = "CONT-9"
    doing: ClassVar[str] = "to join or stay out"
    skippable: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        c = current(s)
        seat = self.seat
        if not s.players[seat].bank[c.colour] and not connected_means(s, seat)[c.colour]:
            return ()
        if box.abilities[c.ability].connection:
            territory = box.board.territory_of[c.target]
            if not in_range(s, seat, box.board.homes[seat], territory, c.principals(c.acting)):
                return ()
        return box.moves.join, box.moves.pass_

    def play(self, s: State, move: Move) -> None:
        if move is s.box.moves.pass_:
            return
        c = current(s)
        c.sides[c.acting] |= 1 << self.seat
        c.tiles[self.seat] = 1
        s.say(allied, self.seat, c.acting)
        for principal in bits(c.principals(c.acting)):
            swap_truce(s, self.seat, principal)
        s.agenda.append(Pay(self.seat, ONE[c.colour], connected_stores(s, self.seat)))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.pass_

    def prompt(self, s: State) -> str:
        c = current(s)
        side = wording.seats(c.principals(c.acting), c.neutral and c.acting == DEFENCE)
        return f"{standing(s)}: ally with {side}? A winning ally takes {wording.glory(1)}."

    def label(self, s: State, move: Move) -> Label:
        c = current(s)
        if move is s.box.moves.pass_:
            return Label("Stay out")
        side = "defence" if c.acting else "attack"
        price = unit_price(s, self.seat, c.colour, connected_stores(s, self.seat))
        return Label(f"Join the {side}", f"{price}, {odds(s, c.acting, 1)}")


class AttackRoll(Step[State]):
    def run(self, s: State) -> None:
        c = current(s)
        c.dice[ATTACK] = s.chance.die(s.box.data.dice.red)
        s.say(rolled, ATTACK, c.dice[ATTACK], c.total(ATTACK))
        s.beat()
        if not c.rerolled:
            s.agenda.append(Reroll(c.challenger))


class Reroll(Question[State]):
    kind: ClassVar[str] = "reroll"
    rule: ClassVar[str] = "CONT-12"
    doing: ClassVar[str] = "to keep the roll or roll again"

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.keep, s.box.moves.reroll  # the free influence can always pay

    def play(self, s: State, move: Move) -> None:
        if move is s.box.moves.reroll:
            c = current(s)
            c.tiles[self.seat] -= 1
            c.rerolled = True
            s.say(rerolled, self.seat, c.colour)
            s.agenda.append(AttackRoll())

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.keep

    def prompt(self, s: State) -> str:
        return f"{standing(s)}: keep your {wording.die('red', current(s).dice[ATTACK])}?"

    def label(self, s: State, move: Move) -> Label:
        c = current(s)
        if move is s.box.moves.keep:
            return Label("Keep it", odds(s, ATTACK))
        chance = round(100 * chance_after_reroll(s.box, c))
        return Label("Roll again", f"{wording.units(c.colour)} off your tile, {chance}% to win")


class Defend(Step[State]):
    def run(self, s: State) -> None:
        c = current(s)
        c.acting = DEFENCE
        s.then(Rally(), DefenceRoll())
        for seat in s.box.clockwise[s.active][::-1]:
            if c.defenders >> seat & 1:
                s.then(Commit(seat), Shields(seat))


class DefenceRoll(Step[State]):
    def run(self, s: State) -> None:
        c = current(s)
        c.dice[DEFENCE] = s.chance.die(s.box.data.dice.black)
        s.say(rolled, DEFENCE, c.dice[DEFENCE], c.total(DEFENCE))
        side = c.winner = ATTACK if c.total(ATTACK) > c.total(DEFENCE) else DEFENCE
        s.say(decided, side, c.total(side), c.total(1 - side))
        order = s.box.clockwise[s.active]
        for seat in order:
            if c.sides[side] >> seat & 1 and c.tiles[seat]:
                take_glory(s, seat, c.tiles[seat], BY_CONTENTION)
                s.say(took_glory, seat, c.tiles[seat])
        s.beat()
        winners = [seat for seat in order if c.principals(side) >> seat & 1]
        s.then(*[Fire(seat, "on_win") for seat in winners], Disperse())
        if side == ATTACK:
            s.agenda.append(Succeed())
        s.then(*[Gain(seat, c.colour) for seat in winners])


class Disperse(Step[State]):
    def run(self, s: State) -> None:
        s.contention = None
        for player in s.players:
            for number in bits(player.used):
                if s.box.abilities[number].trigger in ("sword", "shield", "special_contention"):
                    player.used &= ~(1 << number)


def defended(box: Box, seats: int, neutral: bool) -> Line:
    return detail(f"{wording.seats(seats, neutral) if seats else 'The neutral'} defended")


def neutral_stood(box: Box, power: int) -> Line:
    return detail(f"The neutral had {wording.power(power)}")


def committed(
    box: Box, seat: int, colour: int, number: int, challenger: bool, store: tuple[int, int]
) -> Line:
    district, from_store = store
    parts = [wording.units(colour, number) if number else "nothing"]
    if challenger:
        parts.append("free" if number == 1 else "one of them free")
    if from_store:
        parts.append(f"with {from_store} from {wording.district(box, district)}")
    return detail(f"{who(seat)} committed {', '.join(parts)}")


def revolt_helped(box: Box) -> Line:
    return detail(f"The revolt gave the attack {wording.power(1)}")


def allied(box: Box, seat: int, side: int) -> Line:
    return detail(f"{who(seat)} joined the {'defence' if side else 'attack'}")


def rolled(box: Box, side: int, face: int, total: int) -> Line:
    name, colour = ("defence", "black") if side else ("attack", "red")
    return detail(f"The {name} rolled {wording.die(colour, face)}, for a total of {total}")


def rerolled(box: Box, seat: int, colour: int) -> Line:
    return detail(f"{who(seat)} gave up {wording.units(colour)} to roll again")


def decided(box: Box, side: int, total: int, other: int) -> Line:
    return detail(f"{strong('The defence held' if side else 'The attack won')}, {total} to {other}")
