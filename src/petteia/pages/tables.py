"""A table's pages."""

from __future__ import annotations

from petteia.bots import bots_for
from petteia.bots.weights import is_learned
from petteia.client import TEMPLATES
from petteia.pages.routing import Call, Reply, route
from petteia.screen.frame import backdrop_of, frame_file, symbols_of
from petteia.screen.narration import narrated
from petteia.screen.players import MAX_NAME
from petteia.table.live.table import Table
from petteia.table.state import chat


async def table_page(call: Call, template: str, watching: str = "") -> Reply:
    """The frame and the map, which hold no secret. The rest arrives once a seat is proved."""
    return await call.host.run(_table_page, call, await call.table(), template, watching)


def _table_page(call: Call, table: Table, template: str, watching: str) -> Reply:
    state = table.state
    game = state.game
    about = {
        "id": table.id,
        "info": game.info,
        "seating": state.seating,
        "watching": watching,
        "bots": bots_for(game.info),
        "custom": state.header.component_text is not None,
        "reviewable": is_learned(game.info) and not state.stopped,
        "max_name": MAX_NAME,
        "max_chat": chat.MAX_CHARACTERS,
    }
    if not state.started:
        seed = state.known_seed
        return call.page("room.html", symbols=frame_file("symbols.svg"), seed=seed, **about)
    return call.page(
        template,
        symbols=symbols_of(game.info),
        backdrop=backdrop_of(game.view(None).state.box),
        regions={},
        occupants=state.seating.roster(None).occupants,
        length=len(state.moves) if state.over else 0,
        **about,
    )


@route("GET", "/tables/{id}")
async def play_page(call: Call) -> Reply:
    return await table_page(call, "play.html")


@route("GET", "/tables/{id}/watch")
async def spectator_page(call: Call) -> Reply:
    """A spectator's view, whatever tokens its browser holds."""
    return await table_page(call, "play.html", "watch")


@route("GET", "/tables/{id}/screen")
async def big_screen(call: Call) -> Reply:
    """The same, laid out for a TV."""
    return await table_page(call, "play.html", "screen")


@route("GET", "/tables/{id}/text")
async def position_as_text(call: Call) -> Reply:
    table = await call.table()
    state, seat = table.state.require_started(), call.viewer(table)
    told = narrated(state.game.view(seat), state.seating.roster(seat))
    return Reply(TEMPLATES.macros("controls.html").narration(told), private=True)
