"""Whether an ability can be used, and on what (ABI-3, ABI-6, TRU-2, TRQ-2)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from petteia.engine import NONE, Move, Refusal, bits
from petteia.games.heirs.cards import DEVELOPMENT, EACH_COLOUR, EMPTY, FREE, Ability
from petteia.games.heirs.components import Effect
from petteia.games.heirs.rules.connection import connected, granting, in_range
from petteia.games.heirs.rules.decks import can_draw
from petteia.games.heirs.rules.influence import covers, means, too_dear
from petteia.games.heirs.rules.sides import NO_DEFENDER, defenders_of, why_no_outcome
from petteia.games.heirs.rules.stores import room_for
from petteia.games.heirs.state import State

POLIS_DISTRICT: Final = Refusal(
    "The polis card itself cannot be the target of this", "MAP-5", "bad_target"
)
MONUMENT: Final = Refusal("A district with a monument cannot be a target", "ACT-4", "bad_target")
TRUCE: Final = Refusal("You are in truce with a seat that this would harm", "TRU-2", "blocked")
OUT_OF_RANGE: Final = Refusal(
    "That district is out of range of the source", "CONN-6", "out_of_range"
)
PASSAGE_ABUSED: Final = Refusal(
    "That is out of range, as a seat's passage is no use against it", "PASS-4", "out_of_range"
)
WRONG_TARGET: Final = {
    "owned": Refusal("The target must be a district that you own", "ABI-6", "bad_target"),
    "controlled": Refusal("The target must be a district that you control", "ABI-6", "bad_target"),
    "foreign": Refusal("The target must be a district that a rival owns", "ABI-6", "bad_target"),
    "polis": Refusal("The target must be a rival's polis", "ABI-6", "bad_target"),
}
UNMET: Final = {
    "lose": Refusal("That seat's bank is empty", "ABI-9", "empty"),
    "draw": Refusal("No card is left to draw", "ABI-9", "empty"),
    "discard": Refusal("That seat has no card in hand", "ABI-9", "empty"),
    "stock": Refusal("That store has no room", "ABI-9", "no_room"),
    "seize": Refusal("That store is empty", "ABI-9", "empty"),
    "raze": Refusal("There is no tradesman there", "ABI-9", "empty"),
    "quell": Refusal("There is no revolt there", "ABI-9", "empty"),
    "expel": Refusal("There is no treasurer or precept there", "ABI-9", "empty"),
}


def can_use(s: State, seat: int, ability: Ability, source: int) -> bool:
    if ability.hostile and s.tranquility != NONE:
        return False
    if ability.cost != FREE and not covers(means(s, seat, source), ability.cost):
        return False
    if ability.target == "source":
        return _fault(s, seat, ability, source, source, 0) is None
    return bool(targets(s, seat, ability, source, True))


def why_unusable(s: State, seat: int, ability: Ability, source: int) -> Refusal:
    """The reason for an ability that `can_use` refuses."""
    if ability.hostile and s.tranquility != NONE:
        rule = "TRQ-1" if ability.contest else "TRQ-2"
        return Refusal(f"{ability.name} is hostile, and there is tranquility", rule, "not_now")
    held = means(s, seat, source)
    if not covers(held, ability.cost):
        return too_dear(ability.name, held, ability.cost)
    fault = why_not_target(s, seat, ability, source, source) if ability.target == "source" else None
    return fault or Refusal(f"{ability.name} has no legal target", "ACT-5", "no_target")


def targets(
    s: State, seat: int, ability: Ability, source: int, first_only: bool = False
) -> list[int]:
    board = s.box.board
    partners = s.truce_partners(seat) if ability.hostile else 0
    reached = board.everywhere
    if ability.connection:
        reached = connected(s, seat, board.territory_of[source], granting(s, seat))
    found = []
    for target in _candidates(s, seat, ability, source):
        near = reached & board.near[board.territory_of[target]]  # CONN-6
        if near and _fault(s, seat, ability, source, target, partners) is None:
            found.append(target)
            if first_only:
                break
    return found


def why_not_target(
    s: State, seat: int, ability: Ability, source: int, target: int
) -> Refusal | None:
    if target in _candidates(s, seat, ability, source):
        fault = _fault(s, seat, ability, source, target, s.truce_partners(seat))
        return fault or (None if target in targets(s, seat, ability, source) else OUT_OF_RANGE)
    if ability.target != "polis" and target in s.box.board.polis_districts:
        return POLIS_DISTRICT
    return WRONG_TARGET[ability.target]


def expellable(s: State, seat: int, district: int) -> list[Move]:
    territory = s.box.board.territory_of[district]
    partners = s.truce_partners(seat)
    moves = []
    if s.has_treasurer(district) and not partners >> s.treasurer[territory] & 1:
        moves.append(s.box.moves.expel_treasurer)
    emissary = s.emissary[territory]
    if s.has_precept(district) and (emissary == NONE or not partners >> emissary & 1):
        moves.append(s.box.moves.expel_precept)
    return moves


def _candidates(s: State, seat: int, ability: Ability, source: int) -> Sequence[int]:
    board = s.box.board
    sort = ability.target
    if sort == "source":
        return (source,)
    if sort == "contest":
        return board.districts
    if sort == "polis":
        return [district for other, district in enumerate(board.polis_districts) if other != seat]
    player = s.players[seat]
    if sort == "owned":
        return bits(player.owned)
    if sort == "controlled":
        return [district for each in bits(player.controls) for district in board.districts_in[each]]
    return [each for rival in s.players if rival is not player for each in bits(rival.owned)]


def _fault(
    s: State, seat: int, ability: Ability, source: int, target: int, partners: int
) -> Refusal | None:
    """Why a candidate that is in range, with all the passage granted, is no target."""
    first = ability.effects[0]
    territory_of = s.box.board.territory_of
    territory = territory_of[target]
    if not s.stacks[target] and s.has_monument(target):
        return MONUMENT
    victims = 0
    if ability.contest:
        fault = why_no_outcome(s, ability.contest, target)
        if fault is not None:
            return fault
        victims = defenders_of(s, ability.contest, target)
        if not victims:
            return NO_DEFENDER
    elif first.do in UNMET and not _need_met(s, seat, first, target):
        return UNMET[first.do]
    elif ability.hostile and ability.target == "controlled":
        pieces = expellable(s, seat, target)
        if first.do == "expel" and not pieces:
            return TRUCE
        for piece in pieces:
            holder = (s.treasurer if piece is s.box.moves.expel_treasurer else s.emissary)[
                territory
            ]
            victims |= 0 if holder == NONE else 1 << holder
    elif ability.hostile:
        victims = 1 << s.owner(target)
    if victims & partners:
        return TRUCE
    if ability.connection and granting(s, seat) & victims:
        grantors = granting(s, seat) & ~victims
        if not in_range(s, seat, territory_of[source], territory, grantors):
            return PASSAGE_ABUSED
    return None


def _need_met(s: State, seat: int, effect: Effect, target: int) -> bool:
    do = effect.do
    if do == "draw":
        if effect.deck == "development":
            return can_draw(s, DEVELOPMENT)
        return any(can_draw(s, colour) for colour in EACH_COLOUR)
    if do == "lose":
        return effect.who == "self" or any(s.players[s.owner(target)].bank)
    if do == "discard":
        return bool(s.players[s.owner(target)].hand.cards)
    if do == "stock":
        return bool(room_for(s, target))
    if do == "seize":
        return s.stores[target] != EMPTY
    if do == "raze":
        return len(s.stacks[target]) > s.box.shape(s.stacks[target])[0]
    if do == "quell":
        return s.has_revolt(target)
    return s.has_treasurer(target) or s.has_precept(target)
