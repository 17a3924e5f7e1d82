"""What a seat can decide ahead of time."""

from __future__ import annotations

from petteia.engine import Question
from petteia.engine.planning import Figure, Matter, Occasion, Planning, Topic
from petteia.games.heirs.cards import COLOURS
from petteia.games.heirs.pieces import ATTACK, DEFENCE
from petteia.games.heirs.rules.actions import Actions, ActionsPhase
from petteia.games.heirs.rules.contention import Ally, Commit, Reroll
from petteia.games.heirs.rules.influence import GainAny
from petteia.games.heirs.rules.passage import Grant
from petteia.games.heirs.rules.production import Produce
from petteia.games.heirs.rules.sides import chance_after_reroll, chance_of_winning, current
from petteia.games.heirs.rules.turn import reset_turn
from petteia.games.heirs.state import State

JOINING = (("join", "Join, for 1 influence"), ("pass", "Stay out"))
ODDS = Figure("if its chance with me is at least {}%", True, (30, 40, 50, 60, 70, 80, 90, 100))
GAIN = Figure("if that adds at least {}% to my chance", True, (1, 5, 10, 15, 20, 30))
TOPICS = (
    Topic("attack", "Asked to join an attack", JOINING, ODDS, "pass"),
    Topic("defence", "Asked to join a defence", JOINING, ODDS, "pass"),
    Topic("reroll", "My attack die", (("reroll", "Roll again"), ("keep", "Keep it")), GAIN, "keep"),
    Topic(
        "commit",
        "Defending",
        (
            ("commit store", "Commit from the store"),
            ("commit bank", "Commit from the bank"),
            ("done", "Commit no more"),
        ),
        GAIN,
        "done",
    ),
    Topic("passage", "Asked for passage", (("grant", "Grant it"), ("refuse", "Refuse"))),
    Topic(
        "colour",
        "Gaining or producing any colour",
        tuple([(f"colour {name}", f"Take {name}") for name in COLOURS]),
        Figure("if my bank holds at most {} of it", False, (0, 1, 2, 3)),
    ),
)


def means(s: State, seat: int) -> list[int]:
    """By colour, the influence in the bank and the seat's stores."""
    player = s.players[seat]
    stores = [store for district, store in enumerate(s.stores) if player.owned >> district & 1]
    return [held + sum([store[n] for store in stores]) for n, held in enumerate(player.bank)]


def occasions(s: State, seat: int) -> list[Occasion]:
    if not s.round:
        return []
    found = []
    for question in queued(s):
        if question.seat == seat:
            later = s.copy()
            later.agenda = [question]
            found.append(Occasion("Whether you join", later))
    later = s.copy()
    later.agenda, later.contention, later.offer = [], None, None
    if any(isinstance(step, Actions) and step.seat == seat for step in s.agenda):
        later.then(Actions(seat))
        return [*found, Occasion("The rest of your actions", later)]
    begun = seat == s.active and not any(isinstance(step, ActionsPhase) for step in s.agenda)
    if seat < s.active or begun:
        if s.ending:  # END-1
            return found
        later.round += 1
    reset_turn(later, seat)
    later.then(ActionsPhase())
    return [*found, Occasion("Your next actions, without adversity or production", later)]


def key(s: State, question: Question[State]) -> str:
    if isinstance(question, Ally):
        return f"ally {s.contentions} {current(s).acting}"
    return question.kind


def period(s: State) -> int:
    return s.round * s.box.seats + s.active


def queued(s: State) -> list[Question[State]]:
    if not s.agenda or not isinstance(s.agenda[-1], Ally):
        return []
    return [step for step in s.agenda[:-1] if isinstance(step, Ally) and step.moves(s)]


def matter(s: State, question: Question[State]) -> Matter | None:
    box, moves = s.box, s.box.moves
    if isinstance(question, Grant):
        return Matter("passage", s.active, {})
    if isinstance(question, GainAny | Produce):
        bank = s.players[question.seat].bank
        return Matter("colour", s.active, {move: bank[move.a] for move in moves.colour})
    if isinstance(question, Ally):
        side = current(s).acting
        odds = round(100 * chance_of_winning(box, current(s), side, 1))
        topic = "attack" if side == ATTACK else "defence"
        return Matter(topic, s.active, {moves.join: odds})
    if isinstance(question, Reroll):
        gain = chance_after_reroll(box, current(s)) - chance_of_winning(box, current(s), ATTACK)
        return Matter("reroll", s.active, {moves.reroll: round(100 * gain)})
    if isinstance(question, Commit) and current(s).acting == DEFENCE:
        now, more = [chance_of_winning(box, current(s), DEFENCE, extra) for extra in (0, 1)]
        points = round(100 * (more - now))
        return Matter("commit", s.active, {moves.commit_store: points, moves.commit_bank: points})
    return None


PLANNING = Planning(means, occasions, key, period, queued, ("ally",), TOPICS, matter)
