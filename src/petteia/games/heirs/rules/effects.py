"""The one interpreter of abilities' effects (ABI-9). Passive effects are read in `passives`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Move, Question, Refusal, Step
from petteia.engine.words import Line, detail, strong, who, whose
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import COLOURS, DEVELOPMENT, EACH_COLOUR
from petteia.games.heirs.components import Effect
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.rules.decks import Discard, Draw, DrawEvent, discard_from_district
from petteia.games.heirs.rules.influence import Gain, GainAny
from petteia.games.heirs.rules.officials import remove_token, remove_treasurer, swap_truce
from petteia.games.heirs.rules.passives import table_abilities
from petteia.games.heirs.rules.sides import current
from petteia.games.heirs.rules.stores import ColourQuestion, Stock, add_to_store
from petteia.games.heirs.rules.targets import expellable
from petteia.games.heirs.scoring import BY_ABILITY, counter, take_glory
from petteia.games.heirs.state import State


class Resolve(Step[State]):
    """Apply an ability's effects in order, from the one at `index`."""

    def __init__(self, seat: int, ability: int, source: int, target: int, index: int = 0) -> None:
        self.seat = seat
        self.ability = ability
        self.source = source
        self.target = target
        self.index = index

    def run(self, s: State) -> None:
        effects = s.box.abilities[self.ability].effects
        effect = effects[self.index]
        if self.index + 1 < len(effects):
            following = Resolve(self.seat, self.ability, self.source, self.target, self.index + 1)
            s.agenda.append(following)
        EFFECTS[effect.do](s, self, effect)


class Fire(Step[State]):
    """Set off a seat's next `on_` ability that has not fired this turn (ABI-5)."""

    def __init__(self, seat: int, trigger: str) -> None:
        self.seat = seat
        self.trigger = trigger

    def run(self, s: State) -> None:
        player = s.players[self.seat]
        found = table_abilities(s, self.seat, self.trigger)
        for number in sorted(found):
            if not player.used >> number & 1:
                player.used |= 1 << number
                s.say(fired, self.seat, number)
                s.then(Resolve(self.seat, number, found[number][0], found[number][0]), self)
                return


