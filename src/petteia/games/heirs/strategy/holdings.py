"""The features of a seat's realm and of its means.

An action leaves most of them as they were, so each is worked out once and cached.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import bits
from petteia.engine.strategy import BoundedCache, names
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import DEVELOPMENT, EACH_COLOUR
from petteia.games.heirs.scoring import counter, glory_due, top_territories
from petteia.games.heirs.state import State

CONTESTS: Final = ["tribute", "league", "insurrection", "campaign"]
EFFECTS: Final = ["power", "glory", "gain", "draw"]
# The other events, by first effect.
RARE_EFFECTS: Final = names("seize raze quell expel truce passage threshold discard stock lose")
MOMENTS: Final = ["sword", "shield", "special_turn"]  # of events, by trigger
UPPERS: Final = ["sword", "shield", "passive", "on_win", "on_consolidate"]  # by trigger
LOCALS: Final = ["stock", "draw", "quell", "expel", "seize"]  # by first effect
OBJECTIVES: Final = ["officials", "tyrants", "agents", "cards"]  # the counters that a realm decides

_realms: Final[BoundedCache[list[Realm]]] = BoundedCache(2000)


def map_key(s: State) -> object:
    """The pieces and cards on the map, as the key of a cache."""
    officials = [(p.controls, p.treasurers, p.emissaries, p.monument) for p in s.players]
    places = tuple(s.stacks), tuple(s.token_at), tuple(s.treasurer_at)
    return (s.box, places, s.revolts, s.precepts, *officials)


def realms_of(s: State) -> list[Realm]:
    """By seat."""
    key = map_key(s)
    realms = _realms.get(key)
    if realms is None:
        realms = _realms.keep(key, [Realm(s, seat) for seat in range(s.box.seats)])
    return realms


class Realm:
    """It may read only what `map_key` holds."""

    def __init__(self, s: State, seat: int) -> None:
        box = s.box
        board = box.board
        player = s.players[seat]
        self.due = max(1, glory_due(s, seat))
        self.counters = [counter(s, seat, name) for name in OBJECTIVES]
        working, districts, producing = [], 0, 0
        for district in bits(player.owned):
            territory, stack = board.territory_of[district], s.stacks[district]
            if s.token_at[territory] == district or s.treasurer_at[territory] == district:
                producing += len(stack)
            else:
                districts += district != board.polis_districts[seat]
                working.append(stack)
        cards: Cards = _cards(box, tuple(working))
        bare = cover = 0
        for territory in top_territories(s, seat):
            height = max([len(s.stacks[each]) for each in board.districts_in[territory]])
            bare += not height
            cover += height
        frontier = 0
        for territory in bits(player.controls):
            frontier |= board.adjacent[territory]
        supply = s.supply(seat)
        self.frontier = min(2, (frontier & ~s.controlled).bit_count())
        self.can_expand = int(supply > 0 and self.frontier > 0)
        self.size = [player.controls.bit_count(), player.treasurers.bit_count()]
        self.size += [player.emissaries.bit_count(), min(supply, 1), min(supply, 3), districts]
        self.size += [min(districts, 4), cards.buildings, cards.tradesmen, producing, *cards.tops]
        self.state = [bare, cover, (s.revolts & player.controls).bit_count()]
        self.state += [
            s.precepts >> board.homes[seat] & 1,
            (s.precepts & player.controls).bit_count(),
        ]
        abroad = player.controls & ~board.polis_territories
        agents = sum([each.treasurers for each in s.players]) | s.precepts
        self.capacity = sum([box.shape(s.stacks[district])[0] for district in bits(player.owned)])
        self.extras = [*cards.abilities, (abroad & agents).bit_count()]
        self.extras.append((frontier & s.controlled & ~player.controls).bit_count())


class Cards:
    """The buildings and tradesmen in a seat's working districts."""

    def __init__(self, box: Box, stacks: tuple[tuple[int, ...], ...]) -> None:
        self.buildings = sum([box.cards[card].building for stack in stacks for card in stack])
        self.tradesmen = sum([len(stack) for stack in stacks]) - self.buildings
        tops = [box.cards[stack[0]] for stack in stacks if stack]
        deeds = [top.local.effects[0].do for top in tops if top.local is not None]
        triggers = [top.ability.trigger for top in tops if top.ability is not None]
        glorious = deeds.count("glory")
        tallest = max([len(stack) for stack in stacks] + [0])
        self.tops = [
            tallest,
            len({stack[0] for stack in stacks if stack}),
            min(glorious, 1),
            glorious,
        ]
        self.abilities = [triggers.count(each) for each in UPPERS]
        self.abilities += [deeds.count(each) for each in LOCALS]


@lru_cache(maxsize=1024)
def _cards(box: Box, stacks: tuple[tuple[int, ...], ...]) -> Cards:
    return Cards(box, stacks)


class Means:
    """What a seat could do with its bank and its hand."""

    def __init__(self, box: Box, bank: tuple[int, ...], hand: tuple[int, ...]) -> None:
        contests, events = [0] * len(CONTESTS), [0] * (len(EFFECTS) + 1)
        funded = [0] * len(CONTESTS)  # by kind, the most influence to back one with
        buildings = tradesmen = power = backing = 0
        self.affordable = 0  # buildings and tradesmen
        self.armed = 0  # contentions that it could pay to start
        self.glory = 0  # from the events that it could pay for
        self.free = 0  # events for an action that cost nothing
        for number in hand:
            card = box.cards[number]
            ability = card.ability
            if card.deck == DEVELOPMENT or ability is None:
                buildings += card.building
                tradesmen += not card.building
                self.affordable += not [1 for i in EACH_COLOUR if card.cost[i] > bank[i]]
                continue
            effect, paid = ability.effects[0], bank[card.deck] >= ability.cost[card.deck]
            self.free += ability.trigger == "action" and not any(ability.cost)
            if ability.contest:
                kind = CONTESTS.index(ability.contest)
                contests[kind] += 1
                funded[kind] = paid * bank[card.deck]
                power += effect.n
                backing += min(3, bank[card.deck])
                self.armed += paid
            else:
                events[EFFECTS.index(effect.do) if effect.do in EFFECTS else -1] += 1
                self.glory += paid * effect.n * (effect.do == "glory")
        self.row = [*bank, *[min(n, 1) for n in bank], *contests, *events]
        self.row += [sum([min(n, 3) for n in bank]), buildings, tradesmen, min(self.affordable, 2)]
        self.row += [power, backing, min(sum(contests), 1), min(sum(contests), 3)]
        self.funded = funded
        self.details = self._details(box, bank, hand)

    def _details(self, box: Box, bank: tuple[int, ...], hand: tuple[int, ...]) -> list[int]:
        cards = [box.cards[number] for number in hand]
        events = [card.ability for card in cards if card.deck != DEVELOPMENT and card.ability]
        effects = [each.effects[0].do for each in events]
        triggers = [each.trigger for each in events]
        actions = [each for each in events if each.trigger == "action"]
        strong = len([1 for each in actions if each.contest and each.effects[0].n])
        costs = [sum(card.cost) for card in cards if card.building]
        row = [effects.count(each) for each in RARE_EFFECTS]
        row += [triggers.count(each) for each in MOMENTS]
        row += [self.free, strong, min(len(costs), 1), min(costs or [0])]
        return [*row, len(hand) - len(set(hand)), min(sum(bank), 3), min(sum(bank), 6)]


@lru_cache(maxsize=4096)
def means_of(box: Box, bank: tuple[int, ...], hand: tuple[int, ...]) -> Means:
    return Means(box, bank, hand)
