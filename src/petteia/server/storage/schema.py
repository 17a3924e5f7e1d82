"""The database's tables as they are now. `migrations/` brings older databases here."""

import sqlalchemy as sa

metadata = sa.MetaData()

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),  # each write must follow the one before
    sa.Column("rewrites", sa.Integer, nullable=False),  # while it stands, moves are only added
    sa.Column("due", sa.Double, index=True),  # the uptime at which it next needs a server
    sa.Column("summary", sa.Text, nullable=False),  # JSON, so that a list needs no replay
    sa.Column("seating", sa.Text, nullable=False),  # JSON
    sa.Column("record", sa.Text, nullable=False),  # JSON, without its moves
)

moves = sa.Table(
    "moves",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("seat", sa.SmallInteger, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("automatic", sa.Boolean, nullable=False),  # never shown; undo steps over these
    sqlite_with_rowid=False,
)

messages = sa.Table(
    "messages",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("id", sa.String(32), nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("name", sa.Text, nullable=False),  # empty for an announcement
    sa.Column("colour", sa.SmallInteger),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("sender", sa.SmallInteger),  # these two only for a private message
    sa.Column("recipient", sa.SmallInteger),
    sqlite_with_rowid=False,
)

analyses = sa.Table(  # such as reviews. They can be worked out again, so backups leave them out.
    "analyses",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("key", sa.String(32), primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

uptime = sa.Table("uptime", metadata, sa.Column("seconds", sa.Double, nullable=False))  # one row

server = sa.Table(  # one row
    "server",
    metadata,
    sa.Column("password", sa.Text, nullable=False),  # used unless the operator gives one
    sa.Column("local_url", sa.Text),  # where it last served, for `petteia link`
    sa.Column("friends_url", sa.Text),
    sa.Column("edits", sa.Integer, nullable=False),  # by commands, for a running server to notice
    sa.Column("upgraded", sa.Boolean, nullable=False),  # from 0001: see `handover.js`
)

# Tables that were deleted on purpose, so that a backup can tell them from lost ones.
deleted = sa.Table("deleted", metadata, sa.Column("id", sa.String(32), primary_key=True))