def threshold_change(s: State, seat: int, effect: Effect) -> int:
    if effect.per is None:
        return effect.n
    return effect.n * (counter(s, seat, effect.per) // effect.div)


def add_power(s: State, ability: int, effect: Effect, side: int) -> None:
    side = 1 - side if effect.side else side
    current(s).power[side] += effect.n
    s.say(powered, ability, side, effect.n)


def _repeat(s: State, step: Step[State], times: int) -> None:
    s.agenda.extend([step] * times)


def _gain(s: State, use: Resolve, effect: Effect) -> None:
    if effect.colour and effect.colour != "any":
        _repeat(s, Gain(use.seat, COLOURS.index(effect.colour)), effect.n)
    else:
        _repeat(s, GainAny(use.seat), effect.n)


def _lose(s: State, use: Resolve, effect: Effect) -> None:
    _repeat(s, Lose(use.seat if effect.who == "self" else s.owner(use.target)), effect.n)


def _draw(s: State, use: Resolve, effect: Effect) -> None:
    if effect.deck == "development":
        _repeat(s, Draw(use.seat, DEVELOPMENT), effect.n)
    else:
        _repeat(s, DrawEvent(use.seat), effect.n)


def _discard(s: State, use: Resolve, effect: Effect) -> None:
    _repeat(s, Discard(s.owner(use.target)), effect.n)


def _glory(s: State, use: Resolve, effect: Effect) -> None:
    take_glory(s, use.seat, effect.n, BY_ABILITY)
    s.say(took_glory, use.seat, effect.n)


def _hand_limit(s: State, use: Resolve, effect: Effect) -> None:
    if use.seat == s.active:  # anyone else's would lapse before it mattered (TURN-2)
        s.hand_limit = max(0, s.hand_limit + effect.n)
        s.say(limit_changed, use.seat, s.hand_limit)


def _threshold(s: State, use: Resolve, effect: Effect) -> None:
    s.threshold += threshold_change(s, use.seat, effect)


def _power(s: State, use: Resolve, effect: Effect) -> None:
    add_power(s, use.ability, effect, current(s).acting)


def _stock(s: State, use: Resolve, effect: Effect) -> None:
    _repeat(s, Stock(use.seat, use.target), effect.n)


def _seize(s: State, use: Resolve, effect: Effect) -> None:
    _repeat(s, Seize(use.seat, use.target), effect.n)


def _raze(s: State, use: Resolve, effect: Effect) -> None:
    s.agenda.append(Raze(use.seat, use.target))


def _quell(s: State, use: Resolve, effect: Effect) -> None:
    if s.has_revolt(use.target):
        remove_token(s, s.box.board.territory_of[use.target])


def _expel(s: State, use: Resolve, effect: Effect) -> None:
    s.agenda.append(Expel(use.seat, use.target))


def _passage(s: State, use: Resolve, effect: Effect) -> None:
    s.granted = s.box.all_seats & ~(1 << use.seat)
    s.say(won_passage, use.seat)


def _truce(s: State, use: Resolve, effect: Effect) -> None:
    swap_truce(s, use.seat, s.owner(use.target))


def _tranquility(s: State, use: Resolve, effect: Effect) -> None:
    s.tranquility = use.seat
    s.say(tranquility_began, use.seat)


# The package adds "contest" and "support_roll".
EFFECTS: Final[dict[str, Callable[[State, Resolve, Effect], None]]] = {
    "gain": _gain,
    "lose": _lose,
    "draw": _draw,
    "discard": _discard,
    "glory": _glory,
    "hand_limit": _hand_limit,
    "threshold": _threshold,
    "power": _power,
    "stock": _stock,
    "seize": _seize,
    "raze": _raze,
    "quell": _quell,
    "expel": _expel,
    "passage": _passage,
    "truce": _truce,
    "tranquility": _tranquility,
}


class Lose(ColourQuestion):
    rule: ClassVar[str] = "ABI-9"

    def colours(self, s: State) -> Sequence[int]:
        return [colour for colour in EACH_COLOUR if s.players[self.seat].bank[colour]]

    def play(self, s: State, move: Move) -> None:
        colour = move.a
        s.players[self.seat].bank[colour] -= 1
        s.say(lost, self.seat, colour)

    def prompt(self, s: State) -> str:
        return f"{strong('You lose 1 influence')} from your bank: choose its colour."


class Seize(ColourQuestion):
    rule: ClassVar[str] = "ABI-9"

    def colours(self, s: State) -> Sequence[int]:
        return [colour for colour in EACH_COLOUR if s.stores[self.district][colour]]

    def play(self, s: State, move: Move) -> None:
        colour = move.a
        add_to_store(s, self.district, colour, -1)
        s.say(seized, self.seat, s.owner(self.district), self.district, colour)
        s.agenda.append(Gain(self.seat, colour))

    def prompt(self, s: State) -> str:
        return f"{strong('Choose a colour')} to take from {wording.district(s.box, self.district)}."


class Raze(Question[State]):
    kind: ClassVar[str] = "raze"
    rule: ClassVar[str] = "ABI-9"
    doing: ClassVar[str] = "to discard a tradesman"
    skippable: ClassVar[bool] = True

    def __init__(self, seat: int, district: int) -> None:
        self.seat = seat
        self.district = district

    def moves(self, s: State) -> Sequence[Move]:
        stack = s.stacks[self.district]
        slots = range(s.box.shape(stack)[0], len(stack))
        return [s.box.moves.remove[slot] for slot in slots if stack.index(stack[slot]) == slot]

    def play(self, s: State, move: Move) -> None:
        slot = move.a
        discard_from_district(s, self.district, [slot])

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(district=self.district)

    def prompt(self, s: State) -> str:
        name = wording.district(s.box, self.district)
        return f"{strong('Choose a tradesman')} to discard from {name}."

    def label(self, s: State, move: Move) -> str:
        slot = move.a
        return f"Discard {wording.card_name(s.box, s.stacks[self.district][slot])}"


class Expel(Question[State]):
    kind: ClassVar[str] = "expel"
    rule: ClassVar[str] = "ABI-9"
    doing: ClassVar[str] = "to expel a piece"
    skippable: ClassVar[bool] = True

    def __init__(self, seat: int, district: int) -> None:
        self.seat = seat
        self.district = district

    def moves(self, s: State) -> Sequence[Move]:
        return expellable(s, self.seat, self.district)

    def play(self, s: State, move: Move) -> None:
        territory = s.box.board.territory_of[self.district]
        if move is s.box.moves.expel_treasurer:
            remove_treasurer(s, territory)
        else:
            remove_token(s, territory)

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(district=self.district)

    def prompt(self, s: State) -> str:
        return f"{strong('Choose what to remove')} from {wording.district(s.box, self.district)}."

    def label(self, s: State, move: Move) -> str:
        return f"Expel the {'treasurer' if move is s.box.moves.expel_treasurer else 'precept'}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return Refusal("Choose the treasurer or the precept first", "ABI-3", "not_now")


def fired(box: Box, seat: int, ability: int) -> Line:
    return detail(f"{whose(seat)} {strong(box.abilities[ability].name)} took effect")


def powered(box: Box, ability: int, side: int, number: int) -> Line:
    whom = "the defence" if side else "the attack"
    return detail(f"{box.abilities[ability].name} gave {whom} {wording.power(number)}")


def took_glory(box: Box, seat: int, number: int) -> Line:
    return detail(f"{who(seat)} took {wording.glory(number)}")


def limit_changed(box: Box, seat: int, limit: int) -> Line:
    return detail(f"{whose(seat)} hand limit became {limit} for this turn")


def won_passage(box: Box, seat: int) -> Line:
    return detail(f"{who(seat)} got every rival's passage for this turn")


def tranquility_began(box: Box, seat: int) -> Line:
    return detail(f"{strong('Tranquility')} began, until {whose(seat)} next turn")


def lost(box: Box, seat: int, colour: int) -> Line:
    return detail(f"{who(seat)} lost {wording.units(colour)}")


def seized(box: Box, seat: int, owner: int, district: int, colour: int) -> Line:
    store = f"{'the' if owner == NONE else whose(owner)} store on {wording.district(box, district)}"
    return detail(f"{who(seat)} took {wording.units(colour)} from {store}")
