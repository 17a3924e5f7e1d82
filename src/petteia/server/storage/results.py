"""A club's results, and the ratings that follow from them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import sqlalchemy as sa

from petteia.bots.names import titled
from petteia.engine.result import places_by
from petteia.server.rating import ANCHORS, Rating, after_game
from petteia.server.storage.rows import Row, locked, one_of
from petteia.server.storage.schema import clubs, fixtures, members, placings, ratings, results
from petteia.table.state.seating import HUMAN, Seat
from petteia.table.state.snapshot import TableState

MARKS = {
    "hints": "hints",
    "undo": "a take-back",
    "seed": "a known seed",
    "stand-in": "a stand-in",
    "components": "own components",
    "shared": "a shared screen",
    "guest": "a guest",
    "bot": "an unrated bot",
    "resigned": "a resignation",
    "entered": "entered by hand",
}
STILL_RATED = {"resigned", "entered"}


class Placing(NamedTuple):
    member_id: str | None
    bot: str | None
    guest: str | None
    place: int
    score: int | None


class Line(NamedTuple):
    """A seat's part in a result, as it is shown."""

    member_id: str | None
    name: str
    place: int
    score: int | None
    seat: int


class Result(NamedTuple):
    id: str
    game: str
    at: float
    marks: list[str]
    entered_by: str | None
    league_id: str | None
    round: int | None
    lines: list[Line]  # by place

    @property
    def rated(self) -> bool:
        return set(self.marks) <= STILL_RATED

    @property
    def notes(self) -> list[str]:
        return [MARKS.get(mark, mark) for mark in self.marks]


def record_game(db: sa.Connection, id: str, state: TableState) -> None:
    """Whoever resigned comes last, whatever their bot went on to do."""
    seating, result = state.seating, state.game.result
    assert result is not None and seating.club is not None
    query = sa.select(members.c.player_id, members.c.id).filter_by(club_id=seating.club)
    own = db.execute(query.where(members.c.player_id.in_(seating.players())))
    member_of = {row.player_id: row.id for row in own}
    pairs = zip(seating.seats, result.places, strict=True)
    places = places_by([(False, 0) if seat.resigned else (True, -place) for seat, place in pairs])
    lines = []
    for seat, place, score in zip(seating.seats, places, result.scores, strict=True):
        person, member = seat.kind == HUMAN, member_of.pop(seat.player, None)
        guest = seat.called if person and member is None else None
        total = None if seat.resigned else score.get("total")
        lines.append(Placing(member, None if person else seat.kind, guest, place, total))
    remove(db, id)  # a table that was restored to an earlier move can end again
    add(db, id, seating.club, state.header.game, state.at.date, _marks(state), lines)


def _marks(state: TableState) -> list[str]:
    seating = state.seating
    players = [seat.player for seat in seating.seats if seat.player]
    found = {
        "hints": seating.gives_hints(),
        "undo": state.header.rewound,
        "seed": seating.seed_known,
        "stand-in": any(map(_was_helped, seating.seats)),
        "components": state.header.component_text is not None,
        "shared": len(set(players)) < len(players),
        "resigned": any(seat.resigned for seat in seating.seats),
    }
    return [mark for mark, holds in found.items() if holds]


def _was_helped(seat: Seat) -> bool:
    return seat.stood_in and not seat.resigned


def add(
    db: sa.Connection,
    id: str,
    club: str,
    game: str,
    at: float,
    marks: Sequence[str],
    lines: Sequence[Placing],
    entered_by: str | None = None,
) -> None:
    if locked(db, clubs, club) is None:  # which also puts its ratings' updates in one order
        return
    guest = any(line.guest is not None for line in lines)
    unrated_bot = any(line.bot not in (None, *ANCHORS) for line in lines)
    marks = [*marks, *["guest"] * guest, *["bot"] * unrated_bot]
    # Ratings are worked out again in the order of `at`, which must be the order of arrival.
    latest = db.scalar(sa.select(sa.func.max(results.c.at)).where(results.c.club_id == club))
    row = {"id": id, "club_id": club, "game": game, "at": max(at, (latest or 0) + 1e-3)}
    db.execute(results.insert().values(**row, marks=" ".join(marks), entered_by=entered_by))
    rows = [{"result_id": id, "seat": n, **line._asdict()} for n, line in enumerate(lines)]
    db.execute(placings.insert(), rows)
    if set(marks) <= STILL_RATED:
        ids = [line.member_id for line in lines if line.member_id]
        theirs = sa.and_(ratings.c.game == game, ratings.c.member_id.in_(ids))
        stored = db.execute(ratings.select().where(theirs))
        known = {each.member_id: Rating(each.mu, each.sigma, each.games) for each in stored}
        _rate(known, lines)
        _store(db, theirs, game, known)


