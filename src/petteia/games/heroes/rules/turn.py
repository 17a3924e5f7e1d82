"""A turn: an action, following or mustering, then `turn_end` abilities (TRN, FOL, MUS)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Question, Refusal, Step
from petteia.engine.words import strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import ONE, SERF, SERFS
from petteia.games.heroes.box import Box
from petteia.games.heroes.conditions import holds
from petteia.games.heroes.powers import BUILD, CAST, FOLLOW, MARCH, MUSTER, RECRUIT, RESEARCH, TAX
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.abilities import activate, fire, occasion, use_label
from petteia.games.heroes.rules.actions import (
    COMMAND_SLOTS,
    OPENERS,
    close_slot,
    possible,
    why_impossible,
)
from petteia.games.heroes.rules.tax import tax_value, turn_track
from petteia.games.heroes.state import Player, State

SUMMARIES: Final = [
    "buy a unit",
    "a Building, Tower, Vessel or level",
    "draw or Scribe spells",
    "gain a resource",
    "move troops over land",
    "move your Sea Vessel",
    "move your Air Vessel",
    "cast a spell",
]
# The action that each verb is a part of.
PART_OF: Final = {
    "recruit": RECRUIT,
    "build": BUILD,
    "upgrade": BUILD,
    "tower": BUILD,
    "conjure": RESEARCH,
    "scribe": RESEARCH,
    "tax": TAX,
    "from": MARCH,
    "cast": CAST,
}


def begin_turn(s: State, seat: int) -> None:
    s.active = seat
    s.action = NONE
    s.turn += 1
    s.agenda.append(TurnEnd(seat))
    s.agenda.append(Action(seat))


def _has_courtyard_serf(player: Player) -> bool:
    return bool(player.armies.get(player.capital, 0) & SERFS)


def can_follow(s: State, seat: int) -> bool:
    return _has_courtyard_serf(s.players[seat]) and possible(s, seat, s.action, ONE[SERF])


def _staff(s: State, seat: int, action: int, deed: int) -> None:
    """Put a Courtyard Serf on a slot and do its action."""
    player = s.players[seat]
    pieces.lift(player, player.capital, ONE[SERF])
    player.staffed |= close_slot(player, action)
    s.agenda.append(AfterAction(seat, 1 << action | 1 << deed))
    OPENERS[action](s, seat)


def _summary(s: State, action: int) -> str:
    if action != TAX:
        return SUMMARIES[action]
    best, second, third = [wording.some(res, tax_value(s, res)) for res in s.tax]
    return f"gain {best}, {second} or {third}"


class Action(Question[State]):
    kind: ClassVar[str] = "action"
    rule: ClassVar[str] = "TRN-1"
    doing: ClassVar[str] = "to choose an action"
    always_ask: ClassVar[bool] = True
    starts_turn: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        table, seat = s.box.moves, self.seat
        moves = [move for move in table.action if possible(s, seat, move.a)]
        moves.append(table.pass_)
        return moves

    def play(self, s: State, move: Move) -> None:
        seat, player = self.seat, s.players[self.seat]
        player.tokens -= 1
        if move.verb == "pass":
            s.say(passed, seat)
            return
        action = s.action = move.a
        close_slot(player, action)
        s.say(chose_action, seat, action)
        s.agenda.append(Followers(seat) if action < MARCH else MUSTERING)
        s.agenda.append(AfterAction(seat, 1 << action))
        OPENERS[action](s, seat)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.pass_

    def prompt(self, s: State) -> str:
        tokens = s.players[self.seat].tokens
        last = tokens == 1 and s.round == s.last_round
        number = s.box.rules.action_tokens
        turn = "Your last turn:" if last else f"Your turn ({number - tokens + 1} of {number}):"
        return f"{strong(turn)} put an action token on an open slot."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "pass":
            return Label("Pass", "spend the token for nothing")
        chosen = move.a
        return Label(wording.action(chosen), _summary(s, chosen))

    def refuse(self, s: State, move: Move) -> Refusal | None:
        chosen = move.a
        action = chosen if move.verb == "action" else PART_OF.get(move.verb, NONE)
        if action == NONE:
            return Refusal("First put an action token on a slot", "TRN-1", "not_now")
        if possible(s, self.seat, action):
            return Refusal(
                f"First put an action token on {wording.action(action)}", "TRN-1", "not_now"
            )
        return why_impossible(s, self.seat, action, "TRN-2")


class AfterAction(Step[State]):
    def __init__(self, seat: int, deeds: int) -> None:
        self.seat = seat
        self.deeds = deeds

    def run(self, s: State) -> None:
        if s.kit(s.players[self.seat]).deeds & self.deeds:
            fire(s, self.seat, "after_action", deeds=self.deeds)


class Followers(Step[State]):
    """Asks the next seat after `last` that can follow (FOL-2, FOL-3)."""

    def __init__(self, last: int) -> None:
        self.last = last

    def run(self, s: State) -> None:
        seats = len(s.players)
        seat = (self.last + 1) % seats
        while seat != s.active:
            if can_follow(s, seat):
                s.agenda.append(Followers(seat))
                s.agenda.append(Follow(seat))
                return
            seat = (seat + 1) % seats
        if s.action == TAX:
            turn_track(s)


class Follow(Question[State]):
    kind: ClassVar[str] = "follow"
    rule: ClassVar[str] = "FOL-1"
    doing: ClassVar[str] = "to decide whether to follow"

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.follow, s.box.moves.decline]

    def play(self, s: State, move: Move) -> None:
        if move.verb == "follow":
            s.say(followed, self.seat, s.action)
            _staff(s, self.seat, s.action, FOLLOW)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.decline

    def prompt(self, s: State) -> str:
        name = wording.action(s.action)
        ask = f"put a Courtyard Serf on your own {name} slot for this round?"
        return f"{who(s.active)} chose {name}. {strong('Follow')}, and {ask}"

    def label(self, s: State, move: Move) -> Label:
        return (
            Label("Follow", _summary(s, s.action))
            if move.verb == "follow"
            else Label("Do not follow")
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return Refusal(
            f"First say whether you follow {wording.action(s.action)}", "FOL-1", "not_now"
        )


class Mustering(Step[State]):
    def run(self, s: State) -> None:
        player = s.players[s.active]
        if _has_courtyard_serf(player) and COMMAND_SLOTS & ~player.closed:
            s.agenda.append(Muster(s.active))


MUSTERING: Final = Mustering()


class Muster(Question[State]):
    kind: ClassVar[str] = "muster"
    rule: ClassVar[str] = "MUS-1"
    doing: ClassVar[str] = "to decide whether to muster"
    always_ask: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        table, seat = s.box.moves, self.seat
        moves = [move for move in table.muster.values() if possible(s, seat, move.a, ONE[SERF])]
        moves.append(table.decline)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "muster":
            action = move.a
            s.say(mustered, self.seat, action)
            _staff(s, self.seat, action, MUSTER)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.decline

    def prompt(self, s: State) -> str:
        return f"{strong('Muster?')} A Courtyard Serf can take one more Command action."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "decline":
            return Label("Do not muster")
        action = move.a
        return Label(f"Muster a {wording.action(action)}", SUMMARIES[action])

    def refuse(self, s: State, move: Move) -> Refusal | None:
        action = move.a
        if move.verb == "muster":
            return why_impossible(s, self.seat, action, "MUS-2")
        if move.verb == "action" and action < MARCH:
            return Refusal("Only a Command action can be mustered", "MUS-1", "bad_target")
        return Refusal("First muster a Command action, or decline", "MUS-1", "not_now")


class TurnEnd(Question[State]):
    kind: ClassVar[str] = "turn_end"
    rule: ClassVar[str] = "TRN-3"
    doing: ClassVar[str] = "to end the turn"

    def moves(self, s: State) -> Sequence[Move]:
        player, table = s.players[self.seat], s.box.moves
        abilities = s.kit(player).triggered.get("turn_end")
        if abilities is None or player.out:
            return [table.end_turn]
        moves = []
        for ability in abilities:
            if occasion(s, self.seat, ability, player.fielded) is not None:
                moves.append(table.use[ability.number])
        moves.append(table.end_turn)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "use":
            number = move.a
            use = occasion(s, self.seat, s.box.abilities[number], s.players[self.seat].fielded)
            assert use is not None
            s.agenda.append(self)
            activate(s, use)
            return
        seats = len(s.players)
        for step in range(1, seats + 1):  # RND-2; with no token left, Collection is next
            if s.players[(self.seat + step) % seats].tokens:
                begin_turn(s, (self.seat + step) % seats)
                return

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.end_turn

    def prompt(self, s: State) -> str:
        return f"{strong('End of your turn:')} use an ability, or finish."

    def label(self, s: State, move: Move) -> Label:
        number = move.a
        return use_label(s.box, number) if move.verb == "use" else Label("End turn")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "use":
            return None
        number = move.a
        player, ability = s.players[self.seat], s.box.abilities[number]
        name, bound = wording.power(s.box, number), ability.bound
        if ability not in s.kit(player).abilities or bound & ~player.fielded:
            return Refusal(f"You do not have {name} in play", "BLD-7", "not_held")
        if ability.on != "turn_end":
            return Refusal(f"{name} is not used at the end of a turn", "FX-15", "not_now")
        if number in player.used:
            return Refusal(f"{name} works only once per round", "FX-5", "already_used")
        if not player.has(ability.pay):
            return Refusal(
                f"{name} needs {wording.lacking(player, ability.pay)}", "FX-5", "cannot_afford"
            )
        if not holds(s, ability.when, self.seat, NONE, player.region_of(bound), bound):
            return Refusal(f"The condition of {name} is not met", "FX-4", "condition")
        return Refusal(f"{name} has no legal target", "FX-7", "no_target")


def passed(box: Box, seat: int) -> str:
    return f"{who(seat)} passed"


def chose_action(box: Box, seat: int, action: int) -> str:
    return f"{who(seat)} chose {strong(wording.action(action))}"


def followed(box: Box, seat: int, action: int) -> str:
    return f"{who(seat)} followed {wording.action(action)}"


def mustered(box: Box, seat: int, action: int) -> str:
    return f"{who(seat)} mustered a {strong(wording.action(action))}"
