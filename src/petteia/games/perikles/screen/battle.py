"""The battle that is face up: its rounds, odds and dice."""

from __future__ import annotations

from dataclasses import dataclass

from markupsafe import Markup

from petteia.engine import NONE
from petteia.engine.words import strong
from petteia.games.perikles import combat, wording
from petteia.games.perikles.dice import column_of
from petteia.games.perikles.pieces import CAPTURED, HELD, REVEALED, SETTLED, UNATTACKED, Battle
from petteia.games.perikles.rules.casualties import Casualty, weakest
from petteia.games.perikles.screen.locations import Contingent, contingents
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import ATTACK, DEFENCE, POWERS, SIDES, TYPES
from petteia.screen import Scene


@dataclass(frozen=True)
class Round:
    type: str
    strengths: tuple[int, int]
    verdict: str
    current: bool


@dataclass(frozen=True)
class Army:
    name: str
    contingents: tuple[Contingent, ...]
    printed: list[int]  # rebels or garrison, by type
    strength: int
    needs: int  # 0 unless dice are rolled
    tokens: int
    rolls: list[tuple[int, int]]
    won: bool
    casualties: dict[tuple[str, int], Markup]  # controls, by power and strength


@dataclass(frozen=True)
class Report:
    rounds: list[Round]  # none if nobody attacks
    type: str  # of the round on show
    doubled: str
    column: int
    armies: list[Army]
    round_odds: float | None  # the attack's, while a round that does not decide is open
    capture_odds: float | None


def report(scene: Scene[State], battle: Battle) -> Report:
    s = scene.state
    box = s.box
    location = box.locations[battle.location]
    attacked = bool(s.sides[2 * battle.slot])
    shown = max(battle.round, 0)
    rounds = [_round(s, battle, number, number == shown) for number in range(len(location.rounds))]
    attack, defence = rounds[shown].strengths
    column = column_of(attack, defence) if attacked and attack and defence else NONE
    is_open = attacked and len(battle.winners) <= shown
    first_of_two = is_open and column != NONE and shown + 1 < len(rounds)
    undecided = attacked and len(battle.winners) < len(rounds)
    return Report(
        rounds if attacked else [],
        rounds[shown].type if attacked else "",
        "" if battle.doubled == NONE else POWERS[battle.doubled],
        column,
        [
            Army(
                SIDES[side],
                contingents(s, 2 * battle.slot + side),
                location.printed[side],
                rounds[shown].strengths[side],
                0 if column == NONE else box.needs[column][side],
                battle.tokens[side],
                [(dice[2 * side], dice[2 * side + 1]) for dice in battle.rolls],
                attacked and not is_open and battle.winners[shown] == side,
                _casualties(scene, battle, side),
            )
            for side in (ATTACK, DEFENCE)
        ],
        box.odds[column][battle.tokens[0]][battle.tokens[1]] if first_of_two else None,
        combat.capture_odds(s, battle) if undecided else None,
    )


def _round(s: State, battle: Battle, number: int, current: bool) -> Round:
    rounds = s.box.locations[battle.location].rounds
    type = rounds[number]
    attack, defence = (combat.strength(s, 2 * battle.slot + side, type) for side in range(2))
    if number < len(battle.winners):
        winner = battle.winners[number]
        verdict = "no winner" if winner == NONE else f"{SIDES[winner]} won"
    else:
        verdict = "decides" if number + 1 == len(rounds) else "for a head start"
    strengths = battle.strengths if number == battle.round else (attack, defence)
    return Round(TYPES[type], strengths, verdict, current)


def _casualties(scene: Scene[State], battle: Battle, side: int) -> dict[tuple[str, int], Markup]:
    s = scene.state
    step = scene.step
    if not isinstance(step, Casualty) or step.front & 1 != side:
        return {}
    kinds = [s.box.counters[counter] for counter in weakest(s, step.front, battle.type)]
    return {(POWERS[c.power], c.strength): scene.act(s.box.moves.lose[c.power]) for c in kinds}


def headline(s: State, battle: Battle) -> str:
    """What is happening at a moment when nobody is asked."""
    place = wording.location(s.box, battle.location)
    if battle.stage == SETTLED:
        return _outcome(s, battle, place)
    if battle.stage == REVEALED:
        if not s.sides[2 * battle.slot]:
            return f"{strong('No battle')} at {place}: nobody attacks."
        return f"{strong('Battle')} at {place}: the counters are turned over."
    lead = strong(f"{TYPES[battle.type].capitalize()}s") + f" at {place}:"
    if len(battle.winners) > battle.round:
        winner = battle.winners[-1]
        if winner == NONE:
            return f"{lead} neither side has any."
        return f"{lead} the {SIDES[winner]} wins the round{'' if battle.rolls else ' unopposed'}."
    attack, defence = s.box.needs[battle.column]
    return f"{lead} the attack needs {attack} and the defence {defence}. Two tokens win."


def _outcome(s: State, battle: Battle, place: str) -> str:
    location = s.box.locations[battle.location]
    owner = wording.power(s.box, location.owner)
    if battle.takers:
        deed = "captured" if battle.outcome == CAPTURED else "held"
        loss = f" {owner} suffers a defeat." if battle.outcome == CAPTURED else ""
        worth = wording.points(location.points)
        return f"{wording.seats(battle.takers)} {strong(deed)} {place} for {worth}.{loss}"
    why = {HELD: "The garrison held out alone", UNATTACKED: "Nobody attacked"}
    words = f"{why.get(battle.outcome, 'Neither side won')}, so {place} goes unclaimed."
    if guards := s.main_seats(2 * battle.slot + DEFENCE):
        words += f" For standing guard, {wording.seats(guards)} earned cubes in {owner}."
    return words
