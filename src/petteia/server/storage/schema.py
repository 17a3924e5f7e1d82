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

# Tables, players and clubs that were deleted on purpose, which a backup tells from lost ones.
deleted = sa.Table("deleted", metadata, sa.Column("id", sa.String(32), primary_key=True))

server_keys = sa.Table(  # one row
    "server_keys",
    metadata,
    sa.Column("push", sa.Text, nullable=False),  # the private VAPID key
    sa.Column("operator", sa.Text, nullable=False),  # opens the operator's page
)


def _id() -> sa.Column[str]:
    return sa.Column("id", sa.String(32), primary_key=True)


def _owner(name: str, table: str, *, key: bool = False, optional: bool = False) -> sa.Column[str]:
    """A reference to a row that takes this one with it when it is deleted."""
    owner = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.String(32), owner, primary_key=key, nullable=optional, index=not key)


# From here on, times are dates.

players = sa.Table(
    "players",
    metadata,
    _id(),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
)

devices = sa.Table(
    "devices",
    metadata,
    _id(),
    _owner("player_id", "players"),
    sa.Column("key", sa.String(64), nullable=False, unique=True),  # the hash of its cookie
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("added", sa.Double, nullable=False),
    sa.Column("seen", sa.Double, nullable=False),
)

device_codes = sa.Table(  # each adds one device
    "device_codes",
    metadata,
    sa.Column("key", sa.String(64), primary_key=True),  # its hash
    _owner("player_id", "players"),
    sa.Column("expires", sa.Double, nullable=False),
)

seats = sa.Table(  # an index of `tables.seating`: who has a place at which table
    "seats",
    metadata,
    sa.Column("player_id", sa.String(32), primary_key=True),
    _owner("table_id", "tables", key=True),
    sa.Column("taken", sa.Double, nullable=False),
    sa.Index("ix_seats_table_id", "table_id"),
)

channels = sa.Table(  # the ways to reach a player
    "channels",
    metadata,
    _id(),  # also the code in a mail's link to stop it
    _owner("player_id", "players"),
    _owner("device_id", "devices", optional=True),
    sa.Column("kind", sa.String(8), nullable=False),  # "push" or "mail"
    sa.Column("address", sa.Text, nullable=False, index=True),
    sa.Column("keys", sa.Text, nullable=False),  # JSON, for a push
    sa.Column("origin", sa.Text, nullable=False),  # where its links lead
    sa.Column("unconfirmed", sa.String(64), index=True),  # the hash of the code that confirms it
)

outbox = sa.Table(
    "outbox",
    metadata,
    _id(),
    _owner("channel_id", "channels"),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("table_id", sa.String(32)),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("path", sa.Text, nullable=False),
    sa.Column("due", sa.Double, nullable=False, index=True),
    sa.Column("tries", sa.Integer, nullable=False),
)

clubs = sa.Table(
    "clubs",
    metadata,
    _id(),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("invitation", sa.String(64), nullable=False, unique=True),
    sa.Column("created", sa.Double, nullable=False),
)

members = sa.Table(  # one who has left stays, for the results
    "members",
    metadata,
    _id(),
    _owner("club_id", "clubs"),
    sa.Column("player_id", sa.String(32), index=True),  # null once the player is erased
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("organiser", sa.Boolean, nullable=False),
    sa.Column("present", sa.Boolean, nullable=False),
    sa.Column("joined", sa.Double, nullable=False),
    sa.UniqueConstraint("club_id", "player_id"),
)

club_tables = sa.Table(  # an index of `tables.seating`: the clubs' unfinished tables
    "club_tables",
    metadata,
    _owner("table_id", "tables", key=True),
    sa.Column("club_id", sa.String(32), nullable=False, index=True),
)

leagues = sa.Table(
    "leagues",
    metadata,
    _id(),
    _owner("club_id", "clubs"),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("games", sa.Text, nullable=False),  # names with spaces between, played in turn
    sa.Column("rounds", sa.Integer, nullable=False),
    sa.Column("seats", sa.Integer, nullable=False),  # at a table, as far as numbers allow
    sa.Column("days", sa.Double, nullable=False),  # for each turn
    sa.Column("interval", sa.Double),  # days between rounds; null waits for the last to end
    sa.Column("round", sa.Integer, nullable=False),  # 0 before the first
    sa.Column("since", sa.Double, nullable=False),  # when that began
)

entrants = sa.Table(
    "entrants",
    metadata,
    _owner("league_id", "leagues", key=True),
    _owner("member_id", "members", key=True),
)

fixtures = sa.Table(  # a league's tables, stored as they are drawn and before they are made
    "fixtures",
    metadata,
    _id(),  # the table's
    _owner("league_id", "leagues"),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("members", sa.Text, nullable=False),  # ids in seat order, and "-" for a bot
    sa.Column("made", sa.Boolean, nullable=False, index=True),
)

results = sa.Table(
    "results",
    metadata,
    _id(),  # the table's, if it was played here
    sa.Column("club_id", sa.ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("marks", sa.Text, nullable=False),  # keys of `results.MARKS`, with spaces between
    sa.Column("entered_by", sa.String(32)),  # a member, if it was played elsewhere
    sa.Index("ix_results_club_id_at", "club_id", "at"),
)

placings = sa.Table(
    "placings",
    metadata,
    _owner("result_id", "results", key=True),
    sa.Column("seat", sa.SmallInteger, primary_key=True, autoincrement=False),
    sa.Column("member_id", sa.String(32), index=True),
    sa.Column("bot", sa.Text),
    sa.Column("guest", sa.Text),  # the name of a person who is no member
    sa.Column("place", sa.SmallInteger, nullable=False),
    sa.Column("score", sa.Integer),
    sqlite_with_rowid=False,
)

ratings = sa.Table(  # they follow from the results
    "ratings",
    metadata,
    _owner("member_id", "members", key=True),
    sa.Column("game", sa.Text, primary_key=True),
    sa.Column("mu", sa.Double, nullable=False),
    sa.Column("sigma", sa.Double, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
)
