"""The operator's commands for players, and for the operator's own page."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Annotated

import typer

from petteia.cli.serving import DEFAULT_PORT, Database

if TYPE_CHECKING:
    from sqlalchemy import Engine

app = typer.Typer()


@app.command()
def players(
    name: Annotated[str, typer.Argument(help="Only those whose name holds this.")] = "",
    db: Database = None,
) -> None:
    """List the players, the last seen first, with their clubs."""
    from petteia.server.storage import database, overview

    with database.editing(db) as engine, database.snapshots(engine).begin() as connection:
        found = overview.find_players(connection, name)
    for player, clubs in found:
        seen = time.strftime("%Y-%m-%d", time.localtime(player.seen))
        print(f"{player.id}  {seen}  {player.name or '(no name)'}" + (clubs and f"  in {clubs}"))
    if not found:
        print("There are no such players." if name else "There are no players.")


@app.command()
def recover(
    player: Annotated[str, typer.Argument(help="A name, or an id from `petteia players`.")],
    db: Database = None,
) -> None:
    """Print a link that adds a device to a player who has lost theirs. It works once."""
    from petteia.server.storage import admin, database

    with database.editing(db) as engine:
        print(f"{_address(engine)}/me#device={admin.recovery_code(engine, player)}")


@app.command()
def operator(
    db: Database = None,
    new: Annotated[bool, typer.Option("--new", help="End the earlier link.")] = False,
) -> None:
    """Print the secret link to the operator's page."""
    from petteia.server.storage import admin, database

    with database.editing(db) as engine:
        print(f"{_address(engine)}/operator#{admin.operator_key(engine, new)}")


def _address(engine: Engine) -> str:
    from petteia.server.storage import admin

    row = admin.server_row(engine)
    return row.friends_url or row.local_url or f"http://127.0.0.1:{DEFAULT_PORT}"
