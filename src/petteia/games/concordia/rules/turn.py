"""A turn: play a card, then see whether the game ends (TURN, END)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Question, Refusal, Step
from petteia.engine.words import Line, heading, strong, who
from petteia.games.concordia import scoring
from petteia.games.concordia.box import Box
from petteia.games.concordia.rules import citizens
from petteia.games.concordia.rules.actions import act, repeated_card
from petteia.games.concordia.rules.forum import refill_forum
from petteia.games.concordia.rules.mercator import BuyStartingGoods
from petteia.games.concordia.state import State


class FirstRound(Step[State]):
    def run(self, s: State) -> None:
        begin_round(s)


def begin_round(s: State) -> None:
    s.round += 1
    s.say(round_began, s.round)
    begin_turn(s, 0)


def begin_turn(s: State, seat: int) -> None:
    s.active = seat
    s.agenda.append(END_TURN)
    if s.box.forum is not None:
        s.agenda.append(citizens.AfterAction(seat))
    s.agenda.append(PLAY_CARD[seat])
    if s.round == 1 and s.box.buy_start is not None:
        s.agenda.append(BuyStartingGoods(seat))


class PlayCard(Question[State]):
    kind: ClassVar[str] = "play"
    rule: ClassVar[str] = "TURN-1"
    doing: ClassVar[str] = "to play a card"
    starts_turn: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        play = s.box.moves.play
        player = s.players[self.seat]
        moves = [play[face] for face in dict.fromkeys(player.hand)]
        if player.tiles:
            moves += citizens.usable(s, self.seat)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "use":
            citizens.use_during(s, self, move)
            return
        face = move.a
        player = s.players[self.seat]
        at = player.hand.index(face)
        player.hand = player.hand[:at] + player.hand[at + 1 :]
        player.pile += (face,)  # TURN-2
        s.say(played, self.seat, face)
        act(s, self.seat, face, True)

    def prompt(self, s: State) -> str:
        turn = "Your turn:" if s.concordia == NONE else "Your last turn:"
        return f"{strong(turn)} play a card from your hand."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "use":
            return citizens.label(s, self.seat, move)
        face = s.box.faces[move.a]
        name = f"Play {face.id.title()}"
        if face.action != "magister":
            return Label(name)
        card = repeated_card(s.box, s.players[self.seat].pile)
        if card == NONE:
            return Label(name, "it has nothing to repeat")
        return Label(name, f"repeat your {s.box.faces[card].name}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "use":
            return citizens.why_not_use(s, self.seat, move.a)
        if move.verb != "play":
            return Refusal("Play a card first", "TURN-1", "not_now")
        face = move.a
        name = s.box.faces[face].name
        if face in s.players[self.seat].pile:
            reason = f"Your {name} stays in your pile until you play the Tribune"
            return Refusal(reason, "TURN-2", "already_used")
        return Refusal(f"You do not own that {name}", "TURN-1", "not_held")


class EndTurn(Step[State]):
    def run(self, s: State) -> None:
        box = s.box
        seat = s.active
        if box.forum is not None:
            refill_forum(s)
        if s.concordia == NONE and (not s.row or s.players[seat].houses.bit_count() >= box.houses):
            s.concordia = seat  # END-1
            s.say(triggered_end, seat, not s.row)
        following = (seat + 1) % box.seats
        if following == s.concordia:  # END-3
            end(s, False)
        elif following:
            begin_turn(s, following)
        elif s.round == box.max_rounds and s.concordia == NONE:  # END-6
            end(s, True)
        else:
            begin_round(s)


def end(s: State, truncated: bool) -> None:
    result = scoring.result(s, truncated)
    s.say(game_ended, truncated)
    totals = [score["total"] for score in result.scores]
    s.say(won, result.winners[0], max(totals), totals.count(max(totals)) > 1)
    s.finish(result)


FIRST_ROUND: Final = FirstRound()
PLAY_CARD: Final = [PlayCard(seat) for seat in range(5)]  # made once, for speed
END_TURN: Final = EndTurn()


def round_began(box: Box, number: int) -> Line:
    return heading(f"Round {number}")


def played(box: Box, seat: int, face: int) -> str:
    return f"{who(seat)} played {strong(box.faces[face].name)}"


def triggered_end(box: Box, seat: int, by_cards: bool) -> str:
    deed = "bought the last card" if by_cards else "built a last house"
    return f"{who(seat)} {deed} and took the {strong('Concordia card')}: one more turn for the rest"


def game_ended(box: Box, truncated: bool) -> Line:
    return heading("Stopped at the round limit" if truncated else "Final scoring")


def won(box: Box, seat: int, points: int, tied: bool) -> str:
    how = ", being nearest to the Praefectus Magnus" if tied else ""
    return f"{who(seat)} won with {points} points{how}"
