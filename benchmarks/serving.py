"""A `petteia` process on loopback, for the benchmarks to measure."""

import json
import resource
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing
from pathlib import Path

import psutil
from websockets.sync.client import connect


class Server:
    def __init__(self, database: Path) -> None:
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
        began = time.perf_counter()
        command = ["--no-open", "--port", "0", "--db", str(database)]
        self.database = database
        self.process = psutil.Popen(
            [sys.executable, "-m", "petteia", *command], stdout=subprocess.PIPE, text=True
        )
        self.url = self.process.stdout.readline().split()[-1].rstrip("/")
        self.fetch("/")
        self.start_up = time.perf_counter() - began

    def fetch(self, path: str, body: bytes | None = None) -> bytes:
        request = urllib.request.Request(
            self.url + path, body, {"Content-Type": "application/json"}
        )
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read()

    def open_table(self, made: dict) -> None:
        """Fetch a table's page, and its first seat's first picture."""
        self.fetch(f"/tables/{made['id']}")
        with connect(f"ws{self.url[4:]}/api/tables/{made['id']}/socket", proxy=None) as socket:
            socket.send(json.dumps({"tokens": [made["seats"][0]["token"]]}))
            while "prompt" not in json.loads(socket.recv()):
                pass

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def peak_megabytes(self) -> float:
        """On Linux. Bots' worker processes are not counted."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    def stored_moves(self, id: str) -> list[tuple[int, str]]:
        query = "SELECT seat, text FROM moves WHERE table_id = ? ORDER BY number"
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(query, (id,)).fetchall()

    def kill(self) -> None:
        if self.process.poll() is None:
            self.process.kill()
            self.process.wait()

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
