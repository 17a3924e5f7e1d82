"""The powers' boards: cubes, candidates, leaders, statues, defeats, armies and relations."""

from __future__ import annotations

from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, Move
from petteia.engine.words import count, listed, strong, who, whose
from petteia.games.perikles import wording
from petteia.games.perikles.pieces import Election
from petteia.games.perikles.rules.elections import forecast
from petteia.games.perikles.rules.pick_specials import MoveTo
from petteia.games.perikles.scoring import statue_value
from petteia.games.perikles.screen.counters import Group, groups
from petteia.games.perikles.state import ELECTIONS, State
from petteia.games.perikles.terms import MEMBERS, POWERS
from petteia.screen import Scene

# The questions that are answered on the cities' boards.
KINDS = {
    *("start_cube", "any_city", "plague_city", "move_to", "persian_cube"),
    *("nominate", "assassinate", "move_from"),
}


class Power(NamedTuple):
    id: str
    name: str
    commanders: tuple[int, ...]
    ready: tuple[Group, ...]  # in its reserve while it is commanded, or else at home
    resting: tuple[Group, ...]  # at home though it is commanded
    dead: tuple[Group, ...]
    numbers: tuple[int, ...]  # of `ready`, by type
    allies: tuple[str, ...]
    enemies: tuple[str, ...]
    relations: str  # in marked-up words


class Cubes(NamedTuple):
    """A seat's loose cubes in a city, or its candidate."""

    seat: int
    number: int  # of loose cubes; for a candidate, its votes
    control: Markup
    lifted: bool = False


class City(NamedTuple):
    control: Markup  # empty unless the question is about whole cities
    cubes: tuple[Cubes, ...]
    candidates: tuple[Cubes, ...]
    ahead: int  # the seat that won the election or would win it now, or NONE
    leader: int
    voted: bool
    voting: bool  # whether its election is the one on show
    track: tuple[int, ...]  # a statue's value, by defeats
    defeats: int
    statues: tuple[int, ...]
    ballot_tip: Markup
    track_tip: Markup


def power(scene: Scene[State], number: int) -> Power:
    s = scene.state
    box = s.box
    commanders = MEMBERS[s.commanders(number)] if any(s.commands) else ()
    ready = s.reserves[number] if commanders else s.home[number]
    triremes = sum(box.back(counter) & 1 for counter in ready)
    allies, enemies = s.allies[number] & ~(1 << number), s.enemies[number]
    parts = [f"Allied with {wording.powers(box, allies)}."] if allies else []
    if enemies:
        parts.append(f"At war with {wording.powers(box, enemies)}.")
    return Power(
        POWERS[number],
        box.data.powers[number].name,
        commanders,
        groups(box, ready),
        groups(box, s.home[number] if commanders else ()),
        groups(box, s.dead[number]),
        (len(ready) - triremes, triremes),
        tuple(POWERS[other] for other in MEMBERS[allies]),
        tuple(POWERS[other] for other in MEMBERS[enemies]),
        " ".join(parts) or "Neither allied nor at war with anyone.",
    )


def city(scene: Scene[State], number: int) -> City:
    s = scene.state
    voted = number < len(s.elections)
    election = s.elections[number] if voted else forecast(s, number)
    move = _city_move(scene, number)
    values = s.box.data.powers[number].statue_values
    return City(
        scene.act(move) if move else Markup(),
        tuple(_loose(scene, number, seat, not move) for seat in range(s.box.seats)),
        tuple(
            Cubes(seat, votes, _candidate_control(scene, number, seat))
            for seat, votes in zip(election.candidates, election.votes, strict=True)
        ),
        election.winner,
        s.leaders[number],
        voted,
        s.phase == ELECTIONS and number == len(s.elections) - 1,
        (*values, 0),
        s.defeats[number],
        s.statues[number],
        scene.tip("" if move else _ballot(s, number, election, voted)),
        scene.tip("" if move else _statues(s, number)),
    )


def _city_move(scene: Scene[State], city: int) -> Move | None:
    s = scene.state
    moves = {
        "start_cube": s.box.moves.place,
        "any_city": s.box.moves.place,
        "plague_city": s.box.moves.plague,
        "move_to": s.box.moves.move,
        "persian_cube": s.box.moves.pay,
    }.get(scene.kind)
    return moves[city] if moves else None


def _loose(scene: Scene[State], city: int, seat: int, explained: bool) -> Cubes:
    s = scene.state
    box = s.box
    number = s.cubes[city][seat]
    by_kind = {
        "nominate": box.moves.nominate,
        "assassinate": box.moves.assassinate,
        "move_from": box.moves.lift,
    }
    if scene.kind in by_kind:
        control = scene.act(by_kind[scene.kind][city][seat])
    else:
        words = f"{whose(seat)} loose cubes in {wording.power(box, city)}: {number}"
        control = scene.tip(words if explained else "")
    step = scene.step
    lifted = isinstance(step, MoveTo) and (step.city, step.owner) == (city, seat)
    return Cubes(seat, number, control, lifted)


def _candidate_control(scene: Scene[State], city: int, seat: int) -> Markup:
    if scene.kind != "assassinate":
        return Markup()
    return scene.act(scene.state.box.moves.assassinate_candidate[city][seat])


def _ballot(s: State, city: int, election: Election, voted: bool) -> str:
    name = wording.power(s.box, city)
    if voted:
        if election.winner == NONE:
            return f"{name} had no candidate, so it has no leader this turn."
        return f"{who(election.winner)} won the election, and with it the army of {name}."
    rule = "The candidate with more loose cubes here wins, and space a wins a tie."
    if election.winner == NONE:
        return f"{strong('No candidate yet.')} {rule}"
    cost = min(election.votes) if len(election.votes) == 2 else 0
    price = f", and lose {wording.cubes(cost)}" if cost else ""
    return f"As things stand, {who(election.winner)} would lead {name}{price}. {rule}"


def _statues(s: State, city: int) -> str:
    box = s.box
    defeats = s.defeats[city]
    now, then = (statue_value(box, city, number) for number in (defeats, defeats + 1))
    words = (
        f"{strong(count(defeats, 'defeat') + ':')} a statue in {wording.power(box, city)} is worth "
        f"{wording.points(now)}, and {wording.points(then)} after one more."
    )
    if POWERS[city] in box.data.game.early_end_cities:
        words += f" At {box.data.game.early_end_defeats} defeats the game ends with the turn."
    if s.statues[city]:
        words += f" Raised by {listed([who(seat) for seat in s.statues[city]])}."
    return words
