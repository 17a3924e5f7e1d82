"""What a spell or ability may be aimed at (FX-7, SPL-6)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Move, Question, Refusal, bits
from petteia.engine.words import plain, who
from petteia.games.heroes import wording
from petteia.games.heroes.card_text import card_text, target_text
from petteia.games.heroes.powers import Power
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules.continuous import crowded, has_trait_in
from petteia.games.heroes.state import Player, State


def has_target(s: State, seat: int, power: Power, gone: int = 0) -> bool:
    """Whether there would be one, if the army `gone` had left the seat's Courtyard."""
    assert power.target is not None
    return power.target.data.pick == "opponent" or bool(target_regions(s, seat, power, gone))


def targets(s: State, seat: int, power: Power) -> list[Move]:
    assert power.target is not None
    moves = s.box.moves
    if power.target.data.pick == "opponent":
        return [moves.target_seat[other] for other in sorted(s.clockwise(0)) if other != seat]
    return [moves.target[region] for region in bits(target_regions(s, seat, power))]


def target_regions(s: State, seat: int, power: Power, gone: int = 0) -> int:
    assert power.target is not None
    data, has = power.target.data, power.target.has
    player, board = s.players[seat], s.board
    if data.pick == "own":
        regions = _holding(player, has, gone)
    else:
        regions = 0
        for other in s.players:
            if (other is not player or data.pick == "land") and (not has or other.fielded & has):
                regions |= _holding(other, has, gone if other is player else 0)
        if data.pick == "land":
            regions = (regions if has else board.land) & board.land & ~crowded(s, seat, 1)
        regions = regions and regions & ~_protected(s, seat)
    if data.zone:
        regions &= board.seas if data.zone == "sea" else board.land
    return regions and regions & _in_range(s, seat, power)


def _holding(player: Player, kinds: int, gone: int) -> int:
    regions = 0
    for region, army in player.armies.items():
        if not kinds or (army - gone if region == player.capital else army) & kinds:
            regions |= 1 << region
    return regions


def _protected(s: State, seat: int) -> int:
    regions = 0
    for other, player in enumerate(s.players):
        if player.capital != NONE:
            regions |= 1 << player.capital
        if other != seat and "warded" in s.kit(player).continuous:
            for region in player.armies:
                if has_trait_in(s, other, "warded", region):
                    regions |= 1 << region
    return regions


def _in_range(s: State, seat: int, power: Power) -> int:
    assert power.target is not None
    steps = power.target.data.range
    if steps is None:
        return s.board.open
    player = s.players[seat]
    return s.board.within(1 << player.region_of(power.bound) if power.bound else player.held, steps)


class Aim(Question[State]):
    """The choice of a target. A subclass says what follows."""

    kind: ClassVar[str] = "target"
    rule: ClassVar[str] = "FX-7"
    doing: ClassVar[str] = "to choose a target"

    def __init__(self, seat: int, power: int) -> None:
        self.seat = seat
        self.power = power

    def aimed(self, s: State, foe: int, region: int) -> None:
        raise NotImplementedError

    def moves(self, s: State) -> Sequence[Move]:
        return targets(s, self.seat, s.box.powers[self.power])

    def play(self, s: State, move: Move) -> None:
        region, foe = move.a, move.b
        self.aimed(s, foe if region == NONE else s.rival_in(self.seat, region), region)  # FX-3

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(power=self.power)

    def prompt(self, s: State) -> str:
        text = card_text(s.box, s.box.powers[self.power])
        return f"{wording.power(s.box, self.power)} needs a target. {text}"

    def label(self, s: State, move: Move) -> str:
        region, foe = move.a, move.b
        return f"Target {who(foe) if region == NONE else wording.region(s.box, region)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "target":
            return None
        region = move.a
        power = s.box.powers[self.power]
        assert power.target is not None
        if region != NONE and power.target.data.pick in ("enemy", "land"):
            name = wording.region(s.box, region)
            if region in [player.capital for player in s.players]:
                return Refusal(
                    f"{name} holds a Capital, which cannot be a target", "SPL-6", "bad_target"
                )
            if _protected(s, self.seat) >> region & 1:
                return Refusal(f"{name} is warded", "FX-25", "blocked")
            if not _in_range(s, self.seat, power) >> region & 1:
                return Refusal(f"{name} is out of range", "MAP-7", "out_of_range")
        return Refusal(
            f"For {power.name} you must {plain(target_text(power))}", "FX-7", "bad_target"
        )
