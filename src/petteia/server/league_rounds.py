"""Draws each league's rounds as they fall due, and makes their tables."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import random
from collections.abc import Sequence

from petteia import catalogue
from petteia.bots import bots_for
from petteia.engine import PetteiaError
from petteia.engine.setup import checked_setup
from petteia.server import pairing
from petteia.server.storage import leagues
from petteia.server.storage.rows import Row
from petteia.server.storage.store import SqlStore
from petteia.table.errors import Refused, WriteConflict
from petteia.table.live.clock import Clock
from petteia.table.live.registry import TableRegistry
from petteia.table.state import new_table
from petteia.table.state.seating import HUMAN, Alert, Seat, Seating, TimeControl, hashed, new_token

POLL_SECONDS = 20.0

log = logging.getLogger(__name__)


class LeagueRounds:
    """A round is stored before its tables, so any process can finish making them, each once."""

    def __init__(self, store: SqlStore, tables: TableRegistry, clock: Clock, most: int) -> None:
        self._store = store
        self._tables = tables
        self._clock = clock
        self._most_tables = most

    async def run(self) -> None:
        while True:
            with contextlib.suppress(Refused):  # the store has logged the cause
                await self.catch_up()
            await self._clock.sleep(POLL_SECONDS)

    async def catch_up(self) -> None:
        """Draw every round that is due, and make every table that is missing."""
        drawn = True
        while drawn:
            await self._make_tables()
            drawn = False
            for league in await self._store.query(leagues.due, self._clock.date()):
                with contextlib.suppress(Refused, PetteiaError):  # as with too few entrants
                    await self.draw(league)
                    drawn = True

    async def draw(self, league: Row) -> None:
        if league.round >= league.rounds:
            raise Refused(409, "This league's last round has been drawn.")
        entered = [each.id for each in await self._store.query(leagues.entrants_of, league.id)]
        if len(entered) < 2:
            raise Refused(409, "A round needs at least two entrants.")
        if await self._store.count() + len(entered) // 2 > self._most_tables:
            raise Refused(429, "This server has too many tables to make a round's.")
        earlier = await self._store.query(leagues.lineups, league.id)
        allowed = [
            count for count in catalogue.find(leagues.next_game(league)).players if count > 1
        ]
        tables = await asyncio.to_thread(
            pairing.draw, entered, league.seats, allowed, earlier, random.Random()
        )
        await self._store.commit(leagues.add_round, league, tables, self._clock.date())

    async def _make_tables(self) -> None:
        for fixture, league, lineup in await self._store.query(leagues.unmade):
            try:
                await self._make(fixture, league, lineup)
            except WriteConflict:
                pass  # another process has made it
            except PetteiaError as error:
                log.warning("A league's table could not be made. %s", error)

    async def _make(self, fixture: Row, league: Row, lineup: Sequence[Row | None]) -> None:
        """It has no host, so no player can delete it or reissue a rival's link."""
        info = catalogue.find(fixture.game)
        bot = "normal" if "normal" in bots_for(info) else "easy"
        seats = [
            Seat(HUMAN, member.name, hashed(new_token()), player=member.player_id)
            if member
            else Seat(bot, "")
            for member in lineup
        ]
        timing = TimeControl(per_turn=league.days * leagues.DAY)
        seating = Seating(seats, timing=timing, club=league.club_id)
        setup = await asyncio.to_thread(checked_setup, info, len(seats), {}, None, None, None)
        game = await asyncio.to_thread(new_table.deal, setup, None, seating, {}, False, False)
        state, _ = new_table.first_state(game, seating, self._clock.instant(), fixture.id)
        for number, seat in enumerate(seats):
            if seat.player is not None:
                seat.alert = Alert("turn" if state.asks(number) else "start", state.at.uptime)
        await self._tables.add(fixture.id, state)
