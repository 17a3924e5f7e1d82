"""Lessons on the real table. The browser holds the learner's place, so nothing is stored."""

from __future__ import annotations

from typing import Annotated, Literal

from markupsafe import Markup
from msgspec import Meta

from petteia import catalogue
from petteia.client import TEMPLATES
from petteia.engine import GameInfo
from petteia.engine.errors import quoted
from petteia.pages.routing import Body, Call, Json, Params, Reply, Text, route
from petteia.school.lessons.format import Lesson, lessons_of
from petteia.school.lessons.tutor import Mistake, Progress, Tutor, tutor_of
from petteia.school.lessons.wording import lights, worded
from petteia.screen.frame import backdrop_of, log_line, symbols_of
from petteia.screen.markup import as_html
from petteia.table.errors import Refused
from petteia.table.page.frames import frames_of

Draft = Annotated[str, Meta(max_length=500)]
WORDS_A_MINUTE = 200
SECONDS_A_MOVE = 3


class Attempt(Body):
    place: tuple[int, int, Draft]
    action: Literal["show", "next", "click"]
    run: Annotated[tuple[Text, ...], Meta(max_length=60)] = ()
    draft: Draft = ""


def _lessons(info: GameInfo) -> dict[str, Lesson]:
    if not lessons_of(info):
        raise Refused(404, f"{info.title} has no lessons.")
    return lessons_of(info)


def _tutor(info: GameInfo, name: str) -> Tutor:
    if name not in _lessons(info):
        raise Refused(404, f"{info.title} has no lesson {quoted(name)}.")
    return tutor_of(info, name)


def minutes(lesson: Lesson) -> int:
    words = sum(len(f"{step.say} {step.do}".split()) for step in lesson.steps)
    moves = sum(len(step.play) for step in lesson.steps)
    return max(1, round(words / WORDS_A_MINUTE + moves * SECONDS_A_MOVE / 60))


def _first_game(info: GameInfo, after: Lesson | None = None) -> Json:
    """A table like that of the first lesson, or like that of an extra one that is just over."""
    line = (after if after and after.extra else next(iter(lessons_of(info).values()))).record
    seats = ["human", *["easy"] * (line.players - 1)]
    return {"game": info.name, "seats": seats, "options": line.options}


def _each_course() -> list[Params]:
    return [{"game": name} for name, info in catalogue.games().items() if lessons_of(info)]


@route("GET", "/learn/{game}", prebuilt=_each_course)
def course_page(call: Call) -> Reply:
    info = call.game()
    lessons, first = _lessons(info), _first_game(info)
    return call.page("course.html", info=info, lessons=lessons, minutes=minutes, first=first)


@route("GET", "/learn/{game}/{name}")
def lesson_page(call: Call) -> Reply:
    info, name = call.game(), call.params["name"]
    box = _tutor(info, name).script.frames[0].view(None).state.box
    return call.page(
        "lesson.html",
        id="",
        name=name,
        lesson=lessons_of(info)[name],
        number=list(lessons_of(info)).index(name) + 1,
        info=info,
        symbols=symbols_of(info),
        backdrop=backdrop_of(box),
        regions={},
    )


@route("POST", "/learn/{game}/{name}")
def attempt(call: Call) -> Json:
    """Judge a click, and send what happens up to the learner's next one."""
    name, body = call.params["name"], call.body(Attempt)
    tutor = _tutor(call.game(), name)
    old = Progress(*body.place)
    old = next(filter(tutor.knows, (old, old._replace(draft=""), Progress())))
    new: Progress | Mistake = old
    if body.action == "next" and not tutor.stage(old).moves:
        new = tutor.after(old)
    elif body.action == "click":
        new = tutor.answer(old, body.run, body.draft)
    if isinstance(new, Mistake):
        return {"mistake": _explained(tutor, old, new)}
    moments = [*tutor.passing(old, new), tutor.script.frames[tutor.stop(new)]]
    stage, click = tutor.stage(new), tutor.next_click(new)
    return {
        "place": new,
        "frames": frames_of(moments, tutor.learner, tutor.script.roster, new.draft),
        "coach": _coach(tutor, name, new),
        "lights": [] if new.done or new.draft else lights(stage),
        "target": click and click._asdict(),
        "move": stage.moves[new.done] if stage.moves else None,
        "quiz": stage.step.quiz,
        "last": new.step == len(tutor.script.stages) - 1,
    }


def _explained(tutor: Tutor, place: Progress, mistake: Mistake) -> Markup:
    stage = tutor.stage(place)
    if mistake.rule:
        reason = Markup("<p>{}.</p>").format(as_html(mistake.reason, tutor.script.roster))
    else:
        reason = worded(tutor.script, stage, mistake.reason)
    return Markup(TEMPLATES.macros("coach.html").mistake(reason, mistake.rule or stage.step.rule))


def _coach(tutor: Tutor, name: str, place: Progress) -> Markup:
    script, stage = tutor.script, tutor.stage(place)
    info = script.lesson.info
    names = [each for each, other in lessons_of(info).items() if other.extra == script.lesson.extra]
    following = names[names.index(name) + 1 :][:1]
    return Markup(
        TEMPLATES.macros("coach.html").step(
            info,
            place.step,
            len(script.stages),
            worded(script, stage, stage.step.say),
            [Markup(log_line(event, script.roster)) for event in stage.quote],
            worded(script, stage, stage.step.do),
            stage.step.rule,
            [(each, lessons_of(info)[each].title) for each in following],
            _first_game(info, script.lesson),
        )
    )
