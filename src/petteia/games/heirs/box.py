"""The components as numbers."""

from __future__ import annotations

from petteia.engine import NONE, BaseBox, Setup, back_of, clockwise
from petteia.engine.schema import Fault, require
from petteia.games.heirs import components as data
from petteia.games.heirs.board import Board
from petteia.games.heirs.cards import (
    ADVERSITY,
    COLOURS,
    DEVELOPMENT,
    OPENING_BUILDING,
    OPENING_TRADESMAN,
    Ability,
    Card,
    Monument,
    Polis,
    cost_of,
)
from petteia.games.heirs.moves import Moves

Stack = tuple[int, ...]  # cards, top first


class Box(BaseBox):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        given = self.data = setup.components(data.Components)
        self.board = _board(given, self.seats)
        self.bank_cap = given.constants.bank_cap
        self.officials = given.constants.officials
        self.district_cards = given.constants.district_cards
        lacks = f"it has no entry for {self.seats} players"
        require(str(self.seats) in given.constants.winners, ("constants", "winners"), lacks)
        require(str(self.seats) in given.glory_pool.by_players, ("glory_pool", "by_players"), lacks)
        self.winners = min(given.constants.winners[str(self.seats)], self.seats)
        self.glory_pool = given.glory_pool.by_players[str(self.seats)]
        self.all_seats = (1 << self.seats) - 1
        self.clockwise = clockwise(self.seats)  # GEN-2

        self.abilities: list[Ability] = []
        self.cards: list[Card] = []
        self.poleis = [
            Polis(each, [self._ability(one, NONE) for one in each.advantages + each.disadvantages])
            for each in given.polis
        ]
        self.monuments = [Monument(each) for each in given.monument]
        self._make_cards()
        self.card_ids = [card.id for card in self.cards]
        self.decks = [card.deck for card in self.cards]  # by card
        # WIN-2: by trigger, the decks whose card list includes it
        self.decks_with: dict[str, set[int]] = {}
        # By trigger, then by card: the abilities of events, and the upper ones of buildings.
        self.events: dict[str, dict[int, Ability]] = {}
        self.uppers: dict[str, dict[int, Ability]] = {}
        self.passive_uppers: dict[str, dict[int, Ability]] = {}  # by passive effect, then card
        for number, card in enumerate(self.cards):
            ability = card.ability
            if ability is not None and card.type == "event":
                self.decks_with.setdefault(ability.trigger, set()).add(card.deck)
                self.events.setdefault(ability.trigger, {})[number] = ability
            elif ability is not None and card.building:
                self.uppers.setdefault(ability.trigger, {})[number] = ability
                for sort in ability.passives:
                    self.passive_uppers.setdefault(sort, {})[number] = ability
        self._sort_opening_cards()
        self._shapes: dict[Stack, tuple[int, int, int]] = {}
        self.moves = Moves(self.table, self.seats, given, self.board, self.cards, self.abilities)

    def deck_of(self, card: int) -> int:
        """The deck of a card or of a blank."""
        if card >= 0:
            return self.decks[card]
        return DEVELOPMENT if back_of(card) > ADVERSITY else back_of(card)

    def shape(self, stack: Stack) -> tuple[int, int, int]:
        """A stack's buildings, how many of them are special, and the colour of the rest."""
        shape = self._shapes.get(stack)
        if shape is None:
            colours = [self.cards[card].colour for card in stack if self.cards[card].building]
            shape = self._shapes[stack] = len(colours), colours.count(NONE), max([NONE, *colours])
        return shape

    def _ability(self, given: data.Ability, card: int) -> Ability:
        for known in self.abilities:
            if known.name == given.name:  # ABI-2: copies with one name are one ability
                return known
        self.abilities.append(Ability(len(self.abilities), given, card))
        return self.abilities[-1]

    def _make_cards(self) -> None:
        for building in self.data.building:
            for card in self._numbered(building, "building"):
                card.colour = NONE if building.type == "special" else COLOURS.index(building.type)
                card.ability = self._ability(building.top, NONE)
                card.local = self._ability(building.local, NONE)
        for tradesman in self.data.tradesman:
            self._numbered(tradesman, "tradesman")
        for event in self.data.event:
            card = Card(event.id, event.name, "event", COLOURS.index(event.deck), event.copies)
            card.ability = self._ability(event, len(self.cards))
            card.colour = card.deck
            card.cost = card.ability.cost
            self.cards.append(card)
        for adversity in self.data.adversity:
            card = Card(adversity.id, adversity.name, "adversity", ADVERSITY, adversity.copies)
            card.ability = self._ability(adversity, len(self.cards))
            self.cards.append(card)

    def _numbered(self, given: data.Tradesman, type: str) -> list[Card]:
        cards = []
        for number in sorted(set(given.numbers)):
            copies = given.numbers.count(number)
            card = Card(f"{given.id}-{number}", given.name, type, DEVELOPMENT, copies)
            card.number = number
            card.cost = cost_of(given.cost)
            cards.append(card)
        self.cards += cards
        return cards

    def _sort_opening_cards(self) -> None:
        opening = self.data.setup
        board = self.board
        starts = board.homes + board.neutral_starts
        homelands = sum([board.adjacent[start].bit_count() for start in starts])
        self.map_set = self._set("building", opening.map_building_number, homelands)
        self.building_set = self._set(
            "building", opening.hand_building_number, opening.hand_buildings * self.seats
        )
        self.tradesman_set = self._set("tradesman", opening.hand_tradesman_number, self.seats)
        self.backs = self.decks.copy()  # by card, its pool in `Unseen`
        for card in self.building_set:
            self.backs[card] = OPENING_BUILDING
        for card in self.tradesman_set:
            self.backs[card] = OPENING_TRADESMAN
        self.neutral_building = self.card_ids.index(opening.neutral_building)
        self.top_adversity = self.card_ids.index(opening.top_adversity)
        neutral = self.cards[self.neutral_building]
        numbers = {opening.map_building_number, opening.hand_building_number, neutral.number}
        if len(numbers) < 3 or not neutral.building or neutral.copies < len(board.neutral_starts):
            fault = "the map, the hands and the neutral start need different buildings"
            raise Fault(("setup",), fault)

    def _set(self, type: str, number: int, needed: int) -> list[int]:
        """SET-5"""
        found = [i for i, c in enumerate(self.cards) if c.type == type and c.number == number]
        if len(found) * min([self.cards[card].copies for card in found], default=0) < needed:
            raise Fault(("setup",), f"it needs more {type} cards numbered {number}")
        return found


def _board(given: data.Components, seats: int) -> Board:
    for i, layout in enumerate(given.layout):
        if seats in layout.players:
            at = ("layout", i, "starts")
            require(len(layout.starts) >= seats, at, "it needs a start for each seat")
            board = Board(layout, seats)
            beside = [board.adjacent[start] for start in board.homes + board.neutral_starts]
            apart = not any(each & board.polis_territories for each in beside)
            require(apart, at, "two starts are adjacent")
            return board
    raise Fault(("layout",), f"there is no map for {seats} players")
