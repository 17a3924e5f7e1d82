"""What the games tell the balance report, over the kept records."""

from pathlib import Path

import pytest

import petteia
from petteia.engine.game import dealt

RECORDS = sorted((Path(__file__).parent.parent / "records").glob("*-r*.json"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_every_card_taken_is_one_of_its_group(path):
    game = petteia.load(path)
    opening = dealt(game.view(None).state.box.setup, int(game.record().seed)).view(None)
    module = game.info.part("facts")
    groups = module.cards(opening.state.box)
    taken = module.facts(game, opening).taken
    assert taken
    assert [(group, card) for _, group, card in taken if card not in groups[group]] == []
