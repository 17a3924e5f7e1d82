"""Which migration a database is at, and bringing it to the newest."""

from __future__ import annotations

from pathlib import Path

import sqlalchemy as sa

from petteia.server.errors import ServerError

MIGRATIONS = Path(__file__).with_name("migrations")
# From the files' names, since importing Alembic would add a fifth to every start-up.
HEAD = max(path.name[1:5] for path in (MIGRATIONS / "versions").glob("v*.py"))
FIRST = "0001"
OURS = {"alembic_version", "tables", "moves", "messages"}  # in every release


class ForeignDatabase(Exception):
    """The database is damaged, or is another program's."""


def revision_of(connection: sa.Connection, place: str) -> str | None:
    """None for a database that holds none of Petteia's tables."""
    names = set(sa.inspect(connection).get_table_names()) & OURS
    if not names:
        return None
    query = sa.text("SELECT version_num FROM alembic_version")
    revision = connection.scalar(query) if names == OURS else None
    if not (isinstance(revision, str) and revision.isdigit() and revision >= FIRST):
        raise ForeignDatabase
    if revision > HEAD:
        raise ServerError(f"A newer Petteia has written to {place}, so it was left as it is.")
    return revision


def migrate(connection: sa.Connection, revision: str | None) -> None:
    """Upgrade from `revision` to HEAD, in the connection's transaction."""
    if revision == HEAD:
        return
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "is_new": revision is None})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
