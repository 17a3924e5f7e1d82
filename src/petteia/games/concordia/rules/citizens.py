"""Using a citizen (FORUM-7, FORUM-9). Those who help to build are the Architect's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal, bits
from petteia.engine.words import Line, detail, strong, who
from petteia.games.concordia import card_text, wording
from petteia.games.concordia.box import SALT, Box, Cost, Tile
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules.exchange import ANY_GOOD, ChooseGood, Exchange
from petteia.games.concordia.rules.houses import FOR_BUILDING
from petteia.games.concordia.rules.movement import PickColonist, picks
from petteia.games.concordia.rules.placement import (
    place,
    placement_label,
    placements,
    why_not_place,
)
from petteia.games.concordia.rules.storehouse import receive_cost, take_coins
from petteia.games.concordia.state import Player, State


def usable(s: State, seat: int) -> list[Move]:
    held = bits(s.players[seat].tiles & s.box.citizens)
    return [s.box.moves.use[tile] for tile in held if why_not_use(s, seat, tile) is None]


def why_not_use(s: State, seat: int, number: int) -> Refusal | None:
    player, tile = s.players[seat], s.box.tiles[number]
    name, effect = tile.name, tile.effect
    if not player.tiles >> number & 1:
        return Refusal(f"You do not have {name}", "FORUM-7", "not_held")
    if not tile.citizen or effect == "points":
        return Refusal(f"{name} works without being used", "FORUM-6", "bad_target")
    if effect in FOR_BUILDING:
        return Refusal(f"{name} is used when your Architect builds", "FORUM-8", "not_now")
    gives_goods = effect in ("goods_by_provinces", "take_goods", "take_salt", "take_bonus")
    if gives_goods and not s.room(player):
        return Refusal(f"Your storehouse has no room for what {name} gives", "FORUM-7", "no_room")
    if effect == "place_colonist" and player.coins < tile.amount:
        short = wording.lacking(s.box, player, (), tile.amount)
        return Refusal(f"{name} needs {short}", "FORUM-9", "cannot_afford")
    if _is_idle(s, seat, tile):
        return Refusal(f"{name} would do nothing for you now", "FORUM-7", "no_target")
    return None


def _is_idle(s: State, seat: int, tile: Tile) -> bool:
    player, effect = s.players[seat], tile.effect
    if effect == "exchange":
        return not any(player.goods[:SALT])
    if effect == "goods_by_provinces":
        return s.provinces_of(player) < tile.amount
    if effect == "coins_by_provinces":
        return not player.houses
    if effect == "move_colonists":
        return not picks(s, player, len(player.colonists))
    if effect == "place_colonist":
        return not placements(s, player, player.houses, ())
    if effect == "take_bonus":
        return not _fresh_goods(s)
    return effect == "take_magnus" and s.magnus == seat


def _fresh_goods(s: State) -> int:
    """A mask of the goods on fresh markers."""
    goods = 0
    for province, good in enumerate(s.markers):
        if not s.is_spent(province):
            goods |= ANY_GOOD if good == NONE else 1 << good
    return goods


def _goods_by_provinces(s: State, player: Player, tile: Tile) -> Cost:
    times = s.provinces_of(player) // tile.amount
    return tuple([(good, units * times) for good, units in tile.goods])


def spend(s: State, seat: int, tile: int) -> None:
    s.players[seat].tiles &= ~(1 << tile)
    s.discarded_tiles |= 1 << tile
    s.say(used_citizen, seat, tile)


def use_during(s: State, question: Question[State], move: Move) -> None:
    """Use a citizen, and then come back to the question."""
    number, seat = move.a, question.seat
    player, tile = s.players[seat], s.box.tiles[number]
    effect = tile.effect
    s.agenda.append(question)
    spend(s, seat, number)
    if effect == "exchange":
        s.agenda.append(Exchange(seat, number, tile.amount))
    elif effect == "goods_by_provinces":
        receive_cost(s, seat, _goods_by_provinces(s, player, tile))
    elif effect == "move_colonists":
        s.agenda.append(PickColonist(seat, len(player.colonists), number))
    elif effect == "take_goods":
        receive_cost(s, seat, tile.goods)
    elif effect == "coins_by_provinces":
        take_coins(s, seat, tile.amount * s.provinces_of(player))
    elif effect == "place_colonist":
        s.agenda.append(PlaceForCoins(seat, number))
    elif effect == "take_salt" and s.box.salt is not None:
        receive_cost(s, seat, ((SALT, tile.amount),))
    elif effect == "take_salt":  # FORUM-5
        for _ in range(min(tile.amount, s.room(player))):
            s.agenda.append(ChooseGood(seat, number, ANY_GOOD))
    elif effect == "take_bonus":
        s.agenda.append(ChooseGood(seat, number, _fresh_goods(s)))
    else:
        s.magnus = seat
        s.say(took_magnus)


def label(s: State, seat: int, move: Move) -> Label:
    player, tile = s.players[seat], s.box.tiles[move.a]
    words = card_text.tile_effect(s.box, tile)
    if tile.effect == "goods_by_provinces":
        words = f"take {wording.cost(s.box, _goods_by_provinces(s, player, tile))}"
    elif tile.effect == "coins_by_provinces":
        words = f"take {wording.coins(tile.amount * s.provinces_of(player))}"
    return Label(f"Use {tile.name}", words)


def finish_turn(s: State) -> None:
    """The seat has declined its citizens in saying that it is done, so it is not asked again."""
    if s.box.forum is not None:
        s.agenda[:] = [step for step in s.agenda if not isinstance(step, AfterAction)]


class AfterAction(Question[State]):
    """The chance to use a citizen after an action that ended by itself."""

    kind: ClassVar[str] = "citizen"
    rule: ClassVar[str] = "FORUM-7"
    doing: ClassVar[str] = "to finish the turn"

    def moves(self, s: State) -> Sequence[Move]:
        return [*usable(s, self.seat), s.box.moves.done]

    def play(self, s: State, move: Move) -> None:
        if move.verb == "use":
            use_during(s, self, move)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def prompt(self, s: State) -> str:
        return f"{strong('Your turn:')} use a citizen, or finish."

    def label(self, s: State, move: Move) -> Label:
        return label(s, self.seat, move) if move.verb == "use" else Label("Finish turn")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "use":
            return why_not_use(s, self.seat, move.a)
        return Refusal("Your card's action is over", "TURN-1", "not_now")


class PlaceForCoins(Question[State]):
    kind: ClassVar[str] = "place_for_coins"
    rule: ClassVar[str] = "FORUM-9"
    doing: ClassVar[str] = "to place a colonist"

    def __init__(self, seat: int, tile: int) -> None:
        self.seat = seat
        self.tile = tile

    def moves(self, s: State) -> Sequence[Move]:
        player = s.players[self.seat]
        return placements(s, player, player.houses, ())

    def play(self, s: State, move: Move) -> None:
        place(s, self.seat, move, (), s.box.tiles[self.tile].amount)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(tile=self.tile)

    def prompt(self, s: State) -> str:
        tile = s.box.tiles[self.tile]
        return f"{strong(f'{tile.name}:')} place a colonist for {wording.coins(tile.amount)}."

    def label(self, s: State, move: Move) -> Label:
        return placement_label(s.box, s.players[self.seat], move, (), s.box.tiles[self.tile].amount)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "place":
            return why_not_place(s.box, s.players[self.seat], move, "FORUM-9", ())
        return None


def used_citizen(box: Box, seat: int, tile: int) -> str:
    return f"{who(seat)} used {strong(box.tiles[tile].name)}"


def took_magnus(box: Box) -> Line:
    return detail("took the Praefectus Magnus")
