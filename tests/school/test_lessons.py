import pytest
from msgspec.structs import replace

import petteia
from petteia.school.lessons import transcript
from petteia.school.lessons.format import LessonError, lessons_of, parse_lesson
from petteia.school.lessons.script import script_of
from petteia.school.lessons.tutor import tutor_of
from tests.school.lessons import LESSONS


@pytest.mark.parametrize(("game", "name"), LESSONS)
@pytest.mark.slow
def test_a_lesson_plays_by_clicking_and_its_words_fit_the_screen(game, name):
    """After a change to a game, `petteia lesson FILE --mend` finds a new record."""
    script = tutor_of(petteia.games()[game], name).script
    told = list(transcript.lines(script))
    assert any(line.startswith("    > ") for line in told)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"light": (".seat .cubes",)}, "lacks anything like .seat .cubes"),  # each is elsewhere
        ({"light": ("[",)}, "not a CSS selector"),
        ({"say": "{@atlantis|Atlantis}"}, "lacks anything like .*atlantis"),
        ({"say": "{trident}"}, "lacks the icon"),
        ({"shows": ("Turn 9",)}, "lacks 'Turn 9'"),
        ({"rule": "ZZZ-1"}, "lacks the rule"),
        ({"event": "took_location"}, "No new line"),
    ],
)
def test_a_step_that_does_not_fit_its_screen_is_refused(change, message):
    lesson = lessons_of(petteia.games()["perikles"])["goal"]
    step = replace(lesson.steps[0], **change)
    with pytest.raises(LessonError, match=message):
        list(transcript.lines(script_of(replace(lesson, steps=(step,)))))


def test_a_quote_is_found_by_its_kind_and_facts_or_by_its_words():
    lesson = lessons_of(petteia.games()["heirs"])["expand"]
    (number,) = [n for n, step in enumerate(lesson.steps) if step.event]

    def quoted(**change):
        steps = (*lesson.steps[:number], replace(lesson.steps[number], **change))
        return script_of(replace(lesson, steps=steps)).stages[-1].quote

    assert quoted()[0].kind == "expanded" and quoted() == quoted(event="", quote="You expanded")
    with pytest.raises(LessonError):
        quoted(event="expanded 9")


@pytest.mark.slow
def test_a_lesson_that_no_longer_plays_is_mended_and_its_words_kept(run, tmp_path):
    text = petteia.games()["perikles"].read("lessons/1-goal.toml")
    words = text[: text.index("[record]")]
    path = tmp_path / "lesson.toml"
    path.write_text(
        words + '[record]\nplayers = 3\nstart = 6\nmoves = "0: pass"\n', encoding="utf-8-sig"
    )
    assert run("lesson", path).endswith("add --mend.")
    assert run("lesson", path, "--mend").startswith("The record is new")
    assert path.read_text().startswith(words)
    assert run("lesson", path).startswith("The goal")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("say =", "sey =", r"^Line \d+, step\[1\].sey: .* the nearest valid one is 'say'"),
        ("players = ", "players = true #", r"record.players: true is not a whole number"),
        ("format = 1", "Format = 2", "needs another Petteia"),
        ("format = 1", "format = " + "1" * 9000, "too long"),
        ("format = 1", "a." * 5000 + "b = 1", "nested too deeply"),
        ("format = 1", "format = “1”", "use straight quotes"),
    ],
    ids=range(6),
)
def test_a_fault_in_a_lesson_is_named_with_its_place(old, new, message):
    text = petteia.games()["perikles"].read("lessons/1-goal.toml")
    with pytest.raises(LessonError, match=message):
        parse_lesson(text.replace(old, new, 1))


ACTIONS = {
    "concordia": "play architect, play prefect, play mercator, play senator, play diplomat, "
    "play tribune, build, produce, cash, take, sell, buy, place, copy",
    "xidit": "start, order action, order wait, take, bard, show, fight, pay, dummy",
    "perikles": "take, nominate, assassinate, opener, send, attack, defend, play, recover",
    "heirs": "develop, expand, plan, trade, exile, consecrate, play, use, quell, join, ask, income",
    "heroes": "action recruit, action build, action research, action tax, action march, "
    "action sail, action fly, action cast, follow, muster, tactic, tower",
}


@pytest.mark.parametrize("game", ACTIONS)
def test_the_learner_makes_every_kind_of_action(game):
    info = petteia.games()[game]
    stages = [stage for name in lessons_of(info) for stage in tutor_of(info, name).script.stages]
    made = [move for stage in stages for move in stage.moves]
    assert [a for a in ACTIONS[game].split(", ") if not any(m.startswith(a) for m in made)] == []
