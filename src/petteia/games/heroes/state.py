"""A position of Heroes. Its secrets are the spells and the face-down tokens (VIS-1)."""

from __future__ import annotations

from random import Random
from typing import Final

from petteia.engine import NONE, SPECTATOR, BaseState, Hand, Pile, Plain, Question, Unseen
from petteia.games.heroes.board import Board
from petteia.games.heroes.box import Box
from petteia.games.heroes.components import Level
from petteia.games.heroes.factions import Faction, Kit
from petteia.games.heroes.powers import Cost

SPELL_BACK: Final = 0
LAND_BACK: Final = 1
SEA_BACK: Final = 2
SOLO_BACK: Final = 3

SLOT_ACTIONS: Final = [0, 1, 2, 3, 4, 4, 5, 6, 7]  # TRN-1: March has two slots
READY: Final = 0
PREPARING: Final = 1
EXHAUSTED: Final = 2
STAGES: Final = ["ready", "preparing", "exhausted"]
DEFENDER: Final = 0
ATTACKER: Final = 1


class Player(Plain):
    """One seat. Change its pieces only through `rules.pieces`, which updates the masks."""

    faction: int
    capital: int  # a region; NONE before it is placed and after it falls
    level: int
    resources: list[int]  # Food, Ore and Mana
    vp: int  # scored in play
    armies: dict[int, int]  # by region, without locked Serfs
    held: int  # the regions that it controls
    towers: int  # the regions of its Towers
    fielded: int  # an army of all its pieces in play, locked Serfs included
    fallen: int  # an army of Heroes and Vessels whose `destroyed` abilities are due (FX-21)
    buildings: int  # a mask; each holds a locked Serf
    tokens: int  # action tokens not yet spent
    closed: int  # a mask of slots
    staffed: int  # the closed slots that hold a Serf, not a token
    hand: Hand
    drawn: int  # how many spells it has drawn since the deck was last shuffled
    scribed: tuple[tuple[int, int], ...]  # (spell, stage)
    used: tuple[int, ...]  # the once-per-round abilities that it has used
    out: int  # 0 while living, else 1 for the first seat eliminated, and so on

    def copy(self) -> Player:
        twin = Player()
        twin.faction = self.faction
        twin.capital = self.capital
        twin.level = self.level
        twin.resources = self.resources.copy()
        twin.vp = self.vp
        twin.armies = self.armies.copy()
        twin.held = self.held
        twin.towers = self.towers
        twin.fielded = self.fielded
        twin.fallen = self.fallen
        twin.buildings = self.buildings
        twin.tokens = self.tokens
        twin.closed = self.closed
        twin.staffed = self.staffed
        twin.hand = self.hand.copy()
        twin.drawn = self.drawn
        twin.scribed = self.scribed
        twin.used = self.used
        twin.out = self.out
        return twin

    def locked(self) -> int:
        """Serfs on slots and Buildings (GEN-4)."""
        return self.buildings.bit_count() + self.staffed.bit_count()

    def garrison(self, region: int) -> int:
        """Its army in a region, locked Serfs included."""
        army = self.armies.get(region, 0)
        return army + self.locked() if region == self.capital else army

    def region_of(self, piece: int) -> int:
        """Where a Hero or Vessel, given as an army of one, is; NONE if in the supply."""
        for region, army in self.armies.items():
            if army & piece:
                return region
        return NONE

    def has(self, cost: Cost) -> bool:
        held = self.resources
        return held[0] >= cost[0] and held[1] >= cost[1] and held[2] >= cost[2]

    def pay(self, cost: Cost) -> None:
        held = self.resources
        held[0] -= cost[0]
        held[1] -= cost[1]
        held[2] -= cost[2]