def remove(db: sa.Connection, id: str) -> None:
    if (result := one_of(db, results, id=id)) is not None:
        locked(db, clubs, result.club_id)
        db.execute(results.delete().filter_by(id=id))
        if set(result.marks.split()) <= STILL_RATED:
            rate_again(db, result.club_id, result.game)


def rate_again(db: sa.Connection, club: str, game: str) -> None:
    query = sa.select(results.c.marks, placings).join_from(results, placings)
    query = query.where(results.c.club_id == club, results.c.game == game)
    rows = db.execute(query.order_by(results.c.at, results.c.id, placings.c.seat))
    known: dict[str, Rating] = {}
    for (_, marks), lines in groupby(rows, lambda row: (row.result_id, row.marks)):
        if set(marks.split()) <= STILL_RATED:
            _rate(known, list(lines))
    in_club = ratings.c.member_id.in_(sa.select(members.c.id).filter_by(club_id=club))
    _store(db, sa.and_(ratings.c.game == game, in_club), game, known)


def _rate(known: dict[str, Rating], lines: Sequence[Row]) -> None:
    before = [ANCHORS.get(line.bot) or known.get(line.member_id, Rating()) for line in lines]
    after = after_game(before, [line.place for line in lines])
    known |= {line.member_id: new for line, new in zip(lines, after, strict=True) if line.member_id}


def _store(
    db: sa.Connection, replaced: sa.ColumnElement[bool], game: str, known: dict[str, Rating]
) -> None:
    db.execute(ratings.delete().where(replaced))
    if known:
        rows = [{"member_id": id, "game": game, **each._asdict()} for id, each in known.items()]
        db.execute(ratings.insert(), rows)


def ratings_of(db: sa.Connection, club: str) -> dict[str, list[tuple[Row, Rating]]]:
    """By game, the present members and their ratings, best first."""
    query = sa.select(members.c.id, members.c.name, ratings).join_from(members, ratings)
    query = query.where(members.c.club_id == club, members.c.present)
    found: dict[str, list[tuple[Row, Rating]]] = {}
    for row in db.execute(query.order_by(ratings.c.mu.desc())):
        found.setdefault(row.game, []).append((row, Rating(row.mu, row.sigma, row.games)))
    return found


def history(
    db: sa.Connection, club: str, most: int | None = None, before: float | None = None
) -> list[Result]:
    """The latest first."""
    ids = sa.select(results.c.id).filter_by(club_id=club).order_by(results.c.at.desc())
    return _read(db, (ids if before is None else ids.where(results.c.at < before)).limit(most))


def of_league(db: sa.Connection, league: str) -> list[Result]:
    return _read(db, sa.select(fixtures.c.id).filter_by(league_id=league))


def of_member(db: sa.Connection, member: str) -> list[Result]:
    return _read(db, sa.select(placings.c.result_id).filter_by(member_id=member))


def _read(db: sa.Connection, ids: sa.Select[Row]) -> list[Result]:
    about = [results.c[name] for name in Result._fields[:5]]
    name = sa.func.coalesce(members.c.name, placings.c.guest)
    line = placings.c.member_id, name, placings.c.place, placings.c.score, placings.c.seat
    query = (
        sa.select(*about, fixtures.c.league_id, fixtures.c.round, *line, placings.c.bot)
        .select_from(results.join(placings))
        .outerjoin(members, members.c.id == placings.c.member_id)
        .outerjoin(fixtures, fixtures.c.id == results.c.id)
        .where(results.c.id.in_(ids))
        .order_by(results.c.at.desc(), results.c.id, placings.c.place, placings.c.seat)
    )
    found = []
    for head, rows in groupby(db.execute(query).all(), lambda row: row[:7]):
        id, game, at, marks, entered_by, league, round = head
        found.append(Result(id, game, at, marks.split(), entered_by, league, round, _lines(rows)))
    return found


def _lines(rows: Iterable[Row]) -> list[Line]:
    return [
        Line(member, titled(bot) if bot else name, place, score, seat)
        for *_, member, name, place, score, seat, bot in rows
    ]


def head_to_head(db: sa.Connection, member: str) -> list[Row]:
    """For each rival: how often the member finished ahead, level and behind."""
    mine, theirs = placings.alias(), placings.alias()

    def times(holds: sa.ColumnElement[bool], name: str) -> sa.Label[int]:
        return sa.func.sum(sa.case((holds, 1), else_=0)).label(name)

    query = (
        sa.select(
            members.c.id,
            members.c.name,
            times(mine.c.place < theirs.c.place, "ahead"),
            times(mine.c.place == theirs.c.place, "level"),
            times(mine.c.place > theirs.c.place, "behind"),
        )
        .select_from(mine.join(theirs, mine.c.result_id == theirs.c.result_id))
        .join(members, members.c.id == theirs.c.member_id)
        .where(mine.c.member_id == member, theirs.c.member_id != member)
        .group_by(members.c.id, members.c.name)
        .order_by(sa.func.count().desc(), members.c.name)
    )
    return list(db.execute(query))
