"""What a seat can decide ahead of time."""

from __future__ import annotations

from petteia.engine import NONE, Question
from petteia.engine.planning import Figure, Matter, Occasion, Planning, Topic
from petteia.engine.words import plain
from petteia.games.heroes import wording
from petteia.games.heroes.powers import MARCH
from petteia.games.heroes.rules.cards import Discard
from petteia.games.heroes.rules.continuous import hand_limit
from petteia.games.heroes.rules.resource_effects import ChooseResource
from petteia.games.heroes.rules.rounds import ROUND_END, Collect
from petteia.games.heroes.rules.tactics import Payment
from petteia.games.heroes.rules.turn import (
    MUSTERING,
    Follow,
    Followers,
    Mustering,
    TurnEnd,
    begin_turn,
    can_follow,
)
from petteia.games.heroes.state import State

TOPICS = (
    Topic(
        "gain",
        "Gaining a resource of my choice",
        (("choose food", "Take Food"), ("choose ore", "Take Ore"), ("choose mana", "Take Mana")),
        Figure("if I hold at most {} of it", False, (0, 1, 2, 3, 4, 5, 6, 8)),
    ),
    Topic("payment", "Paying for my Tactic", (("pay", "Pay, and sacrifice nothing"),)),
)


def means(s: State, seat: int) -> list[int]:
    return s.players[seat].resources.copy()


def occasions(s: State, seat: int) -> list[Occasion]:
    if s.phase == "setup" or s.players[seat].out:
        return []
    found: list[Occasion] = []
    for question in queued(s):
        if question.seat == seat and not found:
            later = _at_rest(s)
            later.then(question)
            name = "Your discard" if isinstance(question, Discard) else "Whether you follow"
            found.append(Occasion(name, later))
    if s.active == seat and any(isinstance(step, Mustering) for step in s.agenda):
        later = _at_rest(s)
        later.then(MUSTERING, TurnEnd(seat))
        found.append(Occasion("The rest of your turn", later))
    for step in s.agenda if not found else ():
        if isinstance(step, TurnEnd) and step.seat == seat:
            later = _at_rest(s)
            later.then(step)
            if len(step.moves(later)) > 1:
                found.append(Occasion("The end of your turn", later))
    if s.phase == "actions":
        found += _in_round(_at_rest(s), seat, "")
    player = s.players[seat]
    if s.phase == "actions" and not player.tokens and len(player.hand) >= hand_limit(s, seat):
        later = _at_rest(s)
        later.phase, later.action = "collection", NONE
        later.then(Discard(seat))
        found.append(Occasion("Your discard, before you see the spell that you collect", later))
    if not player.tokens and s.round != s.last_round:
        found += _in_round(_next_round(s, seat), seat, " next round")
    return found


def _at_rest(s: State) -> State:
    """A copy with nothing under way."""
    later = s.copy()
    later.agenda, later.casting, later.battle, later.exploring = [], (), None, NONE
    return later


def _next_round(s: State, seat: int) -> State:
    """With the seat's regions' yield, but without its abilities' and the spell that it draws."""
    later = _at_rest(s)
    if s.phase == "actions" or any(isinstance(x, Collect) and x.seat == seat for x in s.agenda):
        Collect(seat).run(later)
    ROUND_END.run(later)
    later.agenda, later.phase = [], "actions"
    later.round += 1
    for other in later.clockwise(0):
        later.players[other].tokens = s.box.rules.action_tokens
    return later


def _in_round(s: State, seat: int, when: str) -> list[Occasion]:
    found = []
    if s.players[seat].tokens:
        later = s.copy()
        begin_turn(later, seat)
        found.append(Occasion(f"Your first turn{when}" if when else "Your next turn", later))
    rivals = [other for other in s.clockwise(seat) if other != seat and s.players[other].tokens]
    for action in range(MARCH if rivals else 0):
        later = s.copy()
        later.active, later.action = rivals[0], action
        if can_follow(later, seat):
            later.then(Follow(seat))
            found.append(
                Occasion(f"If a rival chooses {plain(wording.action(action))}{when}", later)
            )
    return found


def key(s: State, question: Question[State]) -> str:
    if isinstance(question, Discard):
        return f"discard {s.phase}"
    return f"follow {s.action}" if isinstance(question, Follow) else question.kind


def period(s: State) -> int:
    return s.round


def queued(s: State) -> list[Question[State]]:
    top = s.agenda[-1] if s.agenda else None
    found: list[Question[State]] = []
    for step in s.agenda[:-1]:
        if isinstance(step, Discard) and isinstance(top, Discard):
            found.append(step)
        elif isinstance(step, Followers) and isinstance(top, Follow):
            order = s.clockwise(s.active)
            found += [Follow(n) for n in order[order.index(top.seat) + 1 :] if can_follow(s, n)]
    return found


def matter(s: State, question: Question[State]) -> Matter | None:
    if isinstance(question, ChooseResource) and question.giver == NONE:
        held = s.players[question.seat].resources
        return Matter("gain", s.active, {move: held[move.a] for move in s.box.moves.choose})
    return Matter("payment", s.active, {}) if isinstance(question, Payment) else None


PLANNING = Planning(means, occasions, key, period, queued, ("follow", "discard"), TOPICS, matter)
