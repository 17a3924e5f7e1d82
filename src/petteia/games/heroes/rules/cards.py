"""Drawing and discarding spells (RES-2, RES-5, RES-6, VIS-3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import SPECTATOR, Move, Question, Refusal, all_but, only
from petteia.engine.words import Line, count, detail, listed, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.box import Box
from petteia.games.heroes.rules.continuous import hand_limit
from petteia.games.heroes.state import SPELL_BACK, State


def draw(s: State, seat: int, number: int) -> None:
    player, drawer = s.players[seat], only(seat)
    drawn = []
    for _ in range(number):
        if not s.deck.cards and s.discards.cards:
            _reshuffle(s)
        if s.deck.cards:
            drawn.append(s.deck.draw(s.chance, drawer))
            player.drawn += 1
    if drawn:
        player.hand.cards = tuple(sorted([*player.hand.cards, *drawn]))
        if s.recycled and not [each for each in s.players if len(each.hand) > each.drawn]:
            s.recycled = ()
        s.tell(drawer, drew, seat, tuple(drawn))
        s.tell(all_but(drawer), drew_unseen, seat, len(drawn))


def _reshuffle(s: State) -> None:
    viewers = [*range(len(s.players)), SPECTATOR]
    s.recycled = tuple([tuple(s.discards.known_to(viewer)) for viewer in viewers])
    for player in s.players:
        player.drawn = 0
    s.deck.put_under(s.chance.shuffled(s.discards.clear()), SPELL_BACK)
    s.say(reshuffled)


def discard(s: State, seat: int, card: int) -> None:
    """Discard face down."""
    owner = only(seat)
    s.players[seat].hand.remove(card, s.chance, owner)
    s.discards.add(card, owner)
    s.tell(owner, discarded, seat, card)
    s.tell(all_but(owner), discarded_unseen, seat)


def discard_to_limit(s: State, seat: int) -> None:
    if len(s.players[seat].hand.cards) > hand_limit(s, seat):
        s.agenda.append(Discard(seat))


class Discard(Question[State]):
    kind: ClassVar[str] = "discard"
    rule: ClassVar[str] = "RES-2"
    doing: ClassVar[str] = "to discard"
    always_ask: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        moves = s.box.moves.discard
        return [moves[card] for card in dict.fromkeys(s.players[self.seat].hand.cards)]

    def play(self, s: State, move: Move) -> None:
        card = move.a
        discard(s, self.seat, card)
        discard_to_limit(s, self.seat)

    def prompt(self, s: State) -> str:
        most = hand_limit(s, self.seat)
        over = count(max(1, len(s.players[self.seat].hand) - most), "spell")
        return f"{strong(f'Your hand limit is {most}:')} discard {over}, face down."

    def label(self, s: State, move: Move) -> str:
        card = move.a
        return f"Discard {wording.spell(s.box, card)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "discard":
            card = move.a
            return Refusal(f"You do not hold {wording.spell(s.box, card)}", "RES-2", "not_held")
        return Refusal("First discard down to your hand limit", "RES-2", "not_now")


def reshuffled(box: Box) -> Line:
    return detail("The discards were shuffled into a new deck")


def drew(box: Box, seat: int, cards: tuple[int, ...]) -> Line:
    return detail(f"{who(seat)} drew {listed([wording.spell(box, card) for card in cards])}")


def drew_unseen(box: Box, seat: int, number: int) -> Line:
    return detail(f"{who(seat)} drew {count(number, 'spell')}")


def discarded(box: Box, seat: int, card: int) -> Line:
    return detail(f"{who(seat)} discarded {wording.spell(box, card)}")


def discarded_unseen(box: Box, seat: int) -> Line:
    return detail(f"{who(seat)} discarded a spell")
