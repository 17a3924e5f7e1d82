"""Phase 6: each location's rounds, dice and outcome (BAT, RND, OUT)."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Step
from petteia.engine.words import Line, count, detail, heading, icon, listed, strong, who, whose
from petteia.games.perikles import dice, wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.dice import TOKENS_TO_WIN
from petteia.games.perikles.pieces import (
    CAPTURED,
    HELD,
    ROLLING,
    ROUND_OVER,
    SETTLED,
    UNATTACKED,
    UNDECIDED,
    WINDOW,
    Battle,
    added,
)
from petteia.games.perikles.rules import war
from petteia.games.perikles.rules.battle_window import ask_from, current, weigh
from petteia.games.perikles.rules.casualties import Casualty
from petteia.games.perikles.scoring import statue_value
from petteia.games.perikles.state import BATTLES, State
from petteia.games.perikles.terms import ATTACK, DEFENCE, SIDES, TYPES


class BeginBattles(Step[State]):
    def run(self, s: State) -> None:
        s.phase = BATTLES
        s.say(battles_began, s.turn)
        s.agenda += [REVEAL] * len(s.slots)  # BAT-1


class Reveal(Step[State]):
    def run(self, s: State) -> None:
        slot = len(s.fought)
        battle = s.battle = Battle(slot, s.slots[slot])
        s.chance.show()  # BAT-2
        attacked = bool(s.sides[2 * slot])
        s.say(came_up, battle.location, attacked)
        for side in (ATTACK, DEFENCE):
            for force in s.sides[2 * slot + side]:
                s.say(revealed, force.seat, side, force.counters)
        s.beat()
        if attacked:
            _begin_round(s, battle)
        else:
            _settle(s, battle, UNATTACKED)


def _begin_round(s: State, battle: Battle) -> None:
    battle.round += 1
    battle.type = s.box.locations[battle.location].rounds[battle.round]
    battle.doubled = NONE
    battle.rolls = ()
    battle.tokens = (int(ATTACK in battle.winners), int(DEFENCE in battle.winners))  # RND-5
    weigh(s, battle)
    s.agenda.append(END_ROUND)
    if battle.column == NONE:  # RND-3, RND-4
        attack, defence = battle.strengths
        winner = ATTACK if attack else DEFENCE if defence else NONE
        battle.winners += (winner,)
        s.say(round_uncontested, battle.type, winner)
    else:
        battle.stage = WINDOW
        s.agenda.append(FIGHT)
        ask_from(s, s.opener, s.armed)


class Fight(Step[State]):
    def run(self, s: State) -> None:
        battle = current(s)
        battle.stage = ROLLING
        s.say(round_began, battle.type, battle.strengths, battle.column, battle.tokens)
        s.beat()
        attack_needs, defence_needs = s.box.needs[battle.column]
        winner = NONE
        while winner == NONE:
            thrown = dice.roll(s.chance)
            attack = battle.tokens[ATTACK] + int(thrown[0] + thrown[1] >= attack_needs)
            defence = battle.tokens[DEFENCE] + int(thrown[2] + thrown[3] >= defence_needs)
            if attack != defence and max(attack, defence) >= TOKENS_TO_WIN:  # RND-8, RND-9
                winner = ATTACK if attack > defence else DEFENCE
                battle.winners += (winner,)
            battle.tokens = (min(attack, TOKENS_TO_WIN), min(defence, TOKENS_TO_WIN))
            battle.rolls += (thrown,)
            s.say(rolled, thrown, battle.column, battle.tokens)
            s.beat()
        s.say(round_won, battle.type, winner)
        losing = 2 * battle.slot + (winner ^ 1)
        if s.sides[losing]:
            s.agenda.append(Casualty(s.sides[losing][0].seat, losing))


class EndRound(Step[State]):
    def run(self, s: State) -> None:
        battle = current(s)
        battle.stage = ROUND_OVER
        s.beat()
        if battle.round + 1 < len(s.box.locations[battle.location].rounds):
            _begin_round(s, battle)
            return
        winner = battle.winners[-1]  # BAT-5
        _settle(s, battle, CAPTURED if winner == ATTACK else HELD if winner != NONE else UNDECIDED)


def _settle(s: State, battle: Battle, outcome: str) -> None:
    box = s.box
    location = battle.location
    owner = box.locations[location].owner
    main = s.main_seats(2 * battle.slot + (ATTACK if outcome == CAPTURED else DEFENCE))
    if main and outcome in (CAPTURED, HELD):
        battle.takers = main
        for seat in main:
            s.won[seat] += (location,)
        s.say(took_location, main, location, outcome == CAPTURED)
    else:
        s.unclaimed += (location,)
        s.say(went_unclaimed, location, outcome)
        for seat in main:  # BAT-3, OUT-4, PER-6
            placed = s.add_cubes(seat, owner, box.data.game.unattacked_defence_cubes)
            s.say(rewarded, seat, owner, placed)
    if outcome == CAPTURED:
        s.defeats[owner] += 1
        s.say(defeated, owner, s.defeats[owner])
    battle.outcome = outcome
    battle.stage = SETTLED
    s.beat()
    for front in (2 * battle.slot, 2 * battle.slot + 1):  # OUT-5
        for force in s.sides[front]:
            for counter in force.counters:
                power = box.counters[counter].power
                s.home[power] = added(s.home[power], counter)
        s.sides[front] = ()
        war.recount_camp(s, front)
    s.fought += (battle,)
    s.battle = None


BEGIN_BATTLES: Final = BeginBattles()
REVEAL: Final = Reveal()
FIGHT: Final = Fight()
END_ROUND: Final = EndRound()


def battles_began(box: Box, turn: int) -> Line:
    return heading(f"Turn {turn}: battles")


def came_up(box: Box, location: int, attacked: bool) -> str:
    place = box.locations[location]
    stakes = f"{wording.power(box, place.owner)}, {wording.points(place.points)}"
    lead = strong("Battle") if attacked else "No battle"
    return f"{lead} at {wording.location(box, location)} ({stakes})"


def revealed(box: Box, seat: int, side: int, counters: tuple[int, ...]) -> Line:
    groups = [
        f"{wording.back(box, back)} "
        + "+".join([str(box.counters[c].strength) for c in counters if box.backs[c] == back])
        for back in sorted({box.backs[counter] for counter in counters})
    ]
    return detail(f"{whose(seat)} {SIDES[side]}: {listed(groups)}")


def round_uncontested(box: Box, type: int, winner: int) -> Line:
    if winner == NONE:
        return detail(f"neither side had a {TYPES[type]}, so that round had no winner")
    return detail(f"the {SIDES[winner]} won the {TYPES[type]} round unopposed")


def round_began(
    box: Box, type: int, strengths: tuple[int, int], column: int, tokens: tuple[int, int]
) -> Line:
    attack, defence = box.needs[column]
    odds = wording.percent(box.odds[column][tokens[ATTACK]][tokens[DEFENCE]])
    start = f", tokens {tokens[ATTACK]}–{tokens[DEFENCE]}" if tokens != (0, 0) else ""
    return detail(
        f"{icon(TYPES[type], TYPES[type] + 's')} {strengths[ATTACK]} to {strengths[DEFENCE]}, "
        f"column {wording.column(box, column)}{start}: the attack needed {attack} and the defence "
        f"{defence} (attack's chance {odds})"
    )


def rolled(
    box: Box, thrown: tuple[int, int, int, int], column: int, tokens: tuple[int, int]
) -> Line:
    totals = [thrown[0] + thrown[1], thrown[2] + thrown[3]]
    needs = list(box.needs[column])
    parts = [
        f"{SIDES[side]} {totals[side]} {'hit' if totals[side] >= needs[side] else 'missed'}"
        for side in range(2)
    ]
    if min(tokens) == TOKENS_TO_WIN and (totals[0] >= needs[0]) != (totals[1] >= needs[1]):
        return detail(f"{', '.join(parts)}, which broke the tie")  # RND-9
    return detail(f"{', '.join(parts)}: {tokens[ATTACK]}–{tokens[DEFENCE]}")


def round_won(box: Box, type: int, winner: int) -> Line:
    return detail(f"the {SIDES[winner]} won the {TYPES[type]} round")


def took_location(box: Box, seats: tuple[int, ...], location: int, captured: bool) -> str:
    worth = wording.points(box.locations[location].points) + (" each" if len(seats) > 1 else "")
    deed = "captured" if captured else "held"
    return f"{wording.seats(seats)} {deed} {wording.location(box, location)} for {worth}"


def went_unclaimed(box: Box, location: int, outcome: str) -> Line:
    why = {HELD: "the garrison held out alone", UNDECIDED: "the battle was undecided"}
    return detail(f"{why.get(outcome, 'nobody attacked')}, so the tile went unclaimed")


def rewarded(box: Box, seat: int, city: int, number: int) -> Line:
    cubes = wording.cubes(number)
    return detail(f"{who(seat)} added {cubes} to {wording.power(box, city)} for standing guard")


def defeated(box: Box, city: int, defeats: int) -> Line:
    worth = wording.points(statue_value(box, city, defeats))
    total = icon("defeat", count(defeats, "defeat"))
    return detail(
        f"that made {total} for {wording.power(box, city)}, whose statues are now worth {worth}"
    )
