"""The commands of someone who hosts games."""

from __future__ import annotations

import time
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from petteia.table.state.summary import Summary

DEFAULT_PORT = 8750

app = typer.Typer()
tables = typer.Typer()
app.add_typer(tables, name="tables")

Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        envvar="PETTEIA_DB",
        help="An SQLite file, or a postgresql:// address.",
        show_default="a file in your data folder",
    ),
]
# Without the variable, which would override a --db that comes before the subcommand.
InnerDatabase = Annotated[str | None, typer.Option("--db", help="As for `petteia tables`.")]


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
        str | None,
        typer.Option(
            envvar="PETTEIA_PASSWORD",
            help="Needed to make a table.",
            show_default="one that the server makes, and that its own machine does not need",
        ),
    ] = None,
    webhook_host: Annotated[
        list[str] | None,
        typer.Option(
            envvar="PETTEIA_WEBHOOK_HOSTS",
            help="A host, such as ntfy.sh, that players' webhooks may use. Repeat it for more.",
        ),
    ] = None,
    push_host: Annotated[
        list[str] | None,
        typer.Option(
            envvar="PETTEIA_PUSH_HOSTS", help="A push service to allow besides the browsers' own."
        ),
    ] = None,
    smtp: Annotated[
        str | None,
        typer.Option(envvar="PETTEIA_SMTP", help="For e-mail: smtp://USER:PASSWORD@HOST:PORT."),
    ] = None,
    mail_from: Annotated[
        str | None, typer.Option(envvar="PETTEIA_MAIL_FROM", help="The address that mail is from.")
    ] = None,
    backups: Annotated[
        str | None,
        typer.Option(
            envvar="PETTEIA_BACKUPS",
            metavar="FOLDER",
            help="Where daily backups go, or `none`.",
            show_default="beside the database",
        ),
    ] = None,
    max_tables: Annotated[int, typer.Option(min=1, help="The most tables to keep.")] = 100_000,
    weights: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Weights from `petteia train`, for their game's bots."),
    ] = None,
    browser: Annotated[bool, typer.Option("--open/--no-open", help="Open a browser.")] = True,
) -> None:
    """Play in a browser."""
    from petteia.server.serve import checked_settings, serve, with_alerts

    settings = checked_settings(url, password, webhook_host or [], max_tables, weights or [])
    settings = with_alerts(settings, push_host or [], smtp, mail_from)
    serve(host, port, db, browser, settings, backups)


@app.command()
def password(
    db: Database = None,
    new: Annotated[
        bool, typer.Option("--new", help="Replace it, which shuts out whoever has the old one.")
    ] = False,
) -> None:
    """Show the password that lets friends make tables. A server with --password ignores it."""
    from petteia.server.settings import password_link
    from petteia.server.storage import admin, database

    with database.editing(db) as engine:
        if new:
            admin.replace_password(engine)
        row = admin.server_row(engine)
    print(row.password)
    if row.friends_url:
        print(f"As a link: {password_link(row.friends_url, row.password)}")


@tables.callback(invoke_without_command=True)
def _tables_command(context: typer.Context, db: Database = None) -> None:
    """List or delete the tables in the database. Servers may go on running."""
    context.obj = db
    if context.invoked_subcommand is None:
        list_tables(context)


@tables.command("list")
def list_tables(context: typer.Context, db: InnerDatabase = None) -> None:
    """List every table, the latest last. This is the default."""
    from petteia.server.storage import admin, database

    with database.reading(db or context.obj) as connection:
        found = admin.summaries(connection)
    for id in sorted(found, key=lambda id: summary.updated if (summary := found[id]) else 0):
        print(_table_line(id, found[id]))
    if not found:
        print("There are no tables.")


@tables.command()
def delete(
    context: typer.Context,
    table: Annotated[list[str], typer.Argument(help="Ids from `petteia tables`, or links.")],
    db: InnerDatabase = None,
) -> None:
    """Delete tables for good, with their results and chat, for everyone."""
    from petteia.server.storage import admin, database

    with database.editing(db or context.obj) as engine:
        ids = sorted({admin.find_table(engine, each) for each in table})
        admin.delete_tables(engine, ids)
    print(f"Deleted {_tables(len(ids))}.")


@app.command()
def link(
    table: Annotated[str, typer.Argument(help="An id from `petteia tables`, or a link.")],
    seat: Annotated[str, typer.Argument(help="A seat's number or name, or `host`.")],
    db: Database = None,
) -> None:
    """Print a new link to a seat, for someone who has lost theirs. Older links keep working."""
    from petteia.server.storage import admin, database

    with database.editing(db) as engine:
        id = admin.find_table(engine, table)
        path = f"/tables/{id}#{admin.add_token(engine, id, seat)}"
        row = admin.server_row(engine)
    local = row.local_url or f"http://127.0.0.1:{DEFAULT_PORT}"
    if row.friends_url:
        print(f"On this machine: {local}{path}\nElsewhere: {row.friends_url}{path}")
    else:
        print(local + path)


@app.command()
def backup(file: Path, db: Database = None) -> None:
    """Write every table, player and club to one file. Servers may go on running."""
    from petteia.server.storage.backup import back_up

    report = back_up(db, file)
    print(f"Wrote {_tables(report.written)} from {report.source} to {file}.")
    faults = []
    if kept := report.carried_over:
        faults.append(
            f"Kept the file's earlier copy of {_tables(len(kept))} that the database has "
            f"damaged, lost or at an earlier move: {', '.join(kept)}."
        )
    if lost := report.left_out:
        faults.append(f"Left out {_tables(len(lost))} as damaged: {', '.join(lost)}.")
    if people := report.lost_people:
        faults.append(f"Kept the file's copy of players and clubs that are lost: {len(people):,}.")
    if faults:
        raise SystemExit("\n".join(faults))


@app.command()
def restore(
    file: Path,
    db: Database = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite tables that have changed since.")
    ] = False,
) -> None:
    """Add a backup's tables to a database of either kind. Servers may go on running."""
    from petteia.server.errors import ServerError
    from petteia.server.storage import database
    from petteia.server.storage.backup_file import read_backup
    from petteia.server.storage.restore import restore

    try:
        backup = read_backup(file)
        with database.editing(db, existing=False) as engine:
            restored, unchanged, people = restore(engine, backup, replace)
    except ServerError as error:
        raise ServerError(f"{str(error).removesuffix('.')}; nothing was restored.") from None
    already = f"; it had {_tables(unchanged)} already" if unchanged else ""
    print(f"Restored {_tables(restored)} to {database.described(engine)}{already}.")
    if any(people.values()):
        print(f"Players restored: {people['players']:,}. Clubs: {people['clubs']:,}.")


def _table_line(id: str, summary: Summary | None) -> str:
    if summary is None:
        return f"{id}  damaged"
    stage = "waiting" if not summary.started else "playing" if summary.winners is None else "over"
    date = time.strftime("%Y-%m-%d %H:%M", time.localtime(summary.updated))
    seats = ", ".join(
        f"{number} {seat.name}" + ("" if seat.kind == "human" else f" ({seat.kind})")
        for number, seat in enumerate(summary.places)
    )
    line = f"{id}  {date}  {summary.game:9}  {stage:7}  {seats}"
    return "".join(each for each in line if unicodedata.category(each) != "Cc")


def _tables(count: int) -> str:
    return f"{count:,} table{'' if count == 1 else 's'}"
