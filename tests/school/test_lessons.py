import pytest

import petteia
from petteia.school.lessons import transcript
from petteia.school.lessons.format import LessonError, lessons_of, parse_lesson
from petteia.school.lessons.tutor import tutor_of
from tests.school.lessons import LESSONS


@pytest.mark.parametrize(("game", "name"), LESSONS)
def test_a_lesson_plays_by_clicking_and_its_words_fit_the_screen(game, name):
    """After a change to a game, `petteia lesson FILE --mend` finds a new record."""
    course = tutor_of(petteia.games()[game], name).course
    told = list(transcript.lines(course))
    assert any(line.startswith("    > ") for line in told)


@pytest.mark.parametrize("game", petteia.games())
def test_a_course_has_five_to_eight_lessons(game):
    assert 5 <= len(lessons_of(petteia.games()[game])) <= 8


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
    stages = [stage for name in lessons_of(info) for stage in tutor_of(info, name).course.stages]
    made = [move for stage in stages for move in stage.moves]
    assert [a for a in ACTIONS[game].split(", ") if not any(m.startswith(a) for m in made)] == []
