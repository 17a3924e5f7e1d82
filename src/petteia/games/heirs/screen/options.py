"""The things to choose from that lie neither on the map nor in the hand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, Move
from petteia.games.heirs import wording
from petteia.games.heirs.cards import COLOURS, EACH_COLOUR, Ability
from petteia.games.heirs.rules.abilities import Window
from petteia.games.heirs.rules.actions import local_ability
from petteia.games.heirs.rules.consolidation import focus_of
from petteia.games.heirs.rules.develop import Placing, develop_cost
from petteia.games.heirs.rules.expand import expand_cost
from petteia.games.heirs.rules.influence import has_room
from petteia.games.heirs.rules.passives import table_abilities
from petteia.games.heirs.rules.sides import chance_after_reroll, chance_of_winning, current
from petteia.games.heirs.screen import draft
from petteia.games.heirs.screen.faces import Face, brief, faces_of, trigger_icon, words
from petteia.games.heirs.state import State
from petteia.screen import Scene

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


def options(scene: Scene[State]) -> list[Option]:
    if scene.step is None:
        return []
    if isinstance(scene.step, Window):
        return _table_abilities(scene, scene.step.trigger)
    make = BY_KIND.get(scene.kind)
    return make(scene) if make else []


def _seat(scene: Scene[State]) -> int:
    assert scene.step is not None
    return scene.step.seat


def _terms(ability: Ability) -> Markup:
    if not any(ability.cost):
        return brief(ability)
    return brief(ability) + words(f", for {wording.influence(ability.cost)}")


def _table_abilities(scene: Scene[State], trigger: str = "special_turn") -> list[Option]:
    box = scene.state.box
    return [
        Option(
            draft.control(scene, box.moves.use[number], faces_of(box).abilities[number]),
            [trigger_icon(box.abilities[number])],
            box.abilities[number].name,
            "" if scene.kind == "actions" else _terms(box.abilities[number]),
        )
        for number in table_abilities(scene.state, _seat(scene), trigger)
    ]


def _abilities(scene: Scene[State]) -> list[Option]:
    box = scene.state.box
    found = [
        Option(draft.control(scene, box.by_text[verb]), [picture], name)
        for verb, (picture, name) in BASIC.items()
    ]
    local = local_ability(scene.state, draft.source(scene))
    if local is not None:
        top = faces_of(box).cards[scene.state.stacks[draft.source(scene)][0]]
        move = box.moves.use[local.number]
        about = "" if move in scene.legal else faces_of(box).abilities[local.number]
        icons = [top.picture]
        found.append(
            Option(draft.control(scene, move, about), icons, local.name, _terms(local), "local")
        )
    return found


def _rivals(scene: Scene[State]) -> list[Option]:
    """Poleis lie far apart, so a rival can be picked here too."""
    s = scene.state
    moves = [s.box.moves.target[district] for district in s.box.board.polis_districts]
    if not any(move in scene.legal for move in moves):
        return []
    return [
        Option(
            draft.control(scene, move),
            ["archon"],
            scene.name(seat),
            s.box.poleis[s.players[seat].polis].name,
            f"rival {scene.colour(seat)}",
        )
        for seat, move in enumerate(moves)
        if seat != _seat(scene)
    ]


def _colours(scene: Scene[State]) -> list[Option]:
    s = scene.state
    moves, notes = s.box.moves.colour, [f"{n} in the bank" for n in s.players[_seat(scene)].bank]
    if scene.kind == "move_unit":
        stored = zip(s.stores[draft.facts(scene).district], notes, strict=True)
        moves, notes = s.box.moves.take, [f"{n} here, {note}" for n, note in stored]
    return [
        Option(draft.control(scene, move), [name], name.capitalize(), note, name)
        for move, name, note in zip(moves, COLOURS, notes, strict=True)
        if move in scene.legal
    ]


def _decks(scene: Scene[State]) -> list[Option]:
    s = scene.state
    return [
        Option(draft.control(scene, move), [name], name.capitalize(), f"{len(pile)} left", name)
        for move, name, pile in zip(s.box.moves.deck, COLOURS, s.decks, strict=False)
    ]


def _incomes(scene: Scene[State]) -> list[Option]:
    s = scene.state
    seat = _seat(scene)
    full = [not has_room(s, seat, colour) for colour in EACH_COLOUR]
    found = []
    for move in s.box.moves.income:
        pair = move.a, move.b
        draws = sum(colour in focus_of(s, seat) for colour in pair)
        lost = sum(full[colour] for colour in pair)
        notes = [f"+{draws} event{'s' * (draws > 1)}"] * bool(draws) + [f"{lost} lost"] * bool(lost)
        found.append(
            Option(draft.control(scene, move), [COLOURS[c] for c in pair], "", ", ".join(notes))
        )
    return found


def _payments(scene: Scene[State]) -> list[Option]:
    s = scene.state
    found = []
    for move in scene.legal.values():
        held = s.players[_seat(scene)].bank if move.a == NONE else s.stores[move.a]
        name = "Bank" if move.a == NONE else s.box.board.district_names[move.a]
        found.append(
            Option(draft.control(scene, move), [COLOURS[move.b]], name, f"has {held[move.b]}")
        )
    return found


def _placements(scene: Scene[State]) -> list[Option]:
    s = scene.state
    colour = draft.facts(scene).colour
    note = f"{s.players[_seat(scene)].bank[colour]} of {s.box.bank_cap}"
    icons = [COLOURS[colour]]
    found = [Option(draft.control(scene, s.box.moves.place_in_bank), icons, "Your bank", note)]
    for move in scene.legal.values():
        if (district := move.a) != NONE:
            note = f"stores {sum(s.stores[district])} of {s.box.shape(s.stacks[district])[0]}"
            found.append(Option(scene.act(move), icons, s.box.board.district_names[district], note))
    return found


def _to_win(chance: float) -> str:
    return f"{round(100 * chance)}% to win"


def _commitments(scene: Scene[State]) -> list[Option]:
    s = scene.state
    box = s.box
    c = current(s)
    odds = _to_win(chance_of_winning(box, c, c.acting, 1))
    moves = {box.moves.commit_store: "From the store", box.moves.commit_bank: "From the bank"}
    if scene.kind == "ally":
        moves = {box.moves.join: f"Pay 1 to join the {'defence' if c.acting else 'attack'}"}
    return [
        Option(
            draft.control(scene, move),
            [COLOURS[c.colour]],
            name,
            odds if move in scene.legal else "",
        )
        for move, name in moves.items()
    ]


def _reroll(scene: Scene[State]) -> list[Option]:
    box = scene.state.box
    odds = _to_win(chance_after_reroll(box, current(scene.state)))
    return [Option(draft.control(scene, box.moves.reroll), ["red-die"], "Roll again", odds)]


def _outcomes(scene: Scene[State]) -> list[Option]:
    box = scene.state.box
    official = draft.facts(scene).official
    return [
        Option(
            draft.control(scene, box.moves.replace),
            [official],
            "Replace it",
            f"with your {official}",
        ),
        Option(draft.control(scene, box.moves.only_remove), ["exile"], "Only remove it"),
    ]


def _expulsions(scene: Scene[State]) -> list[Option]:
    return [
        Option(draft.control(scene, move), [move.split()[1]], scene.label(move).text)
        for move in scene.legal.values()
    ]


def _card(scene: Scene[State], move: Move, face: Face, note: Markup | str = "") -> Option:
    return Option(draft.control(scene, move, face.full), [], face.name, note, card=face)


def _removals(scene: Scene[State]) -> list[Option]:
    s = scene.state
    stack = s.stacks[draft.facts(scene).district]
    faces = faces_of(s.box).cards
    # Of two like cards the rules offer only the first.
    return [_card(scene, s.box.moves.remove[stack.index(card)], faces[card]) for card in stack]


def _positions(scene: Scene[State]) -> list[Option]:
    s = scene.state
    assert isinstance(scene.step, Placing)
    faces = faces_of(s.box).cards
    old = [faces[card] for card in s.stacks[scene.step.district]]
    found = []
    for move in scene.legal.values():
        stack = (*old[: move.a], faces[scene.step.card], *old[move.a :])
        name = "On top" if not move.a else "Beneath" if move.a == len(old) else "Between"
        found.append(Option(draft.control(scene, move, stack[0].full), [], name, stack=stack))
    return found


def _kept_building(scene: Scene[State]) -> list[Option]:
    s = scene.state
    stack = s.stacks[draft.facts(scene).target]
    if not stack:
        return []
    note = words(f"Keep it, for {wording.price(expand_cost(s, stack[0]))}")
    return [_card(scene, s.box.moves.keep, faces_of(s.box).cards[stack[0]], note)]


def _full_price(scene: Scene[State]) -> list[Option]:
    s = scene.state
    card = draft.facts(scene).card
    note = words(f"Pay in full: {wording.price(develop_cost(s, card))}")
    return [_card(scene, s.box.moves.no_discount, faces_of(s.box).cards[card], note)]


def _monuments(scene: Scene[State]) -> list[Option]:
    box = scene.state.box
    faces = faces_of(box).monuments
    return [_card(scene, move, face) for move, face in zip(box.moves.monument, faces, strict=True)]


BY_KIND: Final[dict[str, Callable[[Scene[State]], list[Option]]]] = {
    "actions": _table_abilities,
    "ability": _abilities,
    "target": _rivals,
    "colour": _colours,
    "move_unit": _colours,
    "deck": _decks,
    "income": _incomes,
    "pay": _payments,
    "place_influence": _placements,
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
