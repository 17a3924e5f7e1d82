import pytest

import petteia
from petteia.school import transcript
from petteia.school.tutor import tutor_of
from tests.school.lessons import LESSONS


@pytest.mark.parametrize(("game", "name"), LESSONS)
def test_a_lesson_plays_by_clicking_and_its_words_fit_the_screen(game, name):
    """After a change to a game, `petteia lesson FILE --mend` finds a new record."""
    course = tutor_of(petteia.games()[game], name).course
    told = list(transcript.lines(course))
    assert any(line.startswith("    > ") for line in told)
