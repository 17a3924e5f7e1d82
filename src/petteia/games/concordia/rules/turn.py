"""A turn: play a card, perhaps copy one, then see whether the game ends (TURN, DIP, END)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Move, Question, Refusal, Step
from petteia.engine.words import Line, detail, heading, strong, who, whose
from petteia.games.concordia import scoring
from petteia.games.concordia.box import Box, Face
from petteia.games.concordia.rules.architect import architect
from petteia.games.concordia.rules.colonist import colonist
from petteia.games.concordia.rules.mercator import mercator
from petteia.games.concordia.rules.prefect import prefect
from petteia.games.concordia.rules.senator import consul, senator
from petteia.games.concordia.rules.specialist import specialist
from petteia.games.concordia.rules.tribune import tribune
from petteia.games.concordia.state import State


def begin_round(s: State) -> None:
    s.round += 1
    s.say(round_began, s.round)
    begin_turn(s, 0)


def begin_turn(s: State, seat: int) -> None:
    s.active = seat
    s.agenda.append(END_TURN)
    s.agenda.append(PlayCard(seat))


class PlayCard(Question[State]):
    kind: ClassVar[str] = "play"
    rule: ClassVar[str] = "TURN-1"
    doing: ClassVar[str] = "to play a card"
    starts_turn: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        play = s.box.moves.play
        return [play[face] for face in dict.fromkeys(s.players[self.seat].hand)]

    def play(self, s: State, move: Move) -> None:
        face = move.a
        player = s.players[self.seat]
        at = player.hand.index(face)
        player.hand = player.hand[:at] + player.hand[at + 1 :]
        player.pile += (face,)  # TURN-2
        s.say(played, self.seat, face)
        act(s, self.seat, s.box.faces[face])

    def prompt(self, s: State) -> str:
        turn = "Your turn:" if s.concordia == NONE else "Your last turn:"
        return f"{strong(turn)} play a card from your hand."

    def label(self, s: State, move: Move) -> str:
        face = move.a
        return f"Play {s.box.faces[face].id.title()}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "play":
            return Refusal("Play a card first", "TURN-1", "not_now")
        face = move.a
        name = s.box.faces[face].name
        if face in s.players[self.seat].pile:
            return Refusal(
                f"Your {name} stays in your pile until you play the Tribune",
                "TURN-2",
                "already_used",
            )
        return Refusal(f"You do not own that {name}", "TURN-1", "not_held")


def act(s: State, seat: int, face: Face) -> None:
    CARD_ACTIONS.get(face.action, specialist)(s, seat, face)


def diplomat(s: State, seat: int, face: Face) -> None:
    s.agenda.append(Copy(seat))


def copyable(s: State, seat: int) -> list[int]:
    """The opponents whose top card a Diplomat may copy (DIP-2)."""
    return [
        other
        for other, player in enumerate(s.players)
        if other != seat and player.pile and s.box.faces[player.pile[-1]].copyable
    ]


class Copy(Question[State]):
    kind: ClassVar[str] = "copy"
    rule: ClassVar[str] = "DIP-1"
    doing: ClassVar[str] = "to copy a card"

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.copy[other] for other in copyable(s, self.seat)]

    def play(self, s: State, move: Move) -> None:
        rival = move.a
        card = s.players[rival].pile[-1]
        s.say(copied, rival, card)
        act(s, self.seat, s.box.faces[card])

    def run(self, s: State) -> None:
        s.say(copied_nothing)  # DIP-4

    def prompt(self, s: State) -> str:
        return f"{strong('Your Diplomat:')} choose a rival's last card to copy."

    def label(self, s: State, move: Move) -> str:
        rival = move.a
        return f"Copy {whose(rival)} {s.box.faces[s.players[rival].pile[-1]].name}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "copy":
            return None
        rival = move.a
        if rival == self.seat:
            return Refusal(
                "A Diplomat copies an opponent's card, not your own", "DIP-1", "bad_target"
            )
        if not s.players[rival].pile:
            return Refusal(f"{whose(rival)} pile is empty", "DIP-2", "empty")
        return Refusal("A Diplomat cannot copy another Diplomat", "DIP-1", "bad_target")


class EndTurn(Step[State]):
    def run(self, s: State) -> None:
        box = s.box
        seat = s.active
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
    s.say(won, result.winners[0], result.scores[result.winners[0]]["total"])
    s.finish(result)


END_TURN: Final = EndTurn()
CARD_ACTIONS: Final[dict[str, Callable[[State, int, Face], None]]] = {
    "architect": architect,
    "colonist": colonist,
    "consul": consul,
    "diplomat": diplomat,
    "mercator": mercator,
    "prefect": prefect,
    "senator": senator,
    "tribune": tribune,
}


def round_began(box: Box, number: int) -> Line:
    return heading(f"Round {number}")


def played(box: Box, seat: int, face: int) -> str:
    return f"{who(seat)} played {strong(box.faces[face].name)}"


def copied(box: Box, seat: int, face: int) -> Line:
    return detail(f"copied {whose(seat)} {strong(box.faces[face].name)}")


def copied_nothing(box: Box) -> Line:
    return detail("found no card to copy")


def triggered_end(box: Box, seat: int, by_cards: bool) -> str:
    deed = "bought the last card" if by_cards else "built a last house"
    return f"{who(seat)} {deed} and took the {strong('Concordia card')}: one more turn for the rest"


def game_ended(box: Box, truncated: bool) -> Line:
    return heading("Stopped at the round limit" if truncated else "Final scoring")


def won(box: Box, seat: int, points: int) -> str:
    return f"{who(seat)} won with {points} points"
