"""Questions that have a usual answer are asked all the same, until a seat says otherwise."""

import pytest

import petteia
from petteia.table.state.seating import Order, Seat
from petteia.table.state.standing_orders import parsed
from tests.table.positions import at_routine

pytestmark = pytest.mark.anyio
WITH_CHORES = [
    name
    for name, info in petteia.games().items()
    if any(routine.style == "chore" for routine in info.routines)
]


@pytest.mark.parametrize("name", WITH_CHORES)
async def test_a_chore_is_asked_with_an_offer_to_always_do_it(host, name):
    game, seat, routine = at_routine(name, "chore")
    table = await host.table(game.copy())
    page, made = await host.open(table, seat), len(table.state.moves)
    await host.wait(60)
    assert page.board["prompt"] and len(table.state.moves) == made
    assert f'data-do="always" data-routine="{routine.name}"' in page.regions["offer"]

    order = parsed(game, routine.name, "always", None)
    await table.change(lambda state: state.seating.seats[seat].orders.update({routine.name: order}))
    await host.wait()
    assert table.state.moves[made].text == game.view(seat).question.usual_move


async def test_a_stored_order_that_its_seat_never_gave_decides_nothing(host):
    game, seat, routine = at_routine("heroes", "chore")
    seats = [Seat("human", "", orders={routine.name: Order("always")}) for _ in range(4)]
    table = await host.table(game, seats)
    assert table.state.asks(seat)
