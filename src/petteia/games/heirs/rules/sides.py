"""Who defends in each kind of contention, with what limit, and the odds (CONT-1 to CONT-5)."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Refusal
from petteia.games.heirs.box import Box
from petteia.games.heirs.pieces import ATTACK, DEFENCE, EMISSARY, TREASURER, TYRANT, Contention
from petteia.games.heirs.rules.officials import ALREADY_THERE, JUST_EXILED, why_not_place
from petteia.games.heirs.rules.passives import passives
from petteia.games.heirs.scoring import top_official
from petteia.games.heirs.state import State

NEUTRAL: Final = 6  # among the defenders, as if it were one more seat

NO_CARDS: Final = Refusal("Tribute needs a district with a card", "TRI-1", "bad_target")
OWN_TREASURER: Final = Refusal("The treasurer there is your own", "KIND-2", "bad_target")
OWN_EMISSARY: Final = Refusal("The emissary there is your own", "KIND-2", "bad_target")
NOT_A_POLIS: Final = Refusal("A Campaign cannot target a polis territory", "KIND-1", "bad_target")
NO_DEFENDER: Final = Refusal("Nobody but you would defend there", "CONT-2", "bad_target")


def _or_neutral(seat: int) -> int:
    return 1 << (NEUTRAL if seat == NONE else seat)


def defenders_of(s: State, kind: str, target: int) -> int:
    """The seats, and perhaps NEUTRAL, that would defend against the active seat."""
    territory = s.box.board.territory_of[target]
    controller = _or_neutral(s.controller[territory])
    treasurer = 0 if s.treasurer[territory] == NONE else 1 << s.treasurer[territory]
    emissary = _or_neutral(s.emissary[territory]) if s.precepts >> territory & 1 else 0
    on_target = s.treasurer_at[territory] == target
    if kind == "tribute":  # TRI-1 to TRI-3
        found = treasurer if on_target else treasurer | controller
    elif kind == "league":  # LEA-1 to LEA-4
        found = emissary if emissary and s.token_at[territory] == target else emissary | controller
        found |= treasurer if on_target else 0
    elif kind == "insurrection":  # INS-1
        found = controller | emissary
    else:  # CAM-1
        found = controller | emissary | treasurer
    return found & ~(1 << s.active)


def why_no_outcome(s: State, kind: str, target: int) -> Refusal | None:
    """Why the active seat could gain nothing by winning there (CONT-2, KIND-1, KIND-2)."""
    board = s.box.board
    territory = board.territory_of[target]
    if kind == "tribute":
        if not s.stacks[target]:
            return NO_CARDS
        if s.treasurer[territory] == s.active:
            return OWN_TREASURER
        return None if s.has_treasurer(target) else why_not_place(s, territory, TREASURER)
    if kind == "league":
        if s.emissary[territory] == s.active:
            return OWN_EMISSARY
        return None if s.has_precept(target) else why_not_place(s, territory, EMISSARY)
    if kind == "campaign":
        if board.polis_territories >> territory & 1:
            return NOT_A_POLIS
        fault = why_not_place(s, territory, TYRANT)
        if fault is ALREADY_THERE:  # that official would leave first
            return JUST_EXILED if (territory, TYRANT) in s.exiled else None
        return fault
    return None


def ranking_principal(s: State, territory: int) -> int:
    """The top official's seat in a target territory, where the neutral has stand-ins (CONT-4)."""
    if s.precepts >> territory & 1 and s.emissary[territory] == NONE:
        return NEUTRAL
    top = top_official(s, territory)
    return NEUTRAL if top == NONE else top


def limit(s: State, c: Contention, seat: int) -> int:
    """CONT-3. The seat may be NEUTRAL."""
    territory_of = s.box.board.territory_of
    district = c.source if seat == c.challenger else c.target
    territory = territory_of[district]
    contested = territory == territory_of[c.target]
    top = ranking_principal(s, territory) if contested else top_official(s, territory)
    most = 1 + (len(s.stacks[district]) if top == seat else 0)
    if seat != NEUTRAL:
        for _, effect in passives(s, seat, "limit"):
            most += effect.n
    return max(1, most)


def chance_to_beat(box: Box, attack: int, defence: int, red_rolled: bool = False) -> float:
    """The challenger's chance with these totals and the dice still to come; no reroll."""
    black = box.data.dice.black
    reds = [0] if red_rolled else list(range(1, box.data.dice.red + 1))
    wins = sum([min(black, max(0, attack + red - defence - 1)) for red in reds])
    return wins / (black * len(reds))


def chance_of_winning(box: Box, c: Contention, side: int, extra: int = 0) -> float:
    """A side's chance as the totals stand, with `extra` more on that side."""
    attack = c.total(ATTACK) + (extra if side == ATTACK else 0)
    defence = c.total(DEFENCE) + (extra if side == DEFENCE else 0)
    if c.dice[DEFENCE]:
        chance = float(attack > defence)
    else:
        chance = chance_to_beat(box, attack, defence, c.dice[ATTACK] > 0)
    return chance if side == ATTACK else 1 - chance


def chance_after_reroll(box: Box, c: Contention) -> float:
    return chance_to_beat(box, c.total(ATTACK) - c.dice[ATTACK] - 1, c.total(DEFENCE))


def current(s: State) -> Contention:
    assert s.contention is not None
    return s.contention
