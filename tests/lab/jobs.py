"""Jobs and bots for the workers of these tests, which import them by name."""

import os
from pathlib import Path

from petteia import SetupError
from petteia.bots import RandomBot
from petteia.lab.executors import job_seed


def draw(item):
    return job_seed("test", item) % 1000


def die_once(marker, item):
    if item == 5 and not Path(marker).exists():
        Path(marker).touch()
        os._exit(1)
    return draw(item)


def die_always(item):
    return os._exit(1) if item == 2 else item


def refuse(item):
    raise SetupError(f"No {item}.")


class Raising(RandomBot):
    def decide(self, view):
        return self.fail() if view.state.round == 3 else super().decide(view)

    def fail(self):
        return 1 / 0


class Cheating(Raising):
    def fail(self):
        return "win"


class Dying(Raising):
    def fail(self):
        os._exit(1)


class Quitting(Raising):
    def fail(self):
        os._exit(0)


class Last(RandomBot):
    """Stalls Concordia for ever."""

    def decide(self, view):
        return view.legal_moves()[-1]


class Numbering:
    """Answers with the action number of the legal move at `index`. It takes no seed."""

    def __init__(self, index=0, note=None):
        self.index, self.note, self.asked = index, note, 0

    def choose(self, view):
        self.asked += 1
        return view.legal_moves()[self.index].number
