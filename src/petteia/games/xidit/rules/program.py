"""Every seat writes its program at once, in secret (ORD-1 to ORD-3)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import Label, Move, Question, Refusal, Sealed
from petteia.engine.words import icon, strong, who
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.rules.orders import RESOLVE_ORDERS
from petteia.games.xidit.rules.preview import preview
from petteia.games.xidit.state import RESOLVE, State
from petteia.games.xidit.terms import ACTION, ORDERS, SLOTS


class Programming(Sealed[State]):
    doing: ClassVar[str] = "to finish programming"
    several: ClassVar[bool] = True

    def ask(self, s: State, seat: int, picks: tuple[Move, ...]) -> Question[State] | None:
        return ChooseOrder(seat, picks) if len(picks) < SLOTS else None

    def reveal(self, s: State, picks: tuple[tuple[Move, ...], ...]) -> None:
        s.phase = RESOLVE
        for seat in s.turn_order():
            program = s.players[seat].program = tuple([move.a for move in picks[seat]])
            s.say(programmed, seat, program)
        s.agenda.append(RESOLVE_ORDERS)
        s.mark("programs")


class ChooseOrder(Question[State]):
    kind: ClassVar[str] = "order"
    rule: ClassVar[str] = "ORD-1"

    def __init__(self, seat: int, earlier: tuple[Move, ...]) -> None:
        self.seat = seat
        self.earlier = earlier

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.moves.orders  # ORD-2

    def prompt(self, s: State) -> str:
        return f"{strong(f'Year {s.year}:')} choose order {len(self.earlier) + 1} of {SLOTS}."

    def label(self, s: State, move: Move) -> Label:
        chosen = move.a
        leg = preview(s, self.seat, [pick.a for pick in self.earlier] + [chosen])[-1]
        order = ORDERS[chosen]
        name = icon(order, order.capitalize() + (" road" if chosen < ACTION else ""))
        return Label(name, f"nothing, as {leg.text}") if leg.rule else Label(name, leg.text)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return Refusal(
            "Finish your program first: each order is a road, action or wait", "ORD-1", "not_now"
        )


PROGRAMMING: Final = Programming()


def programmed(box: Box, seat: int, program: tuple[int, ...]) -> str:
    return f"{who(seat)} programmed {', '.join([wording.order(order) for order in program])}"
