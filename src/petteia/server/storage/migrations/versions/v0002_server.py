"""The uptime that players' clocks run on, the server's own row, deleted tables and analyses."""

import contextlib
import json
import time
from collections.abc import Iterator

import sqlalchemy as sa
from alembic import context, op

from petteia.server.settings import new_password

revision = "0002"
down_revision = "0001"

OVERDUE = 10.0  # how long after its last change a table with a bot to move was due


def upgrade() -> None:
    uptime = op.create_table("uptime", sa.Column("seconds", sa.Double, nullable=False))
    # Stored times were dates. Going on from the latest charges nobody for the upgrade.
    op.bulk_insert(uptime, [{"seconds": max(_stored_dates(), default=time.time())}])
    server = op.create_table(
        "server",
        sa.Column("password", sa.Text, nullable=False),
        sa.Column("local_url", sa.Text),
        sa.Column("friends_url", sa.Text),
        sa.Column("edits", sa.Integer, nullable=False),
        sa.Column("upgraded", sa.Boolean, nullable=False),
    )
    upgraded = not context.config.attributes["is_new"]
    op.bulk_insert(server, [{"password": new_password(), "edits": 0, "upgraded": upgraded}])
    op.create_table("deleted", sa.Column("id", sa.String(32), primary_key=True))
    op.create_table(
        "analyses",
        sa.Column(
            "table_id",
            sa.String(32),
            sa.ForeignKey("tables.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )


def _stored_dates() -> Iterator[float]:
    connection = op.get_bind()
    yield from connection.scalars(sa.text("SELECT at FROM messages ORDER BY at DESC LIMIT 1"))
    for row in connection.execute(sa.text("SELECT due, summary, seating FROM tables")):
        with contextlib.suppress(ValueError, LookupError, TypeError):  # a damaged row has none
            yield float(json.loads(row.summary)["updated"])
            seats = json.loads(row.seating)["seats"]
            started = [float(seat["since"]) for seat in seats if "since" in seat]
            yield from started or ([row.due - OVERDUE] if row.due else [])
