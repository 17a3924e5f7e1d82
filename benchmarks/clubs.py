"""How quickly the home, club and standings pages answer on a server with many players.

    python benchmarks/clubs.py [--players 10000] [--results 100000]

One club is at the limit of members, with a fifth of the results and a league at the limits of
entrants and rounds. The other clubs have 20 members. Each result has a table's row, without moves.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import httpx
import msgspec
from serving import Server

import petteia
from petteia.server import limits
from petteia.server.storage import database, results, schema, store
from petteia.table.state.new_table import first_state
from petteia.table.state.seating import HUMAN, Seat, Seating, hashed
from petteia.table.state.snapshot import Instant
from petteia.testing import play_out

SMALL, SEATS, REQUESTS = 20, 4, 100
LEAGUE_TABLES = limits.ENTRANTS // SEATS


def finished_row() -> dict:
    game = petteia.new("concordia", SEATS, 1, max_rounds=1)
    list(play_out(game, ["easy"], 1))
    seating = Seating([Seat(HUMAN, f"Name {seat}") for seat in range(SEATS)])
    return store.row_of(first_state(game, seating, Instant(time.time(), 0))[0])


def rows_for(players: int, count: int) -> dict[str, list[dict]]:
    rows, chance, now = defaultdict(list), random.Random(1), time.time()
    starts = [0, *range(limits.MEMBERS, players, SMALL), players]
    clubs = [range(start, end) for start, end in pairwise(starts)]
    for number, people in enumerate(clubs):
        club = f"club{number}"
        rows["clubs"].append({"id": club, "name": club, "invitation": club, "created": now})
        for id in (f"p{each}" for each in people):
            rows["players"].append({"id": id, "name": id, "created": now})
            device = {"id": id, "player_id": id, "key": hashed(id), "label": "A phone"}
            rows["devices"].append(device | {"added": now, "seen": now})
            member = {"id": id, "club_id": club, "player_id": id, "name": id, "joined": now}
            rows["members"].append(member | {"organiser": id == "p0", "present": True})
    terms = {"rounds": limits.ROUNDS, "round": limits.ROUNDS, "seats": SEATS, "days": 1}
    league = {"id": "league", "club_id": "club0", "name": "A league", "games": "concordia"}
    rows["leagues"].append(league | terms | {"since": now})
    rows["entrants"] = [
        {"league_id": "league", "member_id": f"p{n}"} for n in range(limits.ENTRANTS)
    ]
    table, games = finished_row(), list(petteia.games())
    seating = json.loads(table["seating"])
    for number in range(count):
        id, club = f"t{number}", 0 if number < count / 5 else chance.randrange(1, len(clubs))
        in_league = number < LEAGUE_TABLES * limits.ROUNDS
        people = range(limits.ENTRANTS) if in_league else clubs[club]
        lineup = [f"p{each}" for each in chance.sample(people, SEATS)]
        result = {"id": id, "club_id": f"club{club}", "game": chance.choice(games), "marks": ""}
        rows["results"].append(result | {"at": now - count + number})
        for seat, player in enumerate(lineup):
            placing = {"result_id": id, "seat": seat, "member_id": player}
            rows["placings"].append(placing | {"place": seat + 1, "score": 90 - seat})
            rows["seats"].append({"player_id": player, "table_id": id, "taken": number})
            seating["seats"][seat] |= {"player": player, "name": player}
        rows["tables"].append(table | {"id": id, "seating": msgspec.json.encode(seating).decode()})
        if in_league:
            fixture = {"id": id, "league_id": "league", "round": 1 + number // LEAGUE_TABLES}
            rows["fixtures"].append(
                fixture | {"game": "concordia", "members": " ".join(lineup), "made": True}
            )
    return rows


def fill(path: Path, players: int, count: int) -> None:
    """Only the measured clubs get their ratings worked out."""
    rows = rows_for(players, count)
    with database.editing(path, existing=False) as engine, engine.begin() as connection:
        for table in schema.metadata.sorted_tables:
            if rows[table.name]:
                connection.execute(table.insert(), rows[table.name])
        for club in ("club0", "club1"):
            for game in petteia.games():
                results.rate_again(connection, club, game)


def measure(server: Server, player: str, pages: list[str]) -> None:
    cookie = {f"petteia-{server.url.rpartition(':')[2]}": player}
    with httpx.Client(base_url=server.url, cookies=cookie, trust_env=False, timeout=60) as http:
        granted = http.post("/api/me/seats", json={"tables": {}, "everywhere": True}).json()
        tables = {id: list(tokens) for id, tokens in granted["tables"].items()}

        def home() -> None:
            http.get("/").raise_for_status()
            http.post(
                "/api/me/seats", json={"tables": tables, "everywhere": True}
            ).raise_for_status()
            http.post("/my-tables", json={"tables": tables}).raise_for_status()

        loads = {f"home, 3 requests, {len(tables)} games": home}
        loads |= {page: lambda page=page: http.get(page).raise_for_status() for page in pages}
        for name, load in loads.items():
            load()
            times, before = [], server.cpu_seconds()
            for _ in range(REQUESTS):
                began = time.perf_counter()
                load()
                times.append(1000 * (time.perf_counter() - began))
            busy = 1000 * (server.cpu_seconds() - before) / REQUESTS
            middle, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            spread = f"median {middle:3.0f}, 95% {high:3.0f}, worst {max(times):3.0f} ms"
            print(f"{name:32} {spread}, server's CPU {busy:3.0f} ms", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--results", type=int, default=100_000)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder) / "petteia.db", asked.players, asked.results)
        with Server(Path(folder) / "petteia.db") as server:
            measure(server, f"p{limits.MEMBERS}", ["/clubs/club1"])
            pages = ("", "/leagues/league", "/history", "/members/p0")
            measure(server, "p0", [f"/clubs/club0{page}" for page in pages])
