"""The Research action: Conjure or Scribe (RES-1 to RES-4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal
from petteia.engine.words import Line, count, detail, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.box import Box
from petteia.games.heroes.rules import cards
from petteia.games.heroes.rules.continuous import hand_limit, limit
from petteia.games.heroes.state import READY, State


def conjured(s: State, seat: int) -> int:
    return limit(s, seat, "conjure", s.box.rules.conjure_draw)


class Research(Question[State]):
    kind: ClassVar[str] = "research"
    rule: ClassVar[str] = "RES-1"
    doing: ClassVar[str] = "to research"
    always_ask: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        player, box = s.players[self.seat], s.box
        moves = [box.moves.conjure]
        if len(player.scribed) < s.level(player).scribed:
            for card in dict.fromkeys(player.hand.cards):
                if box.spells[card].type == "cast":
                    moves.append(box.moves.scribe[card])
        return moves

    def play(self, s: State, move: Move) -> None:
        player = s.players[self.seat]
        if move.verb == "conjure":
            cards.draw(s, self.seat, conjured(s, self.seat))
            cards.discard_to_limit(s, self.seat)
        else:
            card = move.a
            player.hand.remove(card, s.chance)
            player.scribed += ((card, READY),)
            s.say(scribed, self.seat, card)

    def prompt(self, s: State) -> str:
        return f"{strong('Research:')} Conjure new spells, or Scribe a Cast spell from your hand."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "scribe":
            card = move.a
            return Label(f"Scribe {wording.spell(s.box, card)}", "keep it for good")
        drawn = count(conjured(s, self.seat), "spell")
        return Label("Conjure", f"draw {drawn}, then keep {hand_limit(s, self.seat)} in hand")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "scribe":
            return None
        card = move.a
        player, name = s.players[self.seat], wording.spell(s.box, card)
        if card not in player.hand.cards:
            return Refusal(f"You do not hold {name}", "RES-3", "not_held")
        if s.box.spells[card].type != "cast":
            return Refusal(
                f"Only Cast spells can be Scribed, and {name} is not one", "RES-3", "bad_target"
            )
        slots = count(s.level(player).scribed, "Scribed spell")
        return Refusal(f"A level {player.level} Capital holds only {slots}", "RES-3", "limit")


def scribed(box: Box, seat: int, card: int) -> Line:
    return detail(f"{who(seat)} Scribed {wording.spell(box, card)}")
