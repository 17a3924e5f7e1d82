"""Starts a card's action, also by way of a Diplomat, a Magister or a double card (DIP, VEN)."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Move, Question, Refusal
from petteia.engine.words import Line, a, detail, strong, whose
from petteia.games.concordia.box import Box, Face
from petteia.games.concordia.components import ACTIONS
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules.architect import architect
from petteia.games.concordia.rules.colonist import colonist
from petteia.games.concordia.rules.mercator import mercator
from petteia.games.concordia.rules.prefect import prefect
from petteia.games.concordia.rules.senator import consul, senator
from petteia.games.concordia.rules.specialist import specialist
from petteia.games.concordia.rules.tribune import tribune
from petteia.games.concordia.state import State


def act(s: State, seat: int, card: int, from_hand: bool = False) -> None:
    face = s.box.faces[card]
    if s.players[seat].tiles and from_hand and _may_copy_instead(s, seat, face):
        s.agenda.append(ChooseAction(seat, card, (*face.actions, "diplomat")))
    elif face.double:
        s.agenda.append(ChooseAction(seat, card, face.actions))
    else:
        CARD_ACTIONS.get(face.action, specialist)(s, seat, face)


def _may_copy_instead(s: State, seat: int, face: Face) -> bool:
    allowed = "prefect" in face.actions and s.power(s.players[seat], "prefect_copies") > 0
    return allowed and len(copies(s, seat)) > 0


class ChooseAction(Question[State]):
    kind: ClassVar[str] = "choose_action"
    rule: ClassVar[str] = "VEN-4"
    doing: ClassVar[str] = "to choose an action"

    def __init__(self, seat: int, card: int, actions: tuple[str, ...]) -> None:
        self.seat = seat
        self.card = card
        self.actions = actions

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.half[action] for action in self.actions]

    def play(self, s: State, move: Move) -> None:
        action = ACTIONS[move.a]
        s.say(chose_action, action)
        CARD_ACTIONS[action](s, self.seat, s.box.faces[self.card])

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(card=self.card)

    def prompt(self, s: State) -> str:
        return f"{strong(f'Your {s.box.faces[self.card].name}:')} choose one action."

    def label(self, s: State, move: Move) -> str:
        return f"As {a(ACTIONS[move.a].title())}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "as":
            return Refusal("Choose the card's action first", "VEN-4", "not_now")
        action = a(ACTIONS[move.a].title())
        return Refusal(f"This card cannot be played as {action} now", "VEN-4", "bad_target")


def repeated_card(box: Box, pile: tuple[int, ...]) -> int:
    """What a Magister that is played onto this pile repeats, or NONE (VEN-2)."""
    return pile[-1] if pile and box.faces[pile[-1]].repeatable else NONE


def magister(s: State, seat: int, face: Face) -> None:
    card = repeated_card(s.box, s.players[seat].pile[:-1])
    s.say(repeated, card)
    if card != NONE:
        act(s, seat, card)


def diplomat(s: State, seat: int, face: Face) -> None:
    s.agenda.append(Copy(seat))


def copies(s: State, seat: int) -> list[Move]:
    """The cards that a Diplomat may copy: rivals' top cards (DIP-2), and with a tile the row's."""
    box = s.box
    moves = [
        box.moves.copy[other]
        for other, player in enumerate(s.players)
        if other != seat and player.pile and box.faces[player.pile[-1]].copyable
    ]
    if s.players[seat].tiles and s.power(s.players[seat], "copy_row"):
        for slot, card in enumerate(s.row):
            if box.faces[box.face_of[card]].copyable:
                moves.append(box.moves.borrow[slot])
    return moves


class Copy(Question[State]):
    kind: ClassVar[str] = "copy"
    rule: ClassVar[str] = "DIP-1"
    doing: ClassVar[str] = "to copy a card"

    def moves(self, s: State) -> Sequence[Move]:
        return copies(s, self.seat)

    def play(self, s: State, move: Move) -> None:
        if move.verb == "copy":
            rival = move.a
            card = s.players[rival].pile[-1]
            s.say(copied, rival, card)
        else:
            slot = move.a
            card = s.box.face_of[s.row[slot]]
            s.say(copied_from_row, card)
        act(s, self.seat, card)

    def run(self, s: State) -> None:
        s.say(copied_nothing)  # DIP-4

    def prompt(self, s: State) -> str:
        more = ", or a card for sale," if s.power(s.players[self.seat], "copy_row") else ""
        return f"{strong('Your Diplomat:')} choose a rival's last card{more} to copy."

    def label(self, s: State, move: Move) -> str:
        if move.verb == "borrow":
            slot = move.a
            return f"Copy the {s.box.faces[s.box.face_of[s.row[slot]]].name} in slot {slot + 1}"
        rival = move.a
        return f"Copy {whose(rival)} {s.box.faces[s.players[rival].pile[-1]].name}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "borrow":
            slot = move.a
            if not s.power(s.players[self.seat], "copy_row"):
                reason = "None of your patricians lets you copy a card for sale"
                return Refusal(reason, "DIP-2", "not_held")
            if slot >= len(s.row):
                return Refusal(f"Slot {slot + 1} is empty", "SEN-6", "empty")
            return _not_copyable(s.box.faces[s.box.face_of[s.row[slot]]])
        if move.verb != "copy":
            return None
        rival = move.a
        if rival == self.seat:
            reason = "A Diplomat copies an opponent's card, not your own"
            return Refusal(reason, "DIP-1", "bad_target")
        if not s.players[rival].pile:
            return Refusal(f"{whose(rival)} pile is empty", "DIP-2", "empty")
        return _not_copyable(s.box.faces[s.players[rival].pile[-1]])


def _not_copyable(face: Face) -> Refusal:
    if face.action == "magister":
        return Refusal("A Diplomat cannot copy a Magister", "VEN-3", "bad_target")
    card = "another Diplomat" if face.action == "diplomat" else a(face.name)
    return Refusal(f"A Diplomat cannot copy {card}", "DIP-1", "bad_target")


CARD_ACTIONS: Final[dict[str, Callable[[State, int, Face], None]]] = {
    "architect": architect,
    "colonist": colonist,
    "consul": consul,
    "diplomat": diplomat,
    "magister": magister,
    "mercator": mercator,
    "prefect": prefect,
    "senator": senator,
    "tribune": tribune,
}


def chose_action(box: Box, action: str) -> Line:
    return detail(f"as {a(action.title())}")


def repeated(box: Box, face: int) -> Line:
    if face == NONE:
        return detail("found no card to repeat")
    return detail(f"repeated the {strong(box.faces[face].name)}")


def copied(box: Box, seat: int, face: int) -> Line:
    return detail(f"copied {whose(seat)} {strong(box.faces[face].name)}")


def copied_from_row(box: Box, face: int) -> Line:
    return detail(f"copied the {strong(box.faces[face].name)} that is for sale")


def copied_nothing(box: Box) -> Line:
    return detail("found no card to copy")
