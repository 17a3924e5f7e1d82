"""Leagues: their entrants, their rounds, and the standings that follow from their results."""

from __future__ import annotations

import math
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from petteia.engine.result import places_by
from petteia.server import limits
from petteia.server.pairing import Lineup
from petteia.server.storage.results import Result
from petteia.server.storage.rows import Row, all_of, count_of, locked, new_id, one_of
from petteia.server.storage.schema import club_tables, entrants, fixtures, leagues, members
from petteia.table.errors import Refused

DAY = 86_400
BOT = "-"
WIN_POINTS = 10
PARTS = 2 * math.lcm(*range(1, 12))  # divisible by twice any number of rivals


@dataclass
class Standing:
    member_id: str
    name: str
    place: int = 0
    parts: int = 0  # of a win, so that equal points are exactly equal
    wins: int = 0
    games: int = 0

    @property
    def points(self) -> float:
        return WIN_POINTS * self.parts / PARTS


def create(db: sa.Connection, club: str, now: float, /, **terms: object) -> str:
    if count_of(db, leagues, club_id=club) >= limits.LEAGUES:
        raise Refused(429, f"This club has its limit of {limits.LEAGUES} leagues.")
    id = new_id()
    db.execute(leagues.insert().values(id=id, club_id=club, round=0, since=now, **terms))
    return id


def find(db: sa.Connection, club: str, id: str) -> Row:
    league = one_of(db, leagues, id=id, club_id=club)
    if league is None:
        raise Refused(404, "This club has no such league.")
    return league


def delete(db: sa.Connection, id: str) -> None:
    """Its tables and results stay the club's."""
    db.execute(leagues.delete().filter_by(id=id))


def enter(db: sa.Connection, league: Row, member: str, entering: bool) -> None:
    """It holds from the next round that is drawn."""
    locked(db, leagues, league.id)
    db.execute(entrants.delete().filter_by(league_id=league.id, member_id=member))
    if entering:
        if league.round >= league.rounds:
            raise Refused(409, "This league's last round has been drawn.")
        if count_of(db, entrants, league_id=league.id) >= limits.ENTRANTS:
            raise Refused(429, f"This league has its limit of {limits.ENTRANTS} entrants.")
        db.execute(entrants.insert().values(league_id=league.id, member_id=member))


def entrants_of(db: sa.Connection, league: str) -> list[Row]:
    query = sa.select(members).join_from(entrants, members).where(entrants.c.league_id == league)
    return list(db.execute(query.order_by(members.c.name)))


def lineup_of(fixture: Row) -> Lineup:
    return [None if each == BOT else each for each in fixture.members.split()]


def lineups(db: sa.Connection, league: str) -> list[Lineup]:
    return [lineup_of(fixture) for fixture in all_of(db, fixtures, league_id=league)]


def next_game(league: Row) -> str:
    games: list[str] = league.games.split()
    return games[int(league.round) % len(games)]


def add_round(db: sa.Connection, league: Row, tables: Sequence[Lineup], now: float) -> bool:
    """False if that round has been drawn meanwhile, as by another process."""
    same = leagues.update().filter_by(id=league.id, round=league.round)
    if not db.execute(same.values(round=league.round + 1, since=now)).rowcount:
        return False
    about = {"league_id": league.id, "round": league.round + 1, "game": next_game(league)}
    for lineup in tables:
        seats = " ".join(each or BOT for each in lineup)
        row = {"id": secrets.token_hex(8), "members": seats, "made": False}
        db.execute(fixtures.insert().values(**about, **row))
    return True


def due(db: sa.Connection, now: float) -> list[Row]:
    """The leagues under way whose next round should be drawn."""
    unfinished = sa.or_(~fixtures.c.made, fixtures.c.id.in_(sa.select(club_tables.c.table_id)))
    playing = sa.exists().where(fixtures.c.league_id == leagues.c.id, unfinished)
    ready = sa.or_(
        sa.and_(leagues.c.interval.is_(None), ~playing),
        leagues.c.since + DAY * leagues.c.interval <= now,
    )
    under_way = leagues.c.round > 0, leagues.c.round < leagues.c.rounds
    return list(db.execute(leagues.select().where(*under_way, ready)))


def unfinished(db: sa.Connection, league: str) -> list[str]:
    query = sa.select(fixtures.c.id).join(club_tables, club_tables.c.table_id == fixtures.c.id)
    return list(db.scalars(query.where(fixtures.c.league_id == league)))


def unmade(db: sa.Connection) -> list[tuple[Row, Row, list[Row | None]]]:
    """Each fixture that has no table yet, with its league and its members in seat order."""
    return [
        (
            fixture,
            one_of(db, leagues, id=fixture.league_id),
            [id and one_of(db, members, id=id) for id in lineup_of(fixture)],
        )
        for fixture in all_of(db, fixtures, made=False)
    ]


def standings(entered: Iterable[Row], played: Iterable[Result]) -> list[Standing]:
    """A game gives WIN_POINTS times the share of its rivals beaten. Wins break ties."""
    found = {member.id: Standing(member.id, member.name) for member in entered}
    for result in played:
        places = [line.place for line in result.lines]
        for line in result.lines:
            if line.member_id is None:
                continue
            own = found.setdefault(line.member_id, Standing(line.member_id, line.name))
            halves = sum((line.place < other) + (line.place <= other) for other in places) - 1
            own.parts += PARTS * halves // (2 * (len(places) - 1))
            own.wins += line.place == 1 and max(places) > 1  # all level is nobody's win
            own.games += 1
    ranks = places_by([(each.parts, each.wins) for each in found.values()])
    for each, place in zip(found.values(), ranks, strict=True):
        each.place = place
    return sorted(found.values(), key=lambda each: (each.place, each.name.casefold()))
