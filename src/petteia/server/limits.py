"""The server's limits, and the counting of rates. See docs/hosting.md."""

from __future__ import annotations

import math
import time
from collections import OrderedDict
from collections.abc import Hashable

from petteia.pages.host import NEW_TABLES as NEW_TABLES
from petteia.pages.host import Rate as Rate
from petteia.table.errors import Refused

BODY_BYTES = 64_000
MY_TABLES_BYTES = 400_000
SOCKET_MESSAGE_BYTES = 16_000
TABLES = 100_000  # unless the operator says otherwise
SOCKETS = 5_000  # for one process, counting requests that wait for a turn
SOCKETS_AN_ADDRESS = 200
WAIT_SECONDS = 60
BOT_SECONDS = 20.0  # to think of one move, and again to queue for a worker
BOT_TABLES = 100  # with a bot queueing or thinking
REVIEW_STEP_SECONDS = 600.0  # generous, since a review gets only the CPU that is left over
PING_SECONDS = 8.0  # between a socket's pings, and again for the answer
STALL_SECONDS = 5.0  # for a socket to take what the system could not buffer
DEVICES = 20  # for each player
LISTED_TABLES = 1_000  # a player's latest, which follow them to a new device
CLUBS = 20  # for each player
MEMBERS = 500
CLUB_TABLES = 200  # unfinished, past which members cannot open more
LEAGUES = 100  # for each club
ENTRANTS = 100
ROUNDS = 30

COUNTED = 20_000  # callers that a rate keeps count of


REQUESTS = Rate(1_000, 100, "requests")
PASSWORDS = Rate(10, 1 / 30, "wrong passwords")
ALL_PASSWORDS = Rate(40, 1 / 10, "wrong passwords")  # from every address together
MESSAGES = Rate(20, 1, "messages")  # chat, and whatever else is announced in it
WEBHOOK_TRIALS = Rate(5, 1 / 60, "webhook trials")
SOCKET_MESSAGES = Rate(300, 50, "socket messages")
PLANS = Rate(60, 5, "planned moves")
NEW_PLAYERS = Rate(100, 1 / 10, "new players")
CODES = Rate(20, 1 / 10, "tries at a code")
MAILS = Rate(3, 1 / 3600, "mails to that address")  # of each kind that anyone can ask for
MAILS_AN_ADDRESS = Rate(30, 1 / 120, "mails")
PUSH_TRIALS = Rate(5, 1 / 60, "push trials")
CHANGES = Rate(60, 1 / 2, "changes")  # by a player, to their own settings or in their clubs
EXPORTS = Rate(5, 1 / 20, "exports")
REPLAYS = Rate(10, 1 / 2, "replays")


class Meter:
    """Token-bucket rate limiting, with a bucket for each rate and caller."""

    def __init__(self) -> None:
        self._buckets: OrderedDict[tuple[Rate, Hashable], tuple[float, float]] = OrderedDict()

    def spend(self, rate: Rate, caller: Hashable = None, cost: int = 1) -> None:
        """With no cost, this only refuses a caller who has nothing left."""
        now, key = time.monotonic(), (rate, caller)
        held, then = self._buckets.get(key, (rate.burst, now))
        held = min(rate.burst, held + (now - then) * rate.a_second)
        if held < 1:
            wait = math.ceil((1 - held) / rate.a_second)
            raise Refused(429, f"Too many {rate.what}; try again in {wait} s.", wait)
        self._buckets[key] = (held - cost, now)
        self._buckets.move_to_end(key)
        if len(self._buckets) > COUNTED:
            self._buckets.popitem(last=False)
