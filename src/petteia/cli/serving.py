"""The commands of someone who hosts games."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_PORT = 8750

app = typer.Typer()

Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="PETTEIA_DB",
        help="An SQLite file, or a postgresql:// address.",
        show_default="a file in your data folder",
    ),
]


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets friends in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    db: Database = None,
    url: Annotated[
        str | None,
        typer.Option(envvar="PETTEIA_URL", help="The address that friends use, behind a proxy."),
    ] = None,
    password: Annotated[
        str | None, typer.Option(envvar="PETTEIA_PASSWORD", help="Needed to make a table.")
    ] = None,
    webhook_host: Annotated[
        list[str] | None,
        typer.Option(
            envvar="PETTEIA_WEBHOOK_HOSTS",
            help="A host, such as ntfy.sh, that players' webhooks may use. Repeat it for more.",
        ),
    ] = None,
    max_tables: Annotated[int, typer.Option(min=1, help="The most tables to keep.")] = 100_000,
    browser: Annotated[bool, typer.Option("--open/--no-open", help="Open a browser.")] = True,
) -> None:
    """Play in a browser."""
    from petteia.server.serve import checked_settings, serve

    serve(host, port, db, browser, checked_settings(url, password, webhook_host or [], max_tables))


@app.command()
def backup(file: Path, db: Database = None) -> None:
    """Write every table to one file. Servers may go on running."""
    from petteia.server.storage.backup import back_up
    from petteia.server.storage.database import described, open_database

    database = open_database(db, existing=True)
    try:
        moved, damaged = back_up(database, file)
    finally:
        database.dispose()
    print(f"Wrote {_tables(moved)} from {described(database)} to {file}.")
    if damaged:
        raise SystemExit(f"Left out {_tables(len(damaged))} as damaged: {', '.join(damaged)}.")


@app.command()
def restore(
    file: Path,
    db: Database = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite tables that have changed since.")
    ] = False,
) -> None:
    """Add a backup's tables to a database of either kind."""
    from petteia.server.storage.backup import read_backup, restore
    from petteia.server.storage.database import described, open_database

    entries = read_backup(file)
    database = open_database(db)
    try:
        moved, same = restore(database, entries, replace)
    finally:
        database.dispose()
    already = f"; it had {_tables(len(same))} already" if same else ""
    print(f"Restored {_tables(moved)} to {described(database)}{already}.")


def _tables(count: int) -> str:
    return f"{count:,} table{'' if count == 1 else 's'}"
