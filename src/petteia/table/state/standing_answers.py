"""Standing answers: moves with conditions, for the questions that come out of turn."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import structs

from petteia.engine import Game, View
from petteia.engine.planning import Topic, planning_of
from petteia.engine.words import whose
from petteia.table.errors import Refused
from petteia.table.state.prepared import StandingAnswer


def topic_of(game: Game, name: str) -> Topic | None:
    return next((topic for topic in planning_of(game.info).topics if topic.name == name), None)


def spans(game: Game) -> dict[str, str]:
    """How long an answer can last, as it is sent and in words."""
    moments = {moment: f"for the rest of this {moment}" for moment in game.moments}
    return {"once": "next time only", **moments, "always": "until I remove it"}


def checked(game: Game, answer: StandingAnswer) -> StandingAnswer:
    """The answer as it is stored."""
    topic = topic_of(game, answer.topic)
    if topic is None or answer.move not in dict(topic.answers):
        raise Refused(422, f"{game.info.title} has no such standing answer.")
    thresholds = topic.figure.thresholds if topic.figure and answer.move != topic.plain else ()
    if answer.threshold not in (None, *thresholds) or answer.turn not in (None, *range(game.seats)):
        raise Refused(422, "That answer cannot have that condition.")
    if answer.lasts not in spans(game):
        raise Refused(422, f"An answer must last one of: {', '.join(spans(game))}.")
    return structs.replace(answer, value=repr(game.moments.get(answer.lasts)))


def current(game: Game, answers: Sequence[StandingAnswer]) -> tuple[StandingAnswer, ...]:
    """Those whose moment has not passed."""
    moments = game.moments
    return tuple([each for each in answers if repr(moments.get(each.lasts)) == each.value])


def first_fitting(view: View, answers: Sequence[StandingAnswer]) -> StandingAnswer | None:
    planning, question = planning_of(view.info), view.step
    matter = planning.matter(view.state, question) if answers and question else None
    if matter is None:
        return None
    figure = next(topic.figure for topic in planning.topics if topic.name == matter.topic)
    for answer in answers:
        if answer.topic != matter.topic or answer.move not in view.legal_moves():
            continue
        met = answer.turn in (None, matter.turn)
        if figure is not None and answer.threshold is not None:
            over = matter.figures[answer.move] - answer.threshold
            met = met and (over >= 0 if figure.at_least else over <= 0)
        if met:
            return answer
    return None


def described(game: Game, answer: StandingAnswer) -> str:
    """In marked-up words."""
    topic = topic_of(game, answer.topic)
    assert topic is not None
    parts = [f"{topic.label}: {dict(topic.answers)[answer.move]}"]
    if topic.figure is not None and answer.threshold is not None:
        parts.append(topic.figure.words.format(answer.threshold))
    if answer.turn is not None:
        parts.append(f"in {whose(answer.turn)} turn")
    return ", ".join(parts if answer.lasts == "always" else [*parts, spans(game)[answer.lasts]])
