from importlib import import_module
from pathlib import Path

import pytest

import petteia

RECORDS = Path(__file__).parent.parent / "records"


@pytest.mark.skipif(petteia.COMPILED, reason="Compiled code cannot be traced.")
@pytest.mark.parametrize("name", ["heirs", "heroes"])
def test_one_game_uses_some_cards_and_leaves_others(name):
    unused = import_module(f"tests.games.{name}.usage").unused
    assert set() < set(unused([RECORDS / f"{name}-r1-standard-2.json"])) < set(unused([]))