class Side(Plain):
    """One side of a battle."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.spell = NONE  # its Combat spell
        self.spell_cancelled = False
        self.tactic = NONE  # once revealed
        self.cancelled = False  # its Tactic
        self.withdrawn = False
        self.bonuses: tuple[tuple[int, int], ...] = ()  # (power, Strength), fixed when applied
        self.extra_damage = 0
        self.sacrificed = 0  # an army; it stays in the region until the totals are taken
        self.lost = 0  # an army of all its pieces destroyed so far
        # From when the winner is settled:
        self.army = 0
        self.items: tuple[tuple[str, int], ...] = ()  # what made up its total
        self.total = 0
        self.damage = 0

    def copy(self) -> Side:
        twin = Side(self.seat)
        twin.spell = self.spell
        twin.spell_cancelled = self.spell_cancelled
        twin.tactic = self.tactic
        twin.cancelled = self.cancelled
        twin.withdrawn = self.withdrawn
        twin.bonuses = self.bonuses
        twin.extra_damage = self.extra_damage
        twin.sacrificed = self.sacrificed
        twin.lost = self.lost
        twin.army = self.army
        twin.items = self.items
        twin.total = self.total
        twin.damage = self.damage
        return twin


class Battle(Plain):
    def __init__(self, region: int, sides: list[Side], holder: int) -> None:
        self.region = region
        self.sides = sides  # by DEFENDER and ATTACKER
        self.holder = holder  # the seat that was there first (EXP-5)
        self.stage = "start"  # then "spells", "tactics", "payment" and "aftermath"
        self.winner = NONE

    def copy(self) -> Battle:
        twin = Battle(self.region, [side.copy() for side in self.sides], self.holder)
        twin.stage = self.stage
        twin.winner = self.winner
        return twin

    def involves(self, seat: int) -> bool:
        return self.sides[DEFENDER].seat == seat or self.sides[ATTACKER].seat == seat

    def side(self, seat: int) -> Side:
        return self.sides[DEFENDER] if self.sides[DEFENDER].seat == seat else self.sides[ATTACKER]

    def against(self, seat: int) -> Side:
        return self.sides[ATTACKER] if self.sides[DEFENDER].seat == seat else self.sides[DEFENDER]


class Casting(Plain):
    """A spell that has been shown and is not yet finished. Copies share it: never change one."""

    def __init__(
        self, seat: int, spell: int, scribed: bool, foe: int, target: int, cancelled: bool = False
    ) -> None:
        self.seat = seat
        self.spell = spell
        self.scribed = scribed
        self.foe = foe  # a seat, or NONE
        self.target = target  # a region, or NONE
        self.cancelled = cancelled


class NeedsCard(Question["State"]):
    """A question put only to a seat with a suitable card. A sample must deal it one."""


class State(BaseState[Box]):
    players: list[Player]
    closed: int  # a continent, or NONE
    phase: str  # "setup", "actions" or "collection"
    round: int
    turn: int  # how many have begun
    first: int
    active: int
    action: int  # where the active seat put its token this turn, or NONE
    tax: tuple[int, ...]  # resources, the most rewarding first
    deck: Pile
    discards: Hand
    # What each seat, then a spectator, knew went into the new deck. It is dropped once every
    # card in a hand may have come from that deck.
    recycled: tuple[tuple[int, ...], ...]
    casting: tuple[Casting, ...]  # the newest last
    tokens: Pile  # by slot: see `Board.slots`
    unresolved: int  # a mask of slots
    face_down: int  # the unresolved slots that nobody has seen
    exploring: int  # the slot being resolved, or NONE
    sites: tuple[tuple[int, int], ...]  # (region, ability), in map order
    battle: Battle | None
    last_battle: Battle | None  # finished, so shared by copies
    battles: int  # how many have begun
    objective: str  # the one that ends the game, or ""
    achiever: int  # the seat that achieved it, or NONE
    last_round: int
    solo_deck: Pile
    solo_discards: tuple[int, ...]  # this round's card last

    def copy(self) -> State:
        twin = State(self.box, self.fork())
        self.share(twin)
        twin.players = [player.copy() for player in self.players]
        twin.closed = self.closed
        twin.phase = self.phase
        twin.round = self.round
        twin.turn = self.turn
        twin.first = self.first
        twin.active = self.active
        twin.action = self.action
        twin.tax = self.tax
        twin.deck = self.deck.copy()
        twin.discards = self.discards.copy()
        twin.recycled = self.recycled
        twin.casting = self.casting
        twin.tokens = self.tokens.copy()
        twin.unresolved = self.unresolved
        twin.face_down = self.face_down
        twin.exploring = self.exploring
        twin.sites = self.sites
        twin.battle = None if self.battle is None else self.battle.copy()
        twin.last_battle = self.last_battle
        twin.battles = self.battles
        twin.objective = self.objective
        twin.achiever = self.achiever
        twin.last_round = self.last_round
        twin.solo_deck = self.solo_deck.copy()
        twin.solo_discards = self.solo_discards
        return twin

    @property
    def board(self) -> Board:
        return self.box.boards[self.closed]

    def faction(self, seat: int) -> Faction:
        return self.box.factions[self.players[seat].faction]

    def kit(self, player: Player) -> Kit:
        faction, key = self.box.factions[player.faction], player.buildings << 2 | player.level
        kit = faction.kits.get(key)
        if kit is None:
            kit = faction.kits[key] = faction.kit(player.level, player.buildings)
        return kit

    def level(self, player: Player) -> Level:
        return self.box.data.level[player.level - 1]

    def fight(self) -> Battle:
        """The running battle, for code that only runs during one."""
        battle = self.battle
        assert battle is not None
        return battle

    def clockwise(self, start: int) -> list[int]:
        """The living seats, from `start` on."""
        players = self.players
        order = self.box.clockwise[start % len(players)]
        return [seat for seat in order if not players[seat].out]

    def rivals_hold(self, player: Player) -> int:
        regions = 0
        for other in self.players:
            if other is not player:
                regions |= other.held
        return regions

    def rival_in(self, seat: int, region: int) -> int:
        """The other seat with a piece in a region, or NONE."""
        for other, player in enumerate(self.players):
            if other != seat and region in player.armies:
                return other
        return NONE

    def moments(self) -> dict[str, object]:
        spans: dict[str, object] = {"round": self.round, "turn": self.turn}
        if self.battle is not None:
            spans["battle"] = self.battles
        return spans

    def hide(self, viewer: int, unseen: Unseen) -> None:
        for player in self.players:
            player.hand.hide(viewer, unseen)
        self.discards.hide(viewer, unseen)
        public = self.recycled_for(SPECTATOR)
        self.recycled = tuple([c if i == viewer else public for i, c in enumerate(self.recycled)])
        self.deck.hide(unseen)
        self.tokens.hide(unseen)
        self.solo_deck.hide(unseen)

    def refill(self, viewer: int, unseen: Unseen, rng: Random) -> None:
        asked = self.agenda[-1] if self.agenda else None
        pool = unseen.pools.get(SPELL_BACK, [])
        self._deal_hands(viewer, pool, rng)
        while isinstance(asked, NeedsCard) and not asked.moves(self):
            for seat, player in enumerate(self.players):
                if seat != viewer:
                    pool.extend(player.hand.cards)
            rng.shuffle(pool)
            self._deal_hands(viewer, pool, rng)
        self.discards.refill(unseen)
        self.deck.refill(unseen)
        self.tokens.refill(unseen)
        self.solo_deck.refill(unseen)

    def recycled_for(self, viewer: int) -> tuple[int, ...]:
        """The spells that a viewer knew among the discards when they were last shuffled."""
        return self.recycled[min(viewer, len(self.players))] if self.recycled else ()

    def _deal_hands(self, viewer: int, pool: list[int], rng: Random) -> None:
        """Deal the rivals' hands. A card held since before the reshuffle was not in it."""
        rivals = [player for seat, player in enumerate(self.players) if seat != viewer]
        hands: list[list[int]] = [[] for _ in rivals]
        if self.recycled:
            outside = [spell.count for spell in self.box.spells]
            for card in self.recycled_for(viewer):
                outside[card] -= 1
            for i, rival in enumerate(rivals):
                for _ in range(len(rival.hand.cards) - rival.drawn):
                    places = [at for at in range(len(pool)) if outside[pool[at]] > 0]
                    if places:  # in a sample, another seat's memory may not fit
                        hands[i].append(pool.pop(rng.choice(places)))
                        outside[hands[i][-1]] -= 1
        for i, rival in enumerate(rivals):
            hand = hands[i]
            for _ in range(len(rival.hand.cards) - len(hand)):
                hand.append(pool.pop())
            hand.sort()
            rival.hand.cards = tuple(hand)
