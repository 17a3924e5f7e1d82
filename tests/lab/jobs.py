"""Jobs for the workers of these tests, which import them by name."""

import os
from pathlib import Path

from petteia import SetupError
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
