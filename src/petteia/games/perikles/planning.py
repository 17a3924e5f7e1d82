"""What a seat can decide ahead of time."""

from __future__ import annotations

from petteia.engine import NONE, Question
from petteia.engine.planning import Matter, Occasion, Planning, Topic
from petteia.games.perikles.rules.commitment import Permit, next_go
from petteia.games.perikles.rules.influence import TakeTile
from petteia.games.perikles.rules.nominations import Nomination
from petteia.games.perikles.rules.setup import StartCube
from petteia.games.perikles.state import COMMITMENT, INFLUENCE, NOMINATIONS, SETUP, State

TOPICS = (
    Topic(
        "permit",
        "Asked to let a rival defend my city’s location",
        (("permit", "Permit it"), ("refuse", "Refuse")),
    ),
)


def means(s: State, seat: int) -> list[int]:
    return [cubes[seat] for cubes in s.cubes]


def occasions(s: State, seat: int) -> list[Occasion]:
    later = s.copy()
    later.display = tuple([tile for tile in s.display if tile != NONE])
    later.agenda = [step for step in s.agenda if isinstance(step, StartCube) and step.seat == seat]
    if later.agenda:
        return [Occasion("Your next starting cube", later)]
    if s.phase in (SETUP, INFLUENCE) and len(s.held[seat]) < s.box.picks:
        later.phase = INFLUENCE
        later.then(TakeTile(seat))
        return [Occasion("Your next pick", later)]
    if s.phase in (INFLUENCE, NOMINATIONS):
        later.phase = NOMINATIONS
        later.then(Nomination(seat, 0))
        return [Occasion("Your next nomination", later)]
    coming = [go for go in range(s.go + 1, len(s.goes)) if s.goes[go][0] == seat]
    if s.phase != COMMITMENT or not coming:
        return []
    later.go = coming[0] - 1
    next_go(later)
    return [Occasion("Your next go", later)]


def period(s: State) -> int:
    return s.turn


def matter(s: State, question: Question[State]) -> Matter | None:
    return Matter("permit", question.asker, {}) if isinstance(question, Permit) else None


PLANNING = Planning(means, occasions, period=period, topics=TOPICS, matter=matter)
