"""The check that every change is logged fails a game whose log leaves one out."""

from pathlib import Path

import pytest

import petteia
from petteia.engine.words import detail, who
from petteia.games.heirs.rules import effects, influence
from petteia.games.heirs.wording import influence as units
from petteia.testing import NonConformance
from petteia.testing.holdings import check_holdings
from tests.games.heirs.subject import holdings

RECORDS = sorted((Path(__file__).parent.parent / "records").glob("heirs-r1-*.json"))

pytestmark = pytest.mark.skipif(petteia.COMPILED, reason="compiled modules cannot be patched")


def without_the_store(box, seat, payments):
    return detail(f"{who(seat)} paid {' and '.join(units(paid) for _, paid in payments)}")


@pytest.mark.parametrize(
    ("module", "name", "wording"),
    [
        (influence, "paid", without_the_store),
        (effects, "seized", lambda box, seat, *_: detail(f"{who(seat)} raided")),
        (influence, "gained", lambda box, *_: detail("Somebody gained something")),
    ],
)
def test_a_line_that_leaves_out_the_change_is_caught(monkeypatch, module, name, wording):
    monkeypatch.setattr(module, name, wording)
    with pytest.raises(NonConformance, match="no line tells"):
        for path in RECORDS:
            check_holdings(petteia.load(path), holdings)
