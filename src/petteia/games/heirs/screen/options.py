"""The things to choose from that lie neither on the map nor in the hand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, Move
from petteia.games.heirs import wording
from petteia.games.heirs.cards import COLOURS, EACH_COLOUR, Ability
from petteia.games.heirs.pieces import TREASURER
from petteia.games.heirs.rules.actions import local_ability
from petteia.games.heirs.rules.consolidation import focus_of
from petteia.games.heirs.rules.develop import Placing, develop_cost
from petteia.games.heirs.rules.expand import expand_cost
from petteia.games.heirs.rules.influence import has_room
from petteia.games.heirs.rules.passives import table_abilities
from petteia.games.heirs.rules.sides import chance_after_reroll, chance_of_winning, current
from petteia.games.heirs.screen.draft import Choice
from petteia.games.heirs.screen.faces import Face, brief, faces_of, trigger_icon, words

BASIC: Final = {
    "develop": ("develop", "Develop"),
    "expand": ("tyrant", "Expand"),
    "plan": ("planning", "Planning"),
    "trade": ("trade", "Trade"),
    "consecrate": ("parthenon", "Consecrate"),
    "exile": ("exile", "Exile"),
}


class Option(NamedTuple):
    control: Markup
    icons: list[str]
    name: str
    note: Markup | str = ""
    tone: str = ""
    card: Face | None = None  # drawn in place of the icons and name
    stack: tuple[Face, ...] = ()  # likewise


def options(choice: Choice) -> list[Option]:
    if choice.step is None:
        return []
    if choice.kind.endswith("_window"):
        return _table_abilities(choice, getattr(choice.step, "trigger", ""))
    make = BY_KIND.get(choice.kind)
    return make(choice) if make else []


def _seat(choice: Choice) -> int:
    assert choice.step is not None
    return choice.step.seat


def _district(choice: Choice) -> int:
    district: int = getattr(choice.step, "district", NONE)
    return district


def _terms(ability: Ability) -> Markup:
    if not any(ability.cost):
        return brief(ability)
    return brief(ability) + words(f", for {wording.influence(ability.cost)}")


def _table_abilities(choice: Choice, trigger: str = "special_turn") -> list[Option]:
    box = choice.state.box
    return [
        Option(
            choice.act(box.moves.use[number], faces_of(box).abilities[number]),
            [trigger_icon(box.abilities[number])],
            box.abilities[number].name,
            "" if choice.kind == "actions" else _terms(box.abilities[number]),
        )
        for number in table_abilities(choice.state, _seat(choice), trigger)
    ]


def _abilities(choice: Choice) -> list[Option]:
    box = choice.state.box
    found = [
        Option(choice.act(box.by_text[verb]), [picture], name)
        for verb, (picture, name) in BASIC.items()
    ]
    local = local_ability(choice.state, choice.source)
    if local is not None:
        top = faces_of(box).cards[choice.state.stacks[choice.source][0]]
        move = box.moves.use[local.number]
        about = "" if move in choice.legal else faces_of(box).abilities[local.number]
        icons = [top.picture]
        found.append(Option(choice.act(move, about), icons, local.name, _terms(local), "local"))
    return found


def _rivals(choice: Choice) -> list[Option]:
    """Poleis lie far apart, so a rival can be picked here too."""
    s = choice.state
    scene = choice.scene
    moves = [s.box.moves.target[district] for district in s.box.board.polis_districts]
    if not any(move in choice.legal for move in moves):
        return []
    return [
        Option(
            choice.act(move),
            ["archon"],
            scene.name(seat),
            s.box.poleis[s.players[seat].polis].name,
            f"rival {scene.colour(seat)}",
        )
        for seat, move in enumerate(moves)
        if seat != _seat(choice)
    ]


def _colours(choice: Choice) -> list[Option]:
    s = choice.state
    moves = s.box.moves.take if choice.kind == "move_unit" else s.box.moves.colour
    bank = s.players[_seat(choice)].bank
    return [
        Option(choice.act(move), [name], name.capitalize(), f"{held} in the bank", name)
        for move, name, held in zip(moves, COLOURS, bank, strict=True)
        if move in choice.legal
    ]


def _decks(choice: Choice) -> list[Option]:
    s = choice.state
    return [
        Option(choice.act(move), [name], name.capitalize(), f"{len(pile)} left", name)
        for move, name, pile in zip(s.box.moves.deck, COLOURS, s.decks, strict=False)
    ]


def _incomes(choice: Choice) -> list[Option]:
    s = choice.state
    seat = _seat(choice)
    full = [not has_room(s, seat, colour) for colour in EACH_COLOUR]
    found = []
    for move in s.box.moves.income:
        pair = move.a, move.b
        draws = sum(colour in focus_of(s, seat) for colour in pair)
        lost = sum(full[colour] for colour in pair)
        notes = [f"+{draws} event{'s' * (draws > 1)}"] * bool(draws) + [f"{lost} lost"] * bool(lost)
        found.append(Option(choice.act(move), [COLOURS[c] for c in pair], "", ", ".join(notes)))
    return found


def _payments(choice: Choice) -> list[Option]:
    s = choice.state
    found = []
    for move in choice.legal.values():
        held = s.players[_seat(choice)].bank if move.a == NONE else s.stores[move.a]
        name = "Bank" if move.a == NONE else s.box.board.district_names[move.a]
        found.append(Option(choice.act(move), [COLOURS[move.b]], name, f"has {held[move.b]}"))
    return found


def _bank(choice: Choice) -> list[Option]:
    s = choice.state
    colour: int = getattr(choice.step, "colour", 0)
    note = f"{s.players[_seat(choice)].bank[colour]} of {s.box.bank_cap}"
    return [Option(choice.act(s.box.moves.place_in_bank), [COLOURS[colour]], "Your bank", note)]


def _to_win(chance: float) -> str:
    return f"{round(100 * chance)}% to win"


def _commitments(choice: Choice) -> list[Option]:
    s = choice.state
    box = s.box
    c = current(s)
    odds = _to_win(chance_of_winning(box, c, c.acting, 1))
    moves = {box.moves.commit_store: "From the store", box.moves.commit_bank: "From the bank"}
    if choice.kind == "ally":
        moves = {box.moves.join: f"Join the {'defence' if c.acting else 'attack'}"}
    return [
        Option(choice.act(move), [COLOURS[c.colour]], name, odds if move in choice.legal else "")
        for move, name in moves.items()
    ]


def _reroll(choice: Choice) -> list[Option]:
    box = choice.state.box
    odds = _to_win(chance_after_reroll(box, current(choice.state)))
    return [Option(choice.act(box.moves.reroll), ["red-die"], "Roll again", odds)]


def _outcomes(choice: Choice) -> list[Option]:
    box = choice.state.box
    official: str = getattr(choice.step, "official", TREASURER)
    return [
        Option(choice.act(box.moves.replace), [official], "Replace it", f"with your {official}"),
        Option(choice.act(box.moves.only_remove), ["exile"], "Only remove it"),
    ]


def _expulsions(choice: Choice) -> list[Option]:
    return [
        Option(choice.act(move), [move.split()[1]], choice.label(move).text)
        for move in choice.legal.values()
    ]


def _card(choice: Choice, move: Move, face: Face, note: Markup | str = "") -> Option:
    return Option(choice.act(move, face.full), [], face.name, note, card=face)


def _removals(choice: Choice) -> list[Option]:
    s = choice.state
    stack = s.stacks[_district(choice)]
    faces = faces_of(s.box).cards
    # Of two like cards the rules offer only the first.
    return [_card(choice, s.box.moves.remove[stack.index(card)], faces[card]) for card in stack]


def _positions(choice: Choice) -> list[Option]:
    s = choice.state
    assert isinstance(choice.step, Placing)
    faces = faces_of(s.box).cards
    old = [faces[card] for card in s.stacks[choice.step.district]]
    found = []
    for move in choice.legal.values():
        stack = (*old[: move.a], faces[choice.step.card], *old[move.a :])
        name = "On top" if not move.a else "Beneath" if move.a == len(old) else "Between"
        found.append(Option(choice.act(move, stack[0].full), [], name, stack=stack))
    return found


def _kept_building(choice: Choice) -> list[Option]:
    s = choice.state
    stack = s.stacks[getattr(choice.step, "target", NONE)]
    if not stack:
        return []
    note = words(f"Keep it, for {wording.price(expand_cost(s, stack[0]))}")
    return [_card(choice, s.box.moves.keep, faces_of(s.box).cards[stack[0]], note)]


def _full_price(choice: Choice) -> list[Option]:
    s = choice.state
    card: int = getattr(choice.step, "card", 0)
    note = words(f"Pay in full: {wording.price(develop_cost(s, card))}")
    return [_card(choice, s.box.moves.no_discount, faces_of(s.box).cards[card], note)]


def _monuments(choice: Choice) -> list[Option]:
    box = choice.state.box
    faces = faces_of(box).monuments
    return [_card(choice, move, face) for move, face in zip(box.moves.monument, faces, strict=True)]


BY_KIND: Final[dict[str, Callable[[Choice], list[Option]]]] = {
    "actions": _table_abilities,
    "ability": _abilities,
    "target": _rivals,
    "colour": _colours,
    "move_unit": _colours,
    "deck": _decks,
    "income": _incomes,
    "pay": _payments,
    "place_influence": _bank,
    "commit": _commitments,
    "ally": _commitments,
    "reroll": _reroll,
    "outcome": _outcomes,
    "expel": _expulsions,
    "replace": _removals,
    "raze": _removals,
    "position": _positions,
    "expand_mode": _kept_building,
    "discount": _full_price,
    "monument": _monuments,
}
