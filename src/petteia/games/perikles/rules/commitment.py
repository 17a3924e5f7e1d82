"""Phase 5: a go, counter by counter (COM-1 to COM-6, PERM-3, PER-3, WIN-2)."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, Step, all_but
from petteia.engine.words import Line, a, count, detail, strong, who, whose
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.pieces import without
from petteia.games.perikles.question_facts import QuestionFacts
from petteia.games.perikles.rules import slave_revolt, specials, war
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import CITIES, DEFENCE, HOPLITE, MEMBERS, PERSIA


def next_go(s: State) -> None:
    s.go += 1
    s.sent = 0
    s.extra = NONE
    s.refused = ()
    if s.go < len(s.goes):
        seat, tile = s.goes[s.go]
        s.held[seat] = without(s.held[seat], tile)  # ORD-1
        s.discards += (tile,)
        s.agenda.append(FirstCommit(seat))


def can_pay(s: State, seat: int, power: int) -> bool:
    """COM-2, PER-3"""
    if power == PERSIA:
        return any([cubes[seat] for cubes in s.cubes])  # noqa: C419 (faster than a generator)
    return s.cubes[power][seat] > 0


def sendable(s: State, seat: int) -> list[Move]:
    """The counters that a seat may send next. Only their strengths are not public."""
    box = s.box
    moves: list[Move] = []
    if s.sent >= box.most_sends:
        return moves
    paying = s.sent == box.free_sends  # COM-3
    send = box.moves.send
    for power in MEMBERS[s.commands[seat] if s.extra == NONE else 1 << s.extra]:
        reserve = s.reserves[power]
        if not reserve or (paying and not can_pay(s, seat, power)):
            continue
        # A camp that a power is already in stays open to it, which spares most of the work.
        fronts = s.camped[power] & s.sea or war.open_fronts(s, seat, power)
        if fronts & s.sea:
            moves += [send[counter] for counter in dict.fromkeys(reserve)]
        elif fronts:
            moves += [send[c] for c in dict.fromkeys(reserve) if box.counters[c].type == HOPLITE]
    return moves


def place(s: State, seat: int, counter: int, front: int) -> None:
    box = s.box
    power = box.counters[counter].power
    s.reserves[power] = without(s.reserves[power], counter)
    if s.log is not None:
        side = s.sides[front]
        role = "main" if not side else "" if s.commands[side[0].seat] >> power & 1 else "ally"
        knowing = s.commanders(power)
        location = s.slots[front >> 1]
        s.tell(knowing, sent_own, seat, counter, location, front & 1, role)
        s.tell(all_but(knowing), sent, seat, box.backs[counter], location, front & 1, role)
    war.arrive(s, seat, counter, front)
    s.agenda.append(Commit(seat))
    if s.sent == box.free_sends:  # COM-4
        s.extra = power
        if power == PERSIA:
            s.agenda.append(PersianCube(seat))
        else:
            _pay(s, seat, power)
    s.sent += 1


def _pay(s: State, seat: int, city: int) -> None:
    s.remove_cubes(seat, city, 1)
    s.say(paid_for_extra_forces, city)


class Go(Question[State]):
    """What the questions of a go share: ending it, and Slave Revolt."""

    always_ask: ClassVar[bool] = True

    def play(self, s: State, move: Move) -> None:
        if move.verb == "send":
            counter = move.a
            s.agenda.append(Target(self.seat, counter))
        elif move.verb == "done":
            if not s.sent:
                s.say(sent_nothing, self.seat)
            next_go(s)
        else:
            s.agenda.append(Commit(self.seat))
            slave_revolt.play(s, self.seat)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def label(self, s: State, move: Move) -> Label:
        box = s.box
        if move.verb == "done":
            return Label("End your go") if s.sent else Label("Send nothing")
        if move.verb == "play":
            return specials.label(s, move)
        counter = move.a
        cost = "free" if s.sent < box.free_sends else "already paid for"
        if s.sent == box.free_sends:
            power = box.counters[counter].power
            city = "any city" if power == PERSIA else wording.power(box, power)
            cost = f"{wording.cubes(1)} from {city}"
        return Label(f"Send {wording.counter(box, counter)}", cost)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "play":
            return slave_revolt.refusal(s, self.seat, move)
        if move.verb in ("attack", "defend"):
            return Refusal("Choose a counter from your reserve first", "COM-1", "not_now")
        counter = move.a
        return _why_not_send(s, self.seat, counter) if move.verb == "send" else None


def _why_not_send(s: State, seat: int, counter: int) -> Refusal:
    box = s.box
    power = box.counters[counter].power
    name = wording.power(box, power)
    if not s.commands[seat] >> power & 1:
        if power == PERSIA:
            return Refusal(f"Only those who lead no city command {name}", "PER-1", "not_held")
        return Refusal(f"You do not lead {name}", "PREP-1", "not_held")
    if counter not in s.reserves[power]:
        return Refusal(f"Your reserve has no {wording.counter(box, counter)}", "COM-1", "not_held")
    if s.sent >= box.most_sends:
        return Refusal(f"A go sends at most {box.most_sends} counters", "COM-3", "limit")
    if s.extra not in (NONE, power):
        paid = wording.power(box, s.extra)
        return Refusal(f"This go's extra forces must all come from {paid}", "COM-2", "condition")
    if s.sent == box.free_sends and not can_pay(s, seat, power):
        if power == PERSIA:
            return Refusal(
                "Extra forces cost a cube, and you have none on the board", "PER-3", "cannot_afford"
            )
        return Refusal(
            f"Extra forces cost a cube in {name}, and you have none there", "COM-2", "cannot_afford"
        )
    return Refusal(
        f"No location is open to {a(wording.counter(box, counter))}", "COM-1", "no_target"
    )


class Commit(Go):
    kind: ClassVar[str] = "commit"
    rule: ClassVar[str] = "COM-1"
    doing: ClassVar[str] = "to send counters"

    def moves(self, s: State) -> Sequence[Move]:
        moves = sendable(s, self.seat)
        if moves:
            moves += slave_revolt.offered(s, self.seat)
            moves.append(s.box.moves.done)
        return moves

    def run(self, s: State) -> None:
        s.agenda.append(EndGo(self.seat))

    def prompt(self, s: State) -> str:
        box = s.box
        if s.sent < box.free_sends:
            own = [seat for seat, _ in s.goes[: s.go + 1]].count(self.seat)
            left = count(box.free_sends - s.sent, "more counter" if s.sent else "counter")
            return f"{strong(f'Go {own} of {box.picks}:')} send up to {left}, or end your go."
        left = count(box.most_sends - s.sent, "more counter")
        if s.extra == NONE:
            offer = f"give up {wording.cubes(1)} to send up to {left} of one power"
        else:
            offer = f"send {left} of {wording.power(box, s.extra)}"
        return f"{strong('Extra forces:')} {offer}, or end your go."


class FirstCommit(Commit):
    starts_turn: ClassVar[bool] = True


class EndGo(Go):
    """Nothing more can be sent, as anyone can tell; so a standing order may answer it."""

    kind: ClassVar[str] = "end_go"
    rule: ClassVar[str] = "WIN-2"
    doing: ClassVar[str] = "to end a go"

    def moves(self, s: State) -> Sequence[Move]:
        return [*slave_revolt.offered(s, self.seat), s.box.moves.done]

    def prompt(self, s: State) -> str:
        lead = strong("You can send nothing more:" if s.sent else "You can send nothing:")
        if slave_revolt.offered(s, self.seat):
            return f"{lead} play {wording.special(s.box, s.specials[self.seat])}, or end your go."
        return f"{lead} end your go."


class Target(Question[State]):
    kind: ClassVar[str] = "target"
    rule: ClassVar[str] = "COM-1"
    doing: ClassVar[str] = "to send counters"
    always_ask: ClassVar[bool] = True  # a request that skipped it would tell the counter's type

    def __init__(self, seat: int, counter: int) -> None:
        self.seat = seat
        self.counter = counter  # still in the reserve; NONE in others' views (VIS-6)

    def moves(self, s: State) -> Sequence[Move]:
        target = s.box.moves.target
        slots = s.slots
        return [target[slots[f >> 1]][f & 1] for f in war.fronts_for(s, self.seat, self.counter)]

    def play(self, s: State, move: Move) -> None:
        front = front_of(s, move)
        power = s.box.counters[self.counter].power
        leader = war.must_ask(s, self.seat, power, front)
        if leader == NONE:
            place(s, self.seat, self.counter, front)
        else:
            location = move.a
            s.say(asked_permission, self.seat, leader, power, location)
            s.agenda.append(Permit(leader, self.seat, power, front, self.counter))

    def hidden(self, s: State, viewer: int) -> Step[State]:
        return self if viewer == self.seat else Target(self.seat, NONE)

    def redrawn(self, s: State, rng: Random) -> Step[State]:
        if self.counter != NONE:
            return self
        return Target(self.seat, rng.choice(sendable(s, self.seat)).a)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(counter=self.counter)

    def prompt(self, s: State) -> str:
        counter = wording.counter(s.box, self.counter)
        return f"{strong('Where to?')} Choose a location for your {counter} to attack or defend."

    def label(self, s: State, move: Move) -> Label:
        location = move.a
        box = s.box
        front = front_of(s, move)
        power = box.counters[self.counter].power
        main = s.main_seats(front)
        if main and self.seat not in main:
            parts = [f"as {whose(main[0])} ally"]
        else:
            parts = [f"for {wording.points(box.locations[location].points)}"]
        allies, enemies = war.new_relations(s, power, front)
        if allies:
            parts.append(f"alliance with {wording.powers(box, allies)}")
        if enemies:
            parts.append(f"war with {wording.powers(box, enemies)}")
        leader = war.must_ask(s, self.seat, power, front)
        if leader != NONE:
            parts.append(f"needs {whose(leader)} permission")
        return Label(
            f"{move.verb.capitalize()} {wording.location(box, location)}", "; ".join(parts)
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb not in ("attack", "defend"):
            counter = wording.counter(s.box, self.counter)
            return Refusal(f"First choose where your {counter} goes", "COM-4", "not_now")
        location = move.a
        if location not in s.slots:
            return Refusal(
                f"{wording.location(s.box, location)} is not at stake this turn",
                "COM-1",
                "bad_target",
            )
        return war.why_barred(s, self.seat, self.counter, front_of(s, move))


def front_of(s: State, move: Move) -> int:
    """The front that an `attack` or `defend` move names."""
    location, side = move.a, move.b
    return 2 * s.slots.index(location) + side


class Permit(Question[State]):
    kind: ClassVar[str] = "permit"
    rule: ClassVar[str] = "PERM-3"
    doing: ClassVar[str] = "to give or refuse permission"
    starts_turn: ClassVar[bool] = True

    def __init__(self, seat: int, asker: int, power: int, front: int, counter: int) -> None:
        self.seat = seat
        self.asker = asker
        self.power = power
        self.front = front
        self.counter = counter  # NONE in all views but the asker's (VIS-5)

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.permit, s.box.moves.refuse]

    def play(self, s: State, move: Move) -> None:
        s.say(answered, self.seat, move.verb == "permit")
        if move.verb == "permit":
            s.permits[self.power] |= 1 << self.front
            s.chance.show()  # the counter's type
            place(s, self.asker, self.counter, self.front)
        else:
            s.refused += ((self.power, self.front),)
            s.rebuffed += ((self.asker, self.front),)
            s.agenda.append(Commit(self.asker))

    def hidden(self, s: State, viewer: int) -> Step[State]:
        return self if viewer == self.asker else self._with(NONE)

    def redrawn(self, s: State, rng: Random) -> Step[State]:
        if self.counter != NONE:
            return self
        at_sea = s.sea >> self.front & 1
        fitting = [c for c in s.reserves[self.power] if at_sea or s.box.counters[c].type == HOPLITE]
        return self._with(rng.choice(fitting))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.refuse

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(
            counter=self.counter, asker=self.asker, power=self.power, front=self.front
        )

    def prompt(self, s: State) -> str:
        power = wording.power(s.box, self.power)
        place = wording.location(s.box, s.slots[self.front >> 1])
        return f"{strong('Permission:')} may {who(self.asker)} defend {place} with {power}?"

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "refuse":
            return Label("Refuse")
        main = s.main_seats(self.front)
        if main and self.asker not in main:
            return Label("Permit", f"as {whose(main[0])} ally")
        worth = wording.points(s.box.locations[s.slots[self.front >> 1]].points)
        return Label("Permit", f"as main defender, who would take the {worth}")

    def _with(self, counter: int) -> Permit:
        return Permit(self.seat, self.asker, self.power, self.front, counter)


class PersianCube(Question[State]):
    kind: ClassVar[str] = "persian_cube"
    rule: ClassVar[str] = "PER-3"
    doing: ClassVar[str] = "to pay for extra forces"

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.pay[city] for city in CITIES if s.cubes[city][self.seat]]

    def play(self, s: State, move: Move) -> None:
        city = move.a
        _pay(s, self.seat, city)

    def prompt(self, s: State) -> str:
        return f"{strong('Extra forces:')} give up {wording.cubes(1)} of yours from any city."

    def label(self, s: State, move: Move) -> Label:
        city = move.a
        return Label(
            f"Pay from {wording.power(s.box, city)}", f"leaves {s.cubes[city][self.seat] - 1}"
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "pay":
            return None
        city = move.a
        return Refusal(
            f"You have no cube in {wording.power(s.box, city)}", "PER-3", "cannot_afford"
        )


def _sending(box: Box, seat: int, what: str, location: int, side: int, role: str) -> str:
    verb, noun = ("defend", "defender") if side == DEFENCE else ("attack", "attacker")
    place = wording.location(box, location)
    standing = {"main": f" as main {noun}", "ally": " as an ally", "": ""}[role]
    return f"{who(seat)} sent {a(what)} to {verb} {place}{standing}"


def sent(box: Box, seat: int, back: int, location: int, side: int, role: str) -> str:
    return _sending(box, seat, wording.back(box, back), location, side, role)


def sent_own(box: Box, seat: int, counter: int, location: int, side: int, role: str) -> str:
    return _sending(box, seat, wording.counter(box, counter), location, side, role)


def sent_nothing(box: Box, seat: int) -> str:
    return f"{who(seat)} sent nothing"


def paid_for_extra_forces(box: Box, city: int) -> Line:
    return detail(f"gave up {wording.cubes(1)} in {wording.power(box, city)} for extra forces")


def asked_permission(box: Box, seat: int, leader: int, power: int, location: int) -> str:
    request = f"to defend {wording.location(box, location)} with {wording.power(box, power)}"
    return f"{who(seat)} asked {whose(leader)} permission {request}"


def answered(box: Box, seat: int, granted: bool) -> Line:
    return detail(f"{who(seat)} {'gave it' if granted else 'refused'}")
