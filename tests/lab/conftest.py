import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest

import petteia

ROOT = Path(__file__).parents[2]
# Dask may look for its own address by opening a socket towards a public one: refuse that.
LAUNCHER = """
import sys

def loopback_only(event, arguments):
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise OSError("loopback only")

sys.addaudithook(loopback_only)
from distributed.cli.dask_{role} import main
main()
"""


class Dask(NamedTuple):
    address: str
    workers: list


@pytest.fixture
def dask(tmp_path):
    """A real scheduler and two workers, each its own process, all on 127.0.0.1."""
    started = []

    def start(role, *arguments):
        command = [sys.executable, "-c", LAUNCHER.format(role=role), *arguments]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        path = os.pathsep.join([str(ROOT), str(Path(petteia.__file__).parents[1])])
        env = os.environ | {"PYTHONPATH": path, "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        env["DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"] = "8s"  # spent calling a killed worker
        with open(tmp_path / f"{role}{len(started)}.log", "w") as log:
            started.append(subprocess.Popen(command, env=env, stdout=log, stderr=log))

    try:
        note = tmp_path / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", str(note))
        deadline = time.monotonic() + 60
        while not (note.exists() and note.read_text().endswith("}")):
            assert time.monotonic() < deadline and started[0].poll() is None
            time.sleep(0.05)
        address = json.loads(note.read_text())["address"]
        assert address.startswith("tcp://127.0.0.1:")
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny")
        yield Dask(address, started[1:])
    finally:
        for process in started:
            process.kill()
            process.wait()
