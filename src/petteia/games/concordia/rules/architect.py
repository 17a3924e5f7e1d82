"""The Architect: move, then build (ARCH-1, ARCH-7, FORUM-8)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, bits
from petteia.engine.words import Line, detail, listed, strong
from petteia.games.concordia import wording
from petteia.games.concordia.box import Box, Cost, Face
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules import citizens
from petteia.games.concordia.rules.houses import (
    FOR_BUILDING,
    accessible,
    buildable,
    for_one_house,
    house_price,
    why_not_build,
)
from petteia.games.concordia.rules.movement import PickColonist
from petteia.games.concordia.state import State


def architect(s: State, seat: int, face: Face) -> None:
    player = s.players[seat]
    points = len(player.colonists)  # ARCH-1
    if player.tiles:
        points += s.power(player, "extra_steps")
    s.agenda.append(Build(seat, 0, 0))
    s.agenda.append(PickColonist(seat, points, NONE))


class Build(Question[State]):
    kind: ClassVar[str] = "build"
    rule: ClassVar[str] = "ARCH-7"
    doing: ClassVar[str] = "to build"

    def __init__(self, seat: int, helpers: int, borrowed: int) -> None:
        self.seat = seat
        self.helpers = helpers  # a mask of the citizens who pay towards the next house
        self.borrowed = borrowed  # houses built by a rival's colonist

    def moves(self, s: State) -> Sequence[Move]:
        table = s.box.moves
        player = s.players[self.seat]
        moves = [table.build[city] for city in buildable(s, player, self.helpers, self.borrowed)]
        if player.tiles:
            held = bits(player.tiles & s.box.citizens)
            moves += [table.use[tile] for tile in held if self._why_not_use(s, tile) is None]
        moves.append(table.done)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "build":
            self._build(s, move.a)
        elif move.verb == "done":
            citizens.finish_turn(s)
        elif s.box.tiles[move.a].effect in FOR_BUILDING:
            tile = move.a
            citizens.spend(s, self.seat, tile)
            s.agenda.append(Build(self.seat, self.helpers | 1 << tile, self.borrowed))
        else:
            citizens.use_during(s, self, move)

    def _build(self, s: State, city: int) -> None:
        player = s.players[self.seat]
        goods, coins = house_price(s, player, city, self.helpers)
        player.coins -= coins
        player.houses |= 1 << city
        s.say(built, city, player.pay(goods), coins)
        if self.helpers or player.tiles:
            helpers = self.helpers & ~for_one_house(s.box, self.helpers)
            borrowed = self.borrowed + (not accessible(s, player) >> city & 1)
            s.agenda.append(Build(self.seat, helpers, borrowed))
        else:
            s.agenda.append(self)

    def _why_not_use(self, s: State, tile: int) -> Refusal | None:
        box = s.box
        player = s.players[self.seat]
        name, effect = box.tiles[tile].name, box.tiles[tile].effect
        if player.tiles >> tile & 1 and effect == "move_colonists":
            return Refusal("Moving is over for this turn", "ARCH-7", "not_now")
        if not player.tiles >> tile & 1 or effect not in FOR_BUILDING:
            return citizens.why_not_use(s, self.seat, tile)
        if for_one_house(box, self.helpers) and for_one_house(box, 1 << tile):
            return Refusal("Another citizen already pays for the next house", "FORUM-8", "limit")
        # A house may need both a citizen for that one house and one for all of them.
        if for_one_house(box, 1 << tile):
            partners = player.tiles & box.tiles_with["houses_without_goods"]
        else:
            partners = 0 if for_one_house(box, self.helpers) else for_one_house(box, player.tiles)
        for partner in [0] + [1 << each for each in bits(partners)]:
            before = self.helpers | partner
            after = before | 1 << tile
            for city in buildable(s, player, after, self.borrowed):
                if house_price(s, player, city, after) != house_price(s, player, city, before):
                    return None
        return Refusal(
            f"{name} would help with no house that you can build", "FORUM-8", "no_target"
        )

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(helpers=bits(self.helpers), borrowed=self.borrowed)

    def prompt(self, s: State) -> str:
        if self.helpers:
            names = listed([s.box.tiles[tile].name for tile in bits(self.helpers)])
            return f"{strong('Your Architect:')} build with the help of {names}, or finish."
        return f"{strong('Your Architect:')} build in a city beside a colonist, or finish."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "done":
            return Label("Finish turn")
        if move.verb == "use":
            return citizens.label(s, self.seat, move)
        city = move.a
        box, player = s.box, s.players[self.seat]
        goods, coins = house_price(s, player, city, self.helpers)
        words = f"pay {wording.cost(box, player.payment(goods), coins)}"
        if not player.houses & box.board.cities_in[box.board.province_of[city]]:
            words += " · new province"
        if not accessible(s, player) >> city & 1:
            words += " · by a rival's colonist"
        return Label(f"Build in {wording.city(box, city)}", words)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "build":
            city = move.a
            return why_not_build(s, s.players[self.seat], city, self.helpers, self.borrowed)
        if move.verb == "use":
            return self._why_not_use(s, move.a)
        if move.verb in ("pick", "move"):
            return Refusal("Moving is over for this turn", "ARCH-7", "not_now")
        return None


def built(box: Box, city: int, paid: Cost, coins: int) -> Line:
    return detail(f"built in {wording.city(box, city)} for {wording.cost(box, paid, coins)}")
