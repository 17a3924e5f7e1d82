"""Triggered abilities: when they fire, in what order and at whose choice (FX-5, FX-6)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Question, Refusal, Step
from petteia.engine.words import Line, detail, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import HEROES, VESSELS
from petteia.games.heroes.box import Box
from petteia.games.heroes.card_text import card_text
from petteia.games.heroes.conditions import holds, sites_of
from petteia.games.heroes.powers import FREE, Ability
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules.effects import Apply
from petteia.games.heroes.rules.targets import Aim, has_target
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.state import ATTACKER, DEFENDER, State

AT_HAND: Final = -1  # a bound piece counts if it is in play, and in the region if there is one


def fire(
    s: State, seat: int, trigger: str, region: int = NONE, present: int = AT_HAND, deeds: int = 0
) -> None:
    """Resolve a seat's abilities with this trigger, in a battle's or token's `region` if any."""
    player = s.players[seat]
    owned = s.kit(player).triggered.get(trigger)
    due = [] if owned is None else [(NONE, ability.number) for ability in owned]
    if s.sites and trigger in s.box.site_triggers:
        due += [(at, site) for at, site in sites_of(s, seat, trigger) if region in (NONE, at)]
    if due:
        s.agenda.append(Fire(seat, tuple(due), region, present, deeds))


class Fire(Step[State]):
    def __init__(
        self, seat: int, due: tuple[tuple[int, int], ...], region: int, present: int, deeds: int
    ) -> None:
        self.seat = seat
        self.due = due  # (a site's region or NONE, ability)
        self.region = region
        self.present = present
        self.deeds = deeds

    def run(self, s: State) -> None:
        seat, battle = self.seat, s.battle
        player = s.players[seat]
        if player.out or (battle is not None and battle.stage == "start" and routed(s)):  # BAT-8
            return
        present = self.present
        if present == AT_HAND:
            present = player.fielded if self.region == NONE else player.armies.get(self.region, 0)
        for i, (site, number) in enumerate(self.due):
            ability = s.box.abilities[number]
            use = occasion(
                s, seat, ability, present, self.region if site == NONE else site, self.deeds
            )
            if use is None:
                continue
            if i + 1 < len(self.due):
                s.agenda.append(
                    Fire(seat, self.due[i + 1 :], self.region, self.present, self.deeds)
                )
            if ability.pay == FREE:
                activate(s, use)
            else:
                s.agenda.append(Offer(use))
            return


def routed(s: State) -> bool:
    """Whether a side has no piece left in the battle (BAT-7)."""
    battle = s.fight()
    defender = s.players[battle.sides[DEFENDER].seat]
    attacker = s.players[battle.sides[ATTACKER].seat]
    return battle.region not in defender.armies or battle.region not in attacker.armies


def occasion(
    s: State, seat: int, ability: Ability, present: int, here: int = NONE, deeds: int = 0
) -> Use | None:
    """The use that a seat could now make of an ability, if any."""
    player = s.players[seat]
    bound = ability.bound
    if (bound and not bound & present) or ability.number in player.used:
        return None
    if not player.has(ability.pay):
        return None
    foe = NONE
    battle = s.battle
    if battle is not None and battle.involves(seat):
        foe, here = battle.against(seat).seat, battle.region
    elif here == NONE and bound:
        here = player.region_of(bound)
    if not holds(s, ability.when, seat, foe, here, bound, deeds):
        return None
    if ability.target is not None and not has_target(s, seat, ability):
        return None
    return Use(ability.number, seat, foe, here, NONE, deeds)


def activate(s: State, use: Use) -> None:
    ability = s.box.abilities[use.power]
    player = s.players[use.seat]
    if ability.once:
        player.used += (use.power,)
    if ability.on == "turn_end" or ability.pay != FREE:
        player.pay(ability.pay)
        s.say(used, use.seat, use.power)
    elif ability.effects and ability.effects[0].op in ("draw", "discard", "act"):
        s.say(triggered, use.seat, use.power)  # these effects' own lines do not name their cause
    s.agenda.append(MOURN)
    s.agenda.append(Apply(use) if ability.target is None else AimAbility(use))


class AimAbility(Aim):
    def __init__(self, use: Use) -> None:
        self.seat = use.seat
        self.power = use.power
        self.use = use

    def aimed(self, s: State, foe: int, region: int) -> None:
        use = self.use
        s.agenda.append(Apply(Use(use.power, use.seat, foe, use.here, region, use.deeds)))


class Offer(Question[State]):
    kind: ClassVar[str] = "use"
    rule: ClassVar[str] = "FX-5"
    doing: ClassVar[str] = "to decide on an ability"

    def __init__(self, use: Use) -> None:
        self.seat = use.seat
        self.use = use

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.use[self.use.power], s.box.moves.decline]

    def play(self, s: State, move: Move) -> None:
        if move.verb == "use":
            activate(s, self.use)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.decline

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(power=self.use.power)

    def prompt(self, s: State) -> str:
        power = self.use.power
        return f"Use {wording.power(s.box, power)}? {card_text(s.box, s.box.powers[power])}"

    def label(self, s: State, move: Move) -> Label:
        ability = move.a
        return use_label(s.box, ability) if move.verb == "use" else Label("Do not use it")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return Refusal(f"First decide on {wording.power(s.box, self.use.power)}", "FX-6", "not_now")


def use_label(box: Box, number: int) -> Label:
    pay = box.abilities[number].pay
    price = "free" if pay == FREE else f"pay {wording.resources(pay)}"
    return Label(f"Use {wording.power(box, number)}", price)


class Mourn(Step[State]):
    """Fires the `destroyed` abilities that are due, unless a battle holds them back (FX-21)."""

    def run(self, s: State) -> None:
        if s.battle is None:
            for seat, player in enumerate(s.players):
                if player.fallen:
                    mourn(s, seat)


def mourn(s: State, seat: int) -> None:
    player = s.players[seat]
    fallen = player.fallen & (HEROES | VESSELS)
    player.fallen = 0
    if fallen:
        fire(s, seat, "destroyed", NONE, fallen)


MOURN: Final = Mourn()


def used(box: Box, seat: int, ability: int) -> Line:
    pay = box.abilities[ability].pay
    price = "" if pay == FREE else f" for {wording.resources(pay)}"
    line = f"{who(seat)} used {wording.power(box, ability)}{price}"
    return Line(line) if box.abilities[ability].on == "turn_end" else detail(line)


def triggered(box: Box, seat: int, ability: int) -> Line:
    return detail(f"{who(seat)} triggered {wording.power(box, ability)}")
