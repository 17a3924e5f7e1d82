import pytest

from tests.server.helpers import Table
from tests.table.positions import at_routine


@pytest.mark.parametrize("name", ["perikles", "heirs", "heroes"])
def test_the_api_tells_only_its_own_seat_whom_a_response_window_waits_for(client, name):
    game, seat, _ = at_routine(name, "window")
    table = Table.of(client, game)
    seen = {viewer: table.get(viewer)["view"]["to_move"] for viewer in (seat, (seat + 1) % 4, None)}
    assert seen == {seat: [seat], (seat + 1) % 4: [], None: []}
