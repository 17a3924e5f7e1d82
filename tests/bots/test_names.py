import numpy as np
import pytest

import petteia
from petteia.bots import worker
from petteia.envs import gymnasium_env
from petteia.lab import arena
from tests.lab.jobs import Numbering

NAME = "tests.lab.jobs:Numbering"


@pytest.fixture
def view():
    return petteia.new("concordia", players=2, seed=1).view(0)


@pytest.mark.parametrize(
    ("bot", "index"), [(NAME, 0), (f"{NAME}:index=-1", -1), (Numbering, 0), (Numbering(2), 2)]
)
def test_a_bot_is_a_name_a_class_or_an_instance_and_may_answer_with_a_number(view, bot, index):
    assert petteia.bot(bot, seed=1).choose(view) is view.legal_moves()[index]


@pytest.mark.parametrize(
    ("text", "value"),
    [("3", 3), ("0.5", 0.5), ("True", True), ("'3'", "3"), ("C:\\My Runs\\a.zip",) * 2, ("", "")],
)
def test_arguments_keep_their_case_and_get_their_types(text, value):
    note = petteia.bot(f"{NAME}:note={text}: index = 1").player.note
    assert (note, type(note)) == (value, type(value))


@pytest.mark.parametrize(
    ("bot", "words"),
    [(f"{NAME}:depth=2", "unexpected keyword argument 'depth'"), (7, "choose"), ("ismcts:1", "2")],
)
def test_a_bad_bot_is_explained(bot, words):
    with pytest.raises(petteia.SetupError, match=words):
        petteia.bot(bot)


@pytest.mark.parametrize("answer", [-1, 10**6, None, True, 1.0])
def test_an_answer_that_is_no_action_is_refused(view, answer):
    bot = Numbering()
    bot.choose = lambda view: answer
    with pytest.raises(petteia.IllegalMove, match="an action from 0 to"):
        petteia.bot(bot).choose(view)


def test_a_table_imports_no_bot(view):
    with pytest.raises(petteia.SetupError, match="There is no bot"):
        worker.choose(NAME, 1, view, 0)


def test_the_arena_and_gymnasium_use_the_instance_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    mine, other = Numbering(), Numbering(-1)
    report = arena.play("concordia", [mine, other, "easy"], games=3, max_rounds=2)
    assert [bot["name"] for bot in report["bots"]] == ["Numbering", "Numbering 2", "easy"]
    assert mine.asked and other.asked
    rival = Numbering()
    env = gymnasium_env("concordia", 3, opponents=[rival, f"{NAME}:index=-1"], seat=2)
    seen, _ = env.reset(seed=1)
    assert rival.asked and np.any(seen["action_mask"])
